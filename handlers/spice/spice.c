#include "handlers/spice/spice.h"

bool spice_handle(const request_t *request, buffer_t *answer, problem_t *problem) {
    (void)request, (void)answer;
    return problem_set(problem, PROBLEM_NOT_FOUND, NULL, "This route is not built yet.");
}
