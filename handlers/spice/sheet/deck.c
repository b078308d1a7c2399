/* Reading each row into a card, now that the columns have their roles. */
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/amounts.h"
#include "handlers/spice/sheet/column_terms.h"
#include "handlers/spice/sheet/faults.h"
#include "handlers/spice/sheet/parts.h"
#include "handlers/spice/sheet/survey.h"
#include "handlers/spice/sheet/tags.h"

typedef struct {
    reading_t *reading;
    spice_cards_t *cards;
    problem_t *problem;
    builder_t builder;
    cost_reader_t costs;
    amounts_t amounts;
    faults_t faults;
    parts_t parts;
    fmpq_t addend;
    size_t points, cost, name, weight;            /* columns */
    columns_t counts;                             /* the resources, then the rewards */
    fmpz *sole_counts[LIMIT_SPICE_TABLE_COLUMNS]; /* where each goes, unless it is added up */
    lines_t short_rows, unweighted;
} maker_t;

/* Always false. */
static bool fault(maker_t *maker, const grid_row_t *row, size_t column, const char *complaint) {
    faults_add(&maker->faults, row, column, complaint,
               column == maker->cost && maker->costs.suits_mana);
    return false;
}

static inline bool accept(maker_t *maker, const grid_row_t *row, size_t column, amount_t amount) {
    return amount <= AMOUNT_BLANK ||
           (amount == AMOUNT_BAD && fault(maker, row, column, maker->amounts.complaint));
}

static bool read_count(maker_t *maker, const grid_row_t *row, size_t index) {
    const column_t *column = &maker->reading->columns[index];
    fmpq *count = &maker->builder.counts[column->term];
    bool is_own = column->role == ROLE_RESOURCE && !column->adds_to_twin;
    amount_t amount = amounts_read(&maker->amounts, row, index, is_own ? count : maker->addend);
    if (!is_own) {
        (column->role == ROLE_REWARD ? fmpq_sub : fmpq_add)(count, count, maker->addend);
        fmpq_zero(maker->addend);
    }
    return accept(maker, row, index, amount);
}

/* Most counts are one digit, which is taken without a call. */
static bool read_counts(maker_t *maker, const grid_row_t *row) {
    const grid_t grid = maker->reading->grid;
    const grid_row_t own = *row;
    for (size_t i = 0, count = maker->counts.count; i < count; i++) {
        size_t index = maker->counts.items[i];
        const char *cell = grid_cell(&grid, &own, index);
        if (maker->sole_counts[i] && spelling_is_digit(*cell) && !cell[1])
            *maker->sole_counts[i] = *cell - '0';
        else if (!read_count(maker, row, index))
            return false;
    }
    return true;
}

static bool accept_cost(maker_t *maker, const grid_row_t *row, size_t column,
                        cost_status_t status) {
    if (status == COST_TOO_MANY)
        return terms_refuse_more(maker->cards->terms, maker->reading->at,
                                 "Check that the cost column holds nothing but costs.",
                                 maker->problem);
    return status == COST_OK || fault(maker, row, column, buffer_text(&maker->costs.fault));
}

static bool read_parts(maker_t *maker, const grid_row_t *row) {
    cost_status_t status =
        parts_read(&maker->parts, &maker->costs, &maker->amounts, row, maker->builder.counts);
    return accept_cost(maker, row, maker->parts.column, status);
}

static bool read_cost(maker_t *maker, const grid_row_t *row) {
    const char *cell = grid_cell(&maker->reading->grid, row, maker->cost);
    if (*cell == '[' && strcmp(cell, BOOK_UNREAD_LIST) == 0)
        return fault(maker, row, maker->cost,
                     "stands for a list that is not of names and counts; give each way to pay a "
                     "card of its own");
    return accept_cost(maker, row, maker->cost,
                       cost_read(&maker->costs, cell, maker->builder.counts));
}

