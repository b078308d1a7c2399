/* GET /problems/CODE: what the `type` of each problem means. */
#include "server/pages.h"

#define PREFIX "/problems/"

static json_t *kind_json(const void *found) {
    problem_code_t code = *(const problem_code_t *)found;
    return json_pack("{ss+sssissss}", "type", PREFIX, problem_name(code), "title",
                     problem_title(code), "status", (int)problem_status(code), "code",
                     problem_name(code), "description", problem_description(code));
}

static void kind_report(report_t *report, const void *found) {
    problem_code_t code = *(const problem_code_t *)found;
    report_line(report, "%s (%u %s)", problem_title(code), problem_status(code),
                problem_name(code));
    report_line(report, "%s", problem_description(code));
}

void page_problem(const page_request_t *request, content_t *content, problem_t *problem) {
    format_t format = request->format == FORMAT_CSV ? FORMAT_JSON : request->format;
    for (problem_code_t code = PROBLEM_NONE + 1; code < PROBLEM_CODE_COUNT; code++) {
        if (strcmp(request->path + strlen(PREFIX), problem_name(code)) == 0) {
            response_t response = {&content->bytes, format, .title = "Problem"};
            response_write(&response, kind_json, kind_report, &code);
            content->media_type = response_media_type(format, false);
            return;
        }
    }
    route_refuse_unknown(request->routes, request->path, problem);
}
