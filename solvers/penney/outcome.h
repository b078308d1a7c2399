/* What the engines find out about a race. */
#pragma once

#include <stddef.h>

#include <flint/fmpq.h>

typedef enum {
    PENNEY_CEILINGS,   /* `wins` alone, a little too high, with draws as the first player's */
    PENNEY_CHANCES,    /* `wins`, which is all that a search needs; the chain adds `mean` */
    PENNEY_EVERYTHING, /* also the duration, and the mean scores of a scored game */
    PENNEY_BY_WINNER,  /* also `durations`; only in an endless game */
} penney_detail_t;

/* All 0 at first. Whatever `wins` leaves short of 1 is the chance of a draw. */
typedef struct {
    size_t players;
    fmpq *wins;
    fmpq mean_scores[2];
    fmpq_t mean;     /* of the duration; 0 if the game never ends */
    fmpq_t variance; /* of an endless game's duration */
    fmpq *durations; /* the mean of the games that each player wins, or 0; NULL unless asked for */
} penney_outcome_t;

penney_outcome_t penney_outcome_new(size_t players);
void penney_outcome_free(penney_outcome_t *outcome);

void penney_draw_chance(fmpq_t draw, const fmpq *wins, size_t players);
