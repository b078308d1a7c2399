#pragma once

#include "handlers/handler.h"

/* /spice and /spice/preview */
extern const handler_t spice_handler, spice_preview_handler;
