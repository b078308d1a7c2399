#include "handlers/pirates/tables.h"

enum {
    LARGEST_SMALL_CREW = 10, /* whose split shows at a glance who is paid */
    MOST_VOTES_SHOWN = 100,  /* of a list that may hold half a million */
};

static void add_crew(report_t *report, const pirates_game_t *game, int64_t deaths) {
    bool dies = game->rejected == PIRATES_REJECTED_DIES;
    const char *one = dies ? "dies" : "is expelled", *many = dies ? "die" : "are expelled";
    buffer_t fate = {0};
    if (deaths == 0)
        buffer_printf(&fate, "Nobody %s", one);
    else if (deaths == 1)
        buffer_printf(&fate, "The most senior %s (x)", one);
    else
        buffer_printf(&fate, "The %s most senior %s (x)", grouped(deaths).text, many);
    report_line(report, "%s pirate%s, %s coin%s. %s.", grouped(game->pirates).text,
                plural(game->pirates), grouped(game->coins).text, plural(game->coins),
                buffer_text(&fate));
    buffer_free(&fate);
}

static void add_paid(report_t *report, const pirates_outcome_t *outcome) {
    int64_t count = -(outcome->proposer_coins > 0);
    for (size_t i = 0; i < outcome->payout_count; i++)
        count += outcome->payouts[i].coins ? outcome->payouts[i].pirates : 0;
    if (count == 0)
        report_line(report, "He pays nobody.");
    else if (count == 1)
        report_line(report, "He pays only pirate %s.", grouped(outcome->paid.from).text);
    else
        report_line(report, "He pays %s pirates, from rank %s to rank %s.", grouped(count).text,
                    grouped(outcome->paid.from).text, grouped(outcome->paid.to).text);
}

static void add_ties(report_t *report, const pirates_game_t *game,
                     const pirates_outcome_t *outcome) {
    if (outcome->unique)
        report_line(report, "No other split would serve him as well.");
    else if (outcome->lot.entrants)
        report_line(
            report,
            "A lot picks %s of %s pirates for a share of %s; the draw shown favours juniors.",
            grouped(outcome->lot.winners).text, grouped(outcome->lot.entrants).text,
            grouped(outcome->lot.coins).text);
    else
        report_line(report, "Other splits would serve him as well; this one favours %ss.",
                    pirates_favour_names[game->favour]);

    if (outcome->first_tie)
        report_line(report,
                    "The split %s on how ties are broken: the first tie is in the crew of %s.",
                    outcome->unique ? "may depend" : "depends", grouped(outcome->first_tie).text);
    else
        report_line(report, "The split holds however ties are broken.");
}

static void add_summary(report_t *report, const pirates_game_t *game,
                        const pirates_answer_t *answer) {
    const pirates_outcome_t *outcome = &answer->outcome;
    add_crew(report, game, outcome->deaths);
    report_line(report, "Pirate %s's plan needs %s vote%s and passes. He keeps %s.",
                grouped(outcome->deaths + 1).text, grouped(answer->votes_needed).text,
                plural(answer->votes_needed), grouped(outcome->proposer_coins).text);
    if (game->pirates > LARGEST_SMALL_CREW)
        add_paid(report, outcome);
    add_ties(report, game, outcome);
}

static void add_list(buffer_t *out, const int64_t *numbers, int64_t count, int64_t most) {
    for (int64_t i = 0; i < count && i < most; i++) {
        buffer_add_char(out, i ? ' ' : '[');
        buffer_add_integer(out, numbers[i]);
    }
    buffer_add_text(out, count > most ? " ...]" : "]");
}

static void add_trait(buffer_t *out, const char *name, pirates_trait_t trait, int64_t pirates) {
    buffer_printf(out, ", %s ", name);
    if (trait.each)
        add_list(out, trait.each, pirates, pirates);
    else
        buffer_add_integer(out, trait.all);
}

static void add_rules(report_t *report, const pirates_rules_t *rules) {
    const pirates_game_t *game = &rules->game;
    buffer_t needs = {0}, rest = {0};
    if (game->votes) {
        add_list(&needs, game->votes, game->pirates, MOST_VOTES_SHOWN);
        buffer_add_text(&needs, " votes in crews from 1 up");
    } else {
        buffer_add_text(&needs, game->strict ? "more than " : "at least ");
        exact_add_fraction(&needs, rules->quorum);
        buffer_add_text(&needs, " of the votes");
    }
    if (game->favour == PIRATES_FAVOUR_RANDOM)
        buffer_printf(&rest, ", risk %s", pirates_risk_names[game->risk]);
    buffer_add_text(&rest, ", bloodlust ");
    exact_add_fraction(&rest, rules->bloodlust);
    add_trait(&rest, "greed", game->greed, game->pirates);
    add_trait(&rest, "minimum", game->minimum, game->pirates);

    report_title(report, "Rules");
    report_line(report, "A plan needs %s, and the proposer %s.", buffer_text(&needs),
                game->proposer_votes ? "votes" : "has none");
    if (game->rejected == PIRATES_REJECTED_EXPELLED)
        report_line(report, "If it fails, he is expelled with nothing.");
    report_line(report, "Favour %s%s.", pirates_favour_names[game->favour], buffer_text(&rest));
    buffer_free(&needs);
    buffer_free(&rest);
}

void pirates_report(report_t *report, const void *found) {
    const pirates_solved_t *solved = found;
    const pirates_question_t *question = &solved->request->question;
    const pirates_game_t *game = &question->game;
    const pirates_answer_t *answer = &solved->answer;
    add_summary(report, game, answer);
    pirates_report_split(report, solved);
    pirates_report_payouts(report, game, &answer->outcome);
    if (question->wants_votes)
        pirates_report_ballot(report, "votes", "This split", game, &answer->passing);
    if (question->proposal)
        pirates_report_ballot(report, "ballot", "Your proposal", game, &answer->proposal);
    if (solved->rounds)
        pirates_report_rounds(report, game, solved->rounds);
    if (answer->balances)
        pirates_report_crews(report, game, answer->balances);
    add_rules(report, &solved->request->rules);
}
