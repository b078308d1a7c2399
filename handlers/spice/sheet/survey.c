#include "handlers/spice/sheet/survey.h"

#include <ctype.h>
#include <strings.h>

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
    LONGEST_REWARDS = 100,
};

static bool is_near_number(const char *cell) {
    ucs4_t first;
    spelling_next(cell + strspn(cell, "(~+-"), &first);
    return strnlen(cell, LONGEST_NEAR_NUMBER + 1) <= LONGEST_NEAR_NUMBER &&
           uc_is_general_category_withtable(first, UC_CATEGORY_MASK_N);
}

/* Sets *unit to what follows the number, and any x. */
static bool scan_leading_number(const char *text, numeral_t *numeral, const char **unit) {
    char digits[NUMBER_LONGEST];
    size_t size = strspn(text, "0123456789.,+- ");
    if (!size || size >= sizeof digits)
        return false;
    text += size;
    *unit = text + ((*text | 0x20) == 'x'                  ? 1
                    : strncmp(text, "×", strlen("×")) == 0 ? strlen("×")
                                                           : 0);
    *unit += **unit == ' ';
    memcpy(digits, text - size, size);
    digits[size] = '\0';
    return number_scan(digits, numeral) == CELL_NUMBER;
}

static bool scan_points(const column_t *column, const char *text, numeral_t *numeral) {
    const char *unit;
    return scan_leading_number(text, numeral, &unit) && !strpbrk(unit, "([*?+/") &&
           (vocabulary_meaning(unit) == MEANS_POINTS ||
            ((column->role == ROLE_POINTS || column->meaning == MEANS_POINTS_LIKE) &&
             strcasecmp(unit, column->name) == 0));
}

/* Also "Gain 5 VP" and "VP: 5". */
static bool scan_reward(const column_t *column, char *item, numeral_t *numeral) {
    char *number = item + strcspn(item, "-0123456789"), first = *number;
    if (number == item || !first)
        return scan_points(column, item, numeral);
    *number = '\0';
    bool is_verb = strcasecmp(item, "gain ") == 0 || strcasecmp(item, "score ") == 0 ||
                   strcasecmp(item, "worth ") == 0;
    bool is_unit = vocabulary_meaning(item) == MEANS_POINTS;
    *number = first;
    return (is_verb && scan_points(column, number, numeral)) ||
           (is_unit && number_scan(number, numeral) == CELL_NUMBER);
}

/* The one item of points in "2 gold, 5 VP" or "[draw a card, 5 VP]". */
static bool scan_among_rewards(const column_t *column, const char *cell, numeral_t *numeral) {
    char items[LONGEST_REWARDS];
    if (strnlen(cell, sizeof items) == sizeof items || vocabulary_speaks_of_condition(cell))
        return false;
    size_t found = 0;
    numeral_t own;
    for (char *item = strcpy(items, cell), *end; *(item += strspn(item, "[]+,; \n")); item = end) {
        end = item + strcspn(item, "]+,;\n");
        while (*end == ',' && spelling_is_digit(end[-1]) && spelling_is_digit(end[1]))
            end += 1 + strcspn(end + 1, "]+,;\n");
        if (*end)
            *end++ = '\0';
        if (scan_reward(column, item, &own) && !found++)
            *numeral = own;
    }
    return found == 1;
}

cell_kind_t survey_scan_worded_points(const column_t *column, const char *cell,
                                      numeral_t *numeral) {
    return scan_points(column, cell, numeral) ||
                   (column->lists_rewards && scan_among_rewards(column, cell, numeral))
               ? CELL_NUMBER
               : CELL_TEXT;
}

cell_kind_t survey_scan_worded_count(const column_t *column, const char *cell, numeral_t *numeral) {
    const char *unit;
    size_t size = strlen(column->name);
    size -= size > 1 && column->name[size - 1] == 's';
    return column->meaning == MEANS_NOTHING && scan_leading_number(cell, numeral, &unit) &&
                   strncasecmp(unit, column->name, size) == 0 && !unit[size + (unit[size] == 's')]
               ? CELL_NUMBER
               : CELL_TEXT;
}

