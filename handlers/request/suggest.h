/* Offering the nearest name to a misspelt one. */
#pragma once

#include "handlers/answer/problem.h"

/* NULL if none is a likely slip. */
const char *suggest_nearest(const char *name, const char *const *known, size_t count);
/* The same, among a JSON list of strings. */
const char *suggest_nearest_in(const char *name, const json_t *known);

/* Adds to the error just set: the name that was likely meant, or NULL, and all that are accepted.
 */
void suggest_advise(problem_t *problem, const char *meant, json_t *known);

/* Sets `invalid` for a name of the user's own: There is no <noun> "x". Did you mean "y"? Returns
 * false. */
bool suggest_refuse(problem_t *problem, const path_t *at, const char *noun, const char *name,
                    const char *const *known, size_t count);
