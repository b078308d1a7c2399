#include "handlers/pirates/views.h"

#include "handlers/exact.h"
#include "handlers/text.h"
#include "solvers/pirates/rounds.h"

/* From this many neighbours with equal shares, one row of the split stands for them all. */
enum {
    SHORTEST_FOLDED_RUN = 10
};

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

static void add_amount_cell(text_table_t *table, int64_t amount) {
    buffer_t *cell = text_number_cell(table);
    if (amount == PIRATES_DEAD)
        buffer_add_char(cell, 'x');
    else
        buffer_add_integer(cell, amount);
}

static void add_heading_row(text_table_t *table, const char *const *headings) {
    while (*headings)
        text_cell(table, "%s", *headings++);
    text_row_end(table);
}

static void start_section(buffer_t *out, const char *title) {
    text_blank_line(out);
    text_line(out, "%s", title);
}

static void write_summary(buffer_t *out, const pirates_game_t *game,
                          const pirates_answer_t *answer) {
    const pirates_outcome_t *outcome = &answer->outcome;
    buffer_printf(out, "%s pirate%s, %s coin%s. ", grouped(game->pirates).text,
                  plural(game->pirates), grouped(game->coins).text, plural(game->coins));
    if (outcome->deaths > 1)
        text_line(out, "The %s most senior die (x).", grouped(outcome->deaths).text);
    else
        text_line(out, outcome->deaths ? "The most senior dies (x)." : "Nobody dies.");
    text_line(out, "Pirate %s's plan needs %s vote%s and passes. He keeps %s.",
              grouped(outcome->deaths + 1).text, grouped(answer->votes_needed).text,
              plural(answer->votes_needed), grouped(outcome->proposer_coins).text);
    if (outcome->unique)
        text_line(out, "No other split would serve him as well.");
    else
        text_line(out, "Other splits would serve him as well; this one favours %ss.",
                  pirates_favour_names[game->favour]);
}

static void write_split(buffer_t *out, const pirates_outcome_t *outcome) {
    text_table_t table = {.alignment = "r"};
    add_heading_row(&table, (const char *[]){"rank", "coins", NULL});
    const int64_t *shares = outcome->allocation;
    size_t count = pirates_ranks_count(outcome->ranks);
    for (size_t first = 0, run; first < count; first += run) {
        run = 1;
        while (first + run < count && shares[first + run] == shares[first])
            run++;
        buffer_t *ranks = text_number_cell(&table);
        buffer_add_integer(ranks, outcome->ranks.from + (int64_t)first);
        if (run >= SHORTEST_FOLDED_RUN) {
            buffer_add_char(ranks, '-');
            buffer_add_integer(ranks, outcome->ranks.from + (int64_t)(first + run - 1));
        } else {
            run = 1;
        }
        add_amount_cell(&table, shares[first]);
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

static void write_payouts(buffer_t *out, const pirates_outcome_t *outcome) {
    start_section(out, "Payouts to the living");
    text_table_t table = {.alignment = "r"};
    add_heading_row(&table, (const char *[]){"coins", "pirates", NULL});
    for (size_t i = 0; i < outcome->payout_count; i++) {
        add_amount_cell(&table, outcome->payouts[i].coins);
        add_amount_cell(&table, outcome->payouts[i].pirates);
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

static void write_ballot(buffer_t *out, const char *plan, const pirates_ballot_t *ballot) {
    text_blank_line(out);
    text_line(out, "%s %s: %s in favour, %s needed", plan, ballot->passes ? "passes" : "fails",
              grouped(ballot->yes).text, grouped(ballot->votes_needed).text);
    if (ballot->voters == 0)
        return;
    text_table_t table = {.alignment = "rrrrl"};
    add_heading_row(&table, (const char *[]){"rank", "fallback", "price", "offer", "vote", NULL});
    for (size_t i = 0; i < ballot->voters; i++) {
        const pirates_vote_t *vote = &ballot->votes[i];
        add_amount_cell(&table, vote->rank);
        add_amount_cell(&table, vote->fallback);
        add_amount_cell(&table, vote->price);
        add_amount_cell(&table, vote->offer);
        text_cell(&table, vote->yes ? "yes" : "no");
        text_row_end(&table);
    }
    text_table_finish(&table, out);
}

/* The most junior pirate is at the left, so that each keeps his column as the crew grows. */
static void write_triangle(buffer_t *out, const pirates_game_t *game) {
    start_section(out, "Rounds: a row for each crew size, a column for each rank");
    text_table_t table = {.alignment = "r"};
    text_cell(&table, "crew |");
    for (int64_t rank = game->pirates; rank >= 1; rank--)
        add_amount_cell(&table, rank);
    text_row_end(&table);

    pirates_rounds_t rounds = pirates_rounds_start(game);
    while (pirates_rounds_next(&rounds)) {
        text_cell(&table, "%d |", (int)rounds.crew);
        const int64_t *shares = pirates_rounds_allocation(&rounds);
        for (int64_t i = rounds.crew - 1; i >= 0; i--)
            add_amount_cell(&table, shares[i]);
        text_row_end(&table);
    }
    pirates_rounds_free(&rounds);
    text_table_finish(&table, out);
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

static void write_rules(buffer_t *out, const pirates_request_t *request) {
    const pirates_game_t *game = &request->question.game;
    text_blank_line(out);
    buffer_printf(out, "Rules: a plan needs %s ", game->strict ? "more than" : "at least");
    exact_add_fraction(out, request->quorum);
    text_line(out, " of the votes, and the proposer %s;",
              game->proposer_votes ? "votes" : "has none");
    buffer_printf(out, "       favour %s, bloodlust ", pirates_favour_names[game->favour]);
    exact_add_fraction(out, request->bloodlust);
    add_trait(out, "greed", game->greed, game->pirates);
    add_trait(out, "minimum", game->minimum, game->pirates);
    text_line(out, ".");
}

void pirates_write_text(const pirates_request_t *request, const pirates_answer_t *answer,
                        buffer_t *out) {
    const pirates_question_t *question = &request->question;
    write_summary(out, &question->game, answer);
    bool is_whole = (int64_t)pirates_ranks_count(question->ranks) == question->game.pirates;
    start_section(out, is_whole ? "The split" : "Part of the split (\"ranks\" chooses which)");
    write_split(out, &answer->outcome);
    write_payouts(out, &answer->outcome);
    if (question->wants_votes)
        write_ballot(out, "This split", &answer->passing);
    if (question->proposal)
        write_ballot(out, "Your proposal", &answer->proposal);
    if (request->wants_rounds)
        write_triangle(out, &question->game);
    write_rules(out, request);
}
