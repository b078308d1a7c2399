/* Which rows are cards. Whatever is left out on a guess is named in a warning, and a row that could
 * be a card with a bad cell is kept, to be refused with its line. */
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/arrange.h"
#include "handlers/spice/sheet/rates.h"
#include "handlers/spice/sheet/summaries.h"

/* A sum of fractions is given up at this size of its denominator, which no total has. */
enum {
    LONGEST_SUM_BITS = 512
};

static bool is_comment(const reading_t *reading, const grid_row_t *row, lines_t *doubtful) {
    if (!row->commented)
        return false;
    const char *first = grid_cell(&reading->grid, row, 0);
    if (number_kind(first) == CELL_MISSING)
        return false; /* #REF! */
    if (row->count < 2 || row->count < reading->named_width ||
        !grid_row_has_number(&reading->grid, row))
        return true;
    meaning_t meaning = reading->column_count ? reading->columns[0].meaning : MEANS_NOTHING;
    if (spelling_is_digit(first[1]) && (meaning == MEANS_NAME || meaning == MEANS_ID))
        return false; /* #12, or #1 Fan */
    lines_add(doubtful, row);
    return true;
}

static void drop_comments(reading_t *reading) {
    grid_t *grid = &reading->grid;
    lines_t doubtful = {0};
    size_t kept = 0;
    for (size_t i = 0; i < grid->row_count; i++)
        if (!is_comment(reading, &grid->rows[i], &doubtful))
            grid->rows[kept++] = grid->rows[i];
    grid->row_count = kept;
    lines_warn(&doubtful, reading, "comment",
               "left out for starting with #. To keep such a card, put its first cell in quotes.");
}

/* Whether the last number in `total`, zeros aside, is the sum of its column over the rows from
 * `first` to `end`. */
static bool adds_up(const grid_t *grid, const grid_row_t *total, size_t first, size_t end) {
    fmpq_t rest, number;
    fmpq_init(rest);
    fmpq_init(number);
    size_t column = total->count;
    while (column && !(number_read(grid_cell(grid, total, column - 1), DECIMAL_UNKNOWN, rest) &&
                       !fmpq_is_zero(rest)))
        column--;
    for (size_t i = first; column && i < end && fmpz_bits(fmpq_denref(rest)) < LONGEST_SUM_BITS;
         i++)
        if (number_read(grid_cell(grid, &grid->rows[i], column - 1), DECIMAL_UNKNOWN, number))
            fmpq_sub(rest, rest, number);
    bool sums = fmpq_is_zero(rest);
    fmpq_clear(rest);
    fmpq_clear(number);
    return !column || sums;
}

/* Of the first row that could be a footer. A card called Max comes straight after the others, with
 * no Min under it. */
static bool is_last_card(const reading_t *reading, size_t index) {
    const grid_row_t *row = &reading->grid.rows[index];
    return vocabulary_summary(reading_label(reading, row)) == SUMMARY_EXTREME &&
           (!index || row->line == row[-1].line + 1) &&
           (index + 1 == reading->grid.row_count ||
            vocabulary_summary(reading_label(reading, row + 1)) != SUMMARY_EXTREME);
}

/* Where the rows under the last card begin: totals, averages, and rows without a number. */
static size_t find_footer(const reading_t *reading) {
    size_t footer = reading->grid.row_count;
    for (; footer; footer--) {
        const grid_row_t *row = &reading->grid.rows[footer - 1];
        summary_t summary = vocabulary_summary(reading_label(reading, row));
        if ((!summary || summary == SUMMARY_LIKE) && grid_row_has_number(&reading->grid, row))
            break;
    }
    return footer + (footer < reading->grid.row_count && is_last_card(reading, footer));
}

/* Of rows without a number: one with dashes and nothing else, or units right under the header. */
static bool is_filler(const reading_t *reading, const grid_row_t *row, size_t index) {
    bool only_dashes = true, only_units = index == 0 && reading->header_line;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = grid_cell(&reading->grid, row, i);
        bool blank = !*cell || number_kind(cell) == CELL_DASH;
        only_dashes &= blank;
        only_units &= blank || *cell == '(' || *cell == '[';
    }
    return only_dashes || only_units;
}

/* A remark beside the table, on a row of its own. */
static bool lies_outside(const reading_t *reading, const grid_row_t *row) {
    for (size_t i = 0; i < row->count; i++)
        if (*grid_cell(&reading->grid, row, i) &&
            (i < reading->named_width || (i < reading->column_count && reading->columns[i].chosen)))
            return false;
    return reading->named_width;
}

typedef struct {
    size_t footer, kept;
    size_t section;     /* the first row kept since the last total */
    size_t run;         /* the same, but since the last row that might have been one */
    size_t top, bottom; /* rows before the one, and from the other to the footer, sum up */
    bool in_notes;      /* under the table, past a blank line or a row such as "Source: ..." */
    uint32_t previous;  /* the line of the row before */
    lines_t totals, doubtful_totals, headers;
} sieve_t;

/* Whether a row has a cost and points, and no number above all those of the first `cards` rows.
 * A total has one, even if it is out of date or holds some averages. */
