/* A place in the request, chained on the stack and spelt out only if it is at fault. NULL is the
 * request as a whole. */
#pragma once

#include <jansson.h>

#include "handlers/answer/phrase.h"

typedef struct path {
    const struct path *parent;
    const char *key; /* NULL for an item of a list */
    size_t index;
    bool is_name; /* the key is the user's own word, such as a resource, and not a field's */
} path_t;

#define PATH_KEY(parent, key) (&(const path_t){parent, key, 0, false})
#define PATH_NAME(parent, name) (&(const path_t){parent, name, 0, true})
#define PATH_INDEX(parent, index) (&(const path_t){parent, NULL, index, false})

/* rules.greed[2] */
phrase_t path_name(const path_t *at);
/* /rules/greed/2 */
void path_add_pointer(buffer_t *out, const path_t *at);

/* The merge patch that puts `value`, which it takes over, at that place. NULL inside a list, where
 * no patch can reach. */
json_t *path_patch(const path_t *at, json_t *value);
