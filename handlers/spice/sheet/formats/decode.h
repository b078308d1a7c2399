/* From a file's bytes to UTF-8 text. */
#pragma once

#include "handlers/answer/warnings.h"
#include "handlers/request/question.h"

/* Fills `text` from the body, with no NUL in it, and names the encoding that was used. That is the
 * one that a byte-order mark or else Content-Type names; failing those it is guessed. */
bool decode_body(const request_t *request, buffer_t *text, const char **encoding,
                 warnings_t *warnings, problem_t *problem);