static bool is_card_sized(const grid_t *grid, const grid_row_t *row, size_t cards) {
    fmpq_t own, other;
    fmpq_init(own);
    fmpq_init(other);
    size_t numbers = 0;
    bool matched = true;
    for (size_t column = 0; matched && column < row->count; column++) {
        if (!number_read(grid_cell(grid, row, column), DECIMAL_UNKNOWN, own))
            continue;
        numbers++;
        matched = fmpq_sgn(own) <= 0;
        for (size_t i = 0; !matched && i < cards; i++)
            matched =
                number_read(grid_cell(grid, &grid->rows[i], column), DECIMAL_UNKNOWN, other) &&
                fmpq_cmp(own, other) <= 0;
    }
    fmpq_clear(own);
    fmpq_clear(other);
    return matched && numbers >= 2;
}

static bool is_total(const grid_t *grid, sieve_t *sieve, size_t index, summary_t summary) {
    const grid_row_t *row = &grid->rows[index];
    bool total = index >= sieve->footer && sieve->footer > 0;
    if (total && index == sieve->footer && summary == SUMMARY_TOTAL)
        total = !is_card_sized(grid, row, sieve->kept); /* the last card may be called Total */
    if (!total && summary == SUMMARY_TOTAL)
        total = index ? adds_up(grid, row, sieve->section, sieve->kept)
                      : adds_up(grid, row, 1, sieve->footer);
    else if (!total && summary == SUMMARY_LIKE && index + 1 == sieve->footer)
        total = sieve->kept > sieve->section + 1 && adds_up(grid, row, sieve->section, sieve->kept);
    if (total || summary == SUMMARY_TOTAL) {
        sieve->section = sieve->kept;
        lines_add(total ? &sieve->totals : &sieve->doubtful_totals, row);
    }
    return total;
}

/* "Age I total" among the cards. Each run of rows is added up only once. */
static bool is_subtotal(const reading_t *reading, sieve_t *sieve, const grid_row_t *row) {
    size_t first = sieve->run > sieve->section ? sieve->run : sieve->section;
    sieve->run = sieve->kept;
    if (!summaries_is_subtotal(reading, row, first, sieve->kept))
        return false;
    sieve->section = sieve->kept;
    return true;
}

static bool is_card(reading_t *reading, sieve_t *sieve, size_t index) {
    const grid_t *grid = &reading->grid;
    const grid_row_t *row = &grid->rows[index];
    const char *label = reading_label(reading, row);
    if (index >= sieve->footer && sieve->footer > 0)
        sieve->in_notes |= row->line > sieve->previous + 1 || strpbrk(label, ":*");
    sieve->previous = row->line;
    bool is_at_an_end = index < sieve->top || (index >= sieve->bottom && index < sieve->footer);
    if ((is_at_an_end && grid_row_has_number(grid, row)) ||
        (strchr(label, ' ') && strcasestr(label, "total") && is_subtotal(reading, sieve, row))) {
        lines_add(&sieve->totals, row);
        return false;
    }
    if (lies_outside(reading, row)) {
        reading_set_aside(reading, row);
        return false;
    }
    if (number_small(label) >= 0)
        return true;
    summary_t summary = vocabulary_summary(label);
    if (summary && is_total(grid, sieve, index, summary))
        return false;
    if (grid_row_has_number(&reading->grid, row))
        return true;
    if (arrange_repeats_header(reading, row))
        lines_add(&sieve->headers, row);
    else if (sieve->in_notes ||
             (reading->book->format != BOOK_JSON && grid_row_filled(grid, row) == 1) ||
             is_filler(reading, row, index))
        reading_set_aside(reading, row);
    else
        return true;
    return false;
}

static sieve_t start_sieve(const reading_t *reading) {
    sieve_t sieve = {.footer = find_footer(reading)};
    size_t first = 0;
    while (first < sieve.footer && !grid_row_has_number(&reading->grid, &reading->grid.rows[first]))
        first++;
    summaries_t ends = summaries_find(reading, first, sieve.footer);
    sieve.top = ends.top ? first + ends.top : 0;
    sieve.bottom = sieve.footer - ends.bottom;
    if (ends.is_doubtful)
        warnings_add(reading->warnings, "totals_row",
                     "Line %s is the sum of the cards below it, but was kept. If it is a row of "
                     "totals, delete it.",
                     line_of(reading, &reading->grid.rows[first]).text);
    return sieve;
}

void rows_sift(reading_t *reading) {
    grid_t *grid = &reading->grid;
    drop_comments(reading);
    rates_drop(reading);
    sieve_t sieve = start_sieve(reading);
    for (size_t i = 0; i < grid->row_count; i++)
        if (is_card(reading, &sieve, i))
            grid->rows[sieve.kept++] = grid->rows[i];
    grid->row_count = sieve.kept;
    lines_warn(
        &sieve.totals, reading, "totals_row",
        "left out, as totals or averages of the cards. If that is a card's name, change it.");
    lines_warn(&sieve.doubtful_totals, reading, "totals_row",
               "kept, as the cards above do not add up to it. Delete any row of totals.");
    lines_warn(&sieve.headers, reading, "header", "left out, for repeating the header.");
}
