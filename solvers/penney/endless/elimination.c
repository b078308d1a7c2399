#include "solvers/penney/endless/elimination.h"

#include <stdlib.h>
#include <string.h>

#include <flint/ulong_extras.h>

#include "base/memory.h"
#include "solvers/penney/bits.h"
#include "solvers/penney/cost.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/residue.h"

/* Which cells are in use, by rows and again by columns. */
typedef struct {
    size_t states, words;
    uint64_t *rows, *columns;
    uint64_t *left;                     /* the states not yet taken out */
    uint32_t *row_sizes, *column_sizes; /* among those, the diagonal included */
    uint32_t *order;
    uint32_t *busy_words; /* scratch */
} shape_t;

static void use_cell(penney_elimination_t *elimination, shape_t *shape, size_t row, size_t column) {
    if (bits_has(shape->rows + row * shape->words, column))
        return;
    bits_set(shape->rows + row * shape->words, column);
    bits_set(shape->columns + column * shape->words, row);
    shape->row_sizes[row]++;
    shape->column_sizes[column]++;
    elimination->cell_count++;
}

static size_t products_to_take_out(const shape_t *shape, size_t state) {
    return (size_t)(shape->row_sizes[state] - 1) * (shape->column_sizes[state] - 1);
}

static void take_out(penney_elimination_t *elimination, shape_t *shape, size_t state) {
    const uint64_t *pivot = shape->rows + state * shape->words;
    const uint64_t *column = shape->columns + state * shape->words;
    elimination->factor_cost += 1.3 * (double)products_to_take_out(shape, state);
    bits_clear(shape->left, state);
    size_t busy = 0;
    for (size_t word = 0; word < shape->words; word++) {
        uint64_t bits = pivot[word] & shape->left[word];
        if (bits)
            shape->busy_words[busy++] = (uint32_t)word;
        for (; bits; bits &= bits - 1)
            shape->column_sizes[bits_lowest(word, bits)]--;
    }
    elimination->plan_cost += 100 + 8 * (double)shape->words;
    elimination->plan_cost += 2 * (double)(busy * shape->column_sizes[state]);
    for (size_t word = 0; word < shape->words; word++) {
        for (uint64_t rows = column[word] & shape->left[word]; rows; rows &= rows - 1) {
            size_t row = bits_lowest(word, rows);
            shape->row_sizes[row]--;
            for (size_t i = 0; i < busy; i++) {
                size_t at = shape->busy_words[i];
                uint64_t fresh =
                    pivot[at] & shape->left[at] & ~shape->rows[row * shape->words + at];
                for (; fresh; fresh &= fresh - 1)
                    use_cell(elimination, shape, row, bits_lowest(at, fresh));
            }
        }
    }
}

/* Each sweep takes out all the states that are nearly the cheapest. Once the cheapest needs k^2
 * products, at least the work of a dense k by k system is still to come. */
static bool choose_order(penney_elimination_t *elimination, shape_t *shape) {
    uint32_t *order = shape->order;
    for (size_t taken = 0; taken < shape->states;) {
        size_t least = SIZE_MAX;
        for (size_t i = taken; i < shape->states; i++)
            least = FLINT_MIN(least, products_to_take_out(shape, order[i]));
        if (elimination->factor_cost + pow((double)least, 1.5) / 3 > (double)penney_work_limit())
            return false;
        for (size_t i = taken; i < shape->states; i++) {
            uint32_t state = order[i];
            if (products_to_take_out(shape, state) > least + least / 4)
                continue;
            take_out(elimination, shape, state);
            elimination->ranks[state] = (uint32_t)taken;
            order[i] = order[taken];
            order[taken++] = state;
        }
    }
    return true;
}

static size_t find_cell(const penney_elimination_t *elimination, size_t row, size_t column) {
    size_t low = elimination->starts[row], high = elimination->starts[row + 1];
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(elimination->columns[middle] <= column ? &low : &high) = middle;
    }
    return low;
}

