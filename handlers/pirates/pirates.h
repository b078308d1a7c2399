#pragma once

#include "handlers/handler.h"

/* POST /pirates */
handler_t pirates_handle;
