/* What the sections of a race's report share. */
#pragma once

#include "handlers/penney/race/answer.h"

/* His pattern, with his number if another has the same. Spelt into `text`, which is emptied first.
 */
const char *race_player_name(buffer_t *text, const race_answer_t *race, size_t player);

/* The same, or only his number if that is too long for a sentence. */
phrase_t race_short_name(const race_answer_t *race, size_t player);

/* Adds a column for each player. */
void race_player_columns(report_t *report, const race_answer_t *race);

/* Displays the line, broken before a sign wherever it grows too wide. */
void race_report_equation(report_t *report, buffer_t *line);
