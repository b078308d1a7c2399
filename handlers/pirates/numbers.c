#include "handlers/pirates/numbers.h"

#include <flint/fmpz.h>

#include "handlers/answer/exact.h"

void pirates_chance(fmpq_t chance, pirates_lot_t lot) {
    fmpq_set_si(chance, lot.winners, (ulong)lot.entrants);
}

bool pirates_expected(fmpq_t coins, const pirates_split_t *split, size_t index) {
    if (pirates_is_in_lot(split, index))
        fmpq_set_si(coins, split->lot.coins * split->lot.winners, (ulong)split->lot.entrants);
    else
        fmpq_set_si(coins, split->shares[index], 1);
    return split->shares[index] != PIRATES_DEAD;
}

void pirates_add_shortfall(buffer_t *out, pirates_balance_t balance) {
    __uint128_t lack = balance < 0 ? (__uint128_t)-balance : 0;
    fmpz_t number;
    fmpz_init(number);
    fmpz_set_uiui(number, (ulong)(lack >> 64), (ulong)lack);
    exact_add_integer(out, number);
    fmpz_clear(number);
}
