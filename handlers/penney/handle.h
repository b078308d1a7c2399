#pragma once

#include "handlers/handler.h"

/* /penney, /penney/table and /penney/opening */
extern const handler_t penney_race_handler, penney_table_handler, penney_opening_handler;
