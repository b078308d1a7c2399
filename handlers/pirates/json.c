#include "handlers/answer/dump.h"
#include "handlers/pirates/answer.h"

static void dump_amounts(buffer_t *out, const void *items, size_t count) {
    for (const int64_t *amount = items; count--; amount++) {
        if (*amount == PIRATES_DEAD)
            buffer_add_text(dump_item(out), "null");
        else
            buffer_add_integer(dump_item(out), *amount);
    }
}

static void dump_payouts(buffer_t *out, const void *items, size_t count) {
    for (const pirates_payout_t *payout = items; count--; payout++) {
        buffer_add_text(dump_item(out), "{\"coins\":");
        buffer_add_integer(out, payout->coins);
        buffer_add_text(out, ",\"pirates\":");
        buffer_add_integer(out, payout->pirates);
        buffer_add_char(out, '}');
    }
}

static void dump_votes(buffer_t *out, const void *items, size_t count) {
    for (const pirates_vote_t *vote = items; count--; vote++)
        dump_json(
            dump_item(out),
            json_pack("{sIsIsosIsb}", "rank", vote->rank, "offer", vote->offer, "fallback",
                      vote->fallback == PIRATES_DEAD ? json_null() : json_integer(vote->fallback),
                      "price", vote->price, "vote", vote->yes));
}

static json_t *votes_json(const pirates_ballot_t *ballot) {
    return dump_later(dump_votes, ballot->votes, ballot->voters);
}

static json_t *trait_json(pirates_trait_t trait, int64_t pirates) {
    return trait.each ? dump_later(dump_integers, trait.each, (size_t)pirates)
                      : json_integer(trait.all);
}

static json_t *rules_json(const pirates_request_t *request) {
    const pirates_game_t *game = &request->question.game;
    return json_pack(
        "{sosbsbsosososs}", "quorum", exact_json_fraction(request->quorum), "strict", game->strict,
        "proposer_votes", game->proposer_votes, "greed", trait_json(game->greed, game->pirates),
        "minimum", trait_json(game->minimum, game->pirates), "bloodlust",
        exact_json_fraction(request->bloodlust), "favour", pirates_favour_names[game->favour]);
}

static json_t *ballot_json(const pirates_ballot_t *ballot) {
    return json_pack("{sbsIsIso}", "passes", ballot->passes, "yes", ballot->yes, "votes_needed",
                     ballot->votes_needed, "votes", votes_json(ballot));
}

static json_t *rounds_json(const int64_t *shares, int64_t pirates) {
    json_t *rounds = json_array();
    for (int64_t crew = 1; crew <= pirates; crew++)
        json_array_append_new(
            rounds,
            json_pack("{sIso}", "crew", crew, "allocation",
                      dump_later(dump_amounts, shares + pirates_round_start(crew), (size_t)crew)));
    return rounds;
}

json_t *pirates_json(const void *answer) {
    const pirates_solved_t *solved = answer;
    const pirates_question_t *question = &solved->request->question;
    const pirates_outcome_t *outcome = &solved->answer.outcome;
    /* clang-format off */
    return json_pack("{sI sI so sI sI sI sI sb s{sIsI} so so so* so* so*}",
        "pirates", question->game.pirates,
        "coins", question->game.coins,
        "rules", rules_json(solved->request),
        "deaths", outcome->deaths,
        "proposer", outcome->deaths + 1,
        "proposer_coins", outcome->proposer_coins,
        "votes_needed", solved->answer.votes_needed,
        "unique", outcome->unique,
        "ranks", "from", outcome->ranks.from, "to", outcome->ranks.to,
        "allocation", dump_later(dump_amounts, outcome->allocation,
                                 pirates_ranks_count(outcome->ranks)),
        "payouts", dump_later(dump_payouts, outcome->payouts, outcome->payout_count),
        "votes", question->wants_votes ? votes_json(&solved->answer.passing) : NULL,
        "ballot", question->proposal ? ballot_json(&solved->answer.proposal) : NULL,
        "rounds", solved->rounds ? rounds_json(solved->rounds, question->game.pirates) : NULL);
    /* clang-format on */
}
