#include "handlers/answer/response.h"

#include "handlers/answer/dump.h"

static const struct {
    const renderer_t *renderer;
    const char *media_type;
} formats[] = {
    [FORMAT_JSON] = {NULL, "application/json"},
    [FORMAT_TEXT] = {&text_renderer, "text/plain; charset=utf-8"},
    [FORMAT_CSV] = {&csv_renderer, "text/csv; charset=utf-8"},
    [FORMAT_MARKDOWN] = {&markdown_renderer, "text/markdown; charset=utf-8"},
};

static void write_json(buffer_t *out, json_t *tree) {
    dump_json(out, tree);
    buffer_add_char(out, '\n');
}

/* False if CSV found no such part. */
static bool write_report(const response_t *response, report_view_t *view, const void *answer,
                         const char *part) {
    report_t report = {formats[response->format].renderer, response->out, .part = part};
    if (response->format == FORMAT_MARKDOWN) {
        buffer_printf(response->out, "# %s\n", response->title);
        report.last = BLOCK_TABLE;
    }
    view(&report, answer);
    warnings_report(&report, &response->warnings);
    report_finish(&report);
    return report.found_part;
}

static bool write_part(response_t *response, report_view_t *view, const void *answer) {
    const part_t *first = response->parts;
    for (const part_t *part = first; part->name && (part == first || !response->is_part_chosen);
         part++)
        if (write_report(response, view, answer, part->name))
            return true;
    return problem_invalid(&response->problem, PATH_KEY(NULL, "part"), "%s",
                           first->needs ? first->needs : "This answer has no such table.");
}

bool response_write(response_t *response, json_view_t *json, report_view_t *report,
                    const void *answer) {
    if (response->format == FORMAT_CSV)
        return write_part(response, report, answer);
    if (response->format == FORMAT_JSON) {
        json_t *tree = json(answer);
        json_object_set_new_nocheck(tree, "warnings", warnings_json(&response->warnings));
        write_json(response->out, tree);
    } else {
        write_report(response, report, answer, NULL);
    }
    return true;
}

format_t response_write_problem(buffer_t *out, format_t format, const problem_t *problem) {
    if (format == FORMAT_JSON || format == FORMAT_CSV) {
        write_json(out, problem_json(problem));
        return FORMAT_JSON;
    }
    report_t report = {formats[format].renderer, .out = out};
    problem_report(&report, problem);
    report_finish(&report);
    return format;
}

const char *response_media_type(format_t format, bool is_problem) {
    return is_problem && format == FORMAT_JSON ? "application/problem+json"
                                               : formats[format].media_type;
}
