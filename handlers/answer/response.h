/* Where a handler leaves its answer, its warnings or its problem. Only this folder knows which
 * format was asked for. */
#pragma once

#include "handlers/answer/problem.h"
#include "handlers/answer/warnings.h"

typedef enum {
    FORMAT_JSON,
    FORMAT_TEXT,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
} format_t;

/* A table that CSV can be asked for. */
typedef struct {
    const char *name;    /* NULL ends a list */
    const char *include; /* a word that asking for it adds to `include`; or NULL */
    const char *needs;   /* a reason, for when the answer lacks it; or NULL */
} part_t;

typedef struct {
    buffer_t *out;
    format_t format;
    const char *title;   /* heads a Markdown document */
    const part_t *parts; /* CSV is the first of these that the answer has, ... */
    bool is_part_chosen; /* ... or else the very first */
    warnings_t warnings;
    problem_t problem;
} response_t;

/* Whether the answer is to be one table of data, for a route that must judge its size beforehand.
 */
static inline bool response_is_data(const response_t *response) {
    return response->format == FORMAT_CSV;
}

/* The two views of an answer. Neither solves, parses or refuses. */
typedef json_t *json_view_t(const void *answer);
typedef void report_view_t(report_t *report, const void *answer);

/* Writes the answer with its warnings. False only if it lacks the part that was chosen. */
bool response_write(response_t *response, json_view_t *json, report_view_t *report,
                    const void *answer);

/* Returns the format that it is in, since a problem is never CSV. */
format_t response_write_problem(buffer_t *out, format_t format, const problem_t *problem);

const char *response_media_type(format_t format, bool is_problem);
