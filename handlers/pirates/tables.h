/* The tables of a report on /pirates, each under its title. */
#pragma once

#include "handlers/pirates/answer.h"

void pirates_report_split(report_t *report, const pirates_solved_t *solved);
void pirates_report_payouts(report_t *report, const pirates_game_t *game,
                            const pirates_outcome_t *outcome);
/* `part` names it for CSV, or is NULL. `plan` opens the title. */
void pirates_report_ballot(report_t *report, const char *part, const char *plan,
                           const pirates_game_t *game, const pirates_ballot_t *ballot);
void pirates_report_rounds(report_t *report, const pirates_game_t *game,
                           const pirates_split_t *rounds);
void pirates_report_crews(report_t *report, const pirates_game_t *game,
                          const pirates_balance_t *balances);
