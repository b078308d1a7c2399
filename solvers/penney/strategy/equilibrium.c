#include "solvers/penney/strategy/equilibrium.h"

#include <stdlib.h>
#include <string.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz_vec.h>

#include "base/flint_compat.h"
#include "base/memory.h"
#include "solvers/lp/lp.h"

/* Shares of the work limit: for each of the two searches, and for both with the table itself. */
#define ROUGH_SHARE 0.6
#define EXACT_SHARE 0.2
#define WHOLE_SHARE 1.2

enum {
    ROUGH_BITS = 60, /* after the point; a rounded gain fits in a word */
    /* On a die that is fair to so many bits, but not quite fair, most families are in the mix and
     * GLPK cannot tell them apart. With so many the search would give up, so it is not begun. */
    NEARLY_FAIR_BITS = 12,
    MOST_NEARLY_FAIR_FAMILIES = 128,
};

typedef struct {
    const penney_table_t *table;
    size_t count;
    size_t *of;      /* each pattern's family; they are numbered as they first appear */
    size_t *leaders; /* each family's first pattern */
    size_t *sizes;
} families_t;

/* The families that are let into the game so far, and their unbeatable mix among themselves. */
typedef struct {
    const families_t *families;
    bool rough; /* the gains are rounded */
    double steps_left;
    size_t count;
    size_t *members;
    fmpq *gains;  /* of every family against each of these: a run of families_t.count for each */
    fmpq *shares; /* of each pattern in each of these */
} pool_t;

/* Swaps keep how likely each letter of a pattern is, and where that letter first stands. */
static families_t find_families(const penney_table_t *table) {
    families_t families = {
        .table = table,
        .of = memory_alloc(table->count, sizeof(size_t)),
        .leaders = memory_alloc(table->count, sizeof(size_t)),
        .sizes = memory_zeroed(table->count, sizeof(size_t)),
    };
    size_t length = table->patterns[0].length;
    uint64_t *shape = memory_alloc(length, sizeof *shape);
    penney_catalog_t shapes = {0};
    for (size_t rank = 0; rank < table->count; rank++) {
        const uint8_t *letters = table->patterns[rank].symbols;
        for (size_t k = 0; k < length; k++) {
            size_t first = (size_t)((const uint8_t *)memchr(letters, letters[k], length) - letters);
            shape[k] = penney_first_twin(table->batch.game, letters[k]) * length + first;
        }
        size_t family = families.of[rank] = penney_catalog_number(&shapes, shape, length);
        if (families.sizes[family]++ == 0)
            families.leaders[family] = rank;
    }
    families.count = shapes.count;
    penney_catalog_free(&shapes);
    free(shape);
    return families;
}

static void families_free(families_t *families) {
    free(families->of);
    free(families->leaders);
    free(families->sizes);
}

static pool_t pool_new(const families_t *families, bool rough) {
    return (pool_t){
        .families = families,
        .rough = rough,
        .members = memory_alloc(families->count, sizeof(size_t)),
        .gains = _fmpq_vec_init((slong)(families->count * families->count)),
        .shares = _fmpq_vec_init((slong)families->count),
    };
}

static void pool_free(pool_t *pool) {
    free(pool->members);
    _fmpq_vec_clear(pool->gains, (slong)(pool->families->count * pool->families->count));
    _fmpq_vec_clear(pool->shares, (slong)pool->families->count);
}

/* Rounding toward 0 keeps the game symmetric. */
static void find_gain(fmpq_t gain, const pool_t *pool, size_t rival, size_t own) {
    const penney_table_t *table = pool->families->table;
    fmpq_sub(gain, penney_table_wins(table, rival, own), penney_table_wins(table, own, rival));
    if (pool->rough) {
        fmpz_mul_2exp(fmpq_numref(gain), fmpq_numref(gain), ROUGH_BITS);
        fmpz_tdiv_q(fmpq_numref(gain), fmpq_numref(gain), fmpq_denref(gain));
        fmpz_one(fmpq_denref(gain));
    }
}

static void admit(pool_t *pool, size_t family) {
    const families_t *families = pool->families;
    fmpq *gains = pool->gains + pool->count * families->count;
    pool->members[pool->count++] = family;
    fmpq_t gain;
    fmpq_init(gain);
    for (size_t own = 0; own < families->table->count; own++) {
        for (size_t rival = 0; families->of[own] == family && rival < families->count; rival++) {
            if (rival == family)
                continue;
            find_gain(gain, pool, families->leaders[rival], own);
            fmpq_add(&gains[rival], &gains[rival], gain);
        }
    }
    fmpq_clear(gain);
}

/* Writes a family's gains against the pool as integers, over `denominator`. */
static void scale_gains(fmpz *row, fmpz_t denominator, const pool_t *pool, size_t rival) {
    const fmpq *gains = pool->gains + rival;
    size_t stride = pool->families->count;
    fmpz_one(denominator);
    for (size_t j = 0; j < pool->count; j++)
        fmpz_lcm(denominator, denominator, fmpq_denref(&gains[j * stride]));
    for (size_t j = 0; j < pool->count; j++) {
        fmpz_divexact(&row[j], denominator, fmpq_denref(&gains[j * stride]));
        fmpz_mul(&row[j], &row[j], fmpq_numref(&gains[j * stride]));
    }
}

