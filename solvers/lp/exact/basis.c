/* Exact linear systems in the rows of the basis. */
#include <flint/fmpz_vec.h>

#include "solvers/lp/exact/integers.h"
#include "solvers/lp/exact/program.h"
#include "solvers/lp/exact/system.h"

static bool solve(lp_t *lp, bool transposed, const fmpz *right, fmpz *solution) {
    slong count = (slong)lp->variable_count;
    fmpz *matrix = _fmpz_vec_init(count * count);
    for (slong i = 0; i < count; i++) {
        const fmpz *cells = lp_cells(lp, lp->basis[i]);
        for (slong j = 0; j < count; j++)
            lp_copy_cell(matrix + (transposed ? j * count + i : i * count + j), cells + j);
    }
    bool regular = lp_system_solve(matrix, right, count, solution, &lp->effort.work);
    _fmpz_vec_clear(matrix, count * count);
    return regular;
}

bool lp_basis_solve(lp_t *lp, const fmpz *right, fmpz *solution) {
    return solve(lp, false, right, solution);
}

void lp_basis_solve_transposed(lp_t *lp, const fmpz *right, fmpz *solution) {
    solve(lp, true, right, solution);
}

fmpz *lp_basis_direction(lp_t *lp, lp_edge_t edge) {
    fmpz *direction = _fmpz_vec_init((slong)lp->variable_count + 1);
    fmpz_set_si(direction + edge.position, edge.way);
    lp_basis_solve(lp, direction, direction);
    return direction;
}
