/* Choosing between JSON and text by the Accept header. */
#pragma once

#include <stdbool.h>

/* Whether text/plain has a higher quality than JSON. JSON wins ties. */
bool accept_prefers_text(const char *accept);
