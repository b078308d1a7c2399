/* Groups of columns, such as cost.wood and cost.clay, which JSON's nested fields become. */
#pragma once

#include "handlers/spice/sheet/reading.h"

/* The columns whose names are this one, a dot, and more. */
columns_t groups_members(const reading_t *reading, const char *group);

/* What follows the last dot; all of the name if that is a numeral, as in price.2. */
const char *groups_own_name(const column_t *member);

/* The 2 of price.2, or 0. */
size_t groups_place(const column_t *member);

/* In JSON: what a column's name means, where only a part of it means anything. */
meaning_t groups_meaning(const char *name);

/* Sets cost_group if a group has the name of a cost. Refuses two that are as likely. */
void groups_guess_cost(reading_t *reading, problem_t *problem);

/* Gives the members of cost_group their roles. The columns must have been surveyed. */
void groups_take_cost(reading_t *reading);
