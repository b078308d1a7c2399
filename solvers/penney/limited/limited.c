#include "solvers/penney/limited/limited.h"

#include <flint/fmpz_vec.h>

#include "solvers/penney/cost.h"
#include "solvers/penney/limited/paths.h"

static penney_machine_t machine_for(const penney_automaton_t *automaton, const penney_game_t *game,
                                    penney_lineup_t lineup) {
    return game->score == PENNEY_FIRST ? penney_machine_race(automaton, game, true)
                                       : penney_machine_scored(automaton, game, lineup);
}

static void play_out(penney_paths_t *paths, const penney_game_t *game,
                     const penney_machine_t *machine, bool rough) {
    penney_paths_start(paths, game, machine, rough);
    penney_paths_finish(paths);
}

static void find_chance(fmpq_t chance, const penney_paths_t *paths, penney_states_t states,
                        int64_t lead) {
    penney_paths_weigh(fmpq_numref(chance), paths, states, lead);
    fmpz_set(fmpq_denref(chance), paths->denominator);
    fmpq_canonicalise(chance);
}

static penney_states_t finished_by(const penney_machine_t *race, size_t finisher) {
    return (penney_states_t){race->first_finish + finisher, 1};
}

static void find_mean_score(fmpq_t mean, const penney_game_t *game, const penney_machine_t *scored,
                            size_t player) {
    penney_machine_t marked = penney_machine_marked(scored, player);
    penney_paths_t paths;
    play_out(&paths, game, &marked, false);
    find_chance(mean, &paths, marked.ends, 0);
    penney_paths_free(&paths);
    penney_machine_free(&marked);
}

static void find_means(const penney_game_t *game, const penney_machine_t *machine,
                       penney_outcome_t *outcome) {
    if (game->score == PENNEY_FIRST) {
        find_mean_score(outcome->mean, game, machine, 0);
        return;
    }
    fmpq_set_si(outcome->mean, game->tosses, 1);
    for (size_t player = 0; player < 2; player++)
        find_mean_score(&outcome->mean_scores[player], game, machine, player);
}

bool penney_ceilings_help(const penney_game_t *game) {
    enum {
        LEAST_BITS = 512,    /* in the last counts, for rough ones to cost under half as much */
        MOST_TOSS_BITS = 24, /* more would leave rough counts too few good bits to tell much */
    };
    double toss_bits = penney_bits_per_toss(game) * (double)penney_streams(game, 2);
    return game->score != PENNEY_FIRST && game->kind != PENNEY_DECK &&
           toss_bits <= MOST_TOSS_BITS && (double)game->tosses * toss_bits >= LEAST_BITS;
}

/* Rough counts are all too low, so whatever they leave of 1 may be owed to either side. */
static void raise_to_ceilings(const penney_paths_t *paths, penney_outcome_t *outcome) {
    fmpq *wins = outcome->wins;
    fmpq_t level;
    fmpq_init(level);
    find_chance(level, paths, paths->machine->ends, 0);
    fmpq_add(&wins[0], &wins[0], level);
    fmpq_swap(&wins[0], &wins[1]);
    for (size_t side = 0; side < 2; side++) {
        fmpq_neg(&wins[side], &wins[side]);
        fmpq_add_si(&wins[side], &wins[side], 1);
    }
    fmpq_clear(level);
}

void penney_limited_solve(const penney_game_t *game, penney_lineup_t lineup, penney_detail_t detail,
                          penney_outcome_t *outcome) {
    penney_automaton_t automaton;
    penney_automaton_build(&automaton, game, lineup);
    penney_machine_t machine = machine_for(&automaton, game, lineup);
    penney_paths_t paths;
    play_out(&paths, game, &machine, detail == PENNEY_CEILINGS);
    for (size_t player = 0; player < lineup.players; player++) {
        if (game->score == PENNEY_FIRST)
            find_chance(&outcome->wins[player], &paths, finished_by(&machine, player), 0);
        else
            find_chance(&outcome->wins[player], &paths, machine.ends, player == 0 ? 1 : -1);
    }
    if (detail == PENNEY_CEILINGS)
        raise_to_ceilings(&paths, outcome);
    penney_paths_free(&paths);
    if (detail == PENNEY_EVERYTHING)
        find_means(game, &machine, outcome);
    penney_machine_free(&machine);
    penney_automaton_free(&automaton);
}

