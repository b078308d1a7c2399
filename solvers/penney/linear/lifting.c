#include "solvers/penney/linear/lifting.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpz_vec.h>
#include <flint/longlong.h>

#include "base/memory.h"

bool penney_lifting_init(penney_lifting_t *lifting, const fmpz_mat_t matrix,
                         const fmpz_mat_struct *follower) {
    *lifting = (penney_lifting_t){0};
    if (!penney_modular_factor(&lifting->factors, matrix))
        return false;
    fmpz_set_ui(&lifting->powers[0], lifting->factors.prime.n);
    size_t size = lifting->factors.size;
    lifting->rows = memory_alloc(size, sizeof *lifting->rows);
    size_t room = size + 1;
    for (slong at = 0; at < (slong)size; at++) {
        lifting->rows[at] =
            penney_terms_new(fmpz_mat_entry(matrix, at, 0),
                             fmpz_mat_entry(follower ? follower : matrix, at, 0), size);
        room = FLINT_MAX(room, lifting->rows[at].width);
    }
    lifting->room = memory_alloc(room, sizeof *lifting->room);
    lifting->systems = follower ? 2 : 1;
    lifting->rest = _fmpz_vec_init((slong)(lifting->systems * size));
    lifting->next = memory_alloc(lifting->systems * size, sizeof *lifting->next);
    return true;
}

void penney_lifting_free(penney_lifting_t *lifting) {
    _fmpz_vec_clear(lifting->rest, (slong)(lifting->systems * lifting->factors.size));
    free(lifting->next);
    for (size_t k = 0; k < FLINT_BITS; k++)
        fmpz_clear(&lifting->powers[k]);
    for (size_t row = 0; row < lifting->factors.size; row++)
        penney_terms_free(&lifting->rows[row]);
    free(lifting->rows);
    free(lifting->room);
    penney_modular_free(&lifting->factors);
    free(lifting->digits);
}

void penney_lifting_start(penney_lifting_t *lifting, const fmpz_mat_t sides, slong column) {
    lifting->places = 0;
    _fmpz_vec_zero(lifting->rest, (slong)(lifting->systems * lifting->factors.size));
    for (slong row = 0; row < fmpz_mat_nrows(sides); row++)
        fmpz_set(&lifting->rest[row], fmpz_mat_entry(sides, row, column));
}

/* z goes first, so that its rest has moved up to the place of x when that feeds it. */
static void take_digits(penney_lifting_t *lifting, size_t at, fmpz_t product) {
    size_t size = lifting->factors.size;
    penney_terms_t *row = &lifting->rows[at];
    for (size_t system = lifting->systems; system--;) {
        fmpz *rest = &lifting->rest[system * size + at];
        penney_terms_meet(row, lifting->next + system * size, lifting->room);
        penney_terms_multiply(product, row, 0, lifting->room);
        fmpz_sub(rest, rest, product);
        fmpz_divexact_ui(rest, rest, lifting->factors.prime.n);
    }
    if (lifting->systems > 1) {
        penney_terms_multiply(product, row, 1, lifting->room);
        fmpz_add(&lifting->rest[size + at], &lifting->rest[size + at], product);
    }
}

static size_t place_size(const penney_lifting_t *lifting) {
    return lifting->factors.size + 2;
}

static void lift(penney_lifting_t *lifting, size_t places) {
    size_t size = lifting->factors.size, stride = place_size(lifting);
    lifting->digits =
        memory_grow(lifting->digits, &lifting->capacity, places * stride, sizeof(ulong));
    fmpz_t product;
    fmpz_init(product);
    for (; lifting->places < places; lifting->places++) {
        for (size_t k = 0; k < lifting->systems * size; k++)
            lifting->next[k] = fmpz_fdiv_ui(&lifting->rest[k], lifting->factors.prime.n);
        penney_modular_solve(&lifting->factors, lifting->next, lifting->systems);
        ulong *digits = lifting->digits + lifting->places * stride;
        memcpy(digits, lifting->next, size * sizeof *digits);
        digits[size] = digits[size + 1] = 0;
        for (size_t row = 0; row < size; row++) {
            take_digits(lifting, row, product);
            for (size_t system = 0; system < lifting->systems; system++)
                digits[size + system] += lifting->next[system * size + row];
        }
    }
    fmpz_clear(product);
}

/* By halves, so that most of the work is in a few long products. */
static void join_digits(fmpz_t value, const penney_lifting_t *lifting, const ulong *digits,
                        size_t count) {
    enum {
        FEW = 32
    };
    size_t stride = place_size(lifting);
    if (count <= FEW) {
        fmpz_zero(value);
        while (count--) {
            fmpz_mul_ui(value, value, lifting->factors.prime.n);
            fmpz_add_ui(value, value, digits[count * stride]);
        }
        return;
    }
    size_t level = FLINT_BIT_COUNT(count - 1) - 1, half = (size_t)1 << level;
    fmpz_t high;
    fmpz_init(high);
    join_digits(value, lifting, digits, half);
    join_digits(high, lifting, digits + half * stride, count - half);
    fmpz_addmul(value, high, &lifting->powers[level]);
    fmpz_clear(high);
}

void penney_lifting_read(fmpz_t value, penney_lifting_t *lifting, size_t unknown, size_t places) {
    size_t lag = unknown > lifting->factors.size;
    lift(lifting, places + lag);
    for (size_t level = 1; places >> level; level++)
        if (fmpz_is_zero(&lifting->powers[level]))
            fmpz_mul(&lifting->powers[level], &lifting->powers[level - 1],
                     &lifting->powers[level - 1]);
    join_digits(value, lifting, lifting->digits + lag * place_size(lifting) + unknown, places);
}
