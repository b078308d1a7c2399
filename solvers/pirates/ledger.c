#include "solvers/pirates/ledger.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    POORER,
    RICHER
};

/* Node 0 is the empty tree. A free node has no seats, and links to the next as its poorer child. */
typedef struct pirates_ledger_node {
    uint64_t base;  /* the amount less the ledger's `raised`, modulo 2^64 */
    uint64_t bases; /* summed over the pirates of the subtree, likewise */
    uint32_t own;   /* the pirates of this group */
    uint32_t count; /* and of the subtree */
    pirates_seats_t seats;
    uint32_t priority; /* no child's is higher */
    uint32_t children[2];
} node_t;

pirates_ledger_t pirates_ledger_start(uint32_t seats) {
    pirates_ledger_t ledger = {
        .seating = pirates_seating_start(seats),
        .nodes = memory_alloc((size_t)seats + 1, sizeof(node_t)),
        .used = 1,
    };
    ledger.nodes[0] = (node_t){0};
    return ledger;
}

void pirates_ledger_free(pirates_ledger_t *ledger) {
    pirates_seating_free(&ledger->seating);
    free(ledger->nodes);
    *ledger = (pirates_ledger_t){0};
}

static int64_t coins_of(const pirates_ledger_t *ledger, const node_t *node) {
    return (int64_t)(node->base + ledger->raised);
}

static void recount(const node_t *nodes, node_t *node) {
    const node_t *poorer = &nodes[node->children[POORER]], *richer = &nodes[node->children[RICHER]];
    node->count = poorer->count + node->own + richer->count;
    node->bases = poorer->bases + node->own * node->base + richer->bases;
}

static uint32_t add_node(pirates_ledger_t *ledger, const node_t *group) {
    uint32_t at = ledger->first_free;
    if (at)
        ledger->first_free = ledger->nodes[at].children[POORER];
    else
        at = ledger->used++;
    ledger->nodes[at] = *group;
    ledger->nodes[at].priority = (uint32_t)random_next(&ledger->priorities);
    return at;
}

/* Returns the tree's root, as trim() does. */
static uint32_t insert(pirates_ledger_t *ledger, uint32_t tree, const node_t *group) {
    if (!tree)
        return add_node(ledger, group);
    node_t *nodes = ledger->nodes, *node = &nodes[tree];
    node->count += group->count;
    node->bases += group->bases;
    if (node->base == group->base) {
        node->seats = pirates_seats_merge(&ledger->seating, node->seats, group->seats);
        node->own += group->own;
        return tree;
    }
    bool side = coins_of(ledger, group) > coins_of(ledger, node);
    uint32_t child = node->children[side] = insert(ledger, node->children[side], group);
    if (nodes[child].priority <= node->priority)
        return tree;
    node->children[side] = nodes[child].children[!side];
    nodes[child].children[!side] = tree;
    recount(nodes, node);
    recount(nodes, &nodes[child]);
    return child;
}

void pirates_ledger_add(pirates_ledger_t *ledger, int64_t coins, pirates_seats_t seats) {
    if (!seats)
        return;
    uint64_t base = (uint64_t)coins - ledger->raised;
    uint32_t count = pirates_seats_count(&ledger->seating, seats);
    node_t group = {
        .base = base, .bases = base * count, .own = count, .count = count, .seats = seats};
    ledger->root = insert(ledger, ledger->root, &group);
}

pirates_margin_t pirates_ledger_margin(const pirates_ledger_t *ledger, uint32_t wanted) {
    uint64_t cost = ledger->raised * wanted;
    const node_t *nodes = ledger->nodes, *node = &nodes[ledger->root];
    while (wanted) {
        const node_t *poorer = &nodes[node->children[POORER]];
        if (wanted <= poorer->count) {
            node = poorer;
            continue;
        }
        wanted -= poorer->count;
        cost += poorer->bases;
        if (wanted <= node->own)
            return (pirates_margin_t){coins_of(ledger, node), wanted, node->own,
                                      cost + wanted * node->base};
        wanted -= node->own;
        cost += node->own * node->base;
        node = &nodes[node->children[RICHER]];
    }
    return (pirates_margin_t){0};
}

/* Drops all but the `wanted` poorest of the tree, and merges their seats into `dropped`. */
static uint32_t trim(pirates_ledger_t *ledger, uint32_t tree, uint32_t wanted, bool juniors,
                     pirates_seats_t *dropped) {
    node_t *nodes = ledger->nodes, *node = &nodes[tree];
    if (wanted >= node->count)
        return tree;
    uint32_t poorer = node->children[POORER];
    uint32_t left = wanted > nodes[poorer].count ? wanted - nodes[poorer].count : 0;
    uint32_t kept = left < node->own ? left : node->own;
    node->children[RICHER] = trim(ledger, node->children[RICHER], left - kept, juniors, dropped);
    if (kept < node->own) {
        pirates_halves_t halves =
            pirates_seats_split(&ledger->seating, node->seats, juniors ? kept : node->own - kept);
        *dropped = pirates_seats_merge(&ledger->seating, *dropped,
                                       juniors ? halves.senior : halves.junior);
        node->seats = juniors ? halves.junior : halves.senior;
        node->own = kept;
    }
    if (kept) {
        recount(nodes, node);
        return tree;
    }
    node->children[POORER] = ledger->first_free;
    ledger->first_free = tree;
    return trim(ledger, poorer, wanted, juniors, dropped);
}

pirates_seats_t pirates_ledger_keep(pirates_ledger_t *ledger, uint32_t wanted, int64_t rise,
                                    bool juniors) {
    pirates_seats_t dropped = 0;
    ledger->root = trim(ledger, ledger->root, wanted, juniors, &dropped);
    ledger->raised += (uint64_t)rise;
    return dropped;
}

pirates_group_t *pirates_ledger_groups(const pirates_ledger_t *ledger, size_t *count) {
    pirates_group_t *groups = memory_alloc(ledger->used, sizeof *groups);
    *count = 0;
    for (const node_t *node = ledger->nodes; node < ledger->nodes + ledger->used; node++)
        if (node->seats)
            groups[(*count)++] = (pirates_group_t){coins_of(ledger, node), node->seats};
    return groups;
}
