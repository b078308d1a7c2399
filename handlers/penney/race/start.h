/* The symbols that were drawn before the question is asked. */
#pragma once

#include "handlers/penney/race/asked.h"

/* Gives the game its start, and a deck only the tosses that are left. */
bool race_read_start(race_request_t *request, problem_t *problem);

/* Once the patterns are read: refuses a start that has ended the game. */
bool race_check_start(const race_request_t *request, problem_t *problem);
