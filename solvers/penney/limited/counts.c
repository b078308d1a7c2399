#include "solvers/penney/limited/counts.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

penney_arrivals_t penney_arrivals_new(const penney_machine_t *machine) {
    penney_move_t *moves = memory_alloc(machine->move_count, sizeof *moves);
    size_t *firsts = memory_zeroed(machine->states + 1, sizeof *firsts);
    for (size_t i = 0; i < machine->move_count; i++)
        firsts[machine->moves[i].to + 1]++;
    for (size_t state = 1; state < machine->states; state++)
        firsts[state] += firsts[state - 1];
    for (size_t i = 0; i < machine->move_count; i++)
        moves[firsts[machine->moves[i].to]++] = machine->moves[i];
    free(firsts);
    return (penney_arrivals_t){machine, moves};
}

/* Returns the limbs in use, which hold nothing yet. */
static size_t shape(penney_counts_t *counts, size_t states, penney_span_t slots, size_t width) {
    size_t limbs = states * penney_span_size(slots) * width;
    counts->slots = counts->leads = slots;
    counts->width = width;
    if (limbs > counts->capacity) {
        /* A deck holds hundreds of these, so they grow by less than the usual doubling. */
        free(counts->limbs);
        counts->capacity = limbs + limbs / 4;
        counts->limbs = memory_alloc(counts->capacity, sizeof *counts->limbs);
    }
    return limbs;
}

static void clear(mp_limb_t *limbs, size_t count) {
    memset(limbs, 0, count * sizeof *limbs);
}

void penney_counts_start(penney_counts_t *counts, const penney_machine_t *machine) {
    size_t limbs = shape(counts, machine->states, (penney_span_t){0, 0}, 1);
    clear(counts->limbs, limbs);
    for (size_t i = 0; i < machine->start_count; i++)
        *penney_count_at(counts, machine->starts[i], 0) = 1;
}

void penney_counts_widen(penney_counts_t *wider, const penney_counts_t *counts, size_t states,
                         size_t width) {
    size_t limbs = shape(wider, states, counts->leads, width);
    clear(wider->limbs, limbs);
    wider->dropped = counts->dropped;
    for (size_t state = 0; state < states; state++) {
        const mp_limb_t *from = penney_count_at(counts, state, counts->leads.low);
        mp_limb_t *to = penney_count_at(wider, state, counts->leads.low);
        for (size_t k = penney_span_size(counts->leads); k--; from += counts->width, to += width)
            mpn_copyi(to, from, (mp_size_t)counts->width);
    }
}

void penney_counts_shorten(penney_counts_t *counts, size_t states, unsigned bits) {
    mp_limb_t *count = counts->limbs;
    for (size_t k = states * penney_span_size(counts->slots); k--; count += 2) {
        count[0] = count[0] >> bits | count[1] << (GMP_LIMB_BITS - bits);
        count[1] >>= bits;
    }
    counts->dropped += bits;
}

/* The sum fits in `size` limbs, so no carry is lost. */
static void add_times(mp_limb_t *sum, const mp_limb_t *counts, mp_size_t size,
                      const fmpz_t weight) {
    if (*weight == 1) {
        mpn_add_n(sum, sum, counts, size);
    } else if (!COEFF_IS_MPZ(*weight)) {
        mpn_addmul_1(sum, counts, size, (mp_limb_t)*weight);
    } else {
        mpz_srcptr big = COEFF_TO_PTR(*weight);
        for (mp_size_t i = 0; i < (mp_size_t)mpz_size(big); i++)
            mpn_addmul_1(sum + i, counts, size - i, mpz_getlimbn(big, i));
    }
}

/* The first move into a row writes it, which spares most of the clearing and adding. */
static void set_times(mp_limb_t *row, size_t row_size, size_t offset, const mp_limb_t *counts,
                      size_t size, const fmpz_t weight) {
    if (COEFF_IS_MPZ(*weight)) {
        clear(row, row_size);
        add_times(row + offset, counts, (mp_size_t)size, weight);
        return;
    }
    if (row_size > size) {
        clear(row, offset);
        clear(row + offset + size, row_size - offset - size);
    }
    if (*weight == 1)
        memcpy(row + offset, counts, size * sizeof *counts);
    else
        mpn_mul_1(row + offset, counts, (mp_size_t)size, (mp_limb_t)*weight);
}

static void cut_leads(penney_counts_t *counts, size_t state, penney_span_t leads) {
    mp_size_t width = (mp_size_t)counts->width;
    mp_limb_t *lost = penney_count_at(counts, state, leads.low);
    mp_limb_t *won = penney_count_at(counts, state, leads.high);
    for (int64_t lead = counts->slots.low; lead < leads.low; lead++)
        mpn_add_n(lost, lost, penney_count_at(counts, state, lead), width);
    for (int64_t lead = counts->slots.high; lead > leads.high; lead--)
        mpn_add_n(won, won, penney_count_at(counts, state, lead), width);
}

void penney_counts_move(penney_counts_t *next, const penney_counts_t *const before[2],
                        penney_arrivals_t arrivals, penney_span_t leads) {
    const penney_machine_t *machine = arrivals.machine;
    const penney_counts_t *model = before[0] ? before[0] : before[1];
    int64_t margin = machine->gaps[0] ? 1 : 0, low = model->leads.low;
    size_t width = model->width, size = penney_span_size(model->leads) * width;
    size_t row_size = size + 2 * (size_t)margin * width;
    shape(next, machine->states, (penney_span_t){low - margin, model->leads.high + margin}, width);
    next->dropped = model->dropped;

    const penney_move_t *move = arrivals.moves, *end = move + machine->move_count;
    for (size_t state = 0; state < machine->states; state++) {
        mp_limb_t *row = next->limbs + state * row_size;
        bool written = false;
        for (; move < end && move->to == state; move++) {
            if (!before[move->red])
                continue;
            const mp_limb_t *counts = penney_count_at(before[move->red], move->from, low);
            size_t offset = (size_t)(margin * (1 + move->scores[0] - move->scores[1])) * width;
            if (written)
                add_times(row + offset, counts, (mp_size_t)size, move->weight);
            else
                set_times(row, row_size, offset, counts, size, move->weight);
            written = true;
        }
        if (!written)
            clear(row, row_size);
        else if (margin)
            cut_leads(next, state, leads);
    }
    next->leads = leads;
}
