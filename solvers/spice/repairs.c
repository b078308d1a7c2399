#include "solvers/spice/repairs.h"

#include <stdlib.h>

#include <flint/fmpz.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/spice/draft.h"
#include "solvers/spice/workbench_limits.h"

typedef struct {
    spice_draft_t draft;
    spice_repair_t *best;
    spice_change_t changes[2]; /* those in force */
} search_t;

/* Refuses a change that would take a count below 0. */
static bool apply(search_t *search, size_t place, size_t resource, int units) {
    spice_draft_add(&search->draft, resource, units);
    search->changes[place] = (spice_change_t){resource, units};
    if (units > 0 || fmpz_sgn(search->draft.basket.counts + resource) >= 0)
        return true;
    spice_draft_add(&search->draft, resource, -units);
    return false;
}

static void undo(search_t *search, size_t place) {
    spice_draft_add(&search->draft, search->changes[place].resource, -search->changes[place].units);
}

static bool has_unit(const spice_basket_t *basket) {
    for (size_t resource = 0; resource < basket->resource_count; resource++)
        if (fmpz_sgn(basket->counts + resource) > 0)
            return true;
    return false;
}

/* Tries the last change of a repair on each resource from `first` on. Once a cost is fair, none
 * that comes later can be better. */
static void try_last_change(search_t *search, size_t place, size_t first, int size) {
    spice_draft_t *draft = &search->draft;
    spice_repair_t *best = search->best;
    for (size_t resource = first; resource < draft->basket.resource_count; resource++) {
        for (int units = -size; units <= size && !fmpz_is_zero(best->surplus); units += 2 * size) {
            if (!apply(search, place, resource, units))
                continue;
            if (fmpz_cmpabs(spice_draft_price(draft), best->surplus) < 0 &&
                has_unit(&draft->basket)) {
                fmpz_set(best->surplus, draft->surplus);
                best->changes[0] = search->changes[0];
                best->changes[1] = search->changes[1];
                best->change_count = place + 1;
            }
            undo(search, place);
        }
    }
}

static void repair(search_t *search, size_t card) {
    spice_draft_copy_card(&search->draft, card);
    fmpz_set(search->best->surplus, spice_draft_price(&search->draft));
    try_last_change(search, 0, 0, 1);
    try_last_change(search, 0, 0, 2);
    for (size_t resource = 0; resource < search->draft.basket.resource_count; resource++) {
        for (int units = -1; units <= 1 && !fmpz_is_zero(search->best->surplus); units += 2) {
            if (apply(search, 0, resource, units)) {
                try_last_change(search, 1, resource + 1, 1);
                undo(search, 0);
            }
        }
    }
}

void spice_repairs_find(spice_repairs_t *repairs, const spice_bonuses_t *terms, const fmpq *values,
                        const size_t *cards, size_t count) {
    *repairs =
        (spice_repairs_t){.list = memory_zeroed(count, sizeof *repairs->list), .count = count};
    search_t search = {0};
    spice_draft_init(&search.draft, terms, values, NULL, NULL);
    fmpz_init_set(repairs->denominator, search.draft.denominator);
    for (size_t i = 0; i < count; i++) {
        search.best = repairs->list + i;
        repair(&search, cards ? cards[i] : i);
    }
    spice_draft_clear(&search.draft);
}

void spice_repairs_clear(spice_repairs_t *repairs) {
    for (size_t i = 0; i < repairs->count; i++)
        fmpz_clear(repairs->list[i].surplus);
    free(repairs->list);
    fmpz_clear(repairs->denominator);
}

void spice_repaired_cost(const spice_bonuses_t *terms, size_t card, const spice_repair_t *repair,
                         fmpq *counts) {
    for (size_t resource = 0; resource < terms->resource_count; resource++) {
        const spice_column_t *column = terms->deck.terms + resource;
        fmpq_set_fmpz_frac(counts + resource, column->cells + card, column->denominator);
    }
    for (size_t i = 0; i < repair->change_count; i++) {
        fmpq *count = counts + repair->changes[i].resource;
        fmpq_add_si(count, count, repair->changes[i].units);
    }
}

static size_t steps_for_card(const spice_bonuses_t *terms) {
    return 2 * terms->resource_count * (terms->resource_count + 1) * spice_draft_steps(terms);
}

double spice_repairs_work(const spice_bonuses_t *terms, size_t count) {
    return (double)(count * steps_for_card(terms)) / 100; /* of about 10 ns each */
}

size_t spice_repairs_affordable(const spice_bonuses_t *terms) {
    return (size_t)allowance_work(LIMIT_SPICE_REPAIR_WORK) / steps_for_card(terms);
}
