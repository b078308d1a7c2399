/* What was found for a request to /penney/table, and its two views. */
#pragma once

#include "handlers/penney/views.h"
#include "solvers/penney/strategy/table.h"

typedef struct {
    const penney_survey_t *survey;
    penney_table_t table;
    size_t cycle_start;
    fmpq *draws;  /* between each pattern and its best reply */
    fmpq *waits;  /* for each pattern; NULL in a limited game */
    fmpq *shares; /* of each pattern in the equilibrium, if it is wanted */
    bool rounded; /* the equilibrium is that of gains rounded to 60 bits */
} table_answer_t;

json_view_t table_json;
report_view_t table_report;
