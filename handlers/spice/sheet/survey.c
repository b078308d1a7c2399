#include "handlers/spice/sheet/survey.h"

#include <flint/fmpq_vec.h>
#include <unictype.h>

#include "handlers/spice/cards/cost.h"
#include "handlers/spice/cards/spelling.h"
#include "solvers/spice/limits.h"

enum {
    SAMPLE_ROWS = 100,
    /* More different characters than this are names, not resources. */
    MOST_LIKELY_RESOURCES = 16,
    /* Bytes in a spoilt number such as "1 1/2". Dates and sentences have more. */
    LONGEST_NEAR_NUMBER = 7,
};

static bool is_near_number(const char *cell) {
    ucs4_t first;
    spelling_next(cell + strspn(cell, "(~+-"), &first);
    return strnlen(cell, LONGEST_NEAR_NUMBER + 1) <= LONGEST_NEAR_NUMBER &&
           uc_is_general_category_withtable(first, UC_CATEGORY_MASK_N);
}

void survey_columns(reading_t *reading) {
    const grid_t *grid = &reading->grid;
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        const uint32_t *starts = grid->starts + row->first;
        size_t count = row->count < reading->column_count ? row->count : reading->column_count;
        for (size_t i = 0; i < count; i++) {
            const char *cell = grid->text.data + starts[i];
            column_t *column = &reading->columns[i];
            short_numeral_t quick;
            if (number_small(cell) >= 0) {
                column->kinds[CELL_NUMBER]++;
            } else if (number_scan_short(cell, &quick)) {
                column->kinds[CELL_NUMBER]++;
                column->shows |= quick.shows;
            } else if (*cell) {
                numeral_t numeral;
                cell_kind_t kind = number_scan(cell, &numeral);
                column->kinds[kind]++;
                column->near_numbers += kind == CELL_TEXT && is_near_number(cell);
                column->shows |= numeral.shows;
            }
        }
    }
}

bool survey_is_empty(const column_t *column) {
    const size_t *kinds = column->kinds;
    return !(kinds[CELL_NUMBER] + kinds[CELL_DASH] + kinds[CELL_MISSING] + kinds[CELL_TEXT]);
}

bool survey_is_numeric(const column_t *column) {
    return column->kinds[CELL_NUMBER] && column->kinds[CELL_NUMBER] >= column->kinds[CELL_TEXT];
}

order_t survey_order(const reading_t *reading, size_t column) {
    const grid_t *grid = &reading->grid;
    order_t order = ORDER_COUNTING;
    int last = -1;
    for (size_t i = 0; i < grid->row_count; i++) {
        int number = number_small(grid_cell(grid, &grid->rows[i], column));
        if (number <= last)
            return ORDER_NONE;
        if (i && number != last + 1)
            order = ORDER_RISING;
        last = number;
    }
    return order;
}

bool survey_repeats(const reading_t *reading, size_t column) {
    const grid_t *grid = &reading->grid;
    int seen[SAMPLE_ROWS];
    for (size_t i = 0; i < grid->row_count && i < SAMPLE_ROWS; i++) {
        seen[i] = number_small(grid_cell(grid, &grid->rows[i], column));
        for (size_t earlier = 0; seen[i] >= 0 && earlier < i; earlier++)
            if (seen[earlier] == seen[i])
                return true;
    }
    return false;
}

costs_t survey_costs(const reading_t *reading, size_t column) {
    const grid_t *grid = &reading->grid;
    size_t rows = grid->row_count < SAMPLE_ROWS ? grid->row_count : SAMPLE_ROWS;
    terms_t terms = {0};
    cost_reader_t reader = {.terms = &terms};
    for (size_t i = 0; i < rows; i++)
        cost_observe(&reader, grid_cell(grid, &grid->rows[i], column));

    fmpq *counts = _fmpq_vec_init(LIMIT_SPICE_TERMS);
    size_t good = 0, bad = 0, counted = 0, characters = 0;
    for (size_t i = 0; i < rows; i++) {
        const char *cell = grid_cell(grid, &grid->rows[i], column);
        if (!*cell)
            continue;
        bool valid = cost_read(&reader, cell, counts) == COST_OK;
        good += valid;
        bad += !valid;
        counted += valid && (spelling_is_digit(*cell) || strchr(cell, '+'));
        characters += valid ? u8_mbsnlen((const uint8_t *)cell, strlen(cell)) : 0;
    }
    bool repeats = !reader.notation.words && !reader.wordlike.size && characters > good &&
                   2 * characters >= 3 * terms.count;
    bool likely = terms.count <= MOST_LIKELY_RESOURCES && (repeats || 3 * counted >= good);
    costs_t verdict = !terms.count || good < 2 * bad ? COSTS_UNLIKELY
                      : likely                       ? COSTS_LIKELY
                                                     : COSTS_POSSIBLE;
    _fmpq_vec_clear(counts, LIMIT_SPICE_TERMS);
    cost_reader_free(&reader);
    terms_free(&terms);
    return verdict;
}
