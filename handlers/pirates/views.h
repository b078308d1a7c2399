/* The two forms of an answer. Each plays the rounds as it writes them, so none are stored. */
#pragma once

#include "handlers/pirates/decode.h"

void pirates_write_json(const pirates_request_t *request, const pirates_answer_t *answer,
                        buffer_t *out);
void pirates_write_text(const pirates_request_t *request, const pirates_answer_t *answer,
                        buffer_t *out);
