#include "solvers/spice/rounding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/memory.h"
#include "solvers/spice/appraisal.h"
#include "solvers/spice/fit.h"

enum {
    PARTS = 64,        /* of a grain. A fit stays one part away from the open edge of a band */
    STRAY = PARTS / 4, /* a card this far outside is mispriced, and is left out of a second fit */
};

/* Surpluses, in parts. */
typedef struct {
    slong closed, open;
} band_t;

static const band_t BANDS[] = {{PARTS / 2, -PARTS / 2}, {0, -PARTS}, {0, PARTS}};

typedef struct {
    const spice_trial_t *trial;
    slong counted;      /* cards that have any weight */
    fmpz_t grain;       /* over the points' denominator */
    spice_deck_t edges; /* each card twice; it borrows any large cells of the terms */
    fmpq *values;
    bool *inside;
} banding_t;

static void banding_init(banding_t *banding, const spice_trial_t *trial) {
    const spice_deck_t *deck = &trial->deck;
    size_t cards = deck->card_count;
    *banding = (banding_t){.trial = trial,
                           .edges = {.card_count = 2 * cards,
                                     .term_count = deck->term_count,
                                     .terms = memory_alloc(deck->term_count, sizeof *deck->terms),
                                     .points.cells = _fmpz_vec_init(2 * (slong)cards),
                                     .weights = {memory_alloc(2 * cards, sizeof(fmpz)), {1}}},
                           .values = _fmpq_vec_init((slong)deck->term_count),
                           .inside = memory_alloc(cards, sizeof(bool))};
    fmpz_mul_ui(banding->edges.points.denominator, deck->points.denominator, PARTS);
    for (size_t card = 0; card < cards; card++) {
        banding->counted += spice_card_counts(deck, card);
        if (spice_card_counts(deck, card))
            fmpz_gcd(banding->grain, banding->grain, deck->points.cells + card);
    }
    for (size_t term = 0; term < deck->term_count; term++) {
        spice_column_t *column = banding->edges.terms + term;
        *column = deck->terms[term];
        column->cells = memory_alloc(2 * cards, sizeof(fmpz));
        for (size_t row = 0; row < 2 * cards; row++)
            column->cells[row] = deck->terms[term].cells[row / 2];
    }
}

static void banding_clear(banding_t *banding) {
    spice_deck_t *edges = &banding->edges;
    for (size_t term = 0; term < edges->term_count; term++)
        free(edges->terms[term].cells);
    free(edges->terms);
    free(edges->weights.cells);
    _fmpz_vec_clear(edges->points.cells, (slong)edges->card_count);
    fmpz_clear(edges->points.denominator);
    _fmpq_vec_clear(banding->values, (slong)edges->term_count);
    fmpz_clear(banding->grain);
    free(banding->inside);
}

static void draw_edges(banding_t *banding, band_t band) {
    const spice_deck_t *deck = &banding->trial->deck;
    slong edges[] = {band.closed, band.open + (band.open < band.closed ? 1 : -1)};
    for (size_t row = 0; row < banding->edges.card_count; row++) {
        fmpz *points = banding->edges.points.cells + row;
        fmpz_mul_ui(points, deck->points.cells + row / 2, PARTS);
        fmpz_addmul_si(points, banding->grain, -edges[row % 2]);
        banding->edges.weights.cells[row] = spice_card_counts(deck, row / 2);
    }
}

/* Marks and counts the cards in the band, and takes the weight from those that are far outside. */
static slong sort_cards(banding_t *banding, band_t band) {
    const spice_deck_t *deck = &banding->trial->deck;
    spice_appraisal_t appraisal;
    spice_appraisal_init(&appraisal, deck, banding->values);
    fmpz_t grain, depth;
    fmpz_init(grain);
    fmpz_init(depth);
    fmpz_mul(grain, banding->grain, appraisal.factors + deck->term_count);
    slong count = 0;
    for (size_t card = 0; card < deck->card_count; card++) {
        spice_appraise_card(&appraisal, card);
        /* In whole parts, from the closed edge towards the open one. */
        fmpz_mul_ui(depth, appraisal.surplus, PARTS);
        fmpz_addmul_si(depth, grain, -band.closed);
        if (band.open < band.closed)
            fmpz_neg(depth, depth);
        fmpz_fdiv_q(depth, depth, grain);
        banding->inside[card] = fmpz_sgn(depth) >= 0 && fmpz_cmp_si(depth, PARTS) < 0;
        count += banding->inside[card] && spice_card_counts(deck, card);
        if (fmpz_cmp_si(depth, -STRAY) < 0 || fmpz_cmp_si(depth, PARTS + STRAY) >= 0)
            banding->edges.weights.cells[2 * card] = banding->edges.weights.cells[2 * card + 1] = 0;
    }
    fmpz_clear(grain);
    fmpz_clear(depth);
    spice_appraisal_clear(&appraisal);
    return count;
}

static void fit_edges(banding_t *banding, double *work_left) {
    const spice_deck_t *edges = &banding->edges;
    fmpq_t error;
    fmpq_init(error);
    double work =
        spice_least_error_within(edges, &banding->trial->rules, *work_left, error, banding->values);
    *work_left -= fmax(work, spice_trial_work(edges, edges->term_count));
    fmpq_clear(error);
}

slong spice_mark_rounded(const spice_trial_t *trial, bool *rounded, double *work_left) {
    banding_t banding;
    banding_init(&banding, trial);
    slong most = 0;
    bool hopeful = !fmpz_is_zero(banding.grain);
    for (size_t way = 0; hopeful && way < sizeof BANDS / sizeof *BANDS; way++) {
        draw_edges(&banding, BANDS[way]);
        for (int fits = 0; hopeful && fits < 2; fits++) {
            fit_edges(&banding, work_left);
            slong count = sort_cards(&banding, BANDS[way]);
            if (count > most && rounded)
                memcpy(rounded, banding.inside, trial->deck.card_count * sizeof *rounded);
            most = FLINT_MAX(most, count);
            /* The first band overlaps half of each other one. */
            hopeful = 4 * most >= banding.counted && *work_left >= 0;
        }
    }
    banding_clear(&banding);
    return 2 * most >= banding.counted ? most : 0;
}
