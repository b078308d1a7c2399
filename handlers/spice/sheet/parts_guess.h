/* Telling a cost in parts (parts.h) from the other ways to write one. */
#pragma once

#include "handlers/spice/sheet/reading.h"

/* Before any cost is taken: gives ROLE_PART to Resource 1, Amount 1 and so on, or to Cost and
 * Currency. */
void parts_guess(reading_t *reading);

/* Once the costs are taken: looks again at lists of numbers, which may be ids, and at a lone count,
 * whose resource another column may name. */
void parts_review(reading_t *reading);
