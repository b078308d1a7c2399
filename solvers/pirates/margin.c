#include "solvers/pirates/margin.h"

enum {
    BUCKET_BITS = 8
};

/* The price that would stand at `position`, from 0, if they were sorted. Reorders and drops them.
 */
static int64_t select_price(int64_t *prices, size_t count, size_t position) {
    for (;;) {
        int64_t least = prices[0], greatest = prices[0];
        for (size_t i = 1; i < count; i++) {
            least = prices[i] < least ? prices[i] : least;
            greatest = prices[i] > greatest ? prices[i] : greatest;
        }
        if (least == greatest)
            return least;

        int bits = 64 - __builtin_clzll((uint64_t)(greatest - least));
        int shift = bits > BUCKET_BITS ? bits - BUCKET_BITS : 0;
        uint32_t sizes[1 << BUCKET_BITS] = {0};
        for (size_t i = 0; i < count; i++)
            sizes[(prices[i] - least) >> shift]++;
        int64_t bucket = 0;
        while (position >= sizes[bucket])
            position -= sizes[bucket++];
        if (shift == 0)
            return least + bucket;

        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            int64_t price = prices[i];
            prices[kept] = price;
            kept += (price - least) >> shift == bucket;
        }
        count = kept;
    }
}

/* How the prices stand against one of them. */
typedef struct {
    size_t cheaper;
    size_t tied;
    __uint128_t cost; /* of the cheaper ones */
} tally_t;

static tally_t tally_against(const int64_t *prices, size_t count, int64_t price) {
    tally_t tally = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t is_cheaper = prices[i] < price;
        tally.cheaper += is_cheaper;
        tally.tied += prices[i] == price;
        tally.cost += is_cheaper * (uint64_t)prices[i];
    }
    return tally;
}

pirates_margin_t pirates_find_margin(const int64_t *prices, size_t count, size_t wanted,
                                     int64_t guess, int64_t *scratch) {
    if (wanted == 0)
        return (pirates_margin_t){0};
    int64_t price = guess;
    tally_t tally = tally_against(prices, count, price);
    if (wanted <= tally.cheaper || wanted > tally.cheaper + tally.tied) {
        /* Even a wrong guess tells which side to search. */
        int64_t too_high = wanted <= tally.cheaper;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            scratch[kept] = prices[i];
            kept += too_high ? prices[i] < guess : prices[i] > guess;
        }
        price = select_price(scratch, kept, wanted - 1 - (too_high ? 0 : count - kept));
        tally = tally_against(prices, count, price);
    }
    size_t bought = wanted - tally.cheaper;
    return (pirates_margin_t){price, bought, tally.tied,
                              (__int128_t)tally.cost + (__int128_t)price * bought};
}
