#include "solvers/spice/round.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpz.h>

#include "base/memory.h"
#include "solvers/spice/fit.h"

typedef struct {
    spice_search_t *search;
    const fmpq *before;
    fmpq_t error; /* of the last fit */

    spice_rule_t *best;
    fmpq *best_error;
    size_t best_terms; /* 0 while there is no best */
    double best_score;
} round_t;

/* Bonuses of one kind, and the least error that they reach together. */
typedef struct {
    const spice_bonus_t *bonuses;
    size_t count;
    fmpq_t error;
} company_t;

static spice_term_set_t make_terms(const spice_discovery_t *question, const spice_bonus_t *bonuses,
                                   size_t count, spice_bonuses_t *made) {
    spice_bonuses_init(made, &question->terms->deck, question->terms->resource_count, bonuses,
                       count);
    spice_bonuses_fill(made);
    return (spice_term_set_t){made->deck.terms + made->given_count, made->count};
}

spice_term_set_t spice_rule_terms(const spice_discovery_t *question, const spice_rule_t *rule,
                                  spice_bonuses_t *made) {
    spice_term_set_t terms = make_terms(question, &rule->bonus, !rule->tags, made);
    return rule->tags ? *rule->tags : terms;
}

enum {
    CLOSING_FITS = 8 /* about how many more it takes to report on the rules, and to answer */
};

static double expected_work(const spice_search_t *search, size_t more_terms) {
    const spice_deck_t *deck = &search->trial.deck;
    return spice_trial_work(deck, deck->term_count + more_terms);
}

static bool pay_for_fit(spice_search_t *search, size_t more_terms) {
    search->work_left -= expected_work(search, more_terms);
    return search->work_left >= 0;
}

/* Once the work has run out, nothing seems to help, and so the round ends at once. */
static void fit_terms(round_t *round, spice_term_set_t terms) {
    spice_trial_t *trial = &round->search->trial;
    fmpq_set(round->error, round->before);
    if (!pay_for_fit(round->search, terms.count))
        return;
    /* Awkward cells can make a fit take many times what its size foretells. */
    double paid = expected_work(round->search, terms.count), *left = &round->search->work_left;
    spice_trial_push(trial, terms);
    double work = spice_least_error_within(&trial->deck, &trial->rules, paid + *left, round->error,
                                           trial->values);
    spice_trial_pop(trial, terms.count);
    double excess = fmax(work - paid, 0);
    *left -= excess;
    if (*left < CLOSING_FITS * excess) {
        *left = -1;
        fmpq_set(round->error, round->before);
    }
}

static void fit_bonuses(round_t *round, const spice_bonus_t *bonuses, size_t count) {
    spice_bonuses_t made;
    fit_terms(round, make_terms(round->search->question, bonuses, count, &made));
    spice_bonuses_free(&made);
}

static bool comes_before(const spice_rule_t *a, const spice_rule_t *b) {
    const spice_bonus_t *left = &a->bonus, *right = &b->bonus;
    if (a->tags || b->tags)
        return b->tags && (!a->tags || a->tags < b->tags);
    if (left->kind != right->kind)
        return left->kind < right->kind;
    if (left->kind == SPICE_BULK)
        return left->number < right->number;
    return left->first != right->first ? left->first < right->first : left->second < right->second;
}

static double score_of(const round_t *round, const fmpq_t error, size_t terms) {
    return spice_evidence_score(&round->search->evidence, round->before, error, terms);
}

/* Positive if so many terms with this error beat the best so far, and 0 if they equal it. */
static int compare_with_best(const round_t *round, const fmpq_t error, size_t terms) {
    double score = score_of(round, error, terms);
    if (!round->best_terms)
        return score > 0 ? 1 : -1;
    if (terms == round->best_terms)
        return fmpq_cmp(round->best_error, error);
    if (score == round->best_score)
        return terms < round->best_terms ? 1 : -1;
    return score > round->best_score ? 1 : -1;
}

static bool was_asked(const spice_bonuses_t *terms, const spice_rule_t *rule) {
    for (size_t i = 0; !rule->tags && i < terms->count; i++)
        if (spice_bonus_same(terms->list + i, &rule->bonus))
            return true;
    return false;
}

