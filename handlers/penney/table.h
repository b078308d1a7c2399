/* POST /penney/table: what was found, shared by its two views. */
#pragma once

#include "handlers/penney/rules.h"
#include "solvers/penney/table.h"

typedef struct {
    penney_rules_t rules;
    int64_t length;
    bool wants_equilibrium;

    penney_table_t table;
    fmpq *waits;  /* for each pattern; NULL in a limited game */
    fmpq *shares; /* of each pattern in the equilibrium, if it is wanted */
    bool rounded; /* the equilibrium is that of gains rounded to 60 bits */
} penney_survey_t;

static inline const char *penney_rank_text(penney_survey_t *survey, size_t rank) {
    return penney_pattern_text(&survey->rules, &survey->table.patterns[rank]);
}

void penney_table_text(penney_survey_t *survey, buffer_t *out);
