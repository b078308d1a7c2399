/* Reading each row into a card, now that the columns have their roles. */
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "handlers/spice/cards/builder.h"
#include "handlers/spice/cards/cost.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/column_terms.h"
#include "handlers/spice/sheet/survey.h"
#include "solvers/spice/limits.h"

typedef struct {
    reading_t *reading;
    spice_cards_t *cards;
    problem_t *problem;
    builder_t builder;
    cost_reader_t costs;
    fmpq_t reward;
    size_t points, cost, name;                           /* columns */
    size_t amounts[2 * LIMIT_SPICE_TERMS], amount_count; /* the resources, then the rewards */
    bool doubt_told;
    lines_t short_rows, dashed_points;
} cells_t;

/* Always false. If the request skips bad rows, that is all, and no problem is set. */
static bool refuse_row(cells_t *cells, const grid_row_t *row, size_t column,
                       const char *complaint) {
    const reading_t *reading = cells->reading;
    if (reading->options->skip_bad_rows)
        return false;
    const char *cell = grid_cell(&reading->grid, row, column),
               *name = reading->columns[column].name;
    const path_t *in_rows = PATH_KEY(PATH_INDEX(reading->at, row->line - 1U), name);
    problem_in_table(cells->problem, reading->separator ? reading->at : in_rows, row->line, name,
                     "On line %u, in column %s, %s %s.", row->line, quoted(name).text,
                     *cell ? quoted(cell).text : "the cell", complaint);
    return problem_fix(cells->problem, json_pack("{sb}", "skip_bad_rows", true),
                       "Leave out every row with a bad cell");
}

static bool is_settled(decimal_t decimal) {
    return decimal == DECIMAL_POINT || decimal == DECIMAL_COMMA;
}

static void offer_decimal(notice_t *notice, decimal_t decimal, decimal_t mark) {
    notice_fix(notice, json_pack("{ss}", "decimal", reading_decimal_name(decimal)), "Read it as %s",
               decimal == mark ? "a decimal" : "thousands");
}

/* What 1,000 or 1.000 means: by the request, then the column, then the other columns. Failing all,
 * a point is a decimal one, except between semicolons, where the comma usually is. */
static decimal_t decide_mark(cells_t *cells, const grid_row_t *row, size_t index, decimal_t mark) {
    const reading_t *reading = cells->reading;
    const column_t *column = &reading->columns[index];
    const char *cell = grid_cell(&reading->grid, row, index);
    const char *separator = reading->separator ? reading->separator : "";
    if (reading->options->decimal != SHEET_UNSET)
        return reading->decimal;
    decimal_t decimal = column->shows ? column->shows : reading->decimal;
    if (!decimal && mark == DECIMAL_POINT && strcmp(separator, "semicolon") != 0)
        decimal = DECIMAL_POINT;
    else if (decimal == mark)
        return decimal;
    if (!is_settled(decimal)) {
        problem_in_table(cells->problem, PATH_KEY(NULL, "decimal"), row->line, column->name,
                         "On line %u, in column %s, %s could be a decimal or thousands, and the "
                         "other cells do not tell.",
                         row->line, quoted(column->name).text, quoted(cell).text);
        offer_decimal(problem_notice(cells->problem), DECIMAL_BOTH ^ mark, mark);
        offer_decimal(problem_notice(cells->problem), mark, mark);
    } else if (!cells->doubt_told && (decimal != mark || strcmp(separator, "comma") != 0)) {
        cells->doubt_told = true;
        offer_decimal(warnings_add(reading->warnings, "decimal", "%s on line %u was read as %s.",
                                   quoted(cell).text, row->line,
                                   decimal == mark ? "a decimal" : "thousands"),
                      DECIMAL_BOTH ^ decimal, mark);
    }
    return decimal;
}

