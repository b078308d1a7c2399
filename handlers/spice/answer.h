/* What was found for a request to /spice, its warnings, and its two views. */
#pragma once

#include "handlers/spice/discovery.h"
#include "solvers/spice/repairs.h"
#include "solvers/spice/solve.h"

/* Some of the cards, in the order in which they are shown. */
typedef struct {
    size_t *cards; /* their places in the deck; NULL for its first `count` */
    size_t count;
    spice_repairs_t repairs; /* one for each, or none */
} spice_listing_t;

typedef struct {
    const spice_request_t *request;
    const spice_discovered_t *discovered; /* NULL unless that was asked for */
    spice_solution_t solution;
    spice_errors_t guess_errors;
    bool guess_is_allowed, guess_is_optimal;
    spice_listing_t listed;
    spice_listing_t worst; /* the few furthest from fair, unless `listed` opens with them */
    size_t *trades;        /* in the order in which they are shown */
    spice_designs_t designs;
} spice_answer_t;

/* Release with spice_answer_free(), whatever this returns. */
bool spice_answer_find(spice_answer_t *answer, const spice_request_t *request,
                       const spice_discovered_t *discovered, problem_t *problem);
void spice_answer_free(spice_answer_t *answer);

static inline size_t spice_listed_card(const spice_listing_t *listing, size_t index) {
    return listing->cards ? listing->cards[index] : index;
}

/* The range of a term or a quote within the tolerance, or NULL if it has none. */
static inline const spice_span_t *spice_range_of(const spice_answer_t *answer, size_t index) {
    bool is_trade = index >= spice_term_count(answer->request) + answer->request->quote_count;
    return answer->solution.ranges && !is_trade ? answer->solution.ranges + index : NULL;
}

/* What the objective minimizes, in words. */
static inline const char *spice_error_name(const spice_request_t *request) {
    return request->rules.objective == SPICE_SUM ? "total error" : "worst error";
}

void spice_warn(const spice_answer_t *answer, warnings_t *warnings);
/* A part of that, in untagged.c. */
void spice_warn_of_missing_tags(const spice_request_t *request, warnings_t *warnings);

json_view_t spice_json;
report_view_t spice_report;
