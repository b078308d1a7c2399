#include "solvers/lp/pin.h"

#include <stdlib.h>

#include <flint/nmod_mat.h>

#include "base/memory.h"
#include "solvers/lp/exact/program.h"
#include "solvers/lp/lp.h"

#define PRIME UINT64_C(3141592653589793239)

typedef struct {
    size_t count;
    size_t *variables; /* all of them, with the `count` that move first */
} moving_t;

static moving_t find_moving(const lp_hull_t *hull) {
    size_t length = hull->variable_count, last = length;
    moving_t moving = {0, memory_alloc(length, sizeof(size_t))};
    for (size_t j = 0; j < length; j++) {
        bool moves = false;
        for (size_t i = 0; i < hull->count; i++)
            moves |= !fmpz_is_zero(hull->edges + i * length + j);
        moving.variables[moves ? moving.count++ : --last] = j;
    }
    return moving;
}

/* Marks as many locked rows as are independent in the moving variables, and returns how many. Rows
 * that are so modulo a prime really are, but an unlucky one could show too few. */
static size_t mark_needed(const lp_t *lp, moving_t moving, bool *needed) {
    nmod_mat_t columns;
    nmod_mat_init(columns, (slong)moving.count, (slong)lp->variable_count, PRIME);
    for (size_t position = 0; position < lp->variable_count; position++)
        for (size_t i = 0; lp->locked[position] && i < moving.count; i++)
            nmod_mat_entry(columns, (slong)i, (slong)position) =
                fmpz_fdiv_ui(lp_cells(lp, lp->basis[position]) + moving.variables[i], PRIME);
    slong rank = nmod_mat_rref(columns);
    for (slong i = 0, position = 0; i < rank; i++) {
        while (!nmod_mat_entry(columns, i, position))
            position++;
        needed[position] = true;
    }
    nmod_mat_clear(columns);
    return (size_t)rank;
}

static void idle_constant_rows(lp_t *lp, moving_t moving) {
    for (size_t i = 0; i < lp->row_count; i++) {
        bool moves = false;
        for (size_t k = 0; k < moving.count && !moves; k++)
            moves = !fmpz_is_zero(lp_cells(lp, i) + moving.variables[k]);
        if (!moves)
            lp->rows[i].kind = LP_IDLE;
    }
}

static void pin(lp_t *lp, size_t variable, size_t position) {
    const fmpz *denominator = lp->vertex + lp->variable_count;
    fmpz *cells = lp_add_row(lp, LP_IDLE);
    fmpz_neg(cells + variable, denominator);
    fmpz_set(cells + lp->variable_count, lp->vertex + variable);
    lp->rows[lp->row_count - 1].shift = (int32_t)fmpz_bits(denominator) - 1;
    lp->rows[lp->row_count - 1].fractional = true;
    lp->basis[position] = lp->row_count - 1;
}

void lp_pin_constants(lp_t *lp, const lp_hull_t *hull) {
    size_t count = lp->variable_count;
    moving_t moving = find_moving(hull);
    bool *needed = memory_zeroed(count, sizeof *needed);
    if (2 * moving.count <= count &&
        mark_needed(lp, moving, needed) + hull->count == moving.count) {
        idle_constant_rows(lp, moving);
        for (size_t position = 0, next = moving.count; position < count; position++)
            if (lp->locked[position] && !needed[position])
                pin(lp, moving.variables[next++], position);
        lp_take_sides(lp);
    }
    free(needed);
    free(moving.variables);
}
