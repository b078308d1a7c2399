/* The plain way to solve an endless race: an explicit chain whose states are all the runs of latest
 * symbols that are shorter than the longest pattern, with a dense matrix of fractions. */
#pragma once

#include <flint/fmpq_mat.h>

#include "solvers/penney/pattern.h"

typedef struct {
    slong states;        /* 0 is the start */
    fmpq_mat_t moves;    /* the chance of going from the row's state to the column's */
    fmpq_mat_t finishes; /* from each state: a column for each player, and one for a draw */
    bool ends;           /* for sure; if not, `visits` means nothing */
    fmpq_mat_t visits;   /* (I - moves)^-1 */
} windows_t;

/* Patterns and streams are few and short. */
void windows_init(windows_t *chain, const penney_game_t *game, penney_lineup_t lineup);
void windows_free(windows_t *chain);

/* The sum of the top row of `left` times `right`: of one column, or with -1 of them all. */
void windows_from_start(fmpq_t sum, const fmpq_mat_t left, const fmpq_mat_t right, slong column);