/* "5 VP" */
static cell_kind_t scan_with_unit(const char *cell, numeral_t *numeral) {
    char digits[NUMBER_LONGEST];
    size_t size = strspn(cell, "0123456789.,+- ");
    if (size >= sizeof digits || vocabulary_meaning(cell + size) != MEANS_POINTS ||
        strpbrk(cell + size, "([*?+/"))
        return CELL_TEXT;
    memcpy(digits, cell, size);
    digits[size] = '\0';
    return number_scan(digits, numeral) == CELL_NUMBER ? CELL_NUMBER : CELL_TEXT;
}

/* (3) or 3-. On a card these can as well mean "optional" and "at most", so they are not read. */
static bool is_accountants_minus(const char *cell) {
    char last = cell[strlen(cell) - 1];
    return strpbrk(cell, "0123456789") && (*cell == '(' ? last == ')' : last == '-');
}

static bool read_unusual(cells_t *cells, const grid_row_t *row, size_t column, fmpq_t value) {
    const char *cell = grid_cell(&cells->reading->grid, row, column);
    bool is_points = column == cells->points;
    numeral_t numeral;
    cell_kind_t kind = number_scan(cell, &numeral);
    if (kind == CELL_EMPTY)
        return !is_points ||
               refuse_row(cells, row, column, "is empty, and a card needs its points");
    if (kind == CELL_TEXT && is_points)
        kind = scan_with_unit(cell, &numeral);
    if (kind != CELL_NUMBER && kind != CELL_DASH)
        return refuse_row(cells, row, column,
                          is_accountants_minus(cell)
                              ? "may be a negative number, which needs its minus in front, as in -3"
                              : "is not a number such as 2, -0.5 or 1/3");
    if (kind == CELL_DASH && is_points)
        lines_add(&cells->dashed_points, row->line);
    decimal_t decimal =
        numeral.doubtful ? decide_mark(cells, row, column, numeral.doubtful) : DECIMAL_POINT;
    if (!is_settled(decimal))
        return false;
    rational_status_t status = number_value(&numeral, decimal, value);
    if (status != RATIONAL_OK)
        fmpq_zero(value);
    return status == RATIONAL_OK || refuse_row(cells, row, column, rational_complaint(status));
}

/* `value` is 0 before. */
static inline bool read_number(cells_t *cells, const grid_row_t *row, size_t column, fmpq_t value) {
    const char *cell = grid_cell(&cells->reading->grid, row, column);
    int small = number_small(cell);
    short_numeral_t quick;
    if (small >= 0)
        *fmpq_numref(value) = small;
    else if (number_scan_short(cell, &quick))
        number_short_value(quick, value);
    else
        return read_unusual(cells, row, column, value);
    return true;
}

static bool read_cost(cells_t *cells, const grid_row_t *row) {
    const char *cell = grid_cell(&cells->reading->grid, row, cells->cost);
    cost_status_t status = cost_read(&cells->costs, cell, cells->builder.counts);
    if (status == COST_TOO_MANY)
        return terms_refuse_more(cells->cards->terms, cells->reading->at,
                                 "Check that the cost column holds nothing but costs.",
                                 cells->problem);
    return status == COST_OK ||
           refuse_row(cells, row, cells->cost, buffer_text(&cells->costs.fault));
}

/* An unquoted separator in a cell pushes the later cells to the right. Cells past the header are
 * only a remark if a gap comes before them, or if they are text that follows a number or a note. */
static bool check_overflow(cells_t *cells, const grid_row_t *row) {
    const reading_t *reading = cells->reading;
    size_t past = reading->named_width;
    const char *last = grid_cell(&reading->grid, row, past - 1);
    const column_t *column = &reading->columns[past - 1];
    const char *complaint =
        "seems pushed along by a separator in an earlier cell, which needs quotes";
    if (row->count > reading->header_width && number_kind(last) == CELL_NUMBER &&
        column->role == ROLE_IGNORED && column->kinds[CELL_NUMBER] < reading->grid.row_count &&
        (column->meaning == MEANS_LABEL || !survey_is_numeric(column)))
        return refuse_row(cells, row, past - 1, complaint);
    cell_kind_t kind = number_kind(grid_cell(&reading->grid, row, past));
    if (kind == CELL_EMPTY || past == reading->column_count || reading->columns[past].chosen ||
        (kind != CELL_NUMBER && column->role != ROLE_COST && column->role != ROLE_TAG))
        return true;
    return refuse_row(cells, row, past,
                      "lies past the last column of the header: name the column, or put quotes "
                      "round a cell that holds the separator");
}

