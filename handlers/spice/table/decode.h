/* From a file's bytes to UTF-8 text. */
#pragma once

#include "handlers/handler.h"
#include "handlers/spice/input/warnings.h"

/* The first byte that is no mark or white space, or NUL if there is none. */
char decode_first_character(const char *bytes, size_t size);

/* Fills `text` from the body, with no NUL in it, and names the encoding that was used. That is the
 * one that a byte-order mark or else Content-Type names; failing those it is guessed. */
bool decode_body(const request_t *request, buffer_t *text, const char **encoding,
                 spice_warnings_t *warnings, problem_t *problem);
