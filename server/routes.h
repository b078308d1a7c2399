/* The one route table. It also yields 404, 405, OPTIONS and the labels of logs and metrics. */
#pragma once

#include "server/http/route.h"

extern const route_t routes[];

/* By a route's index in the table, as a job names it. */
const handler_t *routes_handler(size_t index);
