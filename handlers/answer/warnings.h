/* What an answer owns up to: guesses made in reading the question, and doubts about the result. */
#pragma once

#include "handlers/answer/notice.h"
#include "handlers/answer/report.h"

/* {0} is empty. */
typedef struct {
    struct warning {
        const char *code;
        notice_t notice;
    } * items;
    size_t count, capacity;
} warnings_t;

/* Gives a warning its reason, or adds that to the earlier one of the same code. The notice may be
 * added to until the next warning. */
notice_t *warnings_add(warnings_t *warnings, const char *code, const char *reason, ...)
    PRINTF_LIKE(3);

json_t *warnings_json(const warnings_t *warnings);
void warnings_report(report_t *report, const warnings_t *warnings);
void warnings_free(warnings_t *warnings);
