#include "handlers/spice/input/cards.h"

#include "base/count.h"
#include "base/memory.h"
#include "handlers/embedded.h"
#include "handlers/fields.h"
#include "handlers/spice/input/builder.h"
#include "handlers/spice/input/cost.h"
#include "handlers/spice/table/split.h"

static bool read_card(spice_input_t *input, builder_t *builder, cost_reader_t *costs, json_t *card,
                      problem_t *problem) {
    const path_t *at = PATH_INDEX(builder->at, builder->card_count);
    const char *name = NULL;
    json_t *cost = NULL;
    const field_t fields[] = {
        {"name", .string = &name},
        {"cost", .any = &cost, .required = true},
        {"points", .rational = builder->points, .required = true},
    };
    if (!fields_read(card, at, fields, COUNT_OF(fields), problem) ||
        !cost_read_json(costs, cost, PATH_KEY(at, "cost"), builder->counts, problem))
        return false;
    if (name && !input->card_names)
        input->card_names = memory_zeroed(builder->capacity, sizeof *input->card_names);
    if (name)
        input->card_names[builder->card_count] = name;
    return builder_add_card(builder, problem);
}

bool cards_read_list(spice_input_t *input, json_t *cards, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "cards");
    if (!field_read(cards, at, &(field_t){.list = &cards, .min = 1}, problem))
        return false;
    size_t count = json_array_size(cards);
    cost_reader_t costs = {.terms = input->terms};
    for (size_t i = 0; i < count; i++) {
        const char *cost = json_string_value(json_object_get(json_array_get(cards, i), "cost"));
        if (cost)
            cost_observe(&costs, cost);
    }
    builder_t builder;
    bool valid = builder_start(&builder, input->terms, count, at, problem);
    for (size_t i = 0; valid && i < count; i++)
        valid = read_card(input, &builder, &costs, json_array_get(cards, i), problem);
    builder_finish(&builder, &input->deck);
    input->resource_count = input->deck.term_count;
    cost_warn(&costs, &input->warnings);
    cost_reader_free(&costs);
    return valid && (input->resource_count ||
                     problem_invalid(problem, at,
                                     "Every card is free, so there is no resource to value. Give "
                                     "at least one card a cost."));
}

/* A built-in file, whose first row is its header. */
static grid_t built_in(const char *path) {
    const embedded_t *file = embedded_find(path);
    grid_t grid = {0};
    problem_t problem = {0};
    buffer_add(&grid.text, file->data, file->size);
    split_text(&grid, '\t', NULL, &problem);
    problem_free(&problem);
    return grid;
}

bool cards_read_deck(spice_input_t *input, json_t *deck, problem_t *problem) {
    static const char *const decks[] = {"century", NULL};
    const path_t *at = PATH_KEY(NULL, "deck");
    int choice;
    if (!field_read(deck, at, &(field_t){.choice = &choice, .choices = decks}, problem))
        return false;
    grid_t grid = built_in("examples/century-point-cards.tsv");
    cost_reader_t costs = {.terms = input->terms};
    builder_t builder;
    bool valid = builder_start(&builder, input->terms, grid.row_count - 1, at, problem);
    for (const grid_row_t *row = grid.rows + 1; valid && row < grid.rows + grid.row_count; row++)
        valid = cost_read(&costs, grid_cell(&grid, row, 0), builder.counts) == COST_OK &&
                fmpz_set_str(fmpq_numref(builder.points), grid_cell(&grid, row, 1), 10) == 0 &&
                builder_add_card(&builder, problem);
    builder_finish(&builder, &input->deck);
    input->resource_count = input->deck.term_count;
    cost_reader_free(&costs);
    grid_free(&grid);
    return valid;
}

json_t *spice_century_trades(void) {
    grid_t grid = built_in("examples/century-merchant-cards.tsv");
    json_t *trades = json_array();
    for (const grid_row_t *row = grid.rows + 1; row < grid.rows + grid.row_count; row++) {
        const char *give = grid_cell(&grid, row, 0), *get = grid_cell(&grid, row, 1);
        if (*get)
            json_array_append_new(trades, json_pack("{ssss}", "give", give, "get", get));
    }
    grid_free(&grid);
    return trades;
}
