/* Rows above or under the cards that say what a designer takes each resource to be worth. */
#pragma once

#include "handlers/spice/sheet/reading.h"

/* Takes them out, with a warning. */
void rates_drop(reading_t *reading);
