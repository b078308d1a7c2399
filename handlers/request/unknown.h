/* Fields that a table does not have. Ignoring one would answer another question. */
#pragma once

#include "handlers/request/field.h"

/* Refuses them all at once, those in groups too. The fix respells each, moves it into the group
 * that has it, or else leaves it out. */
bool unknown_check(json_t *object, const path_t *at, const field_t *table, problem_t *problem);
