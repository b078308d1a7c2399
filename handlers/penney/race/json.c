#include "handlers/answer/dump.h"
#include "handlers/penney/race/formula.h"
#include "handlers/penney/race/working.h"

static void dump_chances(buffer_t *out, const void *items, size_t count) {
    for (const digits_t *chance = items; count--; chance++)
        exact_dump_decimal(dump_item(out), *chance);
}

static json_t *player_json(const race_answer_t *race, size_t player) {
    const penney_rules_t *rules = &race->request->rules;
    size_t tosses = (size_t)race->request->timeline;
    bool scored = rules->game.score != PENNEY_FIRST;
    /* clang-format off */
    return json_pack("{so so so* so* so* so* so*}",
        "pattern", penney_pattern_json(rules, &race->patterns[player]),
        "wins", exact_json(&race->outcome.wins[player]),
        "waiting_time", penney_wait_json(race->waits, player),
        "mean_score", scored ? exact_json(&race->outcome.mean_scores[player]) : NULL,
        "mean_duration", penney_wait_json(race->outcome.durations, player),
        "formula", race_formula_json(race, player),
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
    for (size_t i = 0; i < sample->hit_count; i++)
        json_array_append_new(hits, json_pack("{sIsIsI}", "toss", sample->hits[i].toss, "player",
                                              (json_int_t)sample->hits[i].player, "points",
                                              sample->hits[i].points));
    json_t *streams = rules->game.separate ? json_array() : NULL;
    for (size_t player = 0; streams && player < race->players; player++)
        json_array_append_new(
            streams, penney_run_json(rules, sample->symbols + player * sample->kept, sample->kept));
    bool is_won = sample->winner < race->players, scored = rules->game.score != PENNEY_FIRST;
    /* clang-format off */
    return json_pack("{so so* sI so? so? so* so}",
        "symbols", penney_run_json(rules, sample->symbols, sample->kept),
        "streams", streams,
        "length", sample->length,
        "winner", is_won ? penney_pattern_json(rules, &race->patterns[sample->winner]) : NULL,
        "winner_index", is_won ? json_integer((json_int_t)sample->winner) : NULL,
        "scores", scored ? dump_later(dump_integers, sample->scores, race->players) : NULL,
        "hits", hits);
    /* clang-format on */
}

static json_t *simulation_json(const race_answer_t *race) {
    const int64_t *won = race->simulation.games_won;
    return json_pack("{sIsIsosIso}", "games", race->request->games, "seed", race->request->seed,
                     "games_won", dump_later(dump_integers, won, race->players), "games_drawn",
                     won[race->players], "sample", sample_json(race));
}

static json_t *duration_json(const race_answer_t *race) {
    const race_request_t *request = race->request;
    json_t *quantiles = request->quantile_list ? json_array() : NULL;
    for (size_t i = 0; i < request->quantile_count; i++)
        json_array_append_new(quantiles,
                              json_pack("{sosI}", "chance", exact_json(&request->quantiles[i]),
                                        "tosses", race->quantiles[i]));
    return json_pack("{sososo*so*}", "mean", exact_json(race->outcome.mean), "variance",
                     exact_json(race->outcome.variance), "quantiles", quantiles, "formula",
                     race_formula_json(race, race->players));
}

static json_t *last_toss_json(const race_answer_t *race) {
    json_t *chances = json_array();
    for (int64_t person = 0; person < race->request->turns; person++)
        json_array_append_new(chances, exact_json(&race->last_toss[person]));
    return chances;
}

json_t *race_json(const void *answer) {
    const race_answer_t *race = answer;
    const race_request_t *request = race->request;
    const penney_game_t *game = &request->rules.game;
    const fmpq *wins = race->outcome.wins;
    json_t *players = json_array();
    for (size_t player = 0; player < race->players; player++)
        json_array_append_new(players, player_json(race, player));
    /* clang-format off */
    return penney_answer_json(&request->rules, json_pack("{ss* ss* so* so so* so so* so* so* so* so* so* so*}",
        "streams", request->streams < 0 ? NULL : race_stream_names[request->streams],
        "ties", request->ties < 0 ? NULL : race_tie_names[request->ties],
        "start", request->start ? penney_run_json(&request->rules, game->start, game->start_length)
                                : NULL,
        "players", players,
        "best_reply", request->reply ? reply_json(race) : NULL,
        "draw", exact_json(race->draw),
        "odds", race->players == 2 ? penney_odds_json(&wins[0], &wins[1]) : NULL,
        "duration", game->tosses ? NULL : duration_json(race),
        "last_toss", request->turns ? last_toss_json(race) : NULL,
        "working", request->wants_working ? race_working_json(race) : NULL,
        "curve", race_curve_json(race),
        "fair_biases", race_fair_biases_json(race),
        "simulation", request->games ? simulation_json(race) : NULL));
    /* clang-format on */
}
