/* Errors, as RFC 9457 problems. The caller owns the problem, and the first error wins. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef enum {
    PROBLEM_NONE,
    PROBLEM_MALFORMED,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TOO_SLOW,
    PROBLEM_TOO_LARGE,
    PROBLEM_UNSUPPORTED_MEDIA_TYPE,
    PROBLEM_INVALID,
    PROBLEM_OVER_LIMIT,
    PROBLEM_INFEASIBLE,
    PROBLEM_DEADLINE,
    PROBLEM_OUT_OF_MEMORY,
    PROBLEM_BUSY,
    PROBLEM_INTERNAL,
    PROBLEM_CODE_COUNT,
} problem_code_t;

/* A place in the request, chained on the stack and spelt out only if it is at fault. NULL is the
 * request as a whole. */
typedef struct path {
    const struct path *parent;
    const char *key; /* NULL for an item of a list */
    size_t index;
} path_t;

#define PATH_KEY(parent, key) (&(const path_t){parent, key, 0})
#define PATH_INDEX(parent, index) (&(const path_t){parent, NULL, index})

/* {0} is no problem. Release with problem_free(). */
typedef struct {
    problem_code_t code;
    buffer_t detail;      /* what is wrong, and what would be accepted */
    buffer_t pointer;     /* empty if no field is at fault */
    int64_t line;         /* from 1; 0 if none */
    int64_t column;       /* in JSON text, from 1; 0 if none */
    buffer_t column_name; /* in a table; empty if none */
    int64_t limit;        /* 0 if none */
} problem_t;

/* These return false, so that a reader can `return problem_set(...)`. */
bool problem_set(problem_t *problem, problem_code_t code, const path_t *at, const char *format, ...)
    PRINTF_LIKE(4);
bool problem_over_limit(problem_t *problem, const path_t *at, int64_t limit, const char *format,
                        ...) PRINTF_LIKE(4);
/* `invalid`, at a line of a table. `column` may be NULL. */
bool problem_in_table(problem_t *problem, const path_t *at, int64_t line, const char *column,
                      const char *format, ...) PRINTF_LIKE(5);

#define problem_invalid(problem, ...) problem_set(problem, PROBLEM_INVALID, __VA_ARGS__)

void problem_free(problem_t *problem);
unsigned problem_status(problem_code_t code);
const char *problem_name(problem_code_t code);
void problem_write(const problem_t *problem, bool as_text, buffer_t *out);

/* Short texts for a `detail`, returned by value: printf("%s", quoted(name).text). */
typedef struct {
    char text[200];
} phrase_t;

/* A user's text in double quotes, cut short if it is long. */
phrase_t quoted(const char *text);
phrase_t quoted_bytes(const char *text, size_t size);
/* 1,000,000 */
phrase_t grouped(int64_t number);
/* rules.greed[2] */
phrase_t path_name(const path_t *at);
