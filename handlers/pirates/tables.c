#include "handlers/pirates/tables.h"

#include "handlers/pirates/numbers.h"

/* From this many neighbours with equal shares, one row of the split stands for them all. */
enum {
    SHORTEST_FOLDED_RUN = 10
};

static void add_amount(report_t *report, int64_t amount) {
    if (amount == PIRATES_DEAD)
        report_none(report, "x");
    else
        report_integer(report, amount);
}

static void add_expected(report_t *report, const pirates_split_t *split, size_t index) {
    if (!pirates_is_in_lot(split, index)) {
        add_amount(report, split->shares[index]);
        return;
    }
    fmpq_t coins;
    fmpq_init(coins);
    pirates_expected(coins, split, index);
    report_number(report, coins, NUMBER_FRACTION);
    fmpq_clear(coins);
}

static bool fare_alike(const pirates_split_t *split, size_t a, size_t b) {
    return split->shares[a] == split->shares[b] &&
           pirates_is_in_lot(split, a) == pirates_is_in_lot(split, b);
}

static void add_shares(report_t *report, const pirates_solved_t *solved, bool folded) {
    const pirates_question_t *question = &solved->request->question;
    const pirates_split_t *split = &solved->split;
    bool has_lots = question->game.favour == PIRATES_FAVOUR_RANDOM;
    report_columns(report, "r", "rank", "coins", has_lots ? "expected" : NULL, NULL);
    size_t count = pirates_ranks_count(question->ranks);
    for (size_t first = 0, run; first < count; first += run) {
        for (run = 1; folded && first + run < count && fare_alike(split, first, first + run);)
            run++;
        int64_t rank = question->ranks.from + (int64_t)first;
        report_row(report);
        if (run >= SHORTEST_FOLDED_RUN) {
            report_format(report, "%ld-%ld", rank, rank + (int64_t)run - 1);
        } else {
            report_integer(report, rank);
            run = 1;
        }
        add_amount(report, split->shares[first]);
        if (has_lots)
            add_expected(report, split, first);
    }
}

void pirates_report_split(report_t *report, const pirates_solved_t *solved) {
    const pirates_question_t *question = &solved->request->question;
    bool is_whole = (int64_t)pirates_ranks_count(question->ranks) == question->game.pirates;
    report_title(report, is_whole ? "The split" : "Part of the split (\"ranks\" chooses which)");
    if (report_table(report, NULL))
        add_shares(report, solved, true);
    if (report_data(report, "split"))
        add_shares(report, solved, false);
}

void pirates_report_payouts(report_t *report, const pirates_game_t *game,
                            const pirates_outcome_t *outcome) {
    report_title(report, "Payouts to %s",
                 game->rejected == PIRATES_REJECTED_DIES ? "the living" : "those who stay");
    report_table(report, NULL);
    report_columns(report, "r", "coins", "pirates", NULL);
    for (size_t i = 0; i < outcome->payout_count; i++) {
        report_row(report);
        report_integer(report, outcome->payouts[i].coins);
        report_integer(report, outcome->payouts[i].pirates);
    }
}

void pirates_report_ballot(report_t *report, const char *part, const char *plan,
                           const pirates_game_t *game, const pirates_ballot_t *ballot) {
    report_title(report, "%s %s: %s in favour, %s needed", plan,
                 ballot->passes ? "passes" : "fails", grouped(ballot->yes).text,
                 grouped(ballot->votes_needed).text);
    if (!report_table(report, part))
        return;
    /* These rules have fallbacks that a number does not explain. */
    bool explains =
        game->favour == PIRATES_FAVOUR_RANDOM || game->rejected == PIRATES_REJECTED_EXPELLED;
    report_columns(report, "rrrrl", "rank", "fallback", "price", "offer", "vote",
                   explains ? "if it fails" : NULL, NULL);
    for (const pirates_vote_t *vote = ballot->votes; vote < ballot->votes + ballot->voters;
         vote++) {
        report_row(report);
        report_integer(report, vote->rank);
        add_amount(report, vote->fallback);
        report_integer(report, vote->price);
        report_integer(report, vote->offer);
        report_text(report, vote->yes ? "yes" : "no");
        if (vote->expelled)
            report_text(report, "he is expelled");
        else if (vote->in_lot)
            report_format(report, "a chance of %ld in %ld to get %ld", ballot->lot.winners,
                          ballot->lot.entrants, ballot->lot.coins);
    }
}

/* The most junior pirate is at the left, so that each keeps his column as the crew grows. */
static void add_triangle(report_t *report, const pirates_split_t *split, int64_t pirates,
                         bool expected) {
    report_columns(report, "r", "crew", NULL);
    for (int64_t rank = pirates; rank >= 1; rank--) {
        char heading[24];
        snprintf(heading, sizeof heading, "%ld", rank);
        report_column(report, 'r', heading, heading);
    }
    for (int64_t crew = 1; crew <= pirates; crew++, split++) {
        report_row(report);
        report_integer(report, crew);
        for (size_t i = (size_t)crew; i--;) {
            if (expected)
                add_expected(report, split, i);
            else
                add_amount(report, split->shares[i]);
        }
    }
}

void pirates_report_rounds(report_t *report, const pirates_game_t *game,
                           const pirates_split_t *rounds) {
    report_title(report, "Rounds: a row for each crew size, a column for each rank");
    if (report_table(report, "rounds"))
        add_triangle(report, rounds, game->pirates, false);
    if (game->favour != PIRATES_FAVOUR_RANDOM)
        return;
    report_title(report, "The same rounds in expected coins");
    if (report_table(report, NULL))
        add_triangle(report, rounds, game->pirates, true);
}

void pirates_report_crews(report_t *report, const pirates_game_t *game,
                          const pirates_balance_t *balances) {
    report_title(report, "Crews: what each proposer keeps, or would have to add to %s",
                 game->rejected == PIRATES_REJECTED_DIES ? "live" : "stay");
    if (!report_table(report, "crews"))
        return;
    report_columns(report, "r", "crew", "proposer coins", "shortfall", NULL);
    buffer_t shortfall = {0};
    for (int64_t i = 0; i < game->pirates; i++) {
        report_row(report);
        report_integer(report, i + 1);
        add_amount(report, balances[i] < 0 ? PIRATES_DEAD : (int64_t)balances[i]);
        shortfall.size = 0;
        pirates_add_shortfall(&shortfall, balances[i]);
        report_text(report, buffer_text(&shortfall));
    }
    buffer_free(&shortfall);
}
