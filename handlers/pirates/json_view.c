#include "handlers/pirates/views.h"

#include "handlers/exact.h"
#include "handlers/writer.h"
#include "solvers/pirates/rounds.h"

static void write_amount(buffer_t *out, const char *key, int64_t amount) {
    if (amount == PIRATES_DEAD)
        write_null(out, key);
    else
        write_integer(out, key, amount);
}

static void write_amounts(buffer_t *out, const char *key, const int64_t *amounts, size_t count) {
    write_list(out, key);
    for (size_t i = 0; i < count; i++)
        write_amount(out, NULL, amounts[i]);
    write_list_end(out);
}

static void write_trait(buffer_t *out, const char *key, pirates_trait_t trait, int64_t pirates) {
    if (trait.each)
        write_amounts(out, key, trait.each, (size_t)pirates);
    else
        write_integer(out, key, trait.all);
}

static void write_rules(buffer_t *out, const pirates_request_t *request) {
    const pirates_game_t *game = &request->question.game;
    write_object(out, "rules");
    write_fraction(out, "quorum", request->quorum);
    write_flag(out, "strict", game->strict);
    write_flag(out, "proposer_votes", game->proposer_votes);
    write_trait(out, "greed", game->greed, game->pirates);
    write_trait(out, "minimum", game->minimum, game->pirates);
    write_fraction(out, "bloodlust", request->bloodlust);
    write_string(out, "favour", pirates_favour_names[game->favour]);
    write_object_end(out);
}

static void write_split(buffer_t *out, const pirates_outcome_t *outcome) {
    write_object(out, "ranks");
    write_integer(out, "from", outcome->ranks.from);
    write_integer(out, "to", outcome->ranks.to);
    write_object_end(out);
    write_amounts(out, "allocation", outcome->allocation, pirates_ranks_count(outcome->ranks));

    write_list(out, "payouts");
    for (size_t i = 0; i < outcome->payout_count; i++) {
        write_object(out, NULL);
        write_integer(out, "coins", outcome->payouts[i].coins);
        write_integer(out, "pirates", outcome->payouts[i].pirates);
        write_object_end(out);
    }
    write_list_end(out);
}

static void write_votes(buffer_t *out, const pirates_ballot_t *ballot) {
    write_list(out, "votes");
    for (size_t i = 0; i < ballot->voters; i++) {
        const pirates_vote_t *vote = &ballot->votes[i];
        write_object(out, NULL);
        write_integer(out, "rank", vote->rank);
        write_integer(out, "offer", vote->offer);
        write_amount(out, "fallback", vote->fallback);
        write_integer(out, "price", vote->price);
        write_flag(out, "vote", vote->yes);
        write_object_end(out);
    }
    write_list_end(out);
}

static void write_ballot(buffer_t *out, const pirates_ballot_t *ballot) {
    write_object(out, "ballot");
    write_flag(out, "passes", ballot->passes);
    write_integer(out, "yes", ballot->yes);
    write_integer(out, "votes_needed", ballot->votes_needed);
    write_votes(out, ballot);
    write_object_end(out);
}

static void write_rounds(buffer_t *out, const pirates_game_t *game) {
    write_list(out, "rounds");
    pirates_rounds_t rounds = pirates_rounds_start(game);
    while (pirates_rounds_next(&rounds)) {
        write_object(out, NULL);
        write_integer(out, "crew", rounds.crew);
        write_amounts(out, "allocation", pirates_rounds_allocation(&rounds), (size_t)rounds.crew);
        write_object_end(out);
    }
    pirates_rounds_free(&rounds);
    write_list_end(out);
}

void pirates_write_json(const pirates_request_t *request, const pirates_answer_t *answer,
                        buffer_t *out) {
    const pirates_question_t *question = &request->question;
    const pirates_outcome_t *outcome = &answer->outcome;
    write_object(out, NULL);
    write_integer(out, "pirates", question->game.pirates);
    write_integer(out, "coins", question->game.coins);
    write_rules(out, request);
    write_integer(out, "deaths", outcome->deaths);
    write_integer(out, "proposer", outcome->deaths + 1);
    write_integer(out, "proposer_coins", outcome->proposer_coins);
    write_integer(out, "votes_needed", answer->votes_needed);
    write_flag(out, "unique", outcome->unique);
    write_split(out, outcome);
    if (question->wants_votes)
        write_votes(out, &answer->passing);
    if (question->proposal)
        write_ballot(out, &answer->proposal);
    if (request->wants_rounds)
        write_rounds(out, &question->game);
    write_object_end(out);
}
