/* Finding the cheapest votes among unsorted prices, in linear time whatever the prices are.
 *
 * This is a radix selection: count the prices into equal buckets between the least and the
 * greatest, keep the bucket in which the last vote needed falls, and repeat. Each pass settles 8
 * bits of a price, so there are at most 7. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The cheapest votes are all those under `price`, and `bought` of the `tied` that cost just it. */
typedef struct {
    int64_t price;
    size_t bought;
    size_t tied;
    __int128_t cost; /* of them all */
} pirates_margin_t;

/* Whether there is a choice of splits. A choice of whom to pay nothing is none. */
static inline bool pirates_margin_is_tied(pirates_margin_t margin) {
    return margin.price > 0 && margin.bought < margin.tied;
}

/* 0 <= wanted <= count, and `scratch` has room for `count` prices. A right `guess` at the margin's
 * price saves the search. */
pirates_margin_t pirates_find_margin(const int64_t *prices, size_t count, size_t wanted,
                                     int64_t guess, int64_t *scratch);
