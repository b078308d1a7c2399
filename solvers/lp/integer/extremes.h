/* Questions about all the optima of an integer program. Each point that a search meets is kept, so
 * that later searches start with something to beat. */
#pragma once

#include "solvers/lp/integer/optima.h"

/* The least of a form in the whole variables: LP_OPTIMAL, LP_UNBOUNDED or LP_GAVE_UP. */
lp_status_t lp_optima_least(lp_optima_t *optima, const fmpq *form, fmpq_t least);

/* Keeps the optima in which a variable is nearest to `aim`, and below it if two ways are equally
 * near. False if that takes too much work. */
bool lp_optima_approach(lp_optima_t *optima, slong variable, const fmpz_t aim);
