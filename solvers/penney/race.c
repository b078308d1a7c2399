#include "solvers/penney/race.h"

#include <flint/fmpq_vec.h>

#include "solvers/penney/chain.h"
#include "solvers/penney/correlation.h"
#include "solvers/penney/limited.h"
#include "solvers/penney/limits.h"

typedef struct {
    void (*solve)(const penney_game_t *, penney_lineup_t, penney_detail_t, penney_outcome_t *);
    double (*cost)(const penney_game_t *, penney_lineup_t, penney_detail_t);
} engine_t;

static engine_t engine_for(const penney_game_t *game) {
    if (game->tosses)
        return (engine_t){penney_limited_solve, penney_limited_cost};
    if (game->wild)
        return (engine_t){penney_chain_solve, penney_chain_cost};
    return (engine_t){penney_correlation_solve, penney_correlation_cost};
}

penney_outcome_t penney_race(const penney_game_t *game, penney_lineup_t lineup,
                             penney_detail_t detail) {
    penney_outcome_t outcome = penney_outcome_new(lineup.players);
    engine_for(game).solve(game, lineup, detail, &outcome);
    return outcome;
}

double penney_race_cost(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail) {
    return engine_for(game).cost(game, lineup, detail);
}

static penney_lineup_t alone(penney_lineup_t lineup, size_t player) {
    return (penney_lineup_t){&lineup.patterns[player], 1};
}

fmpq *penney_waiting_times(const penney_game_t *game, penney_lineup_t lineup) {
    fmpq *waits = _fmpq_vec_init((slong)lineup.players);
    for (size_t player = 0; player < lineup.players; player++) {
        penney_outcome_t outcome = penney_race(game, alone(lineup, player), PENNEY_EVERYTHING);
        fmpq_swap(&waits[player], outcome.mean);
        penney_outcome_free(&outcome);
    }
    return waits;
}

double penney_waiting_times_cost(const penney_game_t *game, penney_lineup_t lineup) {
    double cost = 0;
    for (size_t player = 0; player < lineup.players && cost <= (double)LIMIT_PENNEY_WORK; player++)
        cost += penney_race_cost(game, alone(lineup, player), PENNEY_EVERYTHING);
    return cost;
}
