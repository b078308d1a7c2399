/* Names in messages: listing them, and offering the nearest to a misspelt one. */
#pragma once

#include "handlers/problem.h"

/* "a", "b" and "c", with the given conjunction. A very long list ends in "N more". */
void names_add_list(buffer_t *out, const char *const *names, size_t count, const char *conjunction);

/* Sets `invalid`: Unknown <noun> "x". Did you mean "y"? Accepted here: ... Returns false. */
bool names_refuse_unknown(problem_t *problem, const path_t *at, const char *noun, const char *name,
                          const char *const *known, size_t count);
