/* Counting a machine's paths, toss by toss, in integers.
 *
 * There is a set of counts (counts.h) for each number of red cards dealt, which is always 0 but in
 * a deck. A lead that the tosses left cannot undo is cut down to the least such lead; after the
 * last toss only -1, 0 and 1 remain.
 *
 * A toss costs moves × red counts × leads × the words in a count. Rough counts keep only their top
 * 128 bits, so every weight read from them is a little too low, and never too high. */
#pragma once

#include "solvers/penney/limited/counts.h"

typedef struct {
    const penney_game_t *game; /* of limited length */
    const penney_machine_t *machine;
    int64_t toss;
    fmpz_t denominator; /* the weight of all games up to this toss */
    double toss_bits;
    bool rough;
    penney_arrivals_t arrivals;
    penney_counts_t *by_reds, spare;
} penney_paths_t;

/* `rough` needs a total weight of at most 24 bits. */
void penney_paths_start(penney_paths_t *paths, const penney_game_t *game,
                        const penney_machine_t *machine, bool rough);
void penney_paths_toss(penney_paths_t *paths);
/* The same for all the tosses that are left, but quicker. */
void penney_paths_finish(penney_paths_t *paths);
void penney_paths_free(penney_paths_t *paths);

/* The weight of the paths that are now in these states with this lead. Over `denominator`, it is
 * their chance. */
void penney_paths_weigh(fmpz_t weight, const penney_paths_t *paths, penney_states_t states,
                        int64_t lead);

/* Of all the game's tosses. */
double penney_paths_cost(const penney_game_t *game, const penney_machine_t *machine, bool rough);
