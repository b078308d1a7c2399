#include "handlers/penney/race/simulation.h"

#include "solvers/penney/limits.h"

static bool offer_no_simulation(problem_t *problem) {
    return problem_fix(problem, json_pack("{sn}", "simulate"), "Do without the simulation");
}

static bool has_too_many_tosses(int64_t games, double each) {
    return (double)games * each > LIMIT_PENNEY_SIMULATED_TOSSES + 0.5;
}

static double cost_of(const race_answer_t *race, double games, double each) {
    const penney_game_t *game = &race->request->rules.game;
    /* An endless game's length varies by about its mean, so a few games may well run long. */
    double tosses = each * (game->tosses ? games : games + sqrt(games));
    return penney_simulation_cost(game, race_lineup(race), games, tosses);
}

/* Within both limits, where the number that was asked for is not. */
static int64_t most_games(const race_answer_t *race, double each, const penney_budget_t *budget) {
    int64_t fits = 0, fails = race->request->games;
    while (fails - fits > 1) {
        int64_t games = (fits + fails) / 2;
        if (!has_too_many_tosses(games, each) &&
            penney_affords(budget, cost_of(race, (double)games, each)))
            fits = games;
        else
            fails = games;
    }
    return fits;
}

bool race_afford_simulation(const race_answer_t *race, double each, penney_budget_t *budget,
                            problem_t *problem) {
    const path_t *at = PATH_KEY(PATH_KEY(NULL, "simulate"), "games");
    if (has_too_many_tosses(1, each)) {
        problem_over_limit(problem, at->parent, LIMIT_PENNEY_SIMULATED_TOSSES,
                           "Even one game would be expected to last more than %s tosses. Use "
                           "shorter patterns, or limit the tosses.",
                           grouped(LIMIT_PENNEY_SIMULATED_TOSSES).text);
        return offer_no_simulation(problem);
    }
    double cost = cost_of(race, (double)race->request->games, each);
    if (has_too_many_tosses(race->request->games, each))
        problem_over_limit(problem, at, LIMIT_PENNEY_SIMULATED_TOSSES,
                           "A simulation may be expected to last at most %s tosses in all, and a "
                           "game lasts %.6g on average.",
                           grouped(LIMIT_PENNEY_SIMULATED_TOSSES).text, each);
    else if (penney_affords(budget, cost))
        return penney_spend(budget, cost);
    else
        penney_refuse_work(&race->request->rules, at, "This simulation", "Ask for fewer games.",
                           problem);
    int64_t games = most_games(race, each, budget);
    if (games)
        problem_fix(problem, path_patch(at, json_integer(games)), "Play %s game%s",
                    grouped(games).text, plural(games));
    return offer_no_simulation(problem);
}
