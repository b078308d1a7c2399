/* Estimating work before doing it. A step is about a nanosecond on a current core; the factors in
 * each estimate are fitted to measured times. What would not fit in memory costs INFINITY. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/allowance.h"
#include "solvers/penney/limits.h"

typedef struct {
    double spent;
} penney_budget_t;

/* The steps that one request may take, under the deadline that is in force. */
static inline int64_t penney_work_limit(void) {
    return allowance_work(LIMIT_PENNEY_WORK);
}

static inline bool penney_affords(const penney_budget_t *budget, double steps) {
    return budget->spent + steps <= (double)penney_work_limit();
}

/* False once the request as a whole is too much. */
static inline bool penney_spend(penney_budget_t *budget, double steps) {
    budget->spent += steps;
    return penney_affords(budget, 0);
}

/* Multiplying two numbers of this size. */
static inline double penney_product_cost(double bits) {
    double words = bits / 64;
    return 20 + 3 * words * sqrt(words);
}

/* Bringing a fraction to lowest terms, and printing it. */
static inline double penney_fraction_cost(double bits) {
    return 3 * bits + 20 * penney_product_cost(bits);
}

/* FLINT's solution of n equations. It eliminates in small systems, and lifts from a prime in the
 * others (Dixon's method), a word of the solution at a time. */
static inline double penney_system_cost(double n, double entry_bits, double solution_bits) {
    double words = 1 + solution_bits / 64;
    if (n <= 15)
        return 500 + n * n * n * penney_product_cost(solution_bits) / 3;
    return n * n * (n + 80 + words * (6 + entry_bits / 8)) + 3 * n * words * words;
}
