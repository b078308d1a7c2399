/* Reading a request to /penney. */
#pragma once

#include "handlers/answer/response.h"
#include "handlers/penney/race/asked.h"

extern const field_t race_fields[];
extern const char *const race_stream_names[], *const race_tie_names[];

/* Release with race_request_free(), whatever this returns. */
bool race_request_read(race_request_t *request, json_t *fields, response_t *response);
void race_request_free(race_request_t *request);
