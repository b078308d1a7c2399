/* What the front answers by itself: built-in files, limits, health and metrics. */
#pragma once

#include "handlers/embedded.h"
#include "handlers/problem.h"
#include "server/settings.h"

#define MEDIA_JSON "application/json"
#define MEDIA_PROBLEM "application/problem+json"
#define MEDIA_TEXT "text/plain; charset=utf-8"

typedef struct {
    const char *path;
    bool wants_text;
    bool draining;
    const settings_t *settings;
} page_request_t;

typedef struct {
    const char *media_type;
    const embedded_t *file; /* sent in place of `bytes`, if set */
    buffer_t bytes;
} content_t;

/* Fills `content`, or sets `problem`. */
typedef void page_t(const page_request_t *request, content_t *content, problem_t *problem);

page_t page_file, page_limits, page_health, page_readiness, page_metrics;
