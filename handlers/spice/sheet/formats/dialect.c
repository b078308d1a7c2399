/* The separator is found by trying each on the first lines, with the real splitter. The right one
 * cuts most rows, sets their numbers free, and uncovers a header that names the points. */
#include "handlers/spice/sheet/formats/dialect.h"

#include <strings.h>

#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/cells/number.h"
#include "handlers/spice/sheet/cells/vocabulary.h"
#include "handlers/spice/sheet/formats/split.h"

enum {
    SAMPLE_LINES = 60,
    SAMPLE_BYTES = 1 << 16,
};

/* In the order in which they win a tie: the later ones are more often met inside a cell. */
const char *const dialect_names[] = {"tab", "semicolon", "pipe", "comma", "spaces", NULL};
static const char marks[] = "\t;|, ";
enum {
    PIPE = 2,
    COMMA = 3,
    SPACES = 4,
    UNDECIDED = -1
};

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r' || !byte;
}

static bool has_wide_gap(const char *text) {
    for (const char *at = text; (at = strstr(at, "  ")); at += strspn(at, " "))
        if (at > text && !is_line_end(at[-1]) && !is_line_end(at[strspn(at, " ")]))
            return true;
    return false;
}

/* In a table that is aligned by spaces, each gap becomes a tab. Where some gaps are wide, a single
 * space is part of a cell, unless it stands between digits. */
static void tabulate(buffer_t *text) {
    char *start = buffer_text(text), *to = start;
    size_t narrowest = has_wide_gap(start) ? 2 : 1;
    for (const char *at = start; *at;) {
        size_t gap = strspn(at, " ");
        at += gap;
        if (!gap) {
            *to++ = *at++;
        } else if (to > start && !is_line_end(to[-1])) {
            bool in_numbers = spelling_is_digit(to[-1]) && spelling_is_digit(*at);
            *to++ = gap >= narrowest || in_numbers ? '\t' : ' ';
        }
    }
    text->size = (size_t)(to - start);
}

static bool split_by(grid_t *grid, int separator, const path_t *at, problem_t *problem) {
    if (separator == SPACES)
        tabulate(&grid->text);
    return split_text(grid, marks[separator == SPACES ? 0 : separator], at, problem);
}

typedef struct {
    size_t rows, cut_rows, card_rows;
    bool names_points;
} trial_t;

static void judge_row(const grid_t *grid, const grid_row_t *row, trial_t *trial) {
    bool has_number = false;
    trial->rows += !row->commented;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = grid_cell(grid, row, i);
        if (i == 0 && *cell && strchr(",;", cell[strlen(cell) - 1]))
            return; /* this is the padding after the true separator */
        has_number |= number_kind(cell) == CELL_NUMBER;
    }
    if (row->count < 2 || (row->commented && !has_number && grid_cell(grid, row, 0)[1]))
        return;
    trial->cut_rows++;
    trial->card_rows += has_number;
    for (size_t i = 0; !has_number && !trial->names_points && i < row->count; i++)
        trial->names_points = vocabulary_meaning(grid_cell(grid, row, i)) == MEANS_POINTS;
}

static trial_t try_separator(const char *sample, size_t size, int separator) {
    trial_t trial = {0};
    if (!memchr(sample, marks[separator], size))
        return trial;
    grid_t grid = {0};
    problem_t ignored = {0};
    buffer_add(&grid.text, sample, size);
    split_by(&grid, separator, NULL, &ignored);
    for (size_t i = 0; i < grid.row_count; i++)
        judge_row(&grid, &grid.rows[i], &trial);
    problem_free(&ignored);
    grid_free(&grid);
    return trial;
}

static size_t sample_size(const char *text) {
    size_t size = 0;
    for (size_t lines = 0; text[size] && lines < SAMPLE_LINES && size < SAMPLE_BYTES; size++)
        lines += (text[size] == '\n' || text[size] == '\r') && !strchr("\r\n#", text[size + 1]);
    while ((text[size] & 0xC0) == 0x80)
        size--;
    return size;
}

static size_t merit(trial_t trial) {
    return trial.cut_rows + trial.card_rows;
}

static int guess_separator(const char *text) {
    size_t size = sample_size(text);
    trial_t trials[SPACES];
    int best = COMMA, first_fit = UNDECIDED;
    for (int i = 0; i < SPACES; i++)
        trials[i] = try_separator(text, size, i);
    for (int i = 0; i < SPACES; i++)
        best = merit(trials[i]) > merit(trials[best]) ? i : best;
    if (!trials[best].card_rows && 2 * trials[best].cut_rows <= trials[best].rows &&
        try_separator(text, size, SPACES).card_rows)
        return SPACES;
    for (int i = 0; i < SPACES; i++) {
        if (!merit(trials[i]) || 3 * merit(trials[i]) < 2 * merit(trials[best]))
            continue;
        if (trials[i].names_points)
            return i;
        first_fit = first_fit == UNDECIDED ? i : first_fit;
    }
    /* Only a line too long for the sample, or a fault in it, leaves no fit. */
    for (int i = 0; first_fit == UNDECIDED && i < SPACES; i++)
        first_fit = memchr(text, marks[i], size) ? i : UNDECIDED;
    return first_fit == UNDECIDED ? COMMA : first_fit;
}

/* Excel's first line "sep=;", which is blanked so that the lines keep their numbers. */
static int take_declared(char *text) {
    char *at = text + (*text == '"');
    if (strncasecmp(at, "sep=", 4) != 0 || !at[4] || !strchr(marks, at[4]))
        return UNDECIDED;
    int separator = (int)(strchr(marks, at[4]) - marks);
    size_t size = (size_t)(at + 5 - text) + strspn(at + 5, "\"\t;, ");
    if (text[size] != '\n' && text[size] != '\r')
        return UNDECIDED;
    memset(text, ' ', size);
    return separator;
}

/* A Markdown fence, or a rule such as |---|:-:| or =====. */
static bool is_decoration(const grid_t *grid, const grid_row_t *row) {
    const char *first = grid_cell(grid, row, 0);
    if (*first == '`')
        return strncmp(first, "```", 3) == 0;
    size_t length = 0;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = grid_cell(grid, row, i);
        if (*cell > '=' || spelling_is_digit(*cell) || cell[strspn(cell, "-=:+ ")])
            return false;
        length = strlen(cell) > length ? strlen(cell) : length;
    }
    return length > 1;
}

static void strip_emphasis(grid_t *grid) {
    for (size_t i = 0; i < grid->cell_count; i++) {
        char *cell = grid->text.data + grid->starts[i];
        size_t size = strlen(cell), marked = strspn(cell, "*`");
        if (marked && 2 * marked < size && memcmp(cell, cell + size - marked, marked) == 0) {
            cell[size - marked] = '\0';
            grid->starts[i] += (uint32_t)marked;
        }
    }
}

bool dialect_split(grid_t *grid, int given, const char **name, const path_t *at,
                   problem_t *problem) {
    int separator = take_declared(buffer_text(&grid->text));
    if (given >= 0)
        separator = given;
    if (separator == UNDECIDED)
        separator = guess_separator(grid->text.data);
    *name = dialect_names[separator];
    if (!split_by(grid, separator, at, problem))
        return false;
    if (separator == PIPE)
        strip_emphasis(grid);
    size_t kept = 0;
    for (size_t i = 0; i < grid->row_count; i++)
        if (!is_decoration(grid, &grid->rows[i]))
            grid->rows[kept++] = grid->rows[i];
    grid->row_count = kept;
    return true;
}
