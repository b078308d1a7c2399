#include "solvers/spice/basket.h"

#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"

static void start(spice_basket_t *basket, size_t resource_count) {
    *basket = (spice_basket_t){.resource_count = resource_count,
                               .counts = _fmpz_vec_init((slong)resource_count),
                               .scales = _fmpz_vec_init((slong)resource_count)};
    fmpz_init_set_ui(basket->unit, 1);
    fmpz_init(basket->total);
}

static void tally(spice_basket_t *basket) {
    _fmpz_vec_sum(basket->total, basket->counts, (slong)basket->resource_count);
    basket->variety = 0;
    for (size_t resource = 0; resource < basket->resource_count; resource++)
        basket->variety += !fmpz_is_zero(basket->counts + resource);
}

void spice_basket_init(spice_basket_t *basket, const spice_deck_t *deck, size_t resource_count) {
    start(basket, resource_count);
    for (size_t resource = 0; resource < resource_count; resource++)
        fmpz_lcm(basket->unit, basket->unit, deck->terms[resource].denominator);
    for (size_t resource = 0; resource < resource_count; resource++)
        fmpz_divexact(basket->scales + resource, basket->unit, deck->terms[resource].denominator);
}

void spice_basket_init_counts(spice_basket_t *basket, const fmpq *counts, size_t resource_count) {
    start(basket, resource_count);
    _fmpq_vec_get_fmpz_vec_fmpz(basket->counts, basket->unit, counts, (slong)resource_count);
    tally(basket);
}

void spice_basket_clear(spice_basket_t *basket) {
    _fmpz_vec_clear(basket->counts, (slong)basket->resource_count);
    _fmpz_vec_clear(basket->scales, (slong)basket->resource_count);
    fmpz_clear(basket->unit);
    fmpz_clear(basket->total);
}

void spice_basket_take_card(spice_basket_t *basket, const spice_deck_t *deck, size_t card) {
    for (size_t resource = 0; resource < basket->resource_count; resource++)
        fmpz_mul(basket->counts + resource, deck->terms[resource].cells + card,
                 basket->scales + resource);
    tally(basket);
}

void spice_basket_add(spice_basket_t *basket, size_t resource, slong units) {
    fmpz *count = basket->counts + resource;
    basket->variety -= !fmpz_is_zero(count);
    fmpz_addmul_si(count, basket->unit, units);
    basket->variety += !fmpz_is_zero(count);
    fmpz_addmul_si(basket->total, basket->unit, units);
}
