/* Reading the players' patterns, and noticing two that were typed as one. */
#pragma once

#include "handlers/answer/response.h"
#include "handlers/penney/race/asked.h"

bool race_read_patterns(race_request_t *request, response_t *response);

/* Offers to take joined patterns apart, if there are any. */
void race_offer_split(const race_request_t *request, notice_t *notice);
