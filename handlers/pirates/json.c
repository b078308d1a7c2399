#include "handlers/answer/dump.h"
#include "handlers/pirates/answer.h"
#include "handlers/pirates/numbers.h"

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

/* `split` is one pirates_split_t of `count` shares. */
static void dump_expected(buffer_t *out, const void *split, size_t count) {
    fmpq_t coins;
    fmpq_init(coins);
    for (size_t i = 0; i < count; i++) {
        if (pirates_expected(coins, split, i))
            exact_dump(dump_item(out), coins);
        else
            buffer_add_text(dump_item(out), "null");
    }
    fmpq_clear(coins);
}

static void dump_crews(buffer_t *out, const void *items, size_t count) {
    const pirates_balance_t *balances = items;
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(dump_item(out), "{\"crew\":");
        buffer_add_integer(out, (int64_t)i + 1);
        buffer_add_text(out, ",\"proposer_coins\":");
        if (balances[i] < 0)
            buffer_add_text(out, "null");
        else
            buffer_add_integer(out, (int64_t)balances[i]);
        buffer_add_text(out, ",\"shortfall\":");
        pirates_add_shortfall(out, balances[i]);
        buffer_add_char(out, '}');
    }
}

static json_t *lot_json(pirates_lot_t lot) {
    fmpq_t chance;
    fmpq_init(chance);
    pirates_chance(chance, lot);
    json_t *json = json_pack("{sIso}", "coins", lot.coins, "chance", exact_json(chance));
    fmpq_clear(chance);
    return json;
}

/* `items` is one ballot of `count` votes. */
static void dump_votes(buffer_t *out, const void *items, size_t count) {
    const pirates_ballot_t *ballot = items;
    json_t *lot = ballot->lot.entrants ? lot_json(ballot->lot) : NULL;
    for (const pirates_vote_t *vote = ballot->votes; count--; vote++) {
        /* clang-format off */
        dump_json(dump_item(out), json_pack("{sI sI so sO* so* sI sb}",
            "rank", vote->rank,
            "offer", vote->offer,
            "fallback", vote->fallback == PIRATES_DEAD ? json_null() : json_integer(vote->fallback),
            "lot", vote->in_lot ? lot : NULL,
            "expelled", vote->expelled ? json_true() : NULL,
            "price", vote->price,
            "vote", vote->yes));
        /* clang-format on */
    }
    json_decref(lot);
}

static json_t *votes_json(const pirates_ballot_t *ballot) {
    return dump_later(dump_votes, ballot, ballot->voters);
}

static json_t *trait_json(pirates_trait_t trait, int64_t pirates) {
    return trait.each ? dump_later(dump_integers, trait.each, (size_t)pirates)
                      : json_integer(trait.all);
}

/* Only the rules that are in force, so that they can be sent back as they are. */
static json_t *rules_json(const pirates_rules_t *rules) {
    const pirates_game_t *game = &rules->game;
    /* clang-format off */
    return json_pack("{so* so* so* sb so so so ss ss* ss}",
        "quorum", game->votes ? NULL : exact_json_fraction(rules->quorum),
        "strict", game->votes ? NULL : json_boolean(game->strict),
        "votes", game->votes ? dump_later(dump_integers, game->votes, (size_t)game->pirates) : NULL,
        "proposer_votes", game->proposer_votes,
        "greed", trait_json(game->greed, game->pirates),
        "minimum", trait_json(game->minimum, game->pirates),
        "bloodlust", exact_json_fraction(rules->bloodlust),
        "favour", pirates_favour_names[game->favour],
        "risk", game->favour == PIRATES_FAVOUR_RANDOM ? pirates_risk_names[game->risk] : NULL,
        "rejected", pirates_rejected_names[game->rejected]);
    /* clang-format on */
}

/* Most questions have the classic rules, which would be a quarter of a small answer's work. */
static json_t *classic_rules_json(const pirates_rules_t *rules) {
    static buffer_t dumped;
    if (!dumped.size)
        dump_json(&dumped, rules_json(rules));
    return dump_again(&dumped);
}

static json_t *ballot_json(const pirates_ballot_t *ballot) {
    return json_pack("{sbsIsIso}", "passes", ballot->passes, "yes", ballot->yes, "votes_needed",
                     ballot->votes_needed, "votes", votes_json(ballot));
}

static json_t *ranks_json(pirates_ranks_t ranks) {
    return json_pack("{sIsI}", "from", ranks.from, "to", ranks.to);
}

/* NULL unless ties are drawn by lot. */
static json_t *expected_json(const pirates_game_t *game, const pirates_split_t *split,
                             size_t count) {
    return game->favour == PIRATES_FAVOUR_RANDOM ? dump_later(dump_expected, split, count) : NULL;
}

static json_t *rounds_json(const pirates_game_t *game, const pirates_split_t *split) {
    json_t *rounds = json_array();
    for (int64_t crew = 1; crew <= game->pirates; crew++, split++)
        json_array_append_new(rounds,
                              json_pack("{sI so so*}", "crew", crew, "allocation",
                                        dump_later(dump_amounts, split->shares, (size_t)crew),
                                        "expected", expected_json(game, split, (size_t)crew)));
    return rounds;
}

json_t *pirates_json(const void *found) {
    const pirates_solved_t *solved = found;
    const pirates_question_t *question = &solved->request->question;
    const pirates_game_t *game = &question->game;
    const pirates_rules_t *rules = &solved->request->rules;
    const pirates_answer_t *answer = &solved->answer;
    const pirates_outcome_t *outcome = &answer->outcome;
    size_t listed = pirates_ranks_count(outcome->ranks);
    /* clang-format off */
    return json_pack("{sI sI so sI sI sI sI sb so so so so so* so so* so* so* so*}",
        "pirates", game->pirates,
        "coins", game->coins,
        "rules", pirates_rules_are_default(game) ? classic_rules_json(rules) : rules_json(rules),
        "deaths", outcome->deaths,
        "proposer", outcome->deaths + 1,
        "proposer_coins", outcome->proposer_coins,
        "votes_needed", answer->votes_needed,
        "unique", outcome->unique,
        "first_tie", outcome->first_tie ? json_integer(outcome->first_tie) : json_null(),
        "paid", outcome->paid.from ? ranks_json(outcome->paid) : json_null(),
        "ranks", ranks_json(outcome->ranks),
        "allocation", dump_later(dump_amounts, outcome->allocation, listed),
        "expected", expected_json(game, &solved->split, listed),
        "payouts", dump_later(dump_payouts, outcome->payouts, outcome->payout_count),
        "votes", question->wants_votes ? votes_json(&answer->passing) : NULL,
        "ballot", question->proposal ? ballot_json(&answer->proposal) : NULL,
        "rounds", solved->rounds ? rounds_json(game, solved->rounds) : NULL,
        "crews", answer->balances ? dump_later(dump_crews, answer->balances, (size_t)game->pirates)
                                  : NULL);
    /* clang-format on */
}