/* Going by columns leaves each row's cells in order. */
static void lay_out(penney_elimination_t *elimination, const shape_t *shape) {
    const penney_automaton_t *automaton = elimination->automaton;
    const uint32_t *ranks = elimination->ranks;
    size_t states = shape->states;
    size_t *starts = elimination->starts = memory_zeroed(states + 2, sizeof *starts);
    for (size_t rank = 0; rank < states; rank++) {
        const uint64_t *row = shape->rows + shape->order[rank] * shape->words;
        starts[rank + 2] = starts[rank + 1];
        for (size_t word = 0; word < shape->words; word++)
            starts[rank + 2] += row[word] ? (size_t)__builtin_popcountll(row[word]) : 0;
    }
    elimination->columns = memory_alloc(elimination->cell_count, sizeof(uint32_t));
    elimination->diagonals = memory_alloc(states, sizeof(size_t));
    for (size_t rank = 0; rank < states; rank++) {
        const uint64_t *column = shape->columns + shape->order[rank] * shape->words;
        elimination->diagonals[rank] = starts[rank + 1];
        for (size_t word = 0; word < shape->words; word++)
            for (uint64_t rows = column[word]; rows; rows &= rows - 1)
                elimination->columns[starts[ranks[bits_lowest(word, rows)] + 1]++] = (uint32_t)rank;
    }
    elimination->edge_cells = memory_alloc(automaton->edge_count, sizeof(size_t));
    for (size_t i = 0; i < automaton->edge_count; i++) {
        const penney_edge_t *edge = &automaton->edges[i];
        if (edge->finisher == PENNEY_NOBODY)
            elimination->edge_cells[i] = find_cell(elimination, ranks[edge->to], ranks[edge->from]);
    }
    elimination->cells = memory_alloc(elimination->cell_count, sizeof(ulong));
    elimination->sums = memory_alloc(states, sizeof(__uint128_t));
    elimination->ranked = memory_alloc(states, sizeof(ulong));
}

bool penney_elimination_plan(penney_elimination_t *elimination,
                             const penney_automaton_t *automaton) {
    *elimination = (penney_elimination_t){.automaton = automaton};
    size_t states = automaton->states, words = states / 64 + 1;
    if (states > LIMIT_PENNEY_STATES)
        return false;
    shape_t shape = {.states = states, .words = words};
    shape.rows = memory_zeroed((2 * states + 1) * words, sizeof(uint64_t));
    shape.columns = shape.rows + states * words;
    shape.left = shape.columns + states * words;
    shape.row_sizes = memory_zeroed(3 * states + words, sizeof(uint32_t));
    shape.column_sizes = shape.row_sizes + states;
    shape.order = shape.column_sizes + states;
    shape.busy_words = shape.order + states;
    for (size_t state = 0; state < states; state++) {
        bits_set(shape.left, state);
        use_cell(elimination, &shape, state, state);
        shape.order[state] = (uint32_t)(states - 1 - state);
    }
    for (size_t i = 0; i < automaton->edge_count; i++)
        if (automaton->edges[i].finisher == PENNEY_NOBODY)
            use_cell(elimination, &shape, automaton->edges[i].to, automaton->edges[i].from);

    elimination->ranks = memory_alloc(states, sizeof *elimination->ranks);
    bool fits = choose_order(elimination, &shape);
    if (fits)
        lay_out(elimination, &shape);
    double cells = (double)elimination->cell_count;
    elimination->plan_cost += 15 * cells + 20 * (double)automaton->edge_count;
    elimination->factor_cost += 5 * cells + 150 * (double)states;
    elimination->solve_cost = 1.8 * cells + 35 * (double)states;
    free(shape.rows);
    free(shape.row_sizes);
    return fits;
}

