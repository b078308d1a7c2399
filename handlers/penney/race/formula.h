/* The views of a race's formulas, its curve and its fair biases. */
#pragma once

#include "handlers/penney/race/answer.h"

/* Of a player, or after the last player of the duration. All three are NULL where the answer has no
 * such member. */
json_t *race_formula_json(const race_answer_t *race, size_t index);
json_t *race_curve_json(const race_answer_t *race);
json_t *race_fair_biases_json(const race_answer_t *race);

void race_report_formulas(report_t *report, const race_answer_t *race);