static void try_rule(round_t *round, spice_rule_t rule) {
    spice_search_t *search = round->search;
    if (search->work_left < 0 || was_asked(search->question->terms, &rule))
        return;
    spice_bonuses_t made;
    spice_term_set_t terms = spice_rule_terms(search->question, &rule, &made);
    size_t term_count = search->trial.deck.term_count + terms.count;
    if (terms.count && term_count <= search->question->most_terms &&
        spice_evidence_has_room(&search->evidence, term_count)) {
        fit_terms(round, terms);
        int order = compare_with_best(round, round->error, terms.count);
        if ((order > 0 || (order == 0 && comes_before(&rule, round->best))) &&
            pay_for_fit(search, terms.count) &&
            spice_evidence_confirms(&search->evidence, terms, &search->work_left)) {
            *round->best = rule;
            fmpq_set(round->best_error, round->error);
            round->best_terms = terms.count;
            round->best_score = score_of(round, round->error, terms.count);
        }
    }
    spice_bonuses_free(&made);
}

static spice_rule_t bulk(int64_t beyond) {
    return (spice_rule_t){.bonus = {.kind = SPICE_BULK, .number = beyond}};
}

/* The last fit gave bulk:a and bulk:b the values u and v, which is bulk:K at K = (ua + vb)/(u + v).
 * Returns the whole part of that, or a if it is not in the gap. */
static int64_t blend(const round_t *round, int64_t a, int64_t b) {
    const fmpq *values = round->search->trial.values + round->search->trial.deck.term_count;
    int64_t beyond = a;
    fmpq_t share;
    fmpq_init(share);
    fmpq_mul(share, values, values + 1);
    if (fmpq_sgn(share) > 0) {
        fmpq_add(share, values, values + 1);
        fmpq_div(share, values + 1, share);
        fmpq_mul_si(share, share, b - a);
        fmpz_fdiv_q(fmpq_numref(share), fmpq_numref(share), fmpq_denref(share));
        beyond += fmpz_get_si(fmpq_numref(share));
    }
    fmpq_clear(share);
    return beyond;
}

/* Every K between two listed bulks. The error is convex in their two values, so it only rises as K
 * moves from the best blend; and if that is outside the gap, no K inside beats both ends. */
static void try_gap(round_t *round, const spice_bonus_t *ends) {
    int64_t low = ends[0].number, high = ends[1].number;
    fit_bonuses(round, ends, 2);
    if (compare_with_best(round, round->error, 1) < 0)
        return;
    int64_t below = blend(round, low, high);
    if (below > low)
        try_rule(round, bulk(below));
    if (below + 1 < high)
        try_rule(round, bulk(below + 1));
}

/* The best bulk may end a run of equals in the gap below it, and the first of them is wanted. */
static void prefer_least_bulk(round_t *round) {
    const spice_bonus_t *best = &round->best->bonus, *listed = round->search->candidates.bulks;
    int64_t low = best->number;
    for (; listed->number < best->number; listed++)
        low = listed->number;
    while (best->number > low + 1) {
        int64_t middle = low + (best->number - low) / 2;
        try_rule(round, bulk(middle));
        if (best->number != middle)
            low = middle;
    }
}

static bool gap_follows(const spice_bonus_t *bonus) {
    return bonus->kind == SPICE_BULK && bonus[1].number > bonus->number + 1;
}

static size_t fit_companies(round_t *round, const spice_bonus_t *bonuses, size_t count,
                            company_t *companies) {
    size_t made = 0;
    for (size_t first = 0; first < count && round->search->work_left >= 0; first += SPICE_COMPANY) {
        company_t *company = companies + made++;
        company->bonuses = bonuses + first;
        company->count = FLINT_MIN(SPICE_COMPANY, count - first);
        fit_bonuses(round, company->bonuses,
                    company->count + gap_follows(company->bonuses + company->count - 1));
        fmpq_init(company->error);
        fmpq_set(company->error, round->error);
    }
    return made;
}

