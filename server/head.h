/* Reading a request's line and headers, and refusing what they alone show to be wrong. */
#pragma once

#include "server/exchange.h"

/* From the request line's raw target. Also makes an id, in case the client brings none. */
void head_begin(head_t *head, const char *target);

/* Sets the exchange's problem if the request cannot be served. */
void head_read(client_t *client, const char *method, const settings_t *settings);

bool head_has_method(const head_t *head, const char *method);
bool head_asks_solve(const head_t *head);

void head_refuse_size(problem_t *problem, const settings_t *settings);
