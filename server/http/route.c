#include "server/http/route.h"

#include "handlers/request/suggest.h"

static bool matches(const char *pattern, const char *path) {
    while (*pattern && *pattern != '*' && *pattern == *path)
        pattern++, path++;
    return *pattern == '*' ||
           (!*pattern && (!*path || (path[-1] != '/' && strcmp(path, "/") == 0)));
}

const route_t *route_find(const route_t *routes, const char *path) {
    for (const route_t *route = routes; route->path; route++)
        if (matches(route->path, path))
            return route;
    return NULL;
}

const char *route_methods(const route_t *route) {
    return route->solve ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

void route_refuse_unknown(const route_t *routes, const char *path, problem_t *problem) {
    json_t *paths = json_array();
    for (const route_t *route = routes; route->path; route++)
        if (!strchr(route->path, '*'))
            json_array_append_new(paths, json_string(route->path));
    problem_set(problem, PROBLEM_NOT_FOUND, NULL, "There is nothing at %s.", quoted(path).text);
    suggest_advise(problem, suggest_nearest_in(path, paths), paths);
    json_decref(paths);
}
