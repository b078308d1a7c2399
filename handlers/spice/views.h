/* What the parts of the two views share. */
#pragma once

#include "handlers/answer/dump.h"
#include "handlers/spice/answer.h"

/* ---- json_cards.c ---- */

/* The resources in these counts, as an object. */
json_t *spice_cost_json(const spice_request_t *request, const fmpq *counts);
/* Each takes the answer. */
dump_items_t spice_dump_cards;
json_t *spice_designs_json(const spice_answer_t *answer);

/* ---- report_rule.c ---- */

/* The opening: the rule in a sentence, what was discovered, and how firm the fit is. */
void spice_report_rule(report_t *report, const spice_answer_t *answer);
/* Within a sentence: 5/2, or "about 0.273973". */
void spice_add_number(buffer_t *out, const fmpq_t number);

/* ---- report_cards.c ---- */

/* A cell such as "2 wood, 1 clay [Swift]", from the counts of the first `terms` terms. */
void spice_report_cost(report_t *report, const spice_request_t *request, const fmpq *counts,
                       size_t terms);
/* Into the table just opened; in the user's own columns, if `sheet` is given. */
void spice_report_cards(report_t *report, const spice_answer_t *answer,
                        const spice_listing_t *listing, const sheet_t *sheet);
void spice_report_designs(report_t *report, const spice_answer_t *answer);
