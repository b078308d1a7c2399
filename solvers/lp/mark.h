/* Going back to an earlier state of a program, to try one constraint after another. */
#pragma once

#include "solvers/lp/exact/types.h"

typedef struct lp_mark lp_mark_t;

/* Remembers the rows' kinds, the vertex and its proof, after lp_minimize(). Release it with
 * lp_mark_free(). */
lp_mark_t *lp_mark(const lp_t *lp);
void lp_mark_free(lp_mark_t *mark);

/* Drops the rows that were added since the mark, undoes any narrowing, and moves back to its
 * vertex. No row from before the mark may have been dropped. The effort still counts. */
void lp_return_to(lp_t *lp, const lp_mark_t *mark);
