/* The points in a card's list of effects. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"

/* Whether an item gives points, as {"type": "vp", "amount": 3}, {"points": 3} and ["vp", 3] do.
 * Unless `out` is NULL, adds them to it. Points that come twice, or at a rate such as per card, are
 * added as text that is no number. */
bool json_effects_points(json_t *list, buffer_t *out);
