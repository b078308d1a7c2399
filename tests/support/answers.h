/* Calling handlers from tests, and comparing their answers with what is expected. */
#pragma once

#include <jansson.h>

#include "handlers/handler.h"

/* The parsed answer or problem; release with json_decref(). */
json_t *answer_to(const handler_t *handler, const request_t *request);
json_t *answer_to_body(const handler_t *handler, const char *format, ...) PRINTF_LIKE(2);

/* Whether `answer` holds `expected`. If not, `fault` says where.
 * - An object may leave members out. With keys such as "2" it picks items from a list, and the
 *   value "<absent>" demands that a member is not there.
 * - A string matches an Exact by its `exact`, and "…word…" matches any string that holds "word".
 * - Numbers must be equal. */
bool answer_holds(json_t *answer, json_t *expected, buffer_t *fault);

/* Fails the test unless the answer holds this JSON text, in which ' stands for ". */
void assert_answer_holds(json_t *answer, const char *expected);
