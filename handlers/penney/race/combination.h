/* Refusing the options of a race that have no meaning together. */
#pragma once

#include "handlers/penney/race/asked.h"

/* Of the streams and the ties, which need only the game. */
bool race_check_rules(const race_request_t *request, problem_t *problem);
/* Of the rest, once all is read. */
bool race_check_combination(const race_request_t *request, problem_t *problem);

/* Offers to leave this word out of `include`. Returns false. */
bool race_offer_without(const race_request_t *request, const char *word, problem_t *problem);