static bool check_width(cells_t *cells, const grid_row_t *row) {
    const reading_t *reading = cells->reading;
    if (!reading->separator)
        return true;
    if (row->count > reading->named_width)
        return !reading->named_width || check_overflow(cells, row);
    if (strcmp(reading->separator, "spaces") == 0)
        return refuse_row(cells, row, row->count,
                          "is missing, and spaces do not show which one is empty: write 0 there");
    for (size_t i = 0; row->count > cells->points && i < cells->amount_count; i++) {
        if (cells->amounts[i] >= row->count) {
            lines_add(&cells->short_rows, row->line);
            break;
        }
    }
    return true;
}

static bool read_row(cells_t *cells, const grid_row_t *row) {
    const reading_t *reading = cells->reading;
    if (row->count != reading->named_width && !check_width(cells, row))
        return false;
    for (size_t i = 0; i < cells->amount_count; i++) {
        const column_t *column = &reading->columns[cells->amounts[i]];
        fmpq *count = &cells->builder.counts[column->term];
        bool is_reward = column->role == ROLE_REWARD;
        if (!read_number(cells, row, cells->amounts[i], is_reward ? cells->reward : count))
            return false;
        if (is_reward) {
            fmpq_sub(count, count, cells->reward);
            fmpq_zero(cells->reward);
        }
    }
    return (cells->cost == NO_COLUMN || read_cost(cells, row)) &&
           read_number(cells, row, cells->points, cells->builder.points);
}

static bool read_rows(cells_t *cells) {
    reading_t *reading = cells->reading;
    spice_cards_t *cards = cells->cards;
    const grid_t *grid = &reading->grid;
    cards->card_lines = memory_alloc(grid->row_count, sizeof *cards->card_lines);
    reading->card_rows = memory_alloc(grid->row_count, sizeof *reading->card_rows);
    if (cells->name != NO_COLUMN)
        cards->card_names = memory_zeroed(grid->row_count, sizeof *cards->card_names);
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        size_t card = cells->builder.card_count, known = cards->terms->count;
        if (!read_row(cells, row)) {
            if (cells->problem->code)
                return false;
            builder_drop_card(&cells->builder, known);
            lines_add(&reading->skipped, row->line);
            continue;
        }
        cards->card_lines[card] = row->line;
        reading->card_rows[card] = (uint32_t)(row - grid->rows);
        if (cells->name != NO_COLUMN && *grid_cell(grid, row, cells->name)) {
            char *name = grid->text.data + grid->starts[row->first + cells->name];
            spelling_compose(name);
            cards->card_names[card] = name;
        }
        if (!builder_add_card(&cells->builder, cells->problem))
            return false;
    }
    return true;
}

static int compare_lines(const void *one, const void *other) {
    return (*(const int64_t *)one > *(const int64_t *)other) -
           (*(const int64_t *)one < *(const int64_t *)other);
}

/* A row without a number is a note, unless it holds a cost in the resources of the other cards. */
static bool review_asides(cells_t *cells) {
    reading_t *reading = cells->reading;
    lines_t notes = {0};
    cells->costs.closed = true;
    cells->costs.known = cells->cards->terms->count;
    for (size_t i = 0; i < reading->aside_count && !cells->problem->code; i++) {
        const grid_row_t *row = &reading->asides[i];
        const char *cost = grid_cell(&reading->grid, row, cells->cost);
        if (!*cost || number_kind(cost) == CELL_DASH ||
            cost_read(&cells->costs, cost, cells->builder.counts) != COST_OK) {
            lines_add(&notes, row->line);
        } else {
            refuse_row(cells, row, cells->points, "is not a number, and a card needs its points");
            lines_add(&reading->skipped, row->line);
        }
        builder_drop_card(&cells->builder, cells->costs.known);
    }
    lines_warn(&notes, reading, "note", "left out, as a note or a heading with no numbers.");
    if (reading->aside_count && reading->skipped.count)
        qsort(reading->skipped.items, reading->skipped.count, sizeof(int64_t), compare_lines);
    return !cells->problem->code;
}

