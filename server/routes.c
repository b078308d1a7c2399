#include "server/routes.h"

#include "handlers/penney/handle.h"
#include "handlers/pirates/handle.h"
#include "handlers/spice/handle.h"
#include "server/pages.h"

const route_t routes[] = {
    {"/pirates", .solve = &pirates_handler},
    {"/penney", .solve = &penney_race_handler},
    {"/penney/table", .solve = &penney_table_handler},
    {"/penney/opening", .solve = &penney_opening_handler},
    {"/spice", .solve = &spice_handler},
    {"/spice/preview", .solve = &spice_preview_handler},
    {"/", .show = page_file},
    {"/web/*", .show = page_file},
    {"/openapi.yaml", .show = page_file},
    {"/limits", .show = page_limits},
    {"/problems/*", .show = page_problem},
    {"/healthz", .show = page_health},
    {"/readyz", .show = page_readiness},
    {"/metrics", .show = page_metrics},
    {0},
};

const handler_t *routes_handler(size_t index) {
    return routes[index].solve;
}
