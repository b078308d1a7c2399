/* Errors, as RFC 9457 problems. The caller owns the problem, and the first error wins. */
#pragma once

#include "handlers/answer/notice.h"
#include "handlers/answer/path.h"
#include "handlers/answer/report.h"

typedef enum {
    PROBLEM_NONE,
    PROBLEM_MALFORMED,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TOO_SLOW,
    PROBLEM_TOO_LARGE,
    PROBLEM_QUERY_TOO_LONG,
    PROBLEM_UNSUPPORTED_MEDIA_TYPE,
    PROBLEM_INVALID,
    PROBLEM_OVER_LIMIT,
    PROBLEM_INFEASIBLE,
    PROBLEM_DEADLINE,
    PROBLEM_OUT_OF_MEMORY,
    PROBLEM_RATE_LIMITED, /* only the proxy sends it */
    PROBLEM_BUSY,
    PROBLEM_INTERNAL,
    PROBLEM_CODE_COUNT,
} problem_code_t;

/* {0} is no problem. Release with problem_free(). */
typedef struct {
    problem_code_t code;
    notice_t notice;
    bool is_outdone;      /* a later error came, whose advice and fixes do not belong here */
    buffer_t pointer;     /* empty if no field is at fault */
    buffer_t field;       /* the same place, as `detail` opens with it */
    int64_t line;         /* from 1; 0 if none */
    int64_t column;       /* in JSON text, from 1; 0 if none */
    buffer_t column_name; /* in a table; empty if none */
    int64_t limit;        /* 0 if none */
    json_t *accepted;     /* the names that would do in place of an unknown one; or NULL */
    int gathered;         /* faults that problem_gather() has met */
} problem_t;

/* These take the reason (notice.h) and return false, so that a reader can return their result. */
bool problem_set(problem_t *problem, problem_code_t code, const path_t *at, const char *reason, ...)
    PRINTF_LIKE(4);
bool problem_over_limit(problem_t *problem, const path_t *at, int64_t limit, const char *reason,
                        ...) PRINTF_LIKE(4);
/* `invalid`, at a line of a table. `column` may be NULL. */
bool problem_in_table(problem_t *problem, const path_t *at, int64_t line, const char *column,
                      const char *reason, ...) PRINTF_LIKE(5);

#define problem_invalid(problem, ...) problem_set(problem, PROBLEM_INVALID, __VA_ARGS__)

/* That of the error just set, or NULL if an earlier one won. */
static inline notice_t *problem_notice(problem_t *problem) {
    return problem->is_outdone ? NULL : &problem->notice;
}

#define problem_advise(problem, ...) notice_advise(problem_notice(problem), __VA_ARGS__)
#define problem_fix(problem, ...) notice_fix(problem_notice(problem), __VA_ARGS__)

/* So that one refusal names every fault of its kind: read each item into `fault`, then call this,
 * which empties it. The first fault becomes the problem, and later ones with its code add their
 * reasons, if those are new. Returns whether to read on. */
bool problem_gather(problem_t *problem, problem_t *fault);

void problem_free(problem_t *problem);
unsigned problem_status(problem_code_t code);
const char *problem_name(problem_code_t code);
const char *problem_title(problem_code_t code);
/* Of the whole kind, as GET /problems/CODE gives it. */
const char *problem_description(problem_code_t code);

json_t *problem_json(const problem_t *problem);
void problem_report(report_t *report, const problem_t *problem);
