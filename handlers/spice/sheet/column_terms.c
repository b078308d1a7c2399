#include "handlers/spice/sheet/column_terms.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/sheet/parts.h"

enum {
    CARDS_TO_SUSPECT_A_SLIP = 12
};

static bool add_columns(reading_t *reading, terms_t *terms, problem_t *problem) {
    for (size_t i = 0; i < reading->column_count; i++) {
        column_t *column = &reading->columns[i];
        if (column->role != ROLE_RESOURCE)
            continue;
        size_t known = terms->count;
        const char *name = column->own_name ? column->own_name : column->name;
        column->term = terms_add(terms, name, strlen(name));
        if (column->term == TERMS_NONE)
            return terms_refuse_more(terms, reading->at, "Ignore some of the columns.", problem);
        if (column->term < known && !column->adds_to_twin)
            return problem_in_table(problem, reading->at, reading->header_line, column->name,
                                    "Two columns give the resource %s. Rename or ignore one.",
                                    quoted(terms->names[column->term]).text);
    }
    return true;
}

/* Reads `cost`, or else the parts of `row`. */
static cost_status_t try_cost(cost_reader_t *reader, const char *cost, parts_t *parts,
                              const grid_row_t *row) {
    fmpq counts[LIMIT_SPICE_TERMS];
    for (size_t i = 0; i < LIMIT_SPICE_TERMS; i++)
        fmpq_init(&counts[i]);
    cost_status_t status =
        cost ? cost_read(reader, cost, counts) : parts_read(parts, reader, NULL, row, counts);
    for (size_t i = 0; i < reader->terms->count; i++)
        fmpq_clear(&counts[i]);
    return status;
}

/* A reader that has added every resource in the costs. Faults are reported later, by row. */
static cost_reader_t add_costs(const reading_t *reading, const cost_reader_t *costs,
                               terms_t *terms) {
    size_t column = reading_column_for(reading, ROLE_COST);
    cost_reader_t reader = {terms, costs->asked, costs->group, costs->lead_of_counts,
                            .votes = costs->votes};
    for (size_t i = 0; column != NO_COLUMN && i < reading->grid.row_count; i++)
        try_cost(&reader, grid_cell(&reading->grid, &reading->grid.rows[i], column), NULL, NULL);
    parts_t parts;
    parts_plan(&parts, reading);
    for (size_t i = 0; parts.names.count && i < reading->grid.row_count; i++)
        try_cost(&reader, NULL, &parts, &reading->grid.rows[i]);
    return reader;
}

static int by_place(const void *one, const void *other) {
    const grid_row_t *a = one, *b = other;
    return a->first != b->first ? (a->first > b->first) - (a->first < b->first)
                                : (a->line > b->line) - (a->line < b->line);
}

void column_terms_review_asides(reading_t *reading, const cost_reader_t *costs) {
    if (!reading->aside_count)
        return;
    grid_t *grid = &reading->grid;
    size_t column = reading_column_for(reading, ROLE_COST), cards = grid->row_count;
    terms_t known = {0};
    cost_reader_t reader = add_costs(reading, costs, &known);
    reader.closed = true;
    reader.known = known.count;
    lines_t notes = {0};
    for (size_t i = 0; i < reading->aside_count; i++) {
        const char *cost = grid_cell(grid, &reading->asides[i], column);
        if (!*cost || number_kind(cost) == CELL_DASH ||
            try_cost(&reader, cost, NULL, NULL) != COST_OK) {
            lines_add(&notes, &reading->asides[i]);
        } else {
            grid_add_row(grid, reading->asides[i]);
        }
    }
    if (grid->row_count > cards)
        qsort(grid->rows, grid->row_count, sizeof *grid->rows, by_place);
    lines_warn(&notes, reading, "note", "left out, as a note or a heading.");
    cost_reader_free(&reader);
    terms_free(&known);
}

static bool aim_reward(const reading_t *reading, column_t *reward, terms_t *known, terms_t *terms,
                       problem_t *problem) {
    const char *name = reward->reward_to;
    int position = *name == '#' ? number_small(name + 1) : -1;
    if (position > 0 && (size_t)position <= reading->column_count)
        name = reading->columns[position - 1].name;
    size_t term = terms_find(known, name, strlen(name));
    if (term == TERMS_NONE)
        return suggest_refuse(
            problem, PATH_KEY(PATH_KEY(PATH_KEY(NULL, "columns"), "rewards"), reward->name),
            "resource", name, (const char *const *)known->names, known->count);
    reward->term = terms_add(terms, known->names[term], strlen(known->names[term]));
    return true;
}

bool column_terms_add_resources(reading_t *reading, const cost_reader_t *costs,
                                problem_t *problem) {
    terms_t *terms = costs->terms;
    bool valid = add_columns(reading, terms, problem);
    if (!valid || reading_column_for(reading, ROLE_REWARD) == NO_COLUMN)
        return valid;
    terms_t known = {0};
    add_columns(reading, &known, problem);
    cost_reader_t reader = add_costs(reading, costs, &known);
    cost_reader_free(&reader);
    for (size_t i = 0; valid && i < reading->column_count; i++)
        if (reading->columns[i].role == ROLE_REWARD)
            valid = aim_reward(reading, &reading->columns[i], &known, terms, problem);
    terms_free(&known);
    return valid;
}

void column_terms_warn_of_rare(const reading_t *reading, const spice_cards_t *cards) {
    const spice_deck_t *deck = &cards->deck;
    if (!reading->notation || deck->card_count < CARDS_TO_SUSPECT_A_SLIP)
        return;
    for (size_t term = 0; term < cards->resource_count; term++) {
        size_t uses = 0, user = 0;
        for (size_t card = 0; card < deck->card_count && uses < 2; card++) {
            if (!fmpz_is_zero(&deck->terms[term].cells[card])) {
                uses++;
                user = card;
            }
        }
        if (uses == 1) {
            warnings_add(reading->warnings, "rare_resource",
                         "Only the card on line %s has the resource %s. Check its cost for a slip.",
                         line_of(reading, &reading->grid.rows[reading->card_rows[user]]).text,
                         quoted(cards->term_names[term]).text);
            return;
        }
    }
}
