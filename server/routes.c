#include "server/routes.h"

#include "handlers/penney/penney.h"
#include "handlers/pirates/pirates.h"
#include "handlers/spice/spice.h"

const route_t routes[] = {
    {"/pirates", .solve = pirates_handle},
    {"/penney", .solve = penney_handle_race},
    {"/penney/table", .solve = penney_handle_table},
    {"/penney/opening", .solve = penney_handle_opening},
    {"/spice", .solve = spice_handle},
    {"/", .show = page_file},
    {"/web/*", .show = page_file},
    {"/openapi.yaml", .show = page_file},
    {"/limits", .show = page_limits},
    {"/healthz", .show = page_health},
    {"/readyz", .show = page_readiness},
    {"/metrics", .show = page_metrics},
};

static bool matches(const char *pattern, const char *path) {
    while (*pattern && *pattern != '*' && *pattern == *path)
        pattern++, path++;
    return *pattern == '*' || *pattern == *path;
}

const route_t *route_find(const char *path) {
    for (const route_t *route = routes; route < routes + ROUTE_COUNT; route++)
        if (matches(route->path, path))
            return route;
    return NULL;
}

const char *route_methods(const route_t *route) {
    return route->solve ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

void route_refuse_unknown(const char *path, problem_t *problem) {
    buffer_t puzzles = {0};
    for (const route_t *route = routes; route < routes + ROUTE_COUNT; route++)
        if (route->solve)
            buffer_printf(&puzzles, "%s, ", route->path);
    problem_set(problem, PROBLEM_NOT_FOUND, NULL,
                "There is nothing at %s. POST to %sor GET /openapi.yaml for every route.",
                quoted(path).text, buffer_text(&puzzles));
    buffer_free(&puzzles);
}
