#include "solvers/penney/linear/terms.h"

#include <stdlib.h>

#include <flint/fmpz_vec.h>

#include "base/memory.h"

static int compare_columns(const void *a, const void *b, void *context) {
    const fmpz **rows = context;
    uint32_t i = *(const uint32_t *)a, j = *(const uint32_t *)b;
    int order = fmpz_cmp(&rows[0][i], &rows[0][j]);
    return order ? order : fmpz_cmp(&rows[1][i], &rows[1][j]);
}

static ulong *spell_values(const penney_terms_t *terms, const fmpz *row) {
    ulong *words = memory_alloc(terms->count * terms->width, sizeof *words);
    ulong *value = memory_alloc(terms->width, sizeof *value);
    for (size_t term = 0; term < terms->count; term++) {
        fmpz_get_signed_ui_array(value, (slong)terms->width,
                                 &row[terms->columns[terms->ends[term] - 1]]);
        for (size_t word = 0; word < terms->width; word++)
            words[word * terms->count + term] = value[word];
    }
    free(value);
    return words;
}

penney_terms_t penney_terms_new(const fmpz *first, const fmpz *second, size_t size) {
    const fmpz *rows[] = {first, second};
    uint32_t *columns = memory_alloc(size, sizeof *columns), count = 0;
    for (uint32_t column = 0; column < size; column++)
        if (!fmpz_is_zero(&first[column]) || !fmpz_is_zero(&second[column]))
            columns[count++] = column;
    qsort_r(columns, count, sizeof *columns, compare_columns, (void *)rows);

    slong bits = FLINT_MAX(labs(_fmpz_vec_max_bits(first, (slong)size)),
                           labs(_fmpz_vec_max_bits(second, (slong)size)));
    penney_terms_t terms = {
        .columns = memory_resize(columns, count, sizeof *columns),
        .ends = memory_alloc(count, sizeof *terms.ends),
        .width = (size_t)bits / FLINT_BITS + 2,
    };
    for (uint32_t end = 1; end <= count; end++)
        if (end == count ||
            compare_columns(&terms.columns[end - 1], &terms.columns[end], (void *)rows))
            terms.ends[terms.count++] = end;
    terms.sums = memory_alloc(terms.count, sizeof *terms.sums);
    for (int row = 0; row < 2; row++)
        terms.words[row] = spell_values(&terms, rows[row]);
    return terms;
}

void penney_terms_free(penney_terms_t *terms) {
    free(terms->columns);
    free(terms->ends);
    free(terms->sums);
    free(terms->words[0]);
    free(terms->words[1]);
}

/* One running sum for the whole row, since a short loop for each term would be mispredicted. */
void penney_terms_meet(penney_terms_t *terms, const ulong *digits, ulong *room) {
    const uint32_t *columns = terms->columns, *ends = terms->ends;
    size_t count = terms->count;
    ulong sum = room[0] = 0;
#pragma GCC unroll 4
    for (size_t k = 0, entries = count ? ends[count - 1] : 0; k < entries; k++)
        room[k + 1] = sum += digits[columns[k]];
    for (size_t term = 0, start = 0; term < count; start = ends[term++])
        terms->sums[term] = room[ends[term]] - room[start];
}

void penney_terms_multiply(fmpz_t product, const penney_terms_t *terms, int row, ulong *room) {
    const ulong *words = terms->words[row], *sums = terms->sums;
    size_t count = terms->count;
    __uint128_t carried = 0;
    for (size_t word = 0; word < terms->width; word++, words += count, carried >>= FLINT_BITS) {
#pragma GCC unroll 4
        for (size_t term = 0; term < count; term++)
            carried += (__uint128_t)words[term] * sums[term];
        room[word] = (ulong)carried;
    }
    fmpz_set_signed_ui_array(product, room, (slong)terms->width);
}
