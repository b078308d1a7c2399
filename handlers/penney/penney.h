#pragma once

#include "handlers/handler.h"

/* POST /penney, /penney/table and /penney/opening */
handler_t penney_handle_race;
handler_t penney_handle_table;
handler_t penney_handle_opening;
