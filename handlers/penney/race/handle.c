#include "handlers/penney/handle.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "handlers/penney/race/answer.h"
#include "solvers/penney/candidates.h"
#include "solvers/penney/limited.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race.h"

static penney_lineup_t lineup_of(const race_answer_t *race) {
    return (penney_lineup_t){.patterns = race->patterns, .players = race->players};
}

static bool afford_race(const race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    const penney_game_t *game = &race->request->rules.game;
    penney_lineup_t lineup = lineup_of(race);
    if (!penney_spend(budget, penney_race_cost(game, lineup, PENNEY_EVERYTHING)) ||
        (!game->tosses && !penney_spend(budget, penney_waiting_times_cost(game, lineup))))
        return penney_refuse_work(&race->request->rules, PATH_KEY(NULL, "patterns"), "This race",
                                  "Use fewer or shorter patterns.", problem);
    if (race->request->timeline &&
        !penney_spend(budget, penney_timeline_cost(game, lineup, race->request->timeline)))
        return penney_refuse_work(&race->request->rules, PATH_KEY(NULL, "timeline"),
                                  "This timeline", "Ask for a shorter one.", problem);
    return true;
}

static bool search_for_reply(race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "reply");
    penney_lineup_t opponents = {race->patterns, race->players - 1};
    switch (penney_best_replies(&race->request->rules.game, opponents, budget, &race->replies)) {
    case PENNEY_REPLY_FOUND:
        return true;
    case PENNEY_REPLY_NONE_LEFT:
        problem_invalid(problem, at,
                        "Every pattern of length %zu is taken, so none is left for a reply.",
                        race->patterns[0].length);
        break;
    case PENNEY_REPLY_TOO_MANY:
        problem_over_limit(problem, at, LIMIT_PENNEY_CANDIDATES,
                           "The best reply would be one of more than %s candidates. Shorten the "
                           "first pattern.",
                           grouped(LIMIT_PENNEY_CANDIDATES).text);
        break;
    default:
        penney_refuse_work(&race->request->rules, at, "The search for the best reply",
                           "Shorten the first pattern.", problem);
    }
    return race->request->rules.game.score == PENNEY_FIRST &&
           problem_fix(problem, path_patch(at, json_false()), "Do without the best reply");
}

/* A likely reply keeps the seat while the cost is estimated, so that what is far too much is
 * refused before the search. The real one is checked too, since its automaton may be larger. */
static bool seat_reply(race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    penney_pattern_t *seat = &race->patterns[race->players++];
    *seat = penney_pattern_new(NULL, race->patterns[0].length);
    penney_shortcut_reply(seat, 0, &race->patterns[0]);
    if (!afford_race(race, budget, problem) || !search_for_reply(race, budget, problem))
        return false;
    memcpy(seat->symbols, race->replies.symbols, seat->length);
    penney_pattern_changed(seat, 0);
    return afford_race(race, &(penney_budget_t){0}, problem);
}

/* Infinite if it is beyond a double. */
static double mean_tosses(const race_answer_t *race) {
    const fmpq *mean = race->outcome.mean;
    return exp(fmpz_dlog(fmpq_numref(mean)) - fmpz_dlog(fmpq_denref(mean)));
}

static bool offer_no_simulation(problem_t *problem) {
    return problem_fix(problem, json_pack("{sn}", "simulate"), "Do without the simulation");
}

/* A game lasts `each` tosses on average. */
static bool afford_simulation(const race_answer_t *race, double each, penney_budget_t *budget,
                              problem_t *problem) {
    const penney_game_t *game = &race->request->rules.game;
    const path_t *at = PATH_KEY(PATH_KEY(NULL, "simulate"), "games");
    double games = (double)race->request->games;
    if (each > LIMIT_PENNEY_SIMULATED_TOSSES) {
        problem_over_limit(problem, at->parent, LIMIT_PENNEY_SIMULATED_TOSSES,
                           "Even one game would be expected to last more than %s tosses. Use "
                           "shorter patterns, or limit the tosses.",
                           grouped(LIMIT_PENNEY_SIMULATED_TOSSES).text);
        return offer_no_simulation(problem);
    }
    if (games * each > LIMIT_PENNEY_SIMULATED_TOSSES + 1) {
        problem_over_limit(
            problem, at, LIMIT_PENNEY_SIMULATED_TOSSES,
            "A simulation may be expected to last at most %s tosses in all. A game lasts %.6g on "
            "average, so ask for at most %s games.",
            grouped(LIMIT_PENNEY_SIMULATED_TOSSES).text, each,
            grouped((int64_t)((LIMIT_PENNEY_SIMULATED_TOSSES + 0.5) / each)).text);
        return offer_no_simulation(problem);
    }
    /* An endless game's length varies by about its mean, so a few games may well run long. */
    double tosses = each * (game->tosses ? games : games + sqrt(games));
    return penney_spend(budget, penney_simulation_cost(game, lineup_of(race), games, tosses)) ||
           penney_refuse_work(&race->request->rules, at, "This simulation", "Ask for fewer games.",
                              problem) ||
           offer_no_simulation(problem);
}