/* Whether some K from bulks[0] to bulks[count] might win. Cards whose totals lie outside that run
 * earn a blend of its two ends, so a fit of those cards alone, with the two, is a bound on it. */
static bool run_may_win(round_t *round, const spice_bonus_t *bulks, size_t count) {
    spice_deck_t *deck = &round->search->trial.deck;
    spice_bonuses_t made;
    spice_term_set_t ends =
        make_terms(round->search->question, (spice_bonus_t[]){bulks[0], bulks[count]}, 2, &made);
    spice_column_t weights = deck->weights;
    fmpz *outside = memory_alloc(deck->card_count, sizeof *outside); /* borrows any large weights */
    for (size_t card = 0; card < deck->card_count; card++) {
        bool is_inside = !fmpz_is_zero(ends.columns[0].cells + card) &&
                         fmpz_is_zero(ends.columns[1].cells + card);
        outside[card] = is_inside ? 0 : weights.cells ? weights.cells[card] : 1;
    }
    deck->weights = (spice_column_t){outside, {weights.cells ? *weights.denominator : 1}};
    fit_terms(round, ends);
    deck->weights = weights;
    free(outside);
    spice_bonuses_free(&made);
    return compare_with_best(round, round->error, 1) >= 0;
}

/* Leaving a card out gains about 1 in score, so the more a bulk would have to gain, the longer the
 * runs that one fit can rule out. That pays where large costs give most cards a total of their own.
 */
static size_t fit_bulk_companies(round_t *round, company_t *companies) {
    const spice_candidates_t *candidates = &round->search->candidates;
    double needed = round->best_score + spice_evidence_charge(&round->search->evidence);
    size_t most = FLINT_MIN(candidates->bulk_count, round->search->trial.deck.card_count) / 4;
    size_t run = (size_t)fmin(0.7 * needed, (double)most) / SPICE_COMPANY * SPICE_COMPANY, made = 0;
    if (run <= SPICE_COMPANY)
        return fit_companies(round, candidates->bulks, candidates->bulk_count, companies);
    for (size_t first = 0; first < candidates->bulk_count; first += run) {
        size_t count = FLINT_MIN(run, candidates->bulk_count - first);
        if (run_may_win(round, candidates->bulks + first, count))
            made += fit_companies(round, candidates->bulks + first, count, companies + made);
    }
    return made;
}

static int compare_companies(const void *a, const void *b) {
    return fmpq_cmp(((const company_t *)a)->error, ((const company_t *)b)->error);
}

static void try_bulks_and_pairs(round_t *round) {
    const spice_candidates_t *candidates = &round->search->candidates;
    company_t *companies = memory_alloc(
        (candidates->bulk_count + candidates->pair_count) / SPICE_COMPANY + 2, sizeof *companies);
    size_t count = fit_bulk_companies(round, companies);
    count += fit_companies(round, candidates->pairs, candidates->pair_count, companies + count);
    qsort(companies, count, sizeof *companies, compare_companies);
    for (company_t *company = companies; company < companies + count; company++) {
        for (size_t i = 0; i < company->count && compare_with_best(round, company->error, 1) >= 0;
             i++) {
            try_rule(round, (spice_rule_t){.bonus = company->bonuses[i]});
            if (gap_follows(company->bonuses + i))
                try_gap(round, company->bonuses + i);
        }
        fmpq_clear(company->error);
    }
    free(companies);
}

bool spice_round_run(spice_search_t *search, const fmpq_t before, spice_rule_t *rule,
                     fmpq_t after) {
    round_t round = {.search = search, .before = before, .best = rule, .best_error = after};
    fmpq_init(round.error);
    for (spice_bonus_kind_t kind = SPICE_BASE; kind <= SPICE_LARGEST; kind++)
        try_rule(&round, (spice_rule_t){.bonus.kind = kind});
    for (size_t set = 0; set < search->question->tag_set_count; set++)
        try_rule(&round, (spice_rule_t){.tags = search->question->tag_sets + set});
    try_bulks_and_pairs(&round);
    if (round.best_terms && rule->bonus.kind == SPICE_BULK)
        prefer_least_bulk(&round);
    fmpq_clear(round.error);
    return round.best_terms > 0;
}
