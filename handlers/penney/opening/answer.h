/* What was found for a request to /penney/opening, and its two views. */
#pragma once

#include "handlers/penney/views.h"
#include "solvers/penney/strategy/opening.h"

typedef struct {
    const penney_survey_t *request;
    penney_opening_t best;
    fmpq_t draw;
} opening_answer_t;

/* One of all the best. Release with penney_pattern_free(). */
static inline penney_pattern_t opening_listed(const opening_answer_t *answer, size_t index) {
    penney_pattern_t pattern = penney_pattern_new(NULL, (size_t)answer->request->length);
    penney_pattern_unrank(&pattern, &answer->request->rules.game, answer->best.ranks[index]);
    return pattern;
}

json_view_t opening_json;
report_view_t opening_report;
