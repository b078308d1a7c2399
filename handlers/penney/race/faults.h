/* One refusal for all the bad items of a list. */
#pragma once

#include "handlers/answer/problem.h"

/* Adds the others, by their numbers, to the refusal of the first. Returns false. */
bool race_name_other_faults(const char *noun, const size_t *indices, size_t count,
                            problem_t *problem);
