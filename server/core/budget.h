/* Bounds the bytes of bodies and answers that the front holds, over all connections. An eighth is
 * reserved for small ones, so that large transfers cannot lock everyday requests out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

void budget_open(size_t bytes);

/* Grows a claim to `bytes`, or returns false and leaves it as it was. A claim starts at 0. */
bool budget_claim(size_t *claim, size_t bytes);
void budget_release(size_t *claim);

/* The most that one claim could ever get. */
size_t budget_largest_claim(void);
size_t budget_used(void);
