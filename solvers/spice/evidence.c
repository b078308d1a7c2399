#include "solvers/spice/evidence.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>

#include "base/memory.h"
#include "solvers/spice/rounding.h"

static slong card_count(const spice_evidence_t *evidence) {
    return (slong)evidence->trial.deck.card_count;
}

typedef struct {
    const spice_deck_t *deck;
    const spice_term_set_t *tag_sets;
    size_t tag_set_count;
} likeness_t;

static int compare_cells(spice_term_set_t terms, size_t a, size_t b) {
    int order = 0;
    for (size_t i = 0; !order && i < terms.count; i++)
        order = fmpz_cmp(terms.columns[i].cells + a, terms.columns[i].cells + b);
    return order;
}

static int compare_cards(const void *left, const void *right, void *context) {
    const likeness_t *likeness = context;
    const spice_deck_t *deck = likeness->deck;
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    int order = fmpz_cmp(deck->points.cells + a, deck->points.cells + b);
    if (!order)
        order = compare_cells((spice_term_set_t){deck->terms, deck->term_count}, a, b);
    for (size_t set = 0; !order && set < likeness->tag_set_count; set++)
        order = compare_cells(likeness->tag_sets[set], a, b);
    return order;
}

/* One of each lot of copies stands for them all, with their number as its weight. */
static void gather_copies(spice_evidence_t *evidence, likeness_t likeness) {
    const spice_deck_t *deck = likeness.deck;
    size_t *cards = memory_alloc(deck->card_count, sizeof *cards), count = 0;
    for (size_t card = 0; card < deck->card_count; card++)
        if (spice_card_counts(deck, card))
            cards[count++] = card;
    qsort_r(cards, count, sizeof *cards, compare_cards, &likeness);
    fmpz *weights = memory_zeroed(deck->card_count, sizeof *weights);
    evidence->counted = 0;
    for (size_t first = 0, i = 0; i < count; i++) {
        if (compare_cards(cards + first, cards + i, &likeness))
            first = i;
        evidence->counted += !weights[cards[first]]++;
    }
    evidence->trial.deck.weights = (spice_column_t){weights, {1}};
    free(cards);
}

void spice_evidence_init(spice_evidence_t *evidence, const spice_trial_t *trial,
                         const spice_term_set_t *tag_sets, size_t tag_set_count,
                         double candidates) {
    spice_trial_init(&evidence->trial, &trial->deck, &trial->rules, trial->capacity);
    evidence->trial.rules.objective = SPICE_SUM;
    gather_copies(evidence, (likeness_t){&trial->deck, tag_sets, tag_set_count});
    evidence->candidates = candidates;
    evidence->misses = _fmpq_vec_init(card_count(evidence));
    evidence->changed = _fmpq_vec_init(card_count(evidence));
    evidence->rounded = memory_alloc(trial->deck.card_count, sizeof(bool));
    fmpq_init(evidence->error);
    spice_evidence_adopt(evidence, (spice_term_set_t){0});
}

void spice_evidence_clear(spice_evidence_t *evidence) {
    _fmpq_vec_clear(evidence->misses, card_count(evidence));
    _fmpq_vec_clear(evidence->changed, card_count(evidence));
    fmpq_clear(evidence->error);
    free(evidence->rounded);
    free(evidence->trial.deck.weights.cells);
    spice_trial_clear(&evidence->trial);
}

static double log_of(const fmpq_t error) {
    return fmpz_dlog(fmpq_numref(error)) - fmpz_dlog(fmpq_denref(error));
}

/* The score before the charge for looking. */
static double gain(slong cards, const fmpq_t before, const fmpq_t after, size_t terms) {
    if (fmpq_cmp(after, before) >= 0)
        return -INFINITY;
    if (fmpq_is_zero(after))
        return INFINITY;
    return (double)cards * (log_of(before) - log_of(after)) -
           (double)terms / 2 * log((double)cards);
}

static double search_charge(const spice_evidence_t *evidence) {
    return 1.5 * log(evidence->candidates);
}

double spice_evidence_charge(const spice_evidence_t *evidence) {
    return log((double)evidence->counted) / 2 + search_charge(evidence);
}

double spice_evidence_score(const spice_evidence_t *evidence, const fmpq_t before,
                            const fmpq_t after, size_t terms) {
    return gain(evidence->counted, before, after, terms) - search_charge(evidence);
}

