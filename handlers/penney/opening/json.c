#include "handlers/answer/dump.h"
#include "handlers/penney/opening/answer.h"

static void dump_openings(buffer_t *out, const void *solved, size_t count) {
    const opening_answer_t *answer = solved;
    for (size_t i = 0; i < count; i++) {
        penney_pattern_t pattern = opening_listed(answer, i);
        dump_json(dump_item(out), penney_pattern_json(&answer->request->rules, &pattern));
        penney_pattern_free(&pattern);
    }
}

json_t *opening_json(const void *solved) {
    const opening_answer_t *answer = solved;
    const penney_rules_t *rules = &answer->request->rules;
    const penney_opening_t *best = &answer->best;
    /* clang-format off */
    return penney_answer_json(rules, json_pack("{sI so so so so so so*}",
        "length", answer->request->length,
        "opening", penney_pattern_json(rules, &best->pair[0]),
        "reply", penney_pattern_json(rules, &best->pair[1]),
        "reply_wins", exact_json(&best->outcome.wins[1]),
        "draw", exact_json(answer->draw),
        "reply_odds", penney_odds_json(&best->outcome.wins[1], &best->outcome.wins[0]),
        "all_openings", best->ranks ? dump_later(dump_openings, answer, best->count) : NULL));
    /* clang-format on */
}
