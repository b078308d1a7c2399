#include "handlers/penney/penney.h"

bool penney_handle_race(const request_t *request, buffer_t *answer, problem_t *problem) {
    (void)request, (void)answer;
    return problem_set(problem, PROBLEM_NOT_FOUND, NULL, "This route is not built yet.");
}

bool penney_handle_table(const request_t *request, buffer_t *answer, problem_t *problem) {
    (void)request, (void)answer;
    return problem_set(problem, PROBLEM_NOT_FOUND, NULL, "This route is not built yet.");
}

bool penney_handle_opening(const request_t *request, buffer_t *answer, problem_t *problem) {
    (void)request, (void)answer;
    return problem_set(problem, PROBLEM_NOT_FOUND, NULL, "This route is not built yet.");
}
