/* What was found for a request to /spice, its warnings, and its two views. */
#pragma once

#include "handlers/spice/request.h"
#include "solvers/spice/solve.h"

typedef struct {
    const spice_request_t *request;
    spice_solution_t solution;
    spice_errors_t guess_errors;
    bool guess_is_allowed, guess_is_optimal;
} spice_answer_t;

/* What the objective minimizes, in words. */
static inline const char *spice_error_name(const spice_request_t *request) {
    return request->rules.objective == SPICE_SUM ? "total error" : "worst error";
}

void spice_warn(const spice_answer_t *answer, warnings_t *warnings);

json_view_t spice_json;
report_view_t spice_report;
