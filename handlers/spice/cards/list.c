#include "handlers/spice/cards/list.h"

#include "base/memory.h"
#include "handlers/spice/cards/builder.h"
#include "handlers/spice/cards/cost.h"

typedef struct {
    const char *name;
    json_t *cost;
    fmpq points;
} card_t;

static const field_t card_fields[] = {
    {"name", "Card #'s name", FIELD_IN(card_t, name)},
    {"cost", "Card #'s cost", FIELD_IN(card_t, cost), .required = true},
    {"points", "Card #'s number of points", FIELD_IN(card_t, points), .required = true},
    {0},
};

const field_t list_card_field = {NULL, "Card #", .members = card_fields};

static bool read_card(spice_cards_t *cards, builder_t *builder, cost_reader_t *costs, json_t *item,
                      problem_t *problem) {
    const path_t *at = PATH_INDEX(builder->at, builder->card_count);
    card_t card = {.points = {0, 1}};
    bool valid = field_read(item, at, &list_card_field, &card, problem) &&
                 cost_read_json(costs, card.cost, PATH_KEY(at, "cost"), "Card #'s cost",
                                builder->counts, problem);
    fmpq_swap(builder->points, &card.points);
    fmpq_clear(&card.points);
    if (!valid)
        return false;
    if (card.name && !cards->card_names)
        cards->card_names = memory_zeroed(builder->capacity, sizeof *cards->card_names);
    if (card.name)
        cards->card_names[builder->card_count] = card.name;
    return builder_add_card(builder, problem);
}

bool list_read(spice_cards_t *cards, json_t *list, warnings_t *warnings, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "cards");
    size_t count = json_array_size(list);
    cost_reader_t costs = {.terms = cards->terms};
    for (size_t i = 0; i < count; i++) {
        const char *cost = json_string_value(json_object_get(json_array_get(list, i), "cost"));
        if (cost)
            cost_observe(&costs, cost);
    }
    builder_t builder;
    bool valid = builder_start(&builder, cards->terms, count, at, problem);
    for (size_t i = 0; valid && i < count; i++)
        valid = read_card(cards, &builder, &costs, json_array_get(list, i), problem);
    builder_finish(&builder, &cards->deck);
    cards->resource_count = cards->deck.term_count;
    cost_warn(&costs, warnings);
    cost_reader_free(&costs);
    return valid && (cards->resource_count ||
                     problem_invalid(problem, at,
                                     "Every card is free, so there is no resource to value. Give "
                                     "at least one card a cost."));
}