static void warn(cells_t *cells) {
    reading_t *reading = cells->reading;
    lines_t skipped = {0};
    for (size_t i = 0; i < reading->skipped.count; i++)
        lines_add(&skipped, reading->skipped.items[i]);
    lines_warn(&skipped, reading, "skipped_rows", "skipped for a bad cell.");
    lines_warn(&cells->short_rows, reading, "short_rows",
               "shorter than the header; the missing cells were read as 0.");
    lines_warn(&cells->dashed_points, reading, "dash", "given 0 points for a dash.");
    if (reading->decimal == DECIMAL_BOTH)
        warnings_add(reading->warnings, "decimal",
                     "Some numbers have a decimal point and others a decimal comma.");
    if (cells->cost != NO_COLUMN)
        cost_warn(&cells->costs, reading->warnings);
}

static void plan(cells_t *cells) {
    reading_t *reading = cells->reading;
    const grid_t *grid = &reading->grid;
    cells->points = reading_column_for(reading, ROLE_POINTS);
    cells->cost = reading_column_for(reading, ROLE_COST);
    cells->name = reading_column_for(reading, ROLE_NAME);
    for (size_t i = 0; reading->options->decimal == SHEET_UNSET && i < reading->column_count; i++) {
        role_t role = reading->columns[i].role;
        if (role == ROLE_POINTS || role == ROLE_RESOURCE || role == ROLE_REWARD)
            reading->decimal |= reading->columns[i].shows;
    }
    if (cells->cost == NO_COLUMN)
        return;
    for (size_t i = 0; i < grid->row_count; i++)
        cost_observe(&cells->costs, grid_cell(grid, &grid->rows[i], cells->cost));
    reading->notation = cells->costs.notation.words ? "words" : "characters";
}

static bool check_not_empty(const cells_t *cells) {
    const reading_t *reading = cells->reading;
    if (!cells->builder.card_count)
        return problem_in_table(cells->problem, reading->at, reading->skipped.items[0], NULL,
                                "Every row has a bad cell, so no card is left.") ||
               problem_fix(cells->problem, json_pack("{sb}", "skip_bad_rows", false),
                           "See what is wrong with the first");
    return cells->builder.term_count ||
           problem_invalid(cells->problem, reading->at,
                           "Every card is free, so there is no resource to value. Check the cost "
                           "column, or choose another.");
}

bool cells_read(reading_t *reading, spice_cards_t *cards, problem_t *problem) {
    cells_t cells = {reading, cards, problem, .costs = {.terms = cards->terms}};
    fmpq_init(cells.reward);
    plan(&cells);
    bool valid = builder_start(&cells.builder, cards->terms, reading->grid.row_count, reading->at,
                               problem) &&
                 column_terms_add_resources(reading, cards->terms, cells.costs.notation, problem);
    for (role_t role = ROLE_RESOURCE; valid && role <= ROLE_REWARD; role++)
        for (size_t i = 0; i < reading->column_count; i++)
            if (reading->columns[i].role == role)
                cells.amounts[cells.amount_count++] = i;
    valid = valid && read_rows(&cells) && review_asides(&cells);
    warn(&cells);
    cards->resource_count = cells.builder.term_count;
    valid = valid && column_terms_add_tags(reading, cards, &cells.builder, problem) &&
            check_not_empty(&cells);
    builder_finish(&cells.builder, &cards->deck);
    column_terms_warn_of_rare(reading, cards);
    cost_reader_free(&cells.costs);
    fmpq_clear(cells.reward);
    return valid;
}
