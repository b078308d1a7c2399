#include "solvers/spice/design.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpz.h>

#include "base/memory.h"
#include "solvers/spice/draft.h"

typedef struct {
    spice_draft_t draft;
    const spice_brief_t *brief;
    size_t resource_count;
    spice_design_t current;
    uint32_t *taken; /* the deck's costs that could be designs, sorted */
    size_t taken_count;
    spice_designs_t *kept;       /* with room for twice as many as are wanted */
    const spice_design_t *worst; /* of those wanted, once so many have been sorted out */
} search_t;

/* More of an earlier resource comes first. */
static int compare_costs(const void *a, const void *b, void *search) {
    const uint32_t *left = a, *right = b;
    for (size_t resource = 0; resource < ((search_t *)search)->resource_count; resource++)
        if (left[resource] != right[resource])
            return left[resource] > right[resource] ? -1 : 1;
    return 0;
}

static int compare_designs(const void *a, const void *b, void *search) {
    const spice_design_t *left = a, *right = b;
    int order = fmpz_cmpabs(left->surplus, right->surplus);
    if (order == 0)
        order = (left->units > right->units) - (left->units < right->units);
    return order ? order : compare_costs(left->counts, right->counts, search);
}

/* False if a count is a fraction, or out of a design's reach. */
static bool read_cost(const search_t *search, size_t card, uint32_t *counts, fmpz_t count) {
    for (size_t resource = 0; resource < search->resource_count; resource++) {
        const spice_column_t *column = search->draft.terms->deck.terms + resource;
        if (!fmpz_divisible(column->cells + card, column->denominator))
            return false;
        fmpz_divexact(count, column->cells + card, column->denominator);
        if (fmpz_sgn(count) < 0 || fmpz_cmp_ui(count, search->brief->max_units) > 0)
            return false;
        counts[resource] = (uint32_t)fmpz_get_ui(count);
    }
    return true;
}

static void list_taken(search_t *search) {
    size_t cards = search->draft.terms->deck.card_count, width = search->resource_count;
    search->taken = memory_alloc(cards, width * sizeof(uint32_t));
    fmpz_t count;
    fmpz_init(count);
    for (size_t card = 0; card < cards; card++)
        search->taken_count +=
            read_cost(search, card, search->taken + search->taken_count * width, count);
    fmpz_clear(count);
    qsort_r(search->taken, search->taken_count, width * sizeof(uint32_t), compare_costs, search);
}

static bool is_taken(search_t *search) {
    for (size_t low = 0, high = search->taken_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = compare_costs(search->current.counts,
                                  search->taken + middle * search->resource_count, search);
        if (order == 0)
            return true;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return false;
}

static void drop_designs(spice_designs_t *designs, size_t kept) {
    while (designs->count > kept) {
        spice_design_t *design = designs->list + --designs->count;
        free(design->counts);
        fmpz_clear(design->worth);
        fmpz_clear(design->surplus);
    }
}

static void keep_best(search_t *search) {
    spice_designs_t *kept = search->kept;
    qsort_r(kept->list, kept->count, sizeof *kept->list, compare_designs, search);
    drop_designs(kept, search->brief->count);
    search->worst = kept->list + search->brief->count - 1;
}

static void consider(search_t *search) {
    spice_design_t *current = &search->current;
    fmpz_set(current->surplus, spice_draft_price(&search->draft));
    if ((search->worst && compare_designs(current, search->worst, search) > 0) || is_taken(search))
        return;
    spice_design_t *design = search->kept->list + search->kept->count++;
    design->counts = memory_alloc(search->resource_count, sizeof(uint32_t));
    memcpy(design->counts, current->counts, search->resource_count * sizeof(uint32_t));
    design->units = current->units;
    fmpz_init(design->worth);
    fmpz_init_set(design->surplus, current->surplus);
    if (search->kept->count == 2 * search->brief->count)
        keep_best(search);
}

static void add(search_t *search, size_t resource, slong units) {
    spice_draft_add(&search->draft, resource, units);
    search->current.counts[resource] += (uint32_t)units;
    search->current.units += (uint32_t)units;
}

/* Every cost that adds resources from `first` on to the current one. */
static void extend(search_t *search, size_t first) {
    uint32_t room = search->brief->max_units - search->current.units;
    for (size_t resource = first; room && resource < search->resource_count; resource++) {
        for (uint32_t count = 1; count <= room; count++) {
            add(search, resource, 1);
            consider(search);
            extend(search, resource + 1);
        }
        add(search, resource, -(slong)room);
    }
}

void spice_designs_find(spice_designs_t *designs, const spice_bonuses_t *terms, const fmpq *values,
                        const spice_brief_t *brief) {
    *designs = (spice_designs_t){.list = memory_alloc(2 * brief->count, sizeof *designs->list)};
    search_t search = {.brief = brief,
                       .resource_count = terms->resource_count,
                       .current.counts = memory_zeroed(terms->resource_count, sizeof(uint32_t)),
                       .kept = designs};
    spice_draft_init(&search.draft, terms, values, brief->points, brief->tags);
    list_taken(&search);
    extend(&search, 0);
    keep_best(&search);
    for (size_t i = 0; i < designs->count; i++)
        fmpz_sub(designs->list[i].worth, search.draft.points, designs->list[i].surplus);
    fmpz_init_set(designs->denominator, search.draft.denominator);
    spice_draft_clear(&search.draft);
    fmpz_clear(search.current.surplus);
    free(search.current.counts);
    free(search.taken);
}

void spice_designs_clear(spice_designs_t *designs) {
    drop_designs(designs, 0);
    free(designs->list);
    fmpz_clear(designs->denominator);
}

int64_t spice_most_units(const spice_deck_t *deck, size_t resource_count) {
    spice_basket_t basket;
    spice_basket_init(&basket, deck, resource_count);
    fmpz_t most;
    fmpz_init_set(most, basket.unit);
    for (size_t card = 0; card < deck->card_count; card++) {
        spice_basket_take_card(&basket, deck, card);
        if (fmpz_cmp(basket.total, most) > 0)
            fmpz_set(most, basket.total);
    }
    fmpz_cdiv_q(most, most, basket.unit);
    int64_t units = fmpz_fits_si(most) ? fmpz_get_si(most) : INT64_MAX;
    fmpz_clear(most);
    spice_basket_clear(&basket);
    return units;
}

/* With the empty one, there are (resources + units choose units) costs. */
uint32_t spice_design_reach(size_t resource_count, int64_t costs) {
    uint64_t units = 0, with_empty = 1;
    for (; units < UINT32_MAX; units++) {
        with_empty = with_empty * (resource_count + units + 1) / (units + 1);
        if (with_empty - 1 > (uint64_t)costs)
            break;
    }
    return (uint32_t)units;
}
