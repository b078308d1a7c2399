/* Where no column holds costs, each column of numbers is a resource. */
#pragma once

#include "handlers/spice/sheet/reading.h"

/* Warns of those that may be none, and the first fix ignores them all. */
void resources_guess(reading_t *reading);
