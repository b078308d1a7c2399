/* Solves are pure, so an answer's tag follows from the build and the question, with no solve. */
#pragma once

#include "handlers/handler.h"

typedef struct {
    char text[19]; /* 16 digits in quotes; empty for no tag */
} etag_t;

/* Call once, after allowance_set(). */
void etag_open(void);

etag_t etag_of_question(const char *path, const char *query, format_t format);

/* Whether If-None-Match lists the tag, weak or strong (RFC 9110, 13.1.2). */
bool etag_is_listed(const char *if_none_match, const char *tag);
