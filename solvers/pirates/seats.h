/* Disjoint sets of seats that can be split by seniority and merged again, however they interleave.
 * Seat 1 is the most junior pirate's.
 *
 * A set is a binary trie on the seat numbers, with 64 seats to a leaf and with no node that has
 * only one child, so n seats never need more than 2n nodes. A split follows one path. A merge
 * descends only where both tries cover the same span, and leaves one trie covering it. Only splits
 * and new sets add to the spans covered, O(log n) each, so they pay for all the merging: every
 * operation takes O(log n) amortised time. */
#pragma once

#include <stdint.h>

/* 0 is the empty set. An operation uses up the sets that it is given. */
typedef uint32_t pirates_seats_t;

/* Holds the nodes of all the sets. */
typedef struct {
    struct pirates_seat_node *nodes;
    uint32_t used;
    uint32_t first_free; /* 0 if none */
} pirates_seating_t;

typedef struct {
    pirates_seats_t junior;
    pirates_seats_t senior;
} pirates_halves_t;

/* For seats 1 to `seats`, which is below 2^30. */
pirates_seating_t pirates_seating_start(uint32_t seats);
void pirates_seating_free(pirates_seating_t *seating);

/* Seats `first` to `last`, which are in no set yet. Empty if last < first. */
pirates_seats_t pirates_seats_range(pirates_seating_t *seating, uint32_t first, uint32_t last);
uint32_t pirates_seats_count(const pirates_seating_t *seating, pirates_seats_t set);
/* The seat that has `juniors` of the set below it, which is fewer than all. */
uint32_t pirates_seats_at(const pirates_seating_t *seating, pirates_seats_t set, uint32_t juniors);
pirates_seats_t pirates_seats_merge(pirates_seating_t *seating, pirates_seats_t a,
                                    pirates_seats_t b);
/* Parts the `juniors` lowest seats, at most all, from the rest. */
pirates_halves_t pirates_seats_split(pirates_seating_t *seating, pirates_seats_t set,
                                     uint32_t juniors);

/* Sets shares[last - seat] for each seat of the set from `first` to `last`. Keeps the set. */
void pirates_seats_pay(const pirates_seating_t *seating, pirates_seats_t set, uint32_t first,
                       uint32_t last, int64_t coins, int64_t *shares);
