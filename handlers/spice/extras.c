/* The options that build on the fit: step, tolerance, repairs, design, and which cards to list. */
#include <flint/fmpq_vec.h>

#include "base/allowance.h"
#include "handlers/spice/request.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/repairs.h"
#include "solvers/spice/workbench_limits.h"

static const path_t at_step = {.key = "step"}, at_tolerance = {.key = "tolerance"},
                    at_design = {.key = "design"};

/* `what` is the option at `at`, which the fix leaves out. */
static bool check_deck(const spice_request_t *request, const path_t *at, const char *what,
                       size_t most_cards, size_t most_terms, problem_t *problem) {
    size_t cards = request->cards.deck.card_count, terms = spice_term_count(request);
    if (cards > most_cards)
        problem_over_limit(problem, at, (int64_t)most_cards,
                           "With %s there may be at most %s cards, and there are %s.", what,
                           grouped((int64_t)most_cards).text, grouped((int64_t)cards).text);
    else if (terms > most_terms)
        problem_over_limit(problem, at, (int64_t)most_terms,
                           "With %s there may be at most %zu resources, tags and bonuses in all, "
                           "and there are %zu.",
                           what, most_terms, terms);
    else
        return true;
    return problem_fix(problem, path_patch(at, json_null()), "Do without %s", what);
}

static bool read_step(spice_request_t *request, problem_t *problem) {
    request->step = request->options.step;
    if (fmpq_sgn(request->step) > 0)
        return check_deck(request, &at_step, "a step", LIMIT_SPICE_STEP_CARDS,
                          LIMIT_SPICE_STEP_TERMS, problem);
    problem_invalid(problem, &at_step, "The step must be above 0, such as 1 or 1/2.");
    return problem_fix(problem, path_patch(&at_step, json_null()), "Do without a step");
}

static bool read_tolerance(spice_request_t *request, problem_t *problem) {
    static const field_t field = {NULL, "A tolerance other than \"auto\"", .type = FIELD_RATIONAL};
    fmpq *tolerance = request->tolerance = _fmpq_vec_init(1);
    const char *word = json_string_value(request->options.tolerance);
    if (word && strcmp(word, "auto") == 0)
        fmpq_set_ui(tolerance, 2, request->cards.deck.card_count);
    else if (!field_read(request->options.tolerance, &at_tolerance, &field, tolerance, problem) ||
             (fmpq_sgn(tolerance) < 0 &&
              !problem_invalid(problem, &at_tolerance, "The tolerance must be at least 0.")))
        return problem_fix(problem, path_patch(&at_tolerance, json_string("auto")),
                           "Suit the tolerance to the deck");
    return check_deck(request, &at_tolerance, "a tolerance", LIMIT_SPICE_TOLERANCE_CARDS,
                      LIMIT_SPICE_TOLERANCE_TERMS, problem);
}

static bool read_design(spice_request_t *request, problem_t *problem) {
    const spice_design_options_t *given = &request->options.design;
    size_t resources = request->cards.resource_count;
    int64_t most_costs = allowance_work(LIMIT_SPICE_DESIGN_COSTS);
    int64_t reach = spice_design_reach(resources, most_costs);
    int64_t units =
        given->max_units ? given->max_units : spice_most_units(&request->cards.deck, resources);
    if (units <= reach) {
        request->brief = (spice_brief_t){
            .points = given->points, .max_units = (uint32_t)units, .count = (size_t)given->count};
        return true;
    }
    const path_t *at = PATH_KEY(&at_design, "max_units");
    problem_over_limit(problem, at, most_costs,
                       "A design may choose among at most %s costs. With %zu resource%s, that "
                       "allows up to %s units, not %s%s.",
                       grouped(most_costs).text, resources, plural((int64_t)resources),
                       grouped(reach).text, given->max_units ? "" : "the dearest card's ",
                       grouped(units).text);
    if (reach)
        problem_fix(problem, path_patch(at, json_integer(reach)), "Design with up to %s units",
                    grouped(reach).text);
    return problem_fix(problem, path_patch(&at_design, json_null()), "Do without the design");
}

bool spice_offer_worst_cards(size_t count, problem_t *problem) {
    return count &&
           problem_fix(problem, json_pack("{sssI}", "sort", "surplus", "top", (json_int_t)count),
                       "List only the %s cards furthest from fair", grouped((int64_t)count).text);
}

static bool read_listing(spice_request_t *request, problem_t *problem) {
    const spice_options_t *options = &request->options;
    if (!options->per_card && (options->repairs || options->top)) {
        problem_invalid(problem, PATH_KEY(NULL, options->repairs ? "repairs" : "top"),
                        "%s, but the cards are not to be listed.",
                        options->repairs ? "Repairs are given card by card"
                                         : "There is a number of cards to list");
        return problem_fix(problem, json_pack("{sb}", "per_card", true), "List the cards");
    }
    size_t cards = options->per_card ? request->cards.deck.card_count : 0;
    request->listed_count = options->top ? FLINT_MIN(cards, (size_t)options->top) : cards;
    size_t most = options->repairs ? spice_repairs_affordable(&request->terms) : SIZE_MAX;
    if (request->listed_count <= most)
        return true;
    const path_t *at = PATH_KEY(NULL, "repairs");
    problem_over_limit(problem, at, (int64_t)most,
                       "With these resources and bonuses, at most %s cards can be repaired at a "
                       "time, and %s are to be listed.",
                       grouped((int64_t)most).text, grouped((int64_t)request->listed_count).text);
    problem_fix(problem, path_patch(at, json_null()), "Do without the repairs");
    return spice_offer_worst_cards(most, problem);
}

/* Cards may have nothing but tags. */
static bool check_resources(const spice_request_t *request, const json_t *fields,
                            problem_t *problem) {
    bool has_design = field_is_given(fields, "design");
    if (request->cards.resource_count || !(has_design || request->options.repairs))
        return true;
    problem_invalid(problem, has_design ? &at_design : PATH_KEY(NULL, "repairs"),
                    "The cards have no resources to make a cost of.");
    return problem_fix(problem, json_pack("{snsn}", "design", "repairs"),
                       "Do without designs and repairs");
}

bool spice_extras_read(spice_request_t *request, const json_t *fields, problem_t *problem) {
    return check_resources(request, fields, problem) &&
           (!field_is_given(fields, "step") || read_step(request, problem)) &&
           (!request->options.tolerance || read_tolerance(request, problem)) &&
           (!field_is_given(fields, "design") || read_design(request, problem)) &&
           read_listing(request, problem);
}
