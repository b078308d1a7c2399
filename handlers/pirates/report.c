#include "handlers/pirates/answer.h"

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

static void add_summary(report_t *report, const pirates_game_t *game,
                        const pirates_answer_t *answer) {
    const pirates_outcome_t *outcome = &answer->outcome;
    phrase_t deaths = {"Nobody dies"};
    if (outcome->deaths > 1)
        snprintf(deaths.text, sizeof deaths.text, "The %.30s most senior die (x)",
                 grouped(outcome->deaths).text);
    report_line(report, "%s pirate%s, %s coin%s. %s.", grouped(game->pirates).text,
                plural(game->pirates), grouped(game->coins).text, plural(game->coins),
                outcome->deaths == 1 ? "The most senior dies (x)" : deaths.text);
    report_line(report, "Pirate %s's plan needs %s vote%s and passes. He keeps %s.",
                grouped(outcome->deaths + 1).text, grouped(answer->votes_needed).text,
                plural(answer->votes_needed), grouped(outcome->proposer_coins).text);
    if (outcome->unique)
        report_line(report, "No other split would serve him as well.");
    else
        report_line(report, "Other splits would serve him as well; this one favours %ss.",
                    pirates_favour_names[game->favour]);
}

static void add_split(report_t *report, const pirates_outcome_t *outcome, bool folded) {
    report_columns(report, "r", "rank", "coins", NULL);
    const int64_t *shares = outcome->allocation;
    int64_t count = (int64_t)pirates_ranks_count(outcome->ranks);
    for (int64_t first = 0, run; first < count; first += run) {
        for (run = 1; folded && first + run < count && shares[first + run] == shares[first];)
            run++;
        int64_t rank = outcome->ranks.from + first;
        report_row(report);
        if (run >= SHORTEST_FOLDED_RUN) {
            report_format(report, "%ld-%ld", rank, rank + run - 1);
        } else {
            report_integer(report, rank);
            run = 1;
        }
        add_amount(report, shares[first]);
    }
}

static void add_payouts(report_t *report, const pirates_outcome_t *outcome) {
    report_title(report, "Payouts to the living");
    report_table(report, NULL);
    report_columns(report, "r", "coins", "pirates", NULL);
    for (size_t i = 0; i < outcome->payout_count; i++) {
        report_row(report);
        report_integer(report, outcome->payouts[i].coins);
        report_integer(report, outcome->payouts[i].pirates);
    }
}

static void add_ballot(report_t *report, const char *part, const char *plan,
                       const pirates_ballot_t *ballot) {
    report_title(report, "%s %s: %s in favour, %s needed", plan,
                 ballot->passes ? "passes" : "fails", grouped(ballot->yes).text,
                 grouped(ballot->votes_needed).text);
    report_table(report, part);
    report_columns(report, "rrrrl", "rank", "fallback", "price", "offer", "vote", NULL);
    for (const pirates_vote_t *vote = ballot->votes; vote < ballot->votes + ballot->voters;
         vote++) {
        report_row(report);
        report_integer(report, vote->rank);
        add_amount(report, vote->fallback);
        report_integer(report, vote->price);
        report_integer(report, vote->offer);
        report_text(report, vote->yes ? "yes" : "no");
    }
}

/* The most junior pirate is at the left, so that each keeps his column as the crew grows. */
static void add_rounds(report_t *report, const int64_t *shares, int64_t pirates) {
    report_title(report, "Rounds: a row for each crew size, a column for each rank");
    if (!report_table(report, "rounds"))
        return;
    report_columns(report, "r", "crew", NULL);
    for (int64_t rank = pirates; rank >= 1; rank--) {
        char heading[24];
        snprintf(heading, sizeof heading, "%ld", rank);
        report_column(report, 'r', heading, heading);
    }
    for (int64_t crew = 1; crew <= pirates; crew++) {
        report_row(report);
        report_integer(report, crew);
        for (int64_t i = crew - 1; i >= 0; i--)
            add_amount(report, shares[pirates_round_start(crew) + (size_t)i]);
    }
}

static void add_trait(buffer_t *out, const char *name, pirates_trait_t trait, int64_t pirates) {
    buffer_printf(out, ", %s ", name);
    if (!trait.each) {
        buffer_add_integer(out, trait.all);
        return;
    }
    for (int64_t i = 0; i < pirates; i++) {
        buffer_add_char(out, i ? ' ' : '[');
        buffer_add_integer(out, trait.each[i]);
    }
    buffer_add_char(out, ']');
}

static void add_rules(report_t *report, const pirates_request_t *request) {
    const pirates_game_t *game = &request->question.game;
    buffer_t quorum = {0}, rest = {0};
    exact_add_fraction(&quorum, request->quorum);
    exact_add_fraction(&rest, request->bloodlust);
    add_trait(&rest, "greed", game->greed, game->pirates);
    add_trait(&rest, "minimum", game->minimum, game->pirates);
    report_title(report, "Rules");
    report_line(report, "A plan needs %s %s of the votes, and the proposer %s.",
                game->strict ? "more than" : "at least", buffer_text(&quorum),
                game->proposer_votes ? "votes" : "has none");
    report_line(report, "Favour %s, bloodlust %s.", pirates_favour_names[game->favour],
                buffer_text(&rest));
    buffer_free(&quorum);
    buffer_free(&rest);
}

void pirates_report(report_t *report, const void *answer) {
    const pirates_solved_t *solved = answer;
    const pirates_question_t *question = &solved->request->question;
    const pirates_outcome_t *outcome = &solved->answer.outcome;
    add_summary(report, &question->game, &solved->answer);
    bool is_whole = (int64_t)pirates_ranks_count(question->ranks) == question->game.pirates;
    report_title(report, is_whole ? "The split" : "Part of the split (\"ranks\" chooses which)");
    if (report_table(report, NULL))
        add_split(report, outcome, true);
    if (report_data(report, "split"))
        add_split(report, outcome, false);
    add_payouts(report, outcome);
    if (question->wants_votes)
        add_ballot(report, "votes", "This split", &solved->answer.passing);
    if (question->proposal)
        add_ballot(report, NULL, "Your proposal", &solved->answer.proposal);
    if (solved->rounds)
        add_rounds(report, solved->rounds, question->game.pirates);
    add_rules(report, solved->request);
}
