#include "server/pages.h"

#include "base/count.h"
#include "handlers/answer/dump.h"
#include "server/core/budget.h"
#include "server/pool/pool.h"
#include "server/telemetry/metrics.h"

static const char *media_type_of(const char *path) {
    static const struct {
        const char *extension, *media_type;
    } types[] = {
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},   {".svg", "image/svg+xml"},
        {".yaml", "application/yaml"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++)
        if (strcmp(extension, types[i].extension) == 0)
            return types[i].media_type;
    return response_media_type(FORMAT_TEXT, false);
}

void page_file(const page_request_t *request, content_t *content, problem_t *problem) {
    content->file = embedded_find(request->path[1] ? request->path + 1 : "web/index.html");
    if (content->file)
        content->media_type = media_type_of(content->file->path);
    else
        route_refuse_unknown(request->routes, request->path, problem);
}

static void show_status(const page_request_t *request, const char *status, content_t *content) {
    bool as_text = request->format == FORMAT_TEXT;
    content->media_type = response_media_type(as_text ? FORMAT_TEXT : FORMAT_JSON, false);
    if (as_text)
        buffer_add_text(&content->bytes, status);
    else
        dump_json(&content->bytes, json_pack("{ss}", "status", status));
    buffer_add_char(&content->bytes, '\n');
}

void page_health(const page_request_t *request, content_t *content, problem_t *problem) {
    (void)problem;
    show_status(request, "alive", content);
}

void page_readiness(const page_request_t *request, content_t *content, problem_t *problem) {
    if (request->draining)
        problem_set(problem, PROBLEM_BUSY, NULL, "The service is shutting down.");
    else if (!pool_stats().can_solve)
        problem_set(problem, PROBLEM_BUSY, NULL, "No worker can be started.");
    else
        show_status(request, "ready", content);
}

void page_metrics(const page_request_t *request, content_t *content, problem_t *problem) {
    (void)request, (void)problem;
    content->media_type = "text/plain; version=0.0.4; charset=utf-8";
    metrics_write(&content->bytes, pool_stats(), budget_used());
}
