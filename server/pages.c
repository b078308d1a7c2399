#include "server/pages.h"

#include "base/count.h"
#include "handlers/limits.h"
#include "server/metrics.h"
#include "server/pool.h"
#include "server/routes.h"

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
    return MEDIA_TEXT;
}

void page_file(const page_request_t *request, content_t *content, problem_t *problem) {
    content->file = embedded_find(request->path[1] ? request->path + 1 : "web/index.html");
    if (content->file)
        content->media_type = media_type_of(content->file->path);
    else
        route_refuse_unknown(request->path, problem);
}

void page_limits(const page_request_t *request, content_t *content, problem_t *problem) {
    (void)problem;
    const settings_t *settings = request->settings;
    const limit_t in_force[] = {
        {"service", "workers", settings->workers},
        {"service", "deadline_ms", settings->deadline_ms},
        {"service", "memory_bytes", settings->memory_bytes},
        {"service", "queue", settings->queue},
        {"service", "body_bytes", settings->body_bytes},
        {"service", "buffer_bytes", settings->buffer_bytes},
        {"service", "connections", settings->connections},
        {"service", "transfer_ms", settings->transfer_ms},
    };
    content->media_type = request->wants_text ? MEDIA_TEXT : MEDIA_JSON;
    limits_write(in_force, COUNT_OF(in_force), request->wants_text, &content->bytes);
}

static void show_status(const page_request_t *request, const char *status, content_t *content) {
    content->media_type = request->wants_text ? MEDIA_TEXT : MEDIA_JSON;
    buffer_printf(&content->bytes, request->wants_text ? "%s\n" : "{\"status\":\"%s\"}\n", status);
}

void page_health(const page_request_t *request, content_t *content, problem_t *problem) {
    (void)problem;
    show_status(request, "alive", content);
}

void page_readiness(const page_request_t *request, content_t *content, problem_t *problem) {
    if (request->draining)
        problem_set(problem, PROBLEM_BUSY, NULL, "The service is shutting down.");
    else if (!pool_census().can_solve)
        problem_set(problem, PROBLEM_BUSY, NULL, "No worker can be started.");
    else
        show_status(request, "ready", content);
}

void page_metrics(const page_request_t *request, content_t *content, problem_t *problem) {
    (void)request, (void)problem;
    content->media_type = "text/plain; version=0.0.4; charset=utf-8";
    metrics_write(&content->bytes);
}