static void keep_toss(void *context, int64_t toss, const fmpz *weights, const fmpz_t denominator) {
    race_answer_t *race = context;
    digits_t *chance = race->timeline + toss - 1;
    for (size_t player = 0; player < race->players; player++, chance += race->request->timeline)
        *chance = exact_digits(&weights[player], denominator);
}

static bool solve(race_answer_t *race, problem_t *problem) {
    penney_budget_t budget = {0};
    const penney_game_t *game = &race->request->rules.game;
    /* A scored game lasts all its tosses. How long a race lasts is known only once it is solved. */
    if (race->request->games && game->score != PENNEY_FIRST &&
        !afford_simulation(race, (double)game->tosses, &(penney_budget_t){0}, problem))
        return false;
    if (race->request->reply ? !seat_reply(race, &budget, problem)
                             : !afford_race(race, &budget, problem))
        return false;
    race->outcome = penney_race(game, lineup_of(race), PENNEY_EVERYTHING);
    penney_draw_chance(race->draw, race->outcome.wins, race->players);
    if (!game->tosses)
        race->waits = penney_waiting_times(game, lineup_of(race));
    const race_request_t *request = race->request;
    if (request->games && !afford_simulation(race, mean_tosses(race), &budget, problem))
        return false;
    if (request->games)
        penney_simulate(&race->simulation, game, lineup_of(race), request->games,
                        (uint64_t)request->seed);
    if (request->timeline) {
        race->timeline = memory_zeroed((size_t)request->timeline * race->players, sizeof(digits_t));
        penney_timeline(game, lineup_of(race), request->timeline, keep_toss, race);
    }
    return true;
}

static void release(race_answer_t *race) {
    if (race->players > race->request->pattern_count)
        penney_pattern_free(&race->patterns[race->players - 1]);
    free(race->patterns);
    free(race->replies.symbols);
    penney_outcome_free(&race->outcome);
    fmpq_clear(race->draw);
    if (race->waits)
        _fmpq_vec_clear(race->waits, (slong)race->players);
    free(race->timeline);
    penney_simulation_free(&race->simulation);
}

static bool handle(const question_t *question, response_t *response) {
    race_request_t request;
    bool valid = race_request_read(&request, question->fields, &response->problem);
    if (valid) {
        race_answer_t race = {&request, .players = request.pattern_count};
        race.patterns = memory_alloc(race.players + 1, sizeof *race.patterns);
        memcpy(race.patterns, request.patterns, race.players * sizeof *race.patterns);
        valid = solve(&race, &response->problem) &&
                response_write(response, race_json, race_report, &race);
        release(&race);
    }
    race_request_free(&request);
    return valid;
}

static const part_t parts[] = {
    {.name = "players"},
    {"timeline", .needs = "There is no timeline until its length is given."},
    {0},
};

static const limit_t limits[] = {
    {"work", LIMIT_PENNEY_WORK, .is_work = true},
    {"faces", .value = LIMIT_PENNEY_FACES},
    {"cards", .value = LIMIT_PENNEY_CARDS},
    {"players", .value = LIMIT_PENNEY_PLAYERS},
    {"length", .value = LIMIT_PENNEY_LENGTH},
    {"symbols", .value = LIMIT_PENNEY_SYMBOLS},
    {"tosses", .value = LIMIT_PENNEY_TOSSES},
    {"timeline", .value = LIMIT_PENNEY_TIMELINE},
    {"candidates", .value = LIMIT_PENNEY_CANDIDATES},
    {"equally_good", .value = LIMIT_PENNEY_EQUALLY_GOOD},
    {"table_patterns", .value = LIMIT_PENNEY_TABLE_PATTERNS},
    {"table_digits", .value = LIMIT_PENNEY_TABLE_DIGITS},
    {"openings", .value = LIMIT_PENNEY_OPENINGS},
    {"fair_openings", .value = LIMIT_PENNEY_FAIR_OPENINGS},
    {"simulated_tosses", .value = LIMIT_PENNEY_SIMULATED_TOSSES},
    {"sample", .value = LIMIT_PENNEY_SAMPLE},
    {0},
};

const handler_t penney_race_handler = {
    .title = "A race between patterns",
    .form = {race_fields, .example = "{\"patterns\": [\"HHT\"]}"},
    .parts = parts,
    .limits = limits,
    .handle = handle,
};