/* Returns the cost of one vertex of the program. */
static double forbid_gains(lp_t *lp, const pool_t *pool) {
    fmpz_t denominator;
    fmpz_init(denominator);
    double n = (double)pool->count, bits = 0;
    for (size_t i = 0; i < pool->count; i++) {
        scale_gains(lp_add_row(lp, LP_AT_MOST), denominator, pool, pool->members[i]);
        bits += (double)(pool->rough ? ROUGH_BITS : fmpz_bits(denominator));
        fmpz_one(&lp_add_row(lp, LP_AT_LEAST)[i]);
    }
    fmpz_clear(denominator);
    return penney_system_cost(n, bits / n, bits) + n * penney_fraction_cost(bits);
}

/* The shares sum to at least 1, and to as little as they can. */
static bool solve_pool(pool_t *pool) {
    lp_t *lp = lp_new(pool->count, 2 * pool->count + 1);
    double vertex_cost = forbid_gains(lp, pool);
    fmpq *sizes = _fmpq_vec_init((slong)pool->count);
    for (size_t j = 0; j < pool->count; j++)
        fmpq_set_ui(&sizes[j], pool->families->sizes[pool->members[j]], 1);
    lp_constrain(lp, sizes, LP_AT_LEAST, &(fmpq){1, 1});

    lp_limit_effort(lp, (size_t)fmax(0, pool->steps_left / vertex_cost));
    bool affordable = lp_minimize(lp, sizes) == LP_OPTIMAL;
    for (size_t j = 0; affordable && j < pool->count; j++)
        lp_value(lp, j, &pool->shares[j]);
    pool->steps_left -= vertex_cost * (double)(1 + lp_vertices_built(lp));
    _fmpq_vec_clear(sizes, (slong)pool->count);
    lp_free(lp);
    return affordable;
}

/* What each family gains against the pool's mix, times one positive number and rounded up. */
static fmpz *measure_rivals(const pool_t *pool) {
    slong count = (slong)pool->count;
    fmpz *gains = _fmpz_vec_init((slong)pool->families->count);
    fmpz *shares = _fmpz_vec_init(count), *row = _fmpz_vec_init(count);
    fmpz_t denominator;
    fmpz_init(denominator);
    _fmpq_vec_get_fmpz_vec_fmpz(shares, denominator, pool->shares, count);
    for (size_t rival = 0; rival < pool->families->count; rival++) {
        scale_gains(row, denominator, pool, rival);
        _fmpz_vec_dot(&gains[rival], row, shares, count);
        fmpz_mul_2exp(&gains[rival], &gains[rival], FLINT_BITS);
        fmpz_cdiv_q(&gains[rival], &gains[rival], denominator);
    }
    fmpz_clear(denominator);
    _fmpz_vec_clear(shares, count);
    _fmpz_vec_clear(row, count);
    return gains;
}

/* Lets in those that gain most, up to a third more. False if none gains. */
static bool admit_rivals(pool_t *pool) {
    size_t before = pool->count, rivals = pool->families->count;
    fmpz *gains = measure_rivals(pool);
    while (pool->count <= before + before / 3) {
        size_t best = 0;
        for (size_t rival = 1; rival < rivals; rival++)
            if (fmpz_cmp(&gains[rival], &gains[best]) > 0)
                best = rival;
        if (fmpz_sgn(&gains[best]) <= 0)
            break;
        fmpz_zero(&gains[best]);
        admit(pool, best);
    }
    _fmpz_vec_clear(gains, (slong)rivals);
    return pool->count > before;
}

static fmpq *share_out(const pool_t *pool) {
    size_t patterns = pool->families->table->count;
    fmpq *shares = _fmpq_vec_init((slong)patterns);
    for (size_t j = 0; j < pool->count; j++)
        for (size_t rank = 0; rank < patterns; rank++)
            if (pool->families->of[rank] == pool->members[j])
                fmpq_set(&shares[rank], &pool->shares[j]);
    return shares;
}

static bool settle(pool_t *pool, double *spent) {
    double limit = (double)penney_work_limit();
    double allowed =
        fmin((pool->rough ? ROUGH_SHARE : EXACT_SHARE) * limit, WHOLE_SHARE * limit - *spent);
    pool->steps_left = allowed;
    bool affordable = solve_pool(pool);
    while (affordable && admit_rivals(pool))
        affordable = solve_pool(pool);
    *spent += allowed - pool->steps_left;
    return affordable;
}

static bool is_hopeless(const families_t *families) {
    const penney_game_t *game = families->table->batch.game;
    bool hopeless = game->letters > 2 && families->count > MOST_NEARLY_FAIR_FAMILIES;
    fmpz_t gap;
    fmpz_init(gap);
    for (size_t letter = 1; hopeless && letter < game->letters; letter++) {
        fmpz_sub(gap, &game->weights[letter], &game->weights[0]);
        hopeless = fmpz_bits(gap) + NEARLY_FAIR_BITS <= fmpz_bits(&game->weights[0]);
    }
    fmpz_clear(gap);
    return hopeless;
}

bool penney_mix_is_hopeless(const penney_table_t *table) {
    families_t families = find_families(table);
    bool hopeless = is_hopeless(&families);
    families_free(&families);
    return hopeless;
}

fmpq *penney_equilibrium(const penney_table_t *table, bool *rounded) {
    families_t families = find_families(table);
    pool_t rough = pool_new(&families, true), exact = pool_new(&families, false);
    fmpq *shares = NULL;
    double spent = table->cost;
    admit(&rough, 0);
    if (!is_hopeless(&families) && settle(&rough, &spent)) {
        for (size_t j = 0; j < rough.count; j++)
            if (!fmpq_is_zero(&rough.shares[j]))
                admit(&exact, rough.members[j]);
        *rounded = !settle(&exact, &spent);
        shares = share_out(*rounded ? &rough : &exact);
    }
    pool_free(&rough);
    pool_free(&exact);
    families_free(&families);
    return shares;
}
