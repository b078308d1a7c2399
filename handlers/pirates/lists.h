/* What the readers of a request share: lists as long as the crew, and limits on the crew. */
#pragma once

#include "handlers/request/fields.h"

/* `without` is the patch that does without the circumstance, or NULL. It is taken over. */
bool pirates_check_crew(int64_t pirates, int64_t limit, const char *circumstance, json_t *without,
                        problem_t *problem);

typedef struct {
    json_t *value; /* as it was given, which may be no list */
    const path_t *at;
    const field_t *field;
    const char *each;  /* what it needs one of */
    int64_t **numbers; /* where it goes; to be freed, even after a refusal */
} pirates_list_t;

/* Refuses all the lists that are not as long as the crew, or else all their bad numbers. */
bool pirates_read_lists(const pirates_list_t *lists, size_t count, int64_t pirates,
                        problem_t *problem);

/* The patch that puts these numbers there. NULL if they are too many for a fix. */
json_t *pirates_list_patch(const path_t *at, const int64_t *numbers, int64_t count);