static void survey_unusual(column_t *column, const char *cell) {
    numeral_t numeral;
    cell_kind_t kind = number_scan(cell, &numeral);
    bool is_worded = kind == CELL_TEXT && spelling_is_digit(*cell) &&
                     survey_scan_worded_count(column, cell, &numeral) == CELL_NUMBER;
    column->kinds[kind]++;
    column->worded_counts += is_worded;
    column->shows |= kind == CELL_NUMBER || is_worded ? numeral.shows : DECIMAL_UNKNOWN;
    if (kind == CELL_NUMBER) {
        column->has_pairs |= strchr(cell, '/') && number_is_pair(cell);
        return;
    }
    column->near_numbers += kind == CELL_TEXT && is_near_number(cell);
    column->unread += *cell == '[' && strcmp(cell, BOOK_UNREAD_LIST) == 0;
    column->ticks += number_of_tick(cell) >= 0;
    if (kind == CELL_TEXT && column->kinds[kind] <= SAMPLE_ROWS)
        column->worded_points += survey_scan_worded_points(column, cell, &numeral) == CELL_NUMBER;
}

/* Beside a Value or a Glory, the points in an Effect are not the card's own. */
static void find_rewards(reading_t *reading) {
    column_t *columns = reading->columns;
    size_t worths = 0;
    for (size_t i = 0; i < reading->column_count; i++)
        worths += vocabulary_speaks_of_worth(columns[i].name);
    for (size_t i = 0; i < reading->column_count; i++)
        columns[i].lists_rewards = vocabulary_names_rewards(columns[i].name) &&
                                   (columns[i].role == ROLE_POINTS ||
                                    worths == vocabulary_speaks_of_worth(columns[i].name));
}

/* Whoever writes "2 wood" under Wood does so under Clay too. A lone column of "3 turns" is text. */
static void count_worded(reading_t *reading) {
    column_t *end = reading->columns + reading->column_count;
    size_t worded = 0;
    for (const column_t *column = reading->columns; column < end; column++)
        worded += column->worded_counts > 0;
    for (column_t *column = reading->columns; worded > 1 && column < end; column++) {
        column->kinds[CELL_TEXT] -= column->worded_counts;
        column->kinds[CELL_NUMBER] += column->worded_counts;
    }
}

void survey_columns(reading_t *reading) {
    const grid_t *grid = &reading->grid;
    const char *text = grid->text.data;
    find_rewards(reading);
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        const uint32_t *starts = grid->starts + row->first;
        size_t count = row->count < reading->column_count ? row->count : reading->column_count;
        for (column_t *column = reading->columns, *end = column + count; column < end; column++) {
            const char *cell = text + *starts++;
            short_numeral_t quick;
            int small = number_small(cell);
            if (small >= 0) {
                column->kinds[CELL_NUMBER]++;
                column->bits += small <= 1;
            } else if (number_scan_short(cell, &quick)) {
                column->kinds[CELL_NUMBER]++;
                column->shows |= quick.shows;
            } else if (*cell) {
                survey_unusual(column, cell);
            }
        }
    }
    count_worded(reading);
}

bool survey_is_empty(const column_t *column) {
    const size_t *kinds = column->kinds;
    return !(kinds[CELL_NUMBER] + kinds[CELL_DASH] + kinds[CELL_MISSING] + kinds[CELL_TEXT]);
}

bool survey_is_numeric(const column_t *column) {
    return column->kinds[CELL_NUMBER] && column->kinds[CELL_NUMBER] >= column->kinds[CELL_TEXT] &&
           !column->has_pairs;
}

bool survey_is_unread(const column_t *column) {
    return column->unread && column->unread == column->kinds[CELL_TEXT] &&
           !column->kinds[CELL_NUMBER];
}

bool survey_is_ticks(const column_t *column) {
    const size_t *kinds = column->kinds;
    size_t others = kinds[CELL_NUMBER] + kinds[CELL_MISSING] + kinds[CELL_TEXT] - column->ticks;
    return column->ticks > others - column->bits;
}

bool survey_is_worded_points(const column_t *column) {
    size_t texts = column->kinds[CELL_TEXT];
    return 2 * column->worded_points > (texts < SAMPLE_ROWS ? texts : SAMPLE_ROWS);
}

