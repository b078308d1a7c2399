#include "handlers/penney/race/extras.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "handlers/penney/race/combination.h"
#include "solvers/penney/endless/chain.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race/leading.h"
#include "solvers/penney/race/quantiles.h"

static const path_t include_path = {.key = "include"};
static const char shorten[] = "Use fewer or shorter patterns.";

static bool list_working(race_answer_t *race, problem_t *problem) {
    penney_working_free(&race->working);
    int64_t digits = allowance_answer_bytes(LIMIT_PENNEY_WORKING_DIGITS);
    switch (penney_working_list(&race->working, &race->request->rules.game, race_lineup(race))) {
    case PENNEY_WORKING_LISTED:
        return true;
    case PENNEY_WORKING_TOO_MANY_TOSSES:
        return problem_over_limit(problem, &include_path, LIMIT_PENNEY_WORKING_TOSSES,
                                  "The working may list at most %s ways for one toss to fall. Use "
                                  "fewer players or faces.",
                                  grouped(LIMIT_PENNEY_WORKING_TOSSES).text);
    case PENNEY_WORKING_TOO_MANY_STATES:
        return problem_over_limit(problem, &include_path, LIMIT_PENNEY_WORKING_STATES,
                                  "The working may list at most %d states. %s",
                                  LIMIT_PENNEY_WORKING_STATES, shorten);
    case PENNEY_WORKING_TOO_MANY_STEPS:
        return problem_over_limit(problem, &include_path, LIMIT_PENNEY_WORKING_STEPS,
                                  "The working may list at most %s steps from state to state. Use "
                                  "fewer players or faces.",
                                  grouped(LIMIT_PENNEY_WORKING_STEPS).text);
    default:
        return problem_over_limit(problem, &include_path, digits,
                                  "The exact numbers of the working could run to more than %s "
                                  "digits. Use fewer or shorter patterns, or simpler chances.",
                                  grouped(digits).text);
    }
}

static double working_cost(const race_answer_t *race) {
    const penney_game_t *game = &race->request->rules.game;
    bool leading = penney_has_leading_numbers(game, race_lineup(race));
    return penney_working_cost(&race->working) +
           (leading ? penney_leading_numbers_cost(game, race_lineup(race)) : 0);
}

/* Of the extra that this word of `include` asks for. */
static bool afford(const race_request_t *request, const char *word, double cost,
                   penney_budget_t *budget, problem_t *problem) {
    if (penney_spend(budget, cost))
        return true;
    buffer_t what = {0};
    buffer_printf(&what, "The %s of this race", word);
    penney_refuse_work(&request->rules, &include_path, buffer_text(&what), shorten, problem);
    buffer_free(&what);
    return race_offer_without(request, word, problem);
}

bool race_afford_extras(race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    const race_request_t *request = race->request;
    const penney_game_t *game = &request->rules.game;
    penney_lineup_t lineup = race_lineup(race);
    if (request->wants_working && !list_working(race, problem))
        return race_offer_without(request, "working", problem);
    if ((request->wants_working &&
         !afford(request, "working", working_cost(race), budget, problem)) ||
        (request->wants_formula &&
         !afford(request, "formula", penney_formulas_cost(game, lineup), budget, problem)))
        return false;
    if (!request->turns ||
        penney_spend(budget, penney_last_toss_cost(game, lineup, (size_t)request->turns)))
        return true;
    const path_t *at = PATH_KEY(NULL, "turns");
    penney_refuse_work(&request->rules, at, "Finding who makes the last toss",
                       "Use fewer people, or fewer or shorter patterns.", problem);
    return problem_fix(problem, path_patch(at, json_null()), "Do without the turns");
}

bool race_find_quantiles(race_answer_t *race, penney_budget_t *budget, problem_t *problem) {
    const race_request_t *request = race->request;
    if (!request->quantile_count)
        return true;
    const path_t *at = PATH_KEY(NULL, "quantiles");
    race->quantiles = memory_alloc(request->quantile_count, sizeof *race->quantiles);
    switch (penney_quantiles(race->quantiles, request->quantiles, request->quantile_count,
                             &request->rules.game, race_lineup(race), race->outcome.mean, budget)) {
    case PENNEY_QUANTILES_FOUND:
        return true;
    case PENNEY_QUANTILES_NEVER:
        problem_invalid(problem, at,
                        "There is no toss by which this game is certain to be over. Ask for a "
                        "chance below 1.");
        break;
    default:
        penney_refuse_work(&request->rules, at, "Following the game as far as these quantiles",
                           "Ask for smaller chances, or use shorter patterns.", problem);
    }
    return problem_fix(problem, path_patch(at, json_null()), "Do without the quantiles");
}

static void solve_working(race_answer_t *race) {
    const penney_game_t *game = &race->request->rules.game;
    size_t players = race->players;
    penney_working_solve(&race->working);
    if (!penney_has_leading_numbers(game, race_lineup(race)))
        return;
    race->leading_numbers_decide = penney_leading_numbers_decide(game, race_lineup(race));
    race->leading_numbers = _fmpz_vec_init((slong)(players * players));
    for (size_t cell = 0; cell < players * players; cell++)
        penney_leading_number(&race->leading_numbers[cell], game, &race->patterns[cell / players],
                              &race->patterns[cell % players]);
}

static void find_fair_biases(race_answer_t *race) {
    fmpz_poly_t gap;
    fmpz_poly_init(gap);
    penney_formula_gap(gap, &race->formulas[0], &race->formulas[1]);
    race->always_fair = fmpz_poly_is_zero(gap);
    if (!race->always_fair)
        race->fair_biases = penney_roots(gap);
    fmpz_poly_clear(gap);
}

static slong curve_size(const race_answer_t *race) {
    return (RACE_CURVE_STEPS - 1) * (slong)race->players;
}

static bool solve_formulas(race_answer_t *race, problem_t *problem) {
    race->formulas = penney_formulas(&race->request->rules.game, race_lineup(race));
    if (!race->formulas) {
        problem_invalid(problem, &include_path,
                        "On a coin that can fall both ways this game might never end, so it has no "
                        "formula.");
        return race_offer_without(race->request, "formula", problem);
    }
    fmpq *chance = race->curve = _fmpq_vec_init(curve_size(race));
    fmpq_t heads;
    fmpq_init(heads);
    for (slong step = 1; step < RACE_CURVE_STEPS; step++) {
        fmpq_set_si(heads, step, RACE_CURVE_STEPS);
        for (size_t player = 0; player < race->players; player++)
            penney_formula_at(chance++, &race->formulas[player], heads);
    }
    fmpq_clear(heads);
    if (race->players == 2)
        find_fair_biases(race);
    return true;
}

bool race_solve_extras(race_answer_t *race, problem_t *problem) {
    const race_request_t *request = race->request;
    const penney_game_t *game = &request->rules.game;
    if (request->wants_formula && !solve_formulas(race, problem))
        return false;
    if (request->turns)
        race->last_toss = penney_last_toss(game, race_lineup(race), (size_t)request->turns);
    if (request->wants_working)
        solve_working(race);
    return true;
}

void race_free_extras(race_answer_t *race) {
    free(race->quantiles);
    if (race->last_toss)
        _fmpq_vec_clear(race->last_toss, race->request->turns);
    penney_working_free(&race->working);
    if (race->leading_numbers)
        _fmpz_vec_clear(race->leading_numbers, (slong)(race->players * race->players));
    penney_formulas_free(race->formulas, race->players);
    if (race->curve)
        _fmpq_vec_clear(race->curve, curve_size(race));
    penney_roots_free(&race->fair_biases);
}
