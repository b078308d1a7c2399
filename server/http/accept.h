/* Choosing a format by the Accept header. */
#pragma once

#include "handlers/answer/response.h"

/* The one of the highest quality. JSON wins a tie, and then text. */
format_t accept_format(const char *accept);
