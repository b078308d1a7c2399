/* What was found for a request to /pirates, and its two views. */
#pragma once

#include "handlers/answer/response.h"
#include "handlers/pirates/request.h"

typedef struct {
    const pirates_request_t *request;
    pirates_answer_t answer;
    pirates_split_t split;   /* of the ranks asked for: a view of the answer's */
    pirates_split_t *rounds; /* for each crew from 1; NULL unless they were wanted */
} pirates_solved_t;

json_view_t pirates_json;
report_view_t pirates_report;
