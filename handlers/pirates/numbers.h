/* The numbers that both views of an answer show, and that the solver leaves in its own form. */
#pragma once

#include <flint/fmpq.h>

#include "base/buffer.h"
#include "solvers/pirates/outcome.h"

void pirates_chance(fmpq_t chance, pirates_lot_t lot);
/* A pirate's mean share. False if he dies or is expelled. */
bool pirates_expected(fmpq_t coins, const pirates_split_t *split, size_t index);
/* In full, though it may pass 64 bits. */
void pirates_add_shortfall(buffer_t *out, pirates_balance_t balance);
