/* What a problem and a warning have in common: why, and what to do about it. */
#pragma once

#include <stdbool.h>

#include <jansson.h>

#include "handlers/answer/phrase.h"

/* {0} is empty. */
typedef struct {
    /* Whole sentences that can stand beside a form's control: no field's name, JSON, curl or HTTP
     * in them, and counting from 1. */
    buffer_t reason;
    buffer_t advice; /* what only the API's callers need, and no fix says */
    json_t *fixes;   /* the likeliest first; NULL if none */
} notice_t;

/* These two do nothing to a NULL notice, and return false, so that a refusal can end with one. */

bool notice_advise(notice_t *notice, const char *format, ...) PRINTF_LIKE(2);

/* Offers a merge patch on the request's fields, which it takes over; NULL offers nothing. A patch
 * holds each list in full, and must not lead back to this notice. The title is a command with no
 * full stop: "Count blank points as 0". */
bool notice_fix(notice_t *notice, json_t *patch, const char *title, ...) PRINTF_LIKE(3);

/* Adds the reason, the advice, and the first fixes in the API's terms. */
void notice_add_detail(buffer_t *out, const notice_t *notice);

/* Sets `detail` (after `prefix`), `reason` and any `fixes`. */
void notice_json(json_t *object, const char *prefix, const notice_t *notice);

void notice_free(notice_t *notice);
