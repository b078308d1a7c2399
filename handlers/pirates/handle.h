#pragma once

#include "handlers/handler.h"

extern const handler_t pirates_handler;
