/* What was found for a request to /pirates, and its two views. */
#pragma once

#include "handlers/answer/response.h"
#include "handlers/pirates/request.h"

typedef struct {
    const pirates_request_t *request;
    pirates_answer_t answer;
    int64_t *rounds; /* each crew's shares in turn, senior first; NULL unless they were wanted */
} pirates_solved_t;

static inline size_t pirates_round_start(int64_t crew) {
    return (size_t)(crew * (crew - 1) / 2);
}

json_view_t pirates_json;
report_view_t pirates_report;
