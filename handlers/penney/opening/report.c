#include "handlers/penney/opening/answer.h"

static void add_listed(report_t *report, const opening_answer_t *answer, size_t index) {
    penney_pattern_t pattern = opening_listed(answer, index);
    penney_report_pattern(report, &answer->request->rules, &pattern);
    penney_pattern_free(&pattern);
}

static void add_facts(report_t *report, const opening_answer_t *answer) {
    const penney_opening_t *best = &answer->best;
    report_facts(report);
    report_fact(report, "best opening");
    penney_report_pattern(report, &answer->request->rules, &best->pair[0]);
    report_fact(report, "best reply");
    penney_report_pattern(report, &answer->request->rules, &best->pair[1]);
    report_fact(report, "reply wins");
    report_number(report, &best->outcome.wins[1], NUMBER_BOTH);
    if (!fmpq_is_zero(answer->draw)) {
        report_fact(report, "draw");
        report_number(report, answer->draw, NUMBER_BOTH);
    }
    report_fact(report, "reply's odds");
    penney_report_odds(report, &best->outcome.wins[1], &best->outcome.wins[0]);
    for (size_t i = 0; i < best->count; i++) {
        report_fact(report, i ? "" : "all the best");
        add_listed(report, answer, i);
    }
}

/* A reply is known only for the first, which is the one that the answer names. */
static void add_openings(report_t *report, const opening_answer_t *answer) {
    const penney_opening_t *best = &answer->best;
    report_columns(report, "l", "opening", "reply wins", "reply", NULL);
    report_row(report);
    penney_report_pattern(report, &answer->request->rules, &best->pair[0]);
    report_number(report, &best->outcome.wins[1], NUMBER_DECIMAL);
    penney_report_pattern(report, &answer->request->rules, &best->pair[1]);
    for (size_t i = 0; i < best->count; i++) {
        penney_pattern_t pattern = opening_listed(answer, i);
        if (!penney_pattern_equal(&pattern, &best->pair[0])) {
            report_row(report);
            penney_report_pattern(report, &answer->request->rules, &pattern);
            report_number(report, &best->outcome.wins[1], NUMBER_DECIMAL);
        }
        penney_pattern_free(&pattern);
    }
}

void opening_report(report_t *report, const void *solved) {
    const opening_answer_t *answer = solved;
    penney_report_rules(report, &answer->request->rules);
    add_facts(report, answer);
    if (report_data(report, "openings"))
        add_openings(report, answer);
}
