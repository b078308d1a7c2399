/* Where a request's JSON values live. Its first ones, and those of a large body, are cut from
 * blocks that its end frees all at once. The rest come from malloc(), so that an answer that is
 * streamed gives its values back as it goes. */
#pragma once

#include <jansson.h>

/* Makes jansson allocate here. */
void arena_adopt_jansson(void);

/* Around each request. No value that is made between them may outlive it. */
void arena_open(void);
void arena_close(void);

/* json_loadb(), for text that is known to hold so many values. */
json_t *arena_load(const char *text, size_t size, size_t values, size_t flags, json_error_t *error);

/* For a result of arena_load() that will not be changed: json_decref() need not walk through it. */
json_t *arena_pin(json_t *root);