bool survey_holds_points(const column_t *column) {
    return survey_is_numeric(column) || survey_is_worded_points(column);
}

bool survey_is_label(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    return column->meaning == MEANS_ID || column->meaning == MEANS_NAME ||
           column->meaning == MEANS_LABEL || column->meaning == MEANS_COPIES ||
           column->meaning == MEANS_SHEET || (reading->named_width && !*column->key);
}

bool survey_has_only_zeros(const reading_t *reading, size_t column) {
    for (size_t i = 0; i < reading->grid.row_count; i++)
        if (number_small(grid_cell(&reading->grid, &reading->grid.rows[i], column)) > 0)
            return false;
    return true;
}

static bool is_spelt_with(const reading_t *reading, size_t column, const char *bytes) {
    for (size_t i = 0; i < reading->grid.row_count && i < SAMPLE_ROWS; i++) {
        const char *cell = grid_cell(&reading->grid, &reading->grid.rows[i], column);
        if (cell[strspn(cell, bytes)])
            return false;
    }
    return true;
}

bool survey_is_mana(const reading_t *reading, size_t column) {
    return is_spelt_with(reading, column, "WUBRGCX{}-0123456789");
}

bool survey_is_whole_numbers(const reading_t *reading, size_t column) {
    return is_spelt_with(reading, column, COST_BETWEEN_COUNTS "0123456789");
}

bool survey_is_lists(const reading_t *reading, size_t column) {
    for (size_t i = 0; i < reading->grid.row_count && i < SAMPLE_ROWS; i++)
        if (!strchr("[", *grid_cell(&reading->grid, &reading->grid.rows[i], column)))
            return false;
    return true;
}

bool survey_is_text(const column_t *column) {
    return column->kinds[CELL_TEXT] > column->kinds[CELL_NUMBER] && !column->unread;
}

bool survey_is_names(const reading_t *reading, size_t column) {
    const grid_t *grid = &reading->grid;
    const char *first = NULL;
    bool differ = false;
    for (size_t i = 0; i < grid->row_count && i < SAMPLE_ROWS; i++) {
        const char *cell = grid_cell(grid, &grid->rows[i], column);
        if (notation_is_free(cell))
            continue;
        if (strpbrk(cell, "0123456789,+[{") || (isalpha((unsigned char)*cell) && *cell == cell[1]))
            return false;
        first = first ? first : cell;
        differ |= strcasecmp(first, cell) != 0;
    }
    return differ && survey_is_text(&reading->columns[column]);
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
    cost_reader_t reader = {.terms = &terms, .asked = reading->options->notation};
    for (size_t i = 0; i < rows; i++)
        cost_observe(&reader, grid_cell(grid, &grid->rows[i], column));

    fmpq *counts = _fmpq_vec_init(LIMIT_SPICE_TERMS);
    bool is_in_cost = vocabulary_speaks_of_cost(reading->columns[column].name);
    size_t good = 0, bad = 0, counted = 0, characters = 0;
    for (size_t i = 0; i < rows; i++) {
        const char *cell = grid_cell(grid, &grid->rows[i], column);
        if (!*cell)
            continue;
        bool valid = cost_read(&reader, cell, counts) == COST_OK;
        good += valid;
        bad += !valid;
        counted +=
            valid && (spelling_is_digit(cell[is_in_cost && *cell == '[']) || strpbrk(cell, "+{"));
        characters += valid ? u8_mbsnlen((const uint8_t *)cell, strlen(cell)) : 0;
    }
    bool repeats = cost_notation(&reader).kind != NOTATION_WORDS && !reader.wordlike.size &&
                   characters > good && 2 * characters >= 3 * terms.count;
    bool likely = terms.count <= MOST_LIKELY_RESOURCES && (repeats || 3 * counted >= good);
    costs_t verdict = !terms.count || good < 2 * bad ? COSTS_UNLIKELY
                      : likely                       ? COSTS_LIKELY
                                                     : COSTS_POSSIBLE;
    _fmpq_vec_clear(counts, LIMIT_SPICE_TERMS);
    cost_reader_free(&reader);
    terms_free(&terms);
    return verdict;
}
