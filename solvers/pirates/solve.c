#include "solvers/pirates/solve.h"

#include <stdlib.h>

#include "base/memory.h"
#include "solvers/pirates/closed_form.h"
#include "solvers/pirates/groups.h"
#include "solvers/pirates/rounds.h"

/* `split` is the whole crew's, and `fallback` that of the passing plan's voters. */
static void hold_ballots(const pirates_question_t *question, pirates_split_t split,
                         pirates_split_t fallback, pirates_answer_t *answer) {
    int64_t proposer = answer->outcome.deaths + 1;
    if (question->wants_votes)
        answer->passing =
            pirates_hold_ballot(&question->game, proposer, split.shares + proposer, fallback);
    /* If pirate 1 dies anyway, what would follow his death is the outcome itself. */
    if (question->proposal)
        answer->proposal =
            pirates_hold_ballot(&question->game, 1, question->proposal + 1,
                                proposer == 1 ? fallback : pirates_split_after(split, 1));
}

/* The rounds are slow, but leave the fallbacks behind. */
static void answer_by_rounds(const pirates_question_t *question, pirates_answer_t *answer) {
    pirates_rounds_t rounds = pirates_rounds_start(&question->game);
    answer->outcome = pirates_rounds_finish(&rounds, question->ranks, answer->balances);
    hold_ballots(question, rounds.split,
                 pirates_split_after(rounds.fallback, answer->outcome.deaths + 1), answer);
    pirates_rounds_free(&rounds);
}

static pirates_outcome_t solve_uniform(const pirates_game_t *game, pirates_ranks_t ranks,
                                       pirates_balance_t *balances) {
    if (pirates_rules_are_default(game) && !balances)
        return pirates_solve_closed_form(game, ranks);
    return pirates_solve_by_groups(game, ranks, balances);
}

/* The other solvers are quick enough to ask again for the fallbacks. */
static void answer_uniform(const pirates_question_t *question, pirates_answer_t *answer) {
    const pirates_game_t *game = &question->game;
    answer->outcome = solve_uniform(game, question->ranks, answer->balances);
    if (!question->wants_votes && !question->proposal)
        return;
    pirates_outcome_t whole = solve_uniform(game, pirates_all_ranks(game), NULL), fallback = {0};
    pirates_game_t voters = *game;
    voters.pirates -= whole.deaths + 1;
    if (voters.pirates)
        fallback = solve_uniform(&voters, pirates_all_ranks(&voters), NULL);
    hold_ballots(question, pirates_outcome_split(&whole), pirates_outcome_split(&fallback), answer);
    pirates_outcome_free(&whole);
    pirates_outcome_free(&fallback);
}

pirates_answer_t pirates_answer(const pirates_question_t *question) {
    const pirates_game_t *game = &question->game;
    pirates_answer_t answer = {0};
    if (question->wants_crews)
        answer.balances = memory_alloc((size_t)game->pirates, sizeof *answer.balances);
    if (pirates_rules_are_uniform(game))
        answer_uniform(question, &answer);
    else
        answer_by_rounds(question, &answer);
    answer.votes_needed = pirates_votes_needed(game, game->pirates - answer.outcome.deaths);
    return answer;
}

void pirates_answer_free(pirates_answer_t *answer) {
    pirates_outcome_free(&answer->outcome);
    free(answer->passing.votes);
    free(answer->proposal.votes);
    free(answer->balances);
    *answer = (pirates_answer_t){0};
}

pirates_split_t *pirates_history(const pirates_game_t *game) {
    pirates_split_t *history = memory_alloc((size_t)game->pirates, sizeof *history);
    pirates_rounds_t rounds = pirates_rounds_start(game);
    while (pirates_rounds_next(&rounds))
        history[rounds.crew - 1] =
            pirates_split_copy(pirates_rounds_split(&rounds), (size_t)rounds.crew);
    pirates_rounds_free(&rounds);
    return history;
}

void pirates_history_free(pirates_split_t *history, const pirates_game_t *game) {
    for (int64_t i = 0; history && i < game->pirates; i++)
        pirates_split_free(&history[i]);
    free(history);
}
