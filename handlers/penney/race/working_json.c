#include <stdlib.h>

#include "base/memory.h"
#include "handlers/answer/dump.h"
#include "handlers/penney/race/working.h"

/* Each toss as a JSON key, end to end. There may be millions of steps, so they are never a tree. */
typedef struct {
    buffer_t text;
    size_t *starts;
} keys_t;

static void dump_step(buffer_t *out, const penney_working_t *working, const penney_step_t *step) {
    buffer_add_text(out, step->winner_count ? ":{\"winners\":[" : ":{\"state\":");
    if (!step->winner_count)
        buffer_add_integer(out, (int64_t)step->state);
    for (size_t i = 0; i < step->winner_count; i++)
        buffer_add_integer(dump_item(out), working->winners[step->first_winner + i]);
    buffer_add_text(out, step->winner_count ? "]}" : "}");
}

static void dump_state(buffer_t *out, const race_answer_t *race, size_t state, const keys_t *keys) {
    const penney_working_t *working = &race->working;
    const fmpq *values = penney_working_values(working, state);
    buffer_t seen = {0};
    buffer_add_text(out, "{\"seen\":");
    dump_json(out, json_string(race_seen_text(&seen, race, state)));
    buffer_free(&seen);
    buffer_add_text(out, ",\"next\":{");
    for (size_t toss = 0; toss < working->tosses; toss++) {
        const size_t *start = &keys->starts[toss];
        buffer_add(dump_item(out), keys->text.data + start[0], start[1] - start[0]);
        dump_step(out, working, &working->steps[state * working->tosses + toss]);
    }
    buffer_add_text(out, "},\"wins\":[");
    for (size_t player = 0; player < race->players; player++)
        dump_json(dump_item(out), exact_json(&values[player]));
    buffer_add_text(out, "],\"mean_duration\":");
    dump_json(out, exact_json(&values[race->players]));
    buffer_add_char(out, '}');
}

static void dump_states(buffer_t *out, const void *answer, size_t states) {
    const race_answer_t *race = answer;
    keys_t keys = {.starts = memory_zeroed(race->working.tosses + 1, sizeof(size_t))};
    buffer_t text = {0};
    for (size_t toss = 0; toss < race->working.tosses; toss++) {
        dump_json(&keys.text, json_string(race_toss_text(&text, race, toss)));
        keys.starts[toss + 1] = keys.text.size;
    }
    for (size_t state = 0; state < states; state++)
        dump_state(dump_item(out), race, state, &keys);
    buffer_free(&text);
    buffer_free(&keys.text);
    free(keys.starts);
}

static void dump_leading_numbers(buffer_t *out, const void *numbers, size_t players) {
    for (const fmpz *row = numbers, *end = row + players * players; row < end; row += players) {
        json_t *list = json_array();
        for (size_t column = 0; column < players; column++)
            json_array_append_new(list, exact_json_fraction(&(fmpq){row[column], 1}));
        dump_json(dump_item(out), list);
    }
}

json_t *race_working_json(const race_answer_t *race) {
    const fmpz *numbers = race->leading_numbers;
    return json_pack("{soso*}", "states", dump_later(dump_states, race, race->working.states),
                     "leading_numbers",
                     numbers ? dump_later(dump_leading_numbers, numbers, race->players) : NULL);
}
