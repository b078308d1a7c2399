/* Pirates in groups by the amount that they hold, in order of that amount.
 *
 * The groups form a treap in which each node knows the pirates and the coins beneath it, so one
 * descent finds what any number of the poorest hold. One shared counter raises every amount. With g
 * groups a call takes O(log g) expected time, besides the merging of the seats that it drops. */
#pragma once

#include <stdbool.h>

#include "base/random.h"
#include "solvers/pirates/margin.h"
#include "solvers/pirates/seats.h"

/* The amounts must add up to less than 2^63. */
typedef struct {
    pirates_seating_t seating;
    struct pirates_ledger_node *nodes;
    uint32_t root;
    uint32_t used;
    uint32_t first_free; /* 0 if none */
    uint64_t raised;     /* all the rises so far; it may wrap around, but no amount does */
    random_t priorities; /* they shape the tree, and no answer */
} pirates_ledger_t;

typedef struct {
    int64_t coins;
    pirates_seats_t seats;
} pirates_group_t;

/* Empty, with room for seats 1 to `seats`. */
pirates_ledger_t pirates_ledger_start(uint32_t seats);
void pirates_ledger_free(pirates_ledger_t *ledger);

/* The seats, if there are any, join those who hold that amount. */
void pirates_ledger_add(pirates_ledger_t *ledger, int64_t coins, pirates_seats_t seats);

/* The margin of the `wanted` poorest, taking what each holds as his price. */
pirates_margin_t pirates_ledger_margin(const pirates_ledger_t *ledger, uint32_t wanted);

/* Keeps the `wanted` poorest, each with `rise` more, and returns the seats of the rest. Among
 * equals it keeps the juniors, or else the seniors. */
pirates_seats_t pirates_ledger_keep(pirates_ledger_t *ledger, uint32_t wanted, int64_t rise,
                                    bool juniors);

/* Lists the groups, whose seats stay the ledger's. Release the list with free(). */
pirates_group_t *pirates_ledger_groups(const pirates_ledger_t *ledger, size_t *count);
