#include "handlers/answer/dump.h"
#include "handlers/penney/race/answer.h"

static void dump_chances(buffer_t *out, const void *items, size_t count) {
    for (const digits_t *chance = items; count--; chance++)
        exact_dump_decimal(dump_item(out), *chance);
}

static json_t *player_json(const race_answer_t *race, size_t player) {
    const penney_rules_t *rules = &race->request->rules;
    size_t tosses = (size_t)race->request->timeline;
    bool scored = rules->game.score != PENNEY_FIRST;
    /* clang-format off */
    return json_pack("{so so so* so* so*}",
        "pattern", penney_pattern_json(rules, &race->patterns[player]),
        "wins", exact_json(&race->outcome.wins[player]),
        "waiting_time", penney_wait_json(race->waits, player),
        "mean_score", scored ? exact_json(&race->outcome.mean_scores[player]) : NULL,
        "timeline", tosses ? dump_later(dump_chances, race->timeline + player * tosses, tosses)
                           : NULL);
    /* clang-format on */
}

static json_t *reply_json(const race_answer_t *race) {
    const penney_rules_t *rules = &race->request->rules;
    const penney_replies_t *replies = &race->replies;
    json_t *others = json_array();
    for (size_t i = 1; i < replies->count; i++)
        json_array_append_new(others, penney_run_json(rules, replies->symbols + i * replies->length,
                                                      replies->length));
    return json_pack("{soso}", "pattern", penney_run_json(rules, replies->symbols, replies->length),
                     "equally_good", others);
}

static json_t *sample_json(const race_answer_t *race) {
    const penney_rules_t *rules = &race->request->rules;
    const penney_sample_t *sample = &race->simulation.sample;
    json_t *hits = json_array();
    for (const penney_hit_t *hit = sample->hits; hit < sample->hits + sample->hit_count; hit++)
        json_array_append_new(hits, json_pack("{sIsIsI}", "toss", hit->toss, "player",
                                              (json_int_t)hit->player, "points", hit->points));
    bool is_won = sample->winner < race->players, scored = rules->game.score != PENNEY_FIRST;
    /* clang-format off */
    return json_pack("{so sI so? so* so}",
        "symbols", penney_run_json(rules, sample->symbols, sample->kept),
        "length", sample->length,
        "winner", is_won ? penney_pattern_json(rules, &race->patterns[sample->winner]) : NULL,
        "scores", scored ? json_pack("[II]", sample->scores[0], sample->scores[1]) : NULL,
        "hits", hits);
    /* clang-format on */
}

static json_t *simulation_json(const race_answer_t *race) {
    const int64_t *won = race->simulation.games_won;
    return json_pack("{sIsIsosIso}", "games", race->request->games, "seed", race->request->seed,
                     "games_won", dump_later(dump_integers, won, race->players), "games_drawn",
                     won[race->players], "sample", sample_json(race));
}

static json_t *duration_json(const penney_outcome_t *outcome) {
    return json_pack("{soso}", "mean", exact_json(outcome->mean), "variance",
                     exact_json(outcome->variance));
}

json_t *race_json(const void *answer) {
    const race_answer_t *race = answer;
    const race_request_t *request = race->request;
    const fmpq *wins = race->outcome.wins;
    json_t *players = json_array();
    for (size_t player = 0; player < race->players; player++)
        json_array_append_new(players, player_json(race, player));
    /* clang-format off */
    return penney_answer_json(&request->rules, json_pack("{so so* so so* so* so*}",
        "players", players,
        "best_reply", request->reply ? reply_json(race) : NULL,
        "draw", exact_json(race->draw),
        "odds", race->players == 2 ? penney_odds_json(&wins[0], &wins[1]) : NULL,
        "duration", request->rules.game.tosses ? NULL : duration_json(&race->outcome),
        "simulation", request->games ? simulation_json(race) : NULL));
    /* clang-format on */
}
