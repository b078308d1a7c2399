#include "solvers/spice/candidates.h"

#include <stdlib.h>

#include <flint/fmpz.h>

#include "base/memory.h"
#include "solvers/spice/workbench_limits.h"

enum {
    LEAST_BULK = 2,  /* beyond 1 unit is a base in disguise */
    SINGLE_KINDS = 3 /* base, variety and largest */
};

static int64_t clamp_bulk(const fmpz_t units) {
    if (fmpz_cmp_si(units, LEAST_BULK) < 0)
        return LEAST_BULK;
    return fmpz_cmp_si(units, LIMIT_SPICE_BULK) > 0 ? LIMIT_SPICE_BULK : fmpz_get_si(units);
}

static int compare_numbers(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

static void list_bulks(spice_candidates_t *candidates, const spice_deck_t *deck,
                       size_t resource_count) {
    int64_t *knots = memory_alloc(2 * deck->card_count + 1, sizeof *knots);
    size_t count = 0, distinct = 0;
    knots[count++] = LEAST_BULK;
    spice_basket_t basket;
    spice_basket_init(&basket, deck, resource_count);
    fmpz_t units;
    fmpz_init(units);
    for (size_t card = 0; card < deck->card_count; card++) {
        spice_basket_take_card(&basket, deck, card);
        fmpz_fdiv_q(units, basket.total, basket.unit);
        knots[count++] = clamp_bulk(units);
        fmpz_cdiv_q(units, basket.total, basket.unit);
        knots[count++] = clamp_bulk(units);
    }
    fmpz_clear(units);
    spice_basket_clear(&basket);

    qsort(knots, count, sizeof *knots, compare_numbers);
    candidates->bulks = memory_alloc(count, sizeof *candidates->bulks);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || knots[i] != knots[i - 1])
            candidates->bulks[distinct++] = (spice_bonus_t){.kind = SPICE_BULK, .number = knots[i]};
    candidates->bulk_count = distinct - 1;
    candidates->count += (double)(knots[count - 1] - LEAST_BULK);
    free(knots);
}

static bool some_card_has(const spice_deck_t *deck, size_t first, size_t second) {
    for (size_t card = 0; card < deck->card_count; card++)
        if (!fmpz_is_zero(deck->terms[first].cells + card) &&
            !fmpz_is_zero(deck->terms[second].cells + card))
            return true;
    return false;
}

void spice_candidates_init(spice_candidates_t *candidates, const spice_deck_t *deck,
                           size_t resource_count) {
    *candidates = (spice_candidates_t){
        .pairs = memory_alloc(resource_count * resource_count / 2, sizeof *candidates->pairs)};
    for (size_t first = 0; first < resource_count; first++)
        for (size_t second = first + 1; second < resource_count; second++)
            if (some_card_has(deck, first, second))
                candidates->pairs[candidates->pair_count++] =
                    (spice_bonus_t){.kind = SPICE_PAIR, .first = first, .second = second};
    candidates->count = (double)(SINGLE_KINDS + candidates->pair_count);
    list_bulks(candidates, deck, resource_count);
}

void spice_candidates_clear(spice_candidates_t *candidates) {
    free(candidates->bulks);
    free(candidates->pairs);
}
