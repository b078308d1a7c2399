#include "solvers/penney/race/race.h"

#include <string.h>

#include <flint/fmpq_vec.h>

#include "solvers/penney/cost.h"
#include "solvers/penney/endless/chain.h"
#include "solvers/penney/endless/correlation.h"

typedef struct {
    void (*solve)(const penney_game_t *, penney_lineup_t, penney_detail_t, penney_outcome_t *);
    double (*cost)(const penney_game_t *, penney_lineup_t, penney_detail_t);
} engine_t;

static void solve_limited(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail,
                          penney_outcome_t *outcome) {
    penney_game_t ahead;
    penney_game_ahead(&ahead, game, lineup.players);
    penney_limited_solve(&ahead, lineup, detail, outcome);
    penney_game_free(&ahead);
}

static double limited_cost(const penney_game_t *game, penney_lineup_t lineup,
                           penney_detail_t detail) {
    penney_game_t ahead;
    penney_game_ahead(&ahead, game, lineup.players);
    double cost = penney_limited_cost(&ahead, lineup, detail);
    penney_game_free(&ahead);
    return cost;
}

/* Of plain patterns on one stream, without wild green. */
static bool may_tie(penney_lineup_t lineup) {
    const penney_pattern_t *end = lineup.patterns + lineup.players;
    for (const penney_pattern_t *a = lineup.patterns; a < end; a++)
        for (const penney_pattern_t *b = lineup.patterns; b < end; b++)
            if (b->length < a->length &&
                !memcmp(a->symbols + a->length - b->length, b->symbols, b->length))
                return true;
    return false;
}

bool penney_correlation_serves(const penney_game_t *game, penney_lineup_t lineup) {
    return !game->tosses && penney_overlaps_decide(game, lineup) &&
           penney_streams(game, lineup.players) == 1 &&
           (game->ties == PENNEY_TIES_DRAW || !may_tie(lineup));
}

static engine_t engine_for(const penney_game_t *game, penney_lineup_t lineup,
                           penney_detail_t detail) {
    if (game->tosses)
        return (engine_t){solve_limited, limited_cost};
    if (detail != PENNEY_BY_WINNER && penney_correlation_serves(game, lineup))
        return (engine_t){penney_correlation_solve, penney_correlation_cost};
    return (engine_t){penney_chain_solve, penney_chain_cost};
}

penney_outcome_t penney_race(const penney_game_t *game, penney_lineup_t lineup,
                             penney_detail_t detail) {
    penney_outcome_t outcome = penney_outcome_new(lineup.players);
    engine_for(game, lineup, detail).solve(game, lineup, detail, &outcome);
    return outcome;
}

double penney_race_cost(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail) {
    return engine_for(game, lineup, detail).cost(game, lineup, detail);
}

void penney_race_timeline(const penney_game_t *game, penney_lineup_t lineup, int64_t tosses,
                          penney_timeline_t *tell, void *context) {
    penney_game_t ahead;
    penney_game_ahead(&ahead, game, lineup.players);
    penney_timeline(&ahead, lineup, tosses, tell, context);
    penney_game_free(&ahead);
}

double penney_race_timeline_cost(const penney_game_t *game, penney_lineup_t lineup,
                                 int64_t tosses) {
    penney_game_t ahead;
    penney_game_ahead(&ahead, game, lineup.players);
    double cost = penney_timeline_cost(&ahead, lineup, tosses);
    penney_game_free(&ahead);
    return cost;
}

static penney_lineup_t alone(penney_lineup_t lineup, size_t player) {
    return (penney_lineup_t){&lineup.patterns[player], 1};
}

/* The least that gives the mean duration. */
static penney_detail_t detail_for_wait(const penney_game_t *game, penney_lineup_t lone) {
    return penney_correlation_serves(game, lone) ? PENNEY_EVERYTHING : PENNEY_CHANCES;
}

fmpq *penney_waiting_times(const penney_game_t *game, penney_lineup_t lineup) {
    fmpq *waits = _fmpq_vec_init((slong)lineup.players);
    for (size_t player = 0; player < lineup.players; player++) {
        penney_lineup_t lone = alone(lineup, player);
        penney_outcome_t outcome = penney_race(game, lone, detail_for_wait(game, lone));
        fmpq_swap(&waits[player], outcome.mean);
        penney_outcome_free(&outcome);
    }
    return waits;
}

double penney_waiting_times_cost(const penney_game_t *game, penney_lineup_t lineup) {
    double cost = 0;
    for (size_t player = 0; player < lineup.players && cost <= (double)penney_work_limit();
         player++) {
        penney_lineup_t lone = alone(lineup, player);
        cost += penney_race_cost(game, lone, detail_for_wait(game, lone));
    }
    return cost;
}