static bool read_weight(maker_t *maker, const grid_row_t *row) {
    amount_t amount = amounts_read(&maker->amounts, row, maker->weight, maker->builder.weight);
    if (amount == AMOUNT_BLANK) {
        fmpq_one(maker->builder.weight);
        lines_add(&maker->unweighted, row);
    }
    return accept(maker, row, maker->weight, amount) &&
           (fmpq_sgn(maker->builder.weight) >= 0 ||
            fault(maker, row, maker->weight, "is below 0, which no weight may be"));
}

static bool read_points(maker_t *maker, const grid_row_t *row) {
    amount_t amount = amounts_read(&maker->amounts, row, maker->points, maker->builder.points);
    if (amount != AMOUNT_BLANK || maker->reading->options->blank_points == BLANK_POINTS_ZERO)
        return accept(maker, row, maker->points, amount);
    lines_add(&maker->faults.blank, row);
    return false;
}

/* An unquoted separator in a cell pushes the later cells to the right. Cells past the header are
 * only a remark if a gap comes before them, or if they are text that follows a number or a note. */
static bool check_overflow(maker_t *maker, const grid_row_t *row) {
    const reading_t *reading = maker->reading;
    size_t past = reading->named_width;
    const char *last = grid_cell(&reading->grid, row, past - 1);
    const column_t *column = &reading->columns[past - 1];
    if (row->count > reading->header_width && number_kind(last) == CELL_NUMBER &&
        column->role == ROLE_IGNORED && column->kinds[CELL_NUMBER] < reading->grid.row_count &&
        (column->meaning == MEANS_LABEL || !survey_is_numeric(column)))
        return fault(maker, row, past - 1,
                     "seems pushed along by a separator in an earlier cell, which needs quotes");
    cell_kind_t kind = number_kind(grid_cell(&reading->grid, row, past));
    if (kind == CELL_EMPTY || past == reading->column_count || reading->columns[past].chosen ||
        (kind != CELL_NUMBER && column->role != ROLE_COST && column->role != ROLE_TAG))
        return true;
    return fault(maker, row, past,
                 "lies past the last column of the header: name the column, or put quotes round a "
                 "cell that holds the separator");
}

/* Only in text can cells slip out of their columns. */
static bool check_width(maker_t *maker, const grid_row_t *row) {
    const reading_t *reading = maker->reading;
    if (!reading->book->separator || reading->is_turned || row->count == reading->named_width)
        return true;
    if (row->count > reading->named_width)
        return !reading->named_width || check_overflow(maker, row);
    if (strcmp(reading->book->separator, "spaces") == 0)
        return fault(maker, row, row->count,
                     "is missing, and spaces do not show which one is empty: write 0 there");
    for (size_t i = 0; row->count > maker->points && i < maker->counts.count; i++) {
        if (maker->counts.items[i] >= row->count) {
            lines_add(&maker->short_rows, row);
            break;
        }
    }
    return true;
}

static bool read_row(maker_t *maker, const grid_row_t *row) {
    return check_width(maker, row) && read_counts(maker, row) &&
           (maker->cost == NO_COLUMN || read_cost(maker, row)) &&
           (!maker->parts.names.count || read_parts(maker, row)) &&
           (maker->weight == NO_COLUMN || read_weight(maker, row)) && read_points(maker, row);
}

static void skip_row(reading_t *reading, const grid_row_t *row) {
    reading->skipped = memory_grow(reading->skipped, &reading->skipped_capacity,
                                   reading->skipped_count + 1, sizeof *reading->skipped);
    reading->skipped[reading->skipped_count++] = row->line;
}

