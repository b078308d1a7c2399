#include "handlers/penney/race.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "handlers/body.h"
#include "handlers/penney/penney.h"
#include "solvers/penney/candidates.h"
#include "solvers/penney/limited.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race.h"

static bool afford_race(const penney_race_t *race, penney_budget_t *budget, problem_t *problem) {
    const penney_game_t *game = &race->rules.game;
    penney_lineup_t lineup = penney_race_lineup(race);
    if (!penney_spend(budget, penney_race_cost(game, lineup, PENNEY_EVERYTHING)) ||
        (!game->tosses && !penney_spend(budget, penney_waiting_times_cost(game, lineup))))
        return penney_refuse_work(&race->rules, PATH_KEY(NULL, "patterns"), "This race",
                                  "Use fewer or shorter patterns.", problem);
    if (race->timeline && !penney_spend(budget, penney_timeline_cost(game, lineup, race->timeline)))
        return penney_refuse_work(&race->rules, PATH_KEY(NULL, "timeline"), "This timeline",
                                  "Ask for a shorter one.", problem);
    return true;
}

static bool search_for_reply(penney_race_t *race, penney_budget_t *budget, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "reply");
    penney_lineup_t opponents = {race->patterns, race->players - 1};
    const char *advice = "Shorten the first pattern, or name every player's pattern and send "
                         "\"reply\": false.";
    switch (penney_best_replies(&race->rules.game, opponents, budget, &race->replies)) {
    case PENNEY_REPLY_NONE_LEFT:
        return problem_invalid(problem, at,
                               "Every pattern of length %zu is taken, so none is left for a reply. "
                               "Send \"reply\": false.",
                               race->patterns[0].length);
    case PENNEY_REPLY_TOO_MANY:
        return problem_over_limit(problem, at, LIMIT_PENNEY_CANDIDATES,
                                  "The best reply would be one of more than %s candidates. %s",
                                  grouped(LIMIT_PENNEY_CANDIDATES).text, advice);
    case PENNEY_REPLY_TOO_COSTLY:
        return penney_refuse_work(&race->rules, at, "The search for the best reply", advice,
                                  problem);
    default:
        return true;
    }
}

/* A likely reply keeps the seat while the cost is estimated, so that what is far too much is
 * refused before the search. The real one is checked too, since its automaton may be larger. */
static bool seat_reply(penney_race_t *race, penney_budget_t *budget, problem_t *problem) {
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
static double mean_tosses(const penney_race_t *race) {
    const fmpq *mean = race->outcome.mean;
    return exp(fmpz_dlog(fmpq_numref(mean)) - fmpz_dlog(fmpq_denref(mean)));
}

/* A game lasts `each` tosses on average. */
static bool afford_simulation(const penney_race_t *race, double each, penney_budget_t *budget,
                              problem_t *problem) {
    const penney_game_t *game = &race->rules.game;
    const path_t *at = PATH_KEY(PATH_KEY(NULL, "simulate"), "games");
    double games = (double)race->games;
    if (each > LIMIT_PENNEY_SIMULATED_TOSSES)
        return problem_over_limit(problem, at->parent, LIMIT_PENNEY_SIMULATED_TOSSES,
                                  "Even one game would be expected to last more than %s tosses. "
                                  "Use shorter patterns, give tosses, or leave out simulate.",
                                  grouped(LIMIT_PENNEY_SIMULATED_TOSSES).text);
    if (games * each > LIMIT_PENNEY_SIMULATED_TOSSES + 1)
        return problem_over_limit(
            problem, at, LIMIT_PENNEY_SIMULATED_TOSSES,
            "A simulation may be expected to last at most %s tosses in all. A game lasts %.6g on "
            "average, so ask for at most %s games.",
            grouped(LIMIT_PENNEY_SIMULATED_TOSSES).text, each,
            grouped((int64_t)((LIMIT_PENNEY_SIMULATED_TOSSES + 0.5) / each)).text);
    /* An endless game's length varies by about its mean, so a few games may well run long. */
    double tosses = each * (game->tosses ? games : games + sqrt(games));
    return penney_spend(budget,
                        penney_simulation_cost(game, penney_race_lineup(race), games, tosses)) ||
           penney_refuse_work(&race->rules, at, "This simulation", "Ask for fewer games.", problem);
}

static bool solve(penney_race_t *race, problem_t *problem) {
    penney_budget_t budget = {0};
    const penney_game_t *game = &race->rules.game;
    /* A scored game lasts all its tosses. How long a race lasts is known only once it is solved. */
    if (race->games && game->score != PENNEY_FIRST &&
        !afford_simulation(race, (double)game->tosses, &(penney_budget_t){0}, problem))
        return false;
    if (race->reply ? !seat_reply(race, &budget, problem) : !afford_race(race, &budget, problem))
        return false;
    race->outcome = penney_race(game, penney_race_lineup(race), PENNEY_EVERYTHING);
    penney_draw_chance(race->draw, race->outcome.wins, race->players);
    if (!game->tosses)
        race->waits = penney_waiting_times(game, penney_race_lineup(race));
    if (!race->games)
        return true;
    if (!afford_simulation(race, mean_tosses(race), &budget, problem))
        return false;
    penney_simulate(&race->simulation, game, penney_race_lineup(race), race->games,
                    (uint64_t)race->seed);
    return true;
}

static void release(penney_race_t *race) {
    penney_rules_free(&race->rules);
    for (size_t player = 0; player < race->players; player++)
        penney_pattern_free(&race->patterns[player]);
    free(race->patterns);
    free(race->replies.symbols);
    penney_outcome_free(&race->outcome);
    fmpq_clear(race->draw);
    if (race->waits)
        _fmpq_vec_clear(race->waits, (slong)race->players);
    penney_simulation_free(&race->simulation);
}

bool penney_handle_race(const request_t *request, buffer_t *answer, problem_t *problem) {
    json_t *root = body_parse_request(request, problem);
    penney_race_t race = {0};
    bool solved = root && penney_race_read(&race, root, problem) && solve(&race, problem);
    if (solved)
        (request->wants_text ? penney_race_text : penney_race_json)(&race, answer);
    release(&race);
    json_decref(root);
    return solved;
}
