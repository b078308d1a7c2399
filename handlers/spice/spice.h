#pragma once

#include "handlers/handler.h"

/* POST /spice */
handler_t spice_handle;
