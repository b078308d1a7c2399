/* Every fixed limit, with its reason. GET /limits reports each one (handlers/limits.c). */
#pragma once

#include <stdint.h>

/* ---- Any request ---- */

/* A parsed value takes up to 200 bytes, so this bounds a parsed body at about 200 MB. */
#define LIMIT_JSON_VALUES 1000000
/* No request nests deeper than 4, and the parser recurses. */
#define LIMIT_JSON_DEPTH 32
/* In a rational's numerator or denominator. Exact arithmetic costs more with every digit. */
#define LIMIT_RATIONAL_DIGITS 20
