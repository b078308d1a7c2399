#include "solvers/pirates/solve.h"

#include <stdlib.h>

#include "solvers/pirates/closed_form.h"
#include "solvers/pirates/groups.h"
#include "solvers/pirates/rounds.h"

pirates_outcome_t pirates_solve(const pirates_game_t *game, pirates_ranks_t ranks) {
    if (pirates_rules_are_default(game))
        return pirates_solve_closed_form(game, ranks);
    if (pirates_rules_are_uniform(game))
        return pirates_solve_by_groups(game, ranks);
    return pirates_solve_by_rounds(game, ranks);
}

/* `shares` is the whole allocation, and `fallbacks` are those of the passing plan's voters. */
static void hold_ballots(const pirates_question_t *question, const int64_t *shares,
                         const int64_t *fallbacks, pirates_answer_t *answer) {
    int64_t proposer = answer->outcome.deaths + 1;
    if (question->wants_votes)
        answer->passing =
            pirates_hold_ballot(&question->game, proposer, shares + proposer, fallbacks);
    /* If pirate 1 dies anyway, what would follow his death is the outcome itself. */
    if (question->proposal)
        answer->proposal = pirates_hold_ballot(&question->game, 1, question->proposal + 1,
                                               proposer == 1 ? fallbacks : shares + 1);
}

/* The rounds are slow, but leave the fallbacks behind. */
static void explain_by_rounds(const pirates_question_t *question, pirates_answer_t *answer) {
    pirates_rounds_t rounds = pirates_rounds_start(&question->game);
    answer->outcome = pirates_rounds_finish(&rounds, question->ranks);
    hold_ballots(question, rounds.shares, rounds.fallbacks + answer->outcome.deaths + 1, answer);
    pirates_rounds_free(&rounds);
}

/* The other solvers are quick enough to ask again. */
static void explain_by_subgame(const pirates_question_t *question, pirates_answer_t *answer) {
    const pirates_game_t *game = &question->game;
    answer->outcome = pirates_solve(game, question->ranks);
    pirates_outcome_t whole = pirates_solve(game, pirates_all_ranks(game)), fallback = {0};
    pirates_game_t voters = *game;
    voters.pirates -= whole.deaths + 1;
    if (voters.pirates)
        fallback = pirates_solve(&voters, pirates_all_ranks(&voters));
    hold_ballots(question, whole.allocation, fallback.allocation, answer);
    pirates_outcome_free(&whole);
    pirates_outcome_free(&fallback);
}

pirates_answer_t pirates_answer(const pirates_question_t *question) {
    const pirates_game_t *game = &question->game;
    pirates_answer_t answer = {0};
    if (!question->wants_votes && !question->proposal)
        answer.outcome = pirates_solve(game, question->ranks);
    else if (pirates_rules_are_uniform(game))
        explain_by_subgame(question, &answer);
    else
        explain_by_rounds(question, &answer);
    answer.votes_needed = pirates_votes_needed(game, game->pirates - answer.outcome.deaths);
    return answer;
}

void pirates_answer_free(pirates_answer_t *answer) {
    pirates_outcome_free(&answer->outcome);
    free(answer->passing.votes);
    free(answer->proposal.votes);
    *answer = (pirates_answer_t){0};
}
