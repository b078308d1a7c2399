#include "solvers/pirates/seats.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    LEAF_SEATS = 64
};

/* A node spans an aligned run of 2^k seats. The middle of the run names it, since the middle's
 * lowest set bit is half the run's length. Node 0 is the empty set. */
typedef struct pirates_seat_node {
    uint32_t middle;
    uint32_t count; /* never 0 */
    union {
        uint64_t members;            /* of a leaf: a bit for each seat */
        pirates_seats_t children[2]; /* of a branch: below the middle, and from it; never empty */
        uint32_t next_free;
    };
} node_t;

static uint32_t half_span(const node_t *node) {
    return node->middle & -node->middle;
}

static bool is_leaf(const node_t *node) {
    return node->middle & (LEAF_SEATS / 2);
}

pirates_seating_t pirates_seating_start(uint32_t seats) {
    pirates_seating_t seating = {memory_alloc(2 * (size_t)seats + 1, sizeof(node_t)), .used = 1};
    seating.nodes[0] = (node_t){0};
    return seating;
}

void pirates_seating_free(pirates_seating_t *seating) {
    free(seating->nodes);
    *seating = (pirates_seating_t){0};
}

static pirates_seats_t add_node(pirates_seating_t *seating, node_t node) {
    pirates_seats_t set = seating->first_free;
    if (set)
        seating->first_free = seating->nodes[set].next_free;
    else
        set = seating->used++;
    seating->nodes[set] = node;
    return set;
}

static void drop_node(pirates_seating_t *seating, pirates_seats_t set) {
    seating->nodes[set].next_free = seating->first_free;
    seating->first_free = set;
}

uint32_t pirates_seats_count(const pirates_seating_t *seating, pirates_seats_t set) {
    return seating->nodes[set].count;
}

uint32_t pirates_seats_at(const pirates_seating_t *seating, pirates_seats_t set, uint32_t juniors) {
    const node_t *node = &seating->nodes[set];
    while (!is_leaf(node)) {
        uint32_t low_count = seating->nodes[node->children[0]].count;
        bool is_high = juniors >= low_count;
        juniors -= is_high ? low_count : 0;
        node = &seating->nodes[node->children[is_high]];
    }
    uint64_t members = node->members;
    for (; juniors; juniors--)
        members &= members - 1;
    return node->middle - half_span(node) + (uint32_t)__builtin_ctzll(members);
}

pirates_seats_t pirates_seats_range(pirates_seating_t *seating, uint32_t first, uint32_t last) {
    pirates_seats_t set = 0;
    while (first <= last) {
        uint32_t offset = first % LEAF_SEATS;
        uint32_t count =
            last - first < LEAF_SEATS - offset ? last - first + 1 : LEAF_SEATS - offset;
        node_t leaf = {first - offset + LEAF_SEATS / 2, count,
                       .members = UINT64_MAX >> (LEAF_SEATS - count) << offset};
        set = pirates_seats_merge(seating, set, add_node(seating, leaf));
        first += count;
    }
    return set;
}

/* A branch over two sets whose spans do not meet. */
static pirates_seats_t join(pirates_seating_t *seating, pirates_seats_t a, pirates_seats_t b) {
    const node_t *one = &seating->nodes[a], *other = &seating->nodes[b];
    uint32_t half = UINT32_C(1) << (31 - __builtin_clz(one->middle ^ other->middle));
    bool in_order = one->middle < other->middle;
    return add_node(seating, (node_t){(one->middle & -half) | half, one->count + other->count,
                                      .children = {in_order ? a : b, in_order ? b : a}});
}

/* Merges `set` into the one at `into`. Both are non-empty. */
static void merge_into(pirates_seating_t *seating, pirates_seats_t *into, pirates_seats_t set) {
    node_t *nodes = seating->nodes;
    for (;;) {
        if (half_span(&nodes[*into]) < half_span(&nodes[set])) {
            pirates_seats_t wider = set;
            set = *into;
            *into = wider;
        }
        node_t *wide = &nodes[*into];
        const node_t narrow = nodes[set];
        if ((wide->middle ^ narrow.middle) >= 2 * half_span(wide)) {
            *into = join(seating, *into, set);
            return;
        }
        wide->count += narrow.count;
        if (wide->middle != narrow.middle) {
            into = &wide->children[narrow.middle > wide->middle];
            continue;
        }
        drop_node(seating, set);
        if (is_leaf(wide)) {
            wide->members |= narrow.members;
            return;
        }
        merge_into(seating, &wide->children[0], narrow.children[0]);
        into = &wide->children[1];
        set = narrow.children[1];
    }
}

pirates_seats_t pirates_seats_merge(pirates_seating_t *seating, pirates_seats_t a,
                                    pirates_seats_t b) {
    if (a && b)
        merge_into(seating, &a, b);
    return a ? a : b;
}

/* Leaves the juniors in the leaf, and returns a new one with the rest. */
static pirates_seats_t split_leaf(pirates_seating_t *seating, node_t *leaf, uint32_t juniors) {
    node_t senior = {leaf->middle, leaf->count - juniors, .members = leaf->members};
    for (uint32_t i = 0; i < juniors; i++)
        senior.members &= senior.members - 1;
    leaf->members ^= senior.members;
    leaf->count = juniors;
    return add_node(seating, senior);
}

pirates_halves_t pirates_seats_split(pirates_seating_t *seating, pirates_seats_t set,
                                     uint32_t juniors) {
    node_t *nodes = seating->nodes;
    if (juniors == 0 || juniors == nodes[set].count)
        return juniors ? (pirates_halves_t){set, 0} : (pirates_halves_t){0, set};

    /* The cut runs through one child of each branch on its path. The branch goes to the half that
     * has the other child, and these point to where each half continues. */
    pirates_halves_t halves;
    pirates_seats_t *junior = &halves.junior, *senior = &halves.senior;
    while (!is_leaf(&nodes[set])) {
        node_t *branch = &nodes[set];
        uint32_t low_count = nodes[branch->children[0]].count;
        if (juniors < low_count) {
            branch->count -= juniors;
            *senior = set;
            senior = &branch->children[0];
            set = *senior;
        } else if (juniors > low_count) {
            branch->count = juniors;
            juniors -= low_count;
            *junior = set;
            junior = &branch->children[1];
            set = *junior;
        } else {
            *junior = branch->children[0];
            *senior = branch->children[1];
            drop_node(seating, set);
            return halves;
        }
    }
    *junior = set;
    *senior = split_leaf(seating, &nodes[set], juniors);
    return halves;
}

void pirates_seats_pay(const pirates_seating_t *seating, pirates_seats_t set, uint32_t first,
                       uint32_t last, int64_t coins, int64_t *shares) {
    const node_t *node = &seating->nodes[set];
    uint32_t start = node->middle - half_span(node);
    if (!set || start > last || node->middle + half_span(node) <= first)
        return;
    if (!is_leaf(node)) {
        pirates_seats_pay(seating, node->children[0], first, last, coins, shares);
        pirates_seats_pay(seating, node->children[1], first, last, coins, shares);
        return;
    }
    for (uint64_t members = node->members; members; members &= members - 1) {
        uint32_t seat = start + (uint32_t)__builtin_ctzll(members);
        if (first <= seat && seat <= last)
            shares[last - seat] = coins;
    }
}
