/* The views of a race's working. Its report is a worked solution. */
#pragma once

#include "handlers/penney/race/answer.h"

json_t *race_working_json(const race_answer_t *race);
/* The overlaps, and the odds that follow from them. */
void race_report_leading_numbers(report_t *report, const race_answer_t *race);
/* The states, their equations, and the solution. */
void race_report_states(report_t *report, const race_answer_t *race);

/* These two spell into `text`, which is emptied first, with commas between separate streams. */
const char *race_toss_text(buffer_t *text, const race_answer_t *race, size_t toss);
/* Empty where nobody has made any progress. */
const char *race_seen_text(buffer_t *text, const race_answer_t *race, size_t state);
