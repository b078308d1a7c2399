#include "handlers/penney/race/simulation.h"

#include "solvers/penney/limits.h"

static bool offer_no_simulation(problem_t *problem) {
    return problem_fix(problem, json_pack("{sn}", "simulate"), "Do without the simulation");
}

bool race_afford_simulation(const race_answer_t *race, double each, penney_budget_t *budget,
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
    return penney_spend(budget, penney_simulation_cost(game, race_lineup(race), games, tosses)) ||
           penney_refuse_work(&race->request->rules, at, "This simulation", "Ask for fewer games.",
                              problem) ||
           offer_no_simulation(problem);
}
