#include "handlers/spice/answer.h"

#include <stdlib.h>

#include <flint/fmpz.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/ranking.h"

enum {
    WORST_CARDS = 5
};

/* The first `count` items, or as many of them as a fix can hold; null for none. */
static json_t *first_items(json_t *list, size_t *count) {
    for (*count = FLINT_MIN(*count, json_array_size(list)); *count; *count /= 2) {
        json_t *first = json_array();
        for (size_t i = 0; i < *count; i++)
            json_array_append(first, json_array_get(list, i));
        json_t *echo = field_echo(first);
        json_decref(first);
        if (echo)
            return echo;
    }
    return json_null();
}

static void refuse_offers(const spice_request_t *request, size_t affordable, problem_t *problem) {
    const char *larger = request->quote_count >= request->trade_count ? "quotes" : "trades";
    if (!affordable) {
        problem_over_limit(problem, PATH_KEY(NULL, larger), 0,
                           "Finding the span of a quote or a trade would take too long on these "
                           "cards. Send fewer cards, or fix some of the values.");
        problem_fix(problem, json_pack("{snsn}", "quotes", "trades"),
                    "Do without quotes and trades");
        return;
    }
    problem_over_limit(problem, PATH_KEY(NULL, larger), (int64_t)affordable,
                       "Finding the spans of so many quotes and trades would take too long on "
                       "these cards. Send at most %s at a time.",
                       grouped((int64_t)affordable).text);
    size_t quotes = affordable;
    json_t *patch = json_pack("{so}", "quotes", first_items(request->options.quotes, &quotes));
    size_t trades = affordable - quotes;
    if (request->trade_count > trades)
        json_object_set_new(patch, "trades", first_items(request->options.trades, &trades));
    size_t asked = request->quote_count + request->trade_count;
    size_t kept = quotes + FLINT_MIN(trades, request->trade_count);
    problem_fix(problem, patch, "Price the first %s, and leave out %s", grouped((int64_t)kept).text,
                grouped((int64_t)(asked - kept)).text);
}

static bool refuse_spans(const spice_answer_t *answer, problem_t *problem) {
    const spice_request_t *request = answer->request;
    int64_t work = allowance_work(LIMIT_SPICE_SPAN_WORK);
    if (answer->solution.affordable_offers >= 0)
        refuse_offers(request, (size_t)answer->solution.affordable_offers, problem);
    else if (request->tolerance)
        problem_over_limit(problem, PATH_KEY(NULL, "tolerance"), work,
                           "Finding how far each value can move would take too long on these "
                           "cards. Send fewer cards, fewer resources or shorter numbers.");
    else
        problem_over_limit(problem, NULL, work,
                           "Fitting these cards, with the span of each value, would take too long. "
                           "Send fewer cards, fewer resources or shorter numbers, or fix some "
                           "of the values.");
    return request->tolerance && answer->solution.affordable_offers < 0 &&
           problem_fix(problem, json_pack("{sn}", "tolerance"), "Do without a tolerance");
}

static bool refuse_step(const spice_answer_t *answer, problem_t *problem) {
    const spice_request_t *request = answer->request;
    const spice_conflict_t *conflict = &answer->solution.conflict;
    const path_t *at = PATH_KEY(NULL, "step");
    if (answer->solution.refusal == SPICE_STEP_UNPROVED)
        problem_over_limit(problem, at, allowance_work(LIMIT_SPICE_SPAN_WORK),
                           "The search among the step's multiples could not prove a best fit in "
                           "time. Use a coarser step, fewer terms or quotes, or bounds.");
    else if (conflict->low == conflict->high)
        problem_set(problem, PROBLEM_INFEASIBLE, at,
                    "No multiple of the step lies within the bounds of %s.",
                    quoted(request->names[conflict->low]).text);
    else
        problem_set(problem, PROBLEM_INFEASIBLE, at,
                    "No multiple of the step lies between the least value of %s and the greatest "
                    "of %s, which the order puts above it.",
                    quoted(request->names[conflict->low]).text,
                    quoted(request->names[conflict->high]).text);
    return problem_fix(problem, path_patch(at, json_null()), "Do without a step");
}

static double other_work(const spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    size_t repaired = request->options.repairs ? request->listed_count : 0;
    return spice_repairs_work(&request->terms, repaired) +
           (answer->discovered ? answer->discovered->findings.work : 0);
}

