#include "handlers/answer/dump.h"
#include "handlers/penney/race/working.h"

static json_t *step_json(const penney_working_t *working, const penney_step_t *step) {
    if (!step->winner_count)
        return json_pack("{sI}", "state", (json_int_t)step->state);
    json_t *winners = json_array();
    for (size_t i = 0; i < step->winner_count; i++)
        json_array_append_new(winners, json_integer(working->winners[step->first_winner + i]));
    return json_pack("{so}", "winners", winners);
}

static json_t *state_json(const race_answer_t *race, size_t state) {
    const penney_working_t *working = &race->working;
    const fmpq *values = penney_working_values(working, state);
    buffer_t text = {0};
    json_t *next = json_object(), *wins = json_array();
    for (size_t toss = 0; toss < working->tosses; toss++)
        json_object_set_new_nocheck(
            next, race_toss_text(&text, race, toss),
            step_json(working, &working->steps[state * working->tosses + toss]));
    for (size_t player = 0; player < race->players; player++)
        json_array_append_new(wins, exact_json(&values[player]));
    json_t *object =
        json_pack("{sssososo}", "seen", race_seen_text(&text, race, state), "next", next, "wins",
                  wins, "mean_duration", exact_json(&values[race->players]));
    buffer_free(&text);
    return object;
}

static void dump_states(buffer_t *out, const void *race, size_t states) {
    for (size_t state = 0; state < states; state++)
        dump_json(dump_item(out), state_json(race, state));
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
