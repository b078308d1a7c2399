/* What the front answers by itself: built-in files, limits, kinds of problem, health and metrics.
 */
#pragma once

#include "server/http/route.h"

page_t page_file, page_limits, page_problem, page_health, page_readiness, page_metrics;
