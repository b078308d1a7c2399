/* The working behind an endless race: every state that the game can reach, where each toss leads
 * from it, and the chances and the wait from there on. */
#pragma once

#include "solvers/penney/pattern.h"

typedef struct {
    size_t state; /* that the toss leads to, if nobody finishes */
    size_t first_winner, winner_count;
} penney_step_t;

typedef struct {
    const uint8_t *symbols;
    size_t length;
} penney_run_t;

/* State 0 is the start, and the rest follow in the order of the fewest tosses that reach them. */
typedef struct {
    size_t states, players, streams;

    /* The tosses that can come up, in symbol order, each with a symbol for every stream. */
    size_t tosses;
    uint8_t *symbols;
    fmpz *weights;
    fmpz_t total;

    penney_step_t *steps; /* states × tosses */
    uint32_t *winners;
    uint8_t *seen;       /* see penney_working_seen() */
    size_t *seen_starts; /* states × streams, and one past the last */

    fmpq *values; /* for each state: each player's chance, and then the mean duration */
} penney_working_t;

typedef enum {
    PENNEY_WORKING_LISTED,
    PENNEY_WORKING_TOO_MANY_TOSSES, /* more than LIMIT_PENNEY_WORKING_TOSSES */
    PENNEY_WORKING_TOO_MANY_STATES, /* more than LIMIT_PENNEY_WORKING_STATES */
    PENNEY_WORKING_TOO_MANY_STEPS,  /* more than LIMIT_PENNEY_WORKING_STEPS */
    PENNEY_WORKING_TOO_MANY_DIGITS, /* perhaps more than LIMIT_PENNEY_WORKING_DIGITS */
} penney_working_status_t;

/* Finds all but the values. Free it whatever comes back. */
penney_working_status_t penney_working_list(penney_working_t *working, const penney_game_t *game,
                                            penney_lineup_t lineup);
double penney_working_cost(const penney_working_t *working);
/* The game is sure to end. */
void penney_working_solve(penney_working_t *working);
void penney_working_free(penney_working_t *working);

/* The latest symbols of one stream that still matter in a state. Among wide patterns other runs may
 * lead to the same state. */
static inline penney_run_t penney_working_seen(const penney_working_t *working, size_t state,
                                               size_t stream) {
    const size_t *start = &working->seen_starts[state * working->streams + stream];
    return (penney_run_t){working->seen + start[0], start[1] - start[0]};
}

static inline const fmpq *penney_working_values(const penney_working_t *working, size_t state) {
    return working->values + state * (working->players + 1);
}
