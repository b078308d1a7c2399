#include "handlers/spice/cards/list.h"

#include "base/memory.h"
#include "handlers/spice/cards/builder.h"
#include "handlers/spice/cards/cost.h"
#include "handlers/spice/cards/spelling.h"

typedef struct {
    const char *name;
    json_t *cost, *tags;
    fmpq points, weight;
} card_t;

static const field_t card_fields[] = {
    {"name", "Card #'s name", FIELD_IN(card_t, name)},
    {"cost", "Card #'s cost", FIELD_IN(card_t, cost), .required = true},
    {"points", "Card #'s number of points", FIELD_IN(card_t, points), .required = true},
    {"weight", "Card #'s weight", FIELD_IN(card_t, weight)},
    {"tags", "Card #'s list of tags", FIELD_IN(card_t, tags), .limit = LIMIT_SPICE_TERMS,
     .list = FIELD_ITEM("Tag #", .type = FIELD_STRING)},
    {0},
};

const field_t list_card_field = {NULL, "Card #", .members = card_fields};

static bool read_card(spice_cards_t *cards, builder_t *builder, cost_reader_t *costs, json_t *item,
                      const path_t *at, problem_t *problem) {
    card_t card = {.points = {0, 1}, .weight = {1, 1}};
    bool valid = field_read(item, at, &list_card_field, &card, problem) &&
                 cost_read_json(costs, card.cost, PATH_KEY(at, "cost"), "Card #'s cost",
                                builder->counts, problem);
    fmpq_swap(builder->points, &card.points);
    fmpq_clear(&card.points);
    fmpq_swap(builder->weight, &card.weight);
    fmpq_clear(&card.weight);
    if (valid && fmpq_sgn(builder->weight) < 0)
        return problem_invalid(problem, PATH_KEY(at, "weight"),
                               "Card %zu's weight must be at least 0.", at->index + 1);
    if (!valid)
        return false;
    if (card.name && !cards->card_names)
        cards->card_names = memory_zeroed(builder->capacity, sizeof *cards->card_names);
    if (card.name)
        cards->card_names[builder->card_count] = card.name;
    return true;
}

/* A card at fault is passed over, so that one refusal names the others too. */
static bool read_cards(spice_cards_t *cards, builder_t *builder, cost_reader_t *costs, json_t *list,
                       problem_t *problem) {
    size_t index;
    json_t *item;
    json_array_foreach (list, index, item) {
        problem_t fault = {0};
        if (!read_card(cards, builder, costs, item, PATH_INDEX(builder->at, index), &fault) ||
            problem->code != PROBLEM_NONE)
            builder_drop_card(builder, builder->terms->count);
        else if (!builder_add_card(builder, problem))
            break;
        if (!problem_gather(problem, &fault))
            break;
    }
    return problem->code == PROBLEM_NONE;
}

static bool read_tags(const spice_cards_t *cards, builder_t *builder, size_t card, json_t *tags,
                      problem_t *problem) {
    const path_t *at = PATH_KEY(PATH_INDEX(builder->at, card), "tags");
    buffer_t name = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < json_array_size(tags); i++) {
        const char *tag = json_string_value(json_array_get(tags, i));
        valid = *spelling_of(&name, tag, strlen(tag), SPELLING_SHOWN)
                    ? builder_tag(builder, cards->resource_count, card, name.data,
                                  PATH_INDEX(at, i), problem) != TERMS_NONE
                    : problem_invalid(problem, PATH_INDEX(at, i),
                                      "Card %zu has a tag with no name.", card + 1);
    }
    buffer_free(&name);
    return valid;
}

bool list_read(spice_cards_t *cards, json_t *list, notation_kind_t notation, warnings_t *warnings,
               problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "cards");
    size_t count = json_array_size(list);
    cost_reader_t costs = {.terms = cards->terms, .asked = notation};
    bool has_weights = false, has_tags = false;
    for (size_t i = 0; i < count; i++) {
        const json_t *card = json_array_get(list, i);
        const char *cost = json_string_value(json_object_get(card, "cost"));
        if (cost)
            cost_observe(&costs, cost);
        has_weights |= field_is_given(card, "weight");
        has_tags |= field_is_given(card, "tags");
    }
    builder_t builder;
    bool valid = builder_start(&builder, cards->terms, count, at, problem);
    if (has_weights)
        builder_weigh(&builder);
    valid = valid && read_cards(cards, &builder, &costs, list, problem);
    cards->resource_count = builder.term_count;
    cards->notation = cost_notation(&costs).kind;
    cost_warn(&costs, warnings);
    for (size_t i = 0; valid && has_tags && i < count; i++)
        valid = read_tags(cards, &builder, i, json_object_get(json_array_get(list, i), "tags"),
                          problem);
    valid = valid && builder_check(&builder, problem);
    builder_finish(&builder, &cards->deck);
    cost_reader_free(&costs);
    return valid;
}
