/* The parts that all three answers share, in JSON and as text. */
#pragma once

#include "handlers/penney/rules.h"
#include "handlers/text.h"

/* `game`, `score` and, in a limited game, `tosses`. */
void penney_write_rules(buffer_t *out, const penney_rules_t *rules);
/* "7:1", or null if both chances are 0. */
void penney_write_odds(buffer_t *out, const char *key, const fmpq_t first, const fmpq_t second);
/* `waiting_time`, where 0 stands for a pattern that cannot appear. */
void penney_write_wait(buffer_t *out, const fmpq_t wait);

/* The rules in one line, and a blank line after it. */
void penney_text_rules(buffer_t *out, const penney_rules_t *rules);

/* A whole row of texts, up to the first NULL. */
void penney_row(text_table_t *table, ...) __attribute__((sentinel));

/* These each add one cell. */

/* 66.67% */
void penney_percent_cell(text_table_t *table, const fmpq_t chance);
/* 2/3 */
void penney_fraction_cell(text_table_t *table, const fmpq_t number);
/* 8, or 13/2 (6.5) */
void penney_number_cell(text_table_t *table, const fmpq_t number);
/* The same, but 0 stands for "never". */
void penney_wait_cell(text_table_t *table, const fmpq_t wait);
/* 7:1, or "-" if both chances are 0 */
void penney_odds_cell(text_table_t *table, const fmpq_t first, const fmpq_t second);
