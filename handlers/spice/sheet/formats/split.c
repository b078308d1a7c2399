#include "handlers/spice/sheet/formats/split.h"

#include <csv.h>

#include "base/memory.h"

/* libcsv grows its buffer by a fixed step, and the default of 128 bytes makes a huge cell slow. */
enum {
    CSV_GROWTH = 1 << 16
};

typedef struct {
    grid_t *grid;
    char separator;
    bool ends_cell[256];
    uint32_t line;
    struct csv_parser csv;
    char *cell;   /* where libcsv's cell goes */
    char *filled; /* its end, once libcsv has delivered it */
} splitter_t;

static void *csv_resize(void *block, size_t size) {
    return memory_resize(block, size, 1);
}

static void start_csv(splitter_t *splitter) {
    csv_init(&splitter->csv, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&splitter->csv, (unsigned char)splitter->separator);
    csv_set_blk_size(&splitter->csv, CSV_GROWTH);
    csv_set_realloc_func(&splitter->csv, csv_resize);
}

static void take_cell(void *text, size_t size, void *context) {
    splitter_t *splitter = context;
    memcpy(splitter->cell, text, size);
    splitter->filled = splitter->cell + size;
}

static char *cell_end(const splitter_t *splitter, char *at) {
    while (!splitter->ends_cell[(unsigned char)*at])
        at++;
    return at;
}

/* Feeds libcsv up to each place where the cell might end, until it does. Returns that place, or
 * NULL if the quotes are not in order. */
static char *unquote(splitter_t *splitter, char *at) {
    splitter->cell = at;
    splitter->filled = NULL;
    for (char *end;; at = end + 1) {
        end = cell_end(splitter, at);
        size_t size = (size_t)(end - at);
        if (csv_parse(&splitter->csv, at, size, take_cell, NULL, splitter) != size)
            return NULL;
        if (*end)
            csv_parse(&splitter->csv, end, 1, take_cell, NULL, splitter);
        else if (csv_fini(&splitter->csv, take_cell, NULL, splitter) != 0)
            return NULL;
        if (splitter->filled)
            return end;
        splitter->line += *end == '\n' || (*end == '\r' && end[1] != '\n');
    }
}

/* Two stray quotes on different lines make one cell of the rows between them. */
static void check_swallowing(splitter_t *splitter, uint32_t line) {
    grid_t *grid = splitter->grid;
    if (grid->swallowing_line || !grid->row_count)
        return;
    size_t separators = 0;
    for (const char *at = splitter->cell; at < splitter->filled; at++)
        separators += *at == splitter->separator;
    size_t per_row = grid->rows[grid->row_count - 1].count - 1U;
    if (per_row && separators >= per_row * (splitter->line - line))
        grid->swallowing_line = line;
}

/* Adds a cell that may have quotes or padding. Returns its end, and the byte that was there in
 * *stop, or NULL if it opens a quote that is never closed. */
static char *add_awkward_cell(splitter_t *splitter, char *at, bool obey_quotes, char *stop) {
    uint32_t line = splitter->line;
    while (*at == ' ' || (*at == '\t' && splitter->separator != '\t'))
        at++;
    char *end = NULL;
    if (*at == '"' && obey_quotes) {
        end = unquote(splitter, at);
        if (!end) {
            bool stray = splitter->line == line && splitter->csv.entry_pos &&
                         memchr(splitter->csv.entry_buf, '"', splitter->csv.entry_pos);
            splitter->line = line;
            csv_free(&splitter->csv);
            start_csv(splitter);
            if (!stray)
                return NULL;
        } else if (splitter->line > line) {
            check_swallowing(splitter, line);
        }
    }
    if (!end)
        end = splitter->filled = cell_end(splitter, at);
    *stop = *end;
    grid_add_cell(splitter->grid, at, splitter->filled);
    return end;
}

/* Adds the cells of one row. Returns where the next row starts, or NULL as above. */
static char *add_cells(splitter_t *splitter, char *at) {
    grid_t *grid = splitter->grid;
    const char *text = grid->text.data, separator = splitter->separator;
    bool obey_quotes = at[0] != '#' || at[1] != ' ';
    char stop;
    at += separator == '|' && *at == '|';
    do {
        char *end = cell_end(splitter, at);
        bool bare = end == at ||
                    (*at != '"' && grid_is_visible_ascii(*at) && grid_is_visible_ascii(end[-1]));
        if (bare && grid->cell_count < grid->cell_capacity) {
            grid->starts[grid->cell_count++] = (uint32_t)(at - text);
            stop = *end;
            *end = '\0';
        } else if (!(end = add_awkward_cell(splitter, at, obey_quotes, &stop))) {
            return NULL;
        }
        at = end + (stop != '\0');
    } while (stop == separator);
    splitter->line++;
    return at + (stop == '\r' && *at == '\n');
}

bool split_text(grid_t *grid, char separator, const path_t *at, problem_t *problem) {
    splitter_t splitter = {.grid = grid, .separator = separator, .line = 1};
    splitter.ends_cell[0] = splitter.ends_cell['\n'] = splitter.ends_cell['\r'] = true;
    splitter.ends_cell[(unsigned char)separator] = true;
    start_csv(&splitter);
    bool valid = true;
    for (char *next = buffer_text(&grid->text); valid && *next;) {
        while (*next == ' ')
            next++;
        grid_row_t row = {(uint32_t)grid->cell_count, splitter.line, 0, *next == '#'};
        next = add_cells(&splitter, next);
        if (!next)
            problem_in_table(problem, at, splitter.line, NULL,
                             "A cell on line %u opens a quote that is not closed. Close it, and "
                             "double any quote inside the cell.",
                             splitter.line);
        valid = next && grid_end_row(grid, row, at, problem);
    }
    csv_free(&splitter.csv);
    return valid;
}