/* Of reading one count off the paths. A deck has one for each number of reds. */
static double weighing_cost(const penney_game_t *game) {
    double tosses = (double)game->tosses, words = 1 + tosses * penney_bits_per_toss(game) / 64;
    if (game->kind != PENNEY_DECK)
        return 50 + words;
    double reds = fmin(tosses, fmin(fmpz_get_d(&game->weights[PENNEY_RED]),
                                    fmpz_get_d(&game->weights[PENNEY_BLACK])));
    return tosses * (10 + words / 2) + reds * (50 + words * (3 + tosses / 128));
}

double penney_limited_cost(const penney_game_t *game, penney_lineup_t lineup,
                           penney_detail_t detail) {
    penney_automaton_t automaton;
    double cost = INFINITY;
    if (penney_automaton_try(&automaton, game, lineup)) {
        penney_machine_t machine = machine_for(&automaton, game, lineup);
        double bits = (double)game->tosses * penney_bits_per_toss(game);
        double chance = weighing_cost(game) + penney_fraction_cost(bits);
        cost = automaton.cost + penney_paths_cost(game, &machine, detail == PENNEY_CEILINGS) +
               (double)lineup.players * chance;
        if (detail == PENNEY_EVERYTHING) {
            penney_machine_t marked = penney_machine_marked(&machine, 0);
            cost += (game->score == PENNEY_FIRST ? 1 : 2) *
                    (penney_paths_cost(game, &marked, false) + chance);
            penney_machine_free(&marked);
        }
        penney_machine_free(&machine);
    }
    penney_automaton_free(&automaton);
    return cost;
}

/* Borrows the game's numbers, so it is not to be freed. */
static penney_game_t cut_short(const penney_game_t *game, int64_t tosses) {
    penney_game_t part = *game;
    part.tosses = game->tosses ? FLINT_MIN(game->tosses, tosses) : tosses;
    return part;
}

void penney_timeline(const penney_game_t *game, penney_lineup_t lineup, int64_t tosses,
                     penney_timeline_t *tell, void *context) {
    penney_game_t part = cut_short(game, tosses);
    penney_automaton_t automaton;
    penney_automaton_build(&automaton, &part, lineup);
    penney_machine_t machine = penney_machine_race(&automaton, &part, false);
    penney_paths_t paths;
    penney_paths_start(&paths, &part, &machine, false);
    slong players = (slong)lineup.players;
    fmpz *weights = _fmpz_vec_init(players);
    for (int64_t toss = 1; toss <= tosses; toss++) {
        if (toss <= part.tosses) {
            penney_paths_toss(&paths);
            for (slong i = 0; i < players; i++)
                penney_paths_weigh(&weights[i], &paths, finished_by(&machine, (size_t)i), 0);
        } else {
            _fmpz_vec_zero(weights, players);
        }
        tell(context, toss, weights, paths.denominator);
    }
    _fmpz_vec_clear(weights, players);
    penney_paths_free(&paths);
    penney_machine_free(&machine);
    penney_automaton_free(&automaton);
}

double penney_timeline_cost(const penney_game_t *game, penney_lineup_t lineup, int64_t tosses) {
    penney_game_t part = cut_short(game, tosses);
    /* Each chance is rounded to a decimal, and the average one is half the length of the last. */
    double bits = (double)part.tosses * penney_bits_per_toss(game) / 2;
    double each = 200 + weighing_cost(&part) / 2 + 2 * penney_product_cost(bits);
    return penney_limited_cost(&part, lineup, PENNEY_CHANCES) +
           (double)part.tosses * (double)lineup.players * each;
}