static bool fit(spice_answer_t *answer, problem_t *problem) {
    const spice_request_t *request = answer->request;
    const spice_question_t question = {
        .deck = &request->terms.deck,
        .rules = &request->rules,
        .resource_count = request->cards.resource_count,
        .names = (const char *const *)request->names,
        .floored = request->floored,
        .offers = request->offers,
        .offer_count = request->quote_count + request->trade_count,
        .quote_count = request->quote_count,
        .step = request->step,
        .tolerance = request->tolerance,
        .other_work = other_work(answer),
    };
    if (spice_solve(&question, &answer->solution))
        return true;
    return (answer->solution.refusal == SPICE_TOO_OPEN ? refuse_spans : refuse_step)(answer,
                                                                                     problem);
}

static bool keeps_step(const spice_request_t *request, const fmpq *values) {
    fmpq_t steps;
    fmpq_init(steps);
    bool keeps = true;
    for (size_t term = 0; request->step && term < spice_term_count(request); term++) {
        fmpq_div(steps, values + term, request->step);
        keeps &= fmpz_is_one(fmpq_denref(steps));
    }
    fmpq_clear(steps);
    return keeps;
}

static void score_guess(spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    spice_objective_t objective = request->rules.objective;
    spice_errors_measure(&answer->guess_errors, &request->terms.deck, request->guess);
    answer->guess_is_allowed =
        spice_rules_allow(&request->rules, request->guess) && keeps_step(request, request->guess);
    answer->guess_is_optimal = answer->guess_is_allowed &&
                               fmpq_equal(spice_error_under(&answer->guess_errors, objective),
                                          spice_error_under(&answer->solution.errors, objective));
}

static spice_listing_t list_cards(const spice_answer_t *answer, size_t count, bool is_sorted,
                                  bool is_repaired) {
    const spice_bonuses_t *terms = &answer->request->terms;
    spice_listing_t listing = {.count = count};
    if (count && is_sorted)
        listing.cards = spice_rank_cards(&terms->deck, answer->solution.values, count);
    if (count && is_repaired)
        spice_repairs_find(&listing.repairs, terms, answer->solution.values, listing.cards, count);
    return listing;
}

static int compare_gains(const void *a, const void *b, void *gains) {
    size_t left = *(const size_t *)a, right = *(const size_t *)b;
    int order = fmpq_cmp((fmpq *)gains + right, (fmpq *)gains + left);
    return order ? order : (left > right) - (left < right);
}

static void list_trades(spice_answer_t *answer) {
    const spice_request_t *request = answer->request;
    answer->trades = memory_alloc(request->trade_count, sizeof *answer->trades);
    for (size_t trade = 0; trade < request->trade_count; trade++)
        answer->trades[trade] = trade;
    if (request->options.sort == SPICE_BY_SURPLUS)
        qsort_r(answer->trades, request->trade_count, sizeof *answer->trades, compare_gains,
                answer->solution.values + spice_term_count(request) + request->quote_count);
}

bool spice_answer_find(spice_answer_t *answer, const spice_request_t *request,
                       const spice_discovered_t *discovered, problem_t *problem) {
    *answer = (spice_answer_t){.request = request, .discovered = discovered};
    spice_errors_init(&answer->guess_errors);
    if (!fit(answer, problem))
        return false;
    if (request->guess)
        score_guess(answer);
    bool is_sorted = request->options.sort == SPICE_BY_SURPLUS;
    answer->listed = list_cards(answer, request->listed_count, is_sorted, request->options.repairs);
    size_t unfair = request->cards.deck.card_count - answer->solution.errors.exact_cards;
    if (request->listed_count && !is_sorted)
        answer->worst = list_cards(answer, FLINT_MIN(unfair, WORST_CARDS), true, true);
    list_trades(answer);
    if (request->brief.count)
        spice_designs_find(&answer->designs, &request->terms, answer->solution.values,
                           &request->brief);
    return true;
}

static void free_listing(spice_listing_t *listing) {
    free(listing->cards);
    spice_repairs_clear(&listing->repairs);
}

void spice_answer_free(spice_answer_t *answer) {
    spice_designs_clear(&answer->designs);
    free(answer->trades);
    free_listing(&answer->listed);
    free_listing(&answer->worst);
    spice_errors_clear(&answer->guess_errors);
    spice_solution_clear(&answer->solution);
}