static bool read_rows(maker_t *maker) {
    reading_t *reading = maker->reading;
    spice_cards_t *cards = maker->cards;
    const grid_t *grid = &reading->grid;
    cards->card_lines = memory_alloc(grid->row_count, sizeof *cards->card_lines);
    reading->card_rows = memory_alloc(grid->row_count, sizeof *reading->card_rows);
    if (maker->name != NO_COLUMN)
        cards->card_names = memory_zeroed(grid->row_count, sizeof *cards->card_names);
    for (size_t i = 0; i < maker->counts.count; i++) {
        const column_t *column = &reading->columns[maker->counts.items[i]];
        if (column->role == ROLE_RESOURCE && !column->adds_to_twin)
            maker->sole_counts[i] = fmpq_numref(&maker->builder.counts[column->term]);
    }
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        size_t card = maker->builder.card_count, known = cards->terms->count;
        if (!read_row(maker, row)) {
            if (maker->problem->code)
                return false;
            builder_drop_card(&maker->builder, known);
            skip_row(reading, row);
            continue;
        }
        maker->faults.spared += maker->amounts.last_null == row;
        cards->card_lines[card] = row->line;
        reading->card_rows[card] = (uint32_t)(row - grid->rows);
        if (maker->name != NO_COLUMN && *grid_cell(grid, row, maker->name)) {
            char *name = grid->text.data + grid->starts[row->first + maker->name];
            spelling_compose(name);
            cards->card_names[card] = name;
        }
        if (!builder_add_card(&maker->builder, maker->problem))
            return false;
    }
    if (faults_settle(&maker->faults, reading, maker->builder.card_count, maker->problem))
        return true;
    reading->skipped_count = 0;
    return false;
}

static void plan(maker_t *maker) {
    reading_t *reading = maker->reading;
    const grid_t *grid = &reading->grid;
    maker->points = reading_column_for(reading, ROLE_POINTS);
    maker->cost = reading_column_for(reading, ROLE_COST);
    maker->name = reading_column_for(reading, ROLE_NAME);
    maker->weight = reading_column_for(reading, ROLE_WEIGHT);
    for (role_t role = ROLE_RESOURCE; role <= ROLE_REWARD; role++)
        for (size_t i = 0; i < reading->column_count; i++)
            if (reading->columns[i].role == role)
                columns_add(&maker->counts, i);
    if (reading->options->decimal == SHEET_UNSET) {
        reading->decimal = reading->columns[maker->points].shows;
        for (size_t i = 0; i < maker->counts.count; i++)
            reading->decimal |= reading->columns[maker->counts.items[i]].shows;
    }
    parts_plan(&maker->parts, reading);
    if (maker->parts.names.count)
        parts_observe(&maker->parts, &maker->costs);
    if (maker->cost != NO_COLUMN) {
        maker->costs.group = reading->columns[maker->cost].name;
        for (size_t i = 0; i < grid->row_count; i++)
            cost_observe(&maker->costs, grid_cell(grid, &grid->rows[i], maker->cost));
    } else if (!maker->parts.names.count) {
        return;
    }
    maker->cards->notation = cost_notation(&maker->costs).kind;
    reading->notation = notation_names[maker->cards->notation];
}

bool deck_read(reading_t *reading, spice_cards_t *cards, problem_t *problem) {
    maker_t maker = {reading,
                     cards,
                     problem,
                     .costs = {.terms = cards->terms, .asked = reading->options->notation},
                     .amounts = {.reading = reading, .problem = problem},
                     .addend = {{0, 1}}};
    plan(&maker);
    column_terms_review_asides(reading, &maker.costs);
    bool valid =
        builder_start(&maker.builder, cards->terms, reading->grid.row_count, reading->at, problem);
    if (maker.weight != NO_COLUMN)
        builder_weigh(&maker.builder);
    valid =
        valid && column_terms_add_resources(reading, &maker.costs, problem) && read_rows(&maker);
    lines_warn(&maker.short_rows, reading, "short_rows",
               "shorter than the header; the missing cells were read as 0.");
    lines_warn(&maker.unweighted, reading, "blank_weight", "counted once, for having no weight.");
    amounts_warn(&maker.amounts);
    if (reading->notation)
        cost_warn(&maker.costs, reading->warnings);
    cards->resource_count = maker.builder.term_count;
    valid = valid && tags_add(reading, cards, &maker.builder, problem) &&
            builder_check(&maker.builder, problem);
    builder_finish(&maker.builder, &cards->deck);
    column_terms_warn_of_rare(reading, cards);
    cost_reader_free(&maker.costs);
    buffer_free(&maker.faults.complaint);
    fmpq_clear(maker.addend);
    return valid;
}
