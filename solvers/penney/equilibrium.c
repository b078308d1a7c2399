#include "solvers/penney/equilibrium.h"

#include "solvers/lp/lp.h"

fmpq *penney_equilibrium(const penney_table_t *table) {
    size_t count = table->count;
    lp_t *lp = lp_new(count, 2 * count + 1);
    fmpq *row = _fmpq_vec_init((slong)count);
    fmpq_t zero;
    fmpq_init(zero);
    for (size_t rival = 0; rival < count; rival++) {
        for (size_t own = 0; own < count; own++) {
            if (own == rival)
                fmpq_zero(&row[own]);
            else
                fmpq_sub(&row[own], penney_table_wins(table, rival, own),
                         penney_table_wins(table, own, rival));
        }
        lp_constrain(lp, row, LP_AT_MOST, zero);
        fmpz_one(&lp_add_row(lp, LP_AT_LEAST)[rival]);
    }
    /* The shares sum to at least 1, and to as little as they can. */
    for (size_t own = 0; own < count; own++)
        fmpq_one(&row[own]);
    lp_constrain(lp, row, LP_AT_LEAST, &row[0]);
    lp_minimize(lp, row);
    for (size_t own = 0; own < count; own++)
        lp_value(lp, own, &row[own]);
    fmpq_clear(zero);
    lp_free(lp);
    return row;
}
