/* What the views of all three routes share. Each penney_report_ function but the first adds a cell.
 */
#pragma once

#include "handlers/answer/response.h"
#include "handlers/penney/notation.h"
#include "handlers/penney/rules.h"

/* `game`, `score` and any `tosses`, then the members of `rest`, which it takes over. */
json_t *penney_answer_json(const penney_rules_t *rules, json_t *rest);
void penney_report_rules(report_t *report, const penney_rules_t *rules);

json_t *penney_run_json(const penney_rules_t *rules, const uint8_t *run, size_t length);
void penney_report_run(report_t *report, const penney_rules_t *rules, const uint8_t *run,
                       size_t length);

json_t *penney_pattern_json(const penney_rules_t *rules, const penney_pattern_t *pattern);
void penney_report_pattern(report_t *report, const penney_rules_t *rules,
                           const penney_pattern_t *pattern);

/* Spelt into `text`, which is emptied first. */
static inline const char *penney_pattern_text(buffer_t *text, const penney_rules_t *rules,
                                              const penney_pattern_t *pattern) {
    return penney_spell_pattern(text, &rules->symbols, pattern);
}

/* "7:1"; null or "-" if both chances are 0. */
json_t *penney_odds_json(const fmpq_t first, const fmpq_t second);
void penney_report_odds(report_t *report, const fmpq_t first, const fmpq_t second);

/* A wait of 0 stands for a pattern that cannot appear. NULL where there are no `waits`. */
json_t *penney_wait_json(const fmpq *waits, size_t index);
void penney_report_wait(report_t *report, const fmpq_t wait);
