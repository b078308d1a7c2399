#include "handlers/spice/sheet/formats/json_effects.h"

#include "handlers/spice/sheet/cells/number.h"
#include "handlers/spice/sheet/cells/vocabulary.h"
#include "handlers/spice/sheet/formats/json_layout.h"
#include "handlers/spice/sheet/formats/stored.h"

enum {
    /* A longer list is a deck, whose items are cards. */
    MOST_EFFECTS = 8
};

static bool is_points(const char *name) {
    meaning_t meaning = name ? vocabulary_meaning(name) : MEANS_NOTHING;
    return meaning == MEANS_POINTS || meaning == MEANS_POINTS_LIKE;
}

static bool is_number(const json_t *value) {
    return json_is_string(value) ? number_kind(json_string_value(value)) == CELL_NUMBER
                                 : json_is_number(value);
}

typedef struct {
    json_t *points, *amount, *number; /* under a key that says so, says amount, or says neither */
    size_t numbers;
    bool is_labelled;      /* as by "type": "points" */
    const char *condition; /* what makes it depend on something */
} effect_t;

static void note_label(effect_t *effect, const char *text) {
    if (!is_points(text))
        return;
    effect->is_labelled = true;
    if (vocabulary_speaks_of_condition(text))
        effect->condition = text;
}

static void look_at(effect_t *effect, json_t *value, int depth) {
    for (json_member_t member = {.parent = value}; json_next_member(&member);) {
        const char *key = member.key ? member.key : "";
        if (!json_is_null(member.value) && !json_is_false(member.value) &&
            vocabulary_speaks_of_condition(key))
            effect->condition = key;
        else if (json_is_object(member.value) && depth && !vocabulary_speaks_of_cost(key))
            look_at(effect, member.value, depth - 1);
        else if (!is_number(member.value))
            note_label(effect, json_string_value(member.value));
        else if (is_points(key))
            effect->points = member.value;
        else if (vocabulary_of_part(key) & PART_AMOUNT)
            effect->amount = member.value;
        else
            effect->number = effect->numbers++ ? NULL : member.value;
    }
}

bool json_effects_points(json_t *list, buffer_t *out) {
    size_t found = 0, size = json_array_size(list);
    for (size_t i = 0; size <= MOST_EFFECTS && i < size; i++) {
        effect_t effect = {0};
        look_at(&effect, json_array_get(list, i), 1);
        json_t *points = effect.points || !effect.is_labelled ? effect.points
                         : effect.amount                      ? effect.amount
                                                              : effect.number;
        if (points && out) {
            buffer_add_text(out, found ? " and " : "");
            stored_add_json(out, points);
            if (effect.condition)
                buffer_printf(out, " (%s)", effect.condition);
        }
        found += points != NULL;
    }
    return found;
}