bool spice_evidence_has_room(const spice_evidence_t *evidence, size_t term_count) {
    return term_count + FLINT_MAX(2, term_count / 2) <= (size_t)evidence->counted;
}

/* The one card that earns this term, or -1 if there are more or none. */
static slong sole_earner(const spice_evidence_t *evidence, const spice_column_t *term) {
    slong earner = -1;
    for (slong card = 0; card < card_count(evidence); card++) {
        if (fmpz_is_zero(term->cells + card) ||
            !spice_card_counts(&evidence->trial.deck, (size_t)card))
            continue;
        if (earner >= 0)
            return -1;
        earner = card;
    }
    return earner;
}

/* Or -1 if none is helped. */
static slong most_helped(const spice_evidence_t *evidence) {
    fmpq_t help, most;
    fmpq_init(help);
    fmpq_init(most);
    slong helped = -1;
    for (slong card = 0; card < card_count(evidence); card++) {
        fmpq_sub(help, evidence->misses + card, evidence->changed + card);
        if (fmpq_cmp(help, most) > 0) {
            fmpq_swap(help, most);
            helped = card;
        }
    }
    fmpq_clear(help);
    fmpq_clear(most);
    return helped;
}

/* Takes a card out of both errors, unless the rule does nothing for it or it is out already.
 * Returns whether it did. */
static bool leave_out(spice_evidence_t *evidence, slong card, fmpq_t before, fmpq_t after) {
    if (card < 0 || fmpq_equal(evidence->misses + card, evidence->changed + card))
        return false;
    fmpq_sub(before, before, evidence->misses + card);
    fmpq_sub(after, after, evidence->changed + card);
    fmpq_set(evidence->changed + card, evidence->misses + card);
    return true;
}

static slong count_exact(const spice_evidence_t *evidence) {
    slong count = 0;
    for (slong card = 0; card < card_count(evidence); card++)
        count += spice_card_counts(&evidence->trial.deck, (size_t)card) &&
                 fmpq_is_zero(evidence->changed + card);
    return count;
}

/* Takes back what the rule gains or loses on the cards that rounding explains without it. */
static void allow_for_rounding(spice_evidence_t *evidence, slong exact_cards, fmpq *after,
                               double *work_left) {
    if (evidence->rounded_count < 0)
        evidence->rounded_count =
            spice_mark_rounded(&evidence->trial, evidence->rounded, work_left);
    for (slong card = 0; exact_cards < evidence->rounded_count && card < card_count(evidence);
         card++) {
        if (evidence->rounded[card]) {
            fmpq_add(after, after, evidence->misses + card);
            fmpq_sub(after, after, evidence->changed + card);
        }
    }
}

bool spice_evidence_confirms(spice_evidence_t *evidence, spice_term_set_t rule, double *work_left) {
    fmpq *before = _fmpq_vec_init(2), *after = before + 1;
    fmpq_set(before, evidence->error);
    spice_trial_push(&evidence->trial, rule);
    spice_trial_fit(&evidence->trial, after);
    bool confirmed = spice_evidence_score(evidence, before, after, rule.count) > 0;
    if (confirmed)
        spice_trial_misses(&evidence->trial, evidence->changed);
    spice_trial_pop(&evidence->trial, rule.count);
    if (confirmed) {
        slong cards = evidence->counted, exact_cards = count_exact(evidence);
        for (size_t i = 0; i < rule.count; i++)
            cards -= leave_out(evidence, sole_earner(evidence, rule.columns + i), before, after);
        cards -= leave_out(evidence, most_helped(evidence), before, after);
        confirmed = gain(cards, before, after, rule.count) > 0;
        if (confirmed && exact_cards < evidence->counted) {
            allow_for_rounding(evidence, exact_cards, after, work_left);
            confirmed = gain(cards, before, after, rule.count) > 0;
        }
    }
    _fmpq_vec_clear(before, 2);
    return confirmed;
}

slong spice_evidence_rounded_with(spice_evidence_t *evidence, spice_term_set_t rule,
                                  double *work_left) {
    spice_trial_push(&evidence->trial, rule);
    slong count = spice_mark_rounded(&evidence->trial, NULL, work_left);
    spice_trial_pop(&evidence->trial, rule.count);
    return count;
}

void spice_evidence_adopt(spice_evidence_t *evidence, spice_term_set_t rule) {
    spice_trial_push(&evidence->trial, rule);
    spice_trial_fit(&evidence->trial, evidence->error);
    spice_trial_misses(&evidence->trial, evidence->misses);
    evidence->rounded_count = -1;
}