void penney_elimination_free(penney_elimination_t *elimination) {
    free(elimination->ranks);
    free(elimination->starts);
    free(elimination->diagonals);
    free(elimination->columns);
    free(elimination->edge_cells);
    free(elimination->cells);
    free(elimination->sums);
    free(elimination->ranked);
}

static inline ulong over_pivot(const penney_elimination_t *elimination, __uint128_t sum,
                               size_t rank) {
    return nmod_mul(penney_residue(sum, elimination->prime),
                    elimination->cells[elimination->diagonals[rank]], elimination->prime);
}

/* The cells hold A rather than -A, so that nothing is ever subtracted but from the total. */
static bool factor_row(penney_elimination_t *elimination, size_t row, ulong total) {
    const size_t *starts = elimination->starts, *diagonals = elimination->diagonals;
    const uint32_t *columns = elimination->columns;
    ulong *cells = elimination->cells;
    __uint128_t *sums = elimination->sums;
    for (size_t cell = starts[row]; cell < starts[row + 1]; cell++)
        sums[columns[cell]] = cells[cell];
    for (size_t cell = starts[row]; cell < diagonals[row]; cell++) {
        size_t earlier = columns[cell], end = starts[earlier + 1];
        ulong share = cells[cell] = over_pivot(elimination, sums[earlier], earlier);
        for (size_t at = diagonals[earlier] + 1; at < end; at++)
            sums[columns[at]] += (__uint128_t)share * cells[at];
    }
    for (size_t cell = diagonals[row]; cell < starts[row + 1]; cell++)
        cells[cell] = penney_residue(sums[columns[cell]], elimination->prime);
    ulong pivot = nmod_sub(total, cells[diagonals[row]], elimination->prime);
    if (!pivot)
        return false;
    elimination->determinant = nmod_mul(elimination->determinant, pivot, elimination->prime);
    cells[diagonals[row]] = n_invmod(pivot, elimination->prime.n);
    return true;
}

bool penney_elimination_factor(penney_elimination_t *elimination, ulong prime, ulong total,
                               const ulong *weights) {
    const penney_automaton_t *automaton = elimination->automaton;
    nmod_init(&elimination->prime, prime);
    elimination->determinant = 1;
    memset(elimination->cells, 0, elimination->cell_count * sizeof *elimination->cells);
    for (size_t i = 0; i < automaton->edge_count; i++) {
        if (automaton->edges[i].finisher != PENNEY_NOBODY)
            continue;
        ulong *cell = &elimination->cells[elimination->edge_cells[i]];
        *cell = n_addmod(*cell, weights[i], prime);
    }
    bool sound = true;
    for (size_t row = 0; sound && row < automaton->states; row++)
        sound = factor_row(elimination, row, total);
    return sound;
}

/* The row's own entry of the vector, plus these cells times theirs. */
static __uint128_t gather(const penney_elimination_t *elimination, size_t row, size_t from,
                          size_t to) {
    __uint128_t sum = elimination->ranked[row];
    for (size_t cell = from; cell < to; cell++)
        sum +=
            (__uint128_t)elimination->cells[cell] * elimination->ranked[elimination->columns[cell]];
    return sum;
}

void penney_elimination_solve(penney_elimination_t *elimination, ulong *vector) {
    const size_t *starts = elimination->starts, *diagonals = elimination->diagonals;
    size_t states = elimination->automaton->states;
    ulong *ranked = elimination->ranked;
    for (size_t state = 0; state < states; state++)
        ranked[elimination->ranks[state]] = vector[state];
    for (size_t row = 0; row < states; row++)
        ranked[row] = penney_residue(gather(elimination, row, starts[row], diagonals[row]),
                                     elimination->prime);
    for (size_t row = states; row--;)
        ranked[row] = over_pivot(
            elimination, gather(elimination, row, diagonals[row] + 1, starts[row + 1]), row);
    for (size_t state = 0; state < states; state++)
        vector[state] = ranked[elimination->ranks[state]];
}
