#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "solvers/penney/race/race.h"
#include "solvers/penney/strategy/equilibrium.h"
#include "solvers/penney/strategy/opening.h"
#include "tests/solvers/penney/samples.h"
#include "tests/support/testing.h"

static void solve_table(penney_table_t *table, const sample_race_t *race, size_t length) {
    assert_true(penney_table_plan(table, &race->game, length, &(penney_budget_t){0}));
    penney_table_solve(table);
}

static penney_opening_t solve_opening(const sample_race_t *race, size_t length) {
    penney_opening_t opening;
    assert_true(penney_best_opening(&opening, &race->game, length, &(penney_budget_t){0}));
    return opening;
}

static void check_cells(const sample_race_t *race, const penney_table_t *table) {
    for (size_t row = 0; row < table->count; row++) {
        for (size_t column = 0; column < table->count; column++) {
            if (row == column)
                continue;
            penney_pattern_t pair[] = {table->patterns[row], table->patterns[column]};
            penney_outcome_t alone =
                penney_race(&race->game, (penney_lineup_t){pair, 2}, PENNEY_CHANCES);
            sample_check_equal(race, penney_table_wins(table, row, column), &alone.wins[0], "cell");
            size_t reply = table->replies[column];
            int order = fmpq_cmp(&alone.wins[0], penney_table_wins(table, reply, column));
            sample_check(race, order < 0 || (order == 0 && row >= reply), "the best reply");
            penney_outcome_free(&alone);
        }
    }
}

static void check_equilibrium(const sample_race_t *race, const penney_table_t *table, bool exact) {
    bool rounded;
    fmpq *shares = penney_equilibrium(table, &rounded);
    assert_non_null(shares);
    sample_check(race, rounded != exact, "whether the mix is exact");
    const fmpq *allowed = exact ? &(fmpq){0, 1} : &(fmpq){1, WORD(1) << 60};
    fmpq_t total, gain;
    fmpq_init(total);
    fmpq_init(gain);
    for (size_t rival = 0; rival < table->count; rival++) {
        sample_check(race, fmpq_sgn(&shares[rival]) >= 0, "a negative share");
        fmpq_add(total, total, &shares[rival]);
        fmpq_zero(gain);
        for (size_t own = 0; own < table->count; own++) {
            if (own == rival)
                continue;
            fmpq_addmul(gain, &shares[own], penney_table_wins(table, rival, own));
            fmpq_submul(gain, &shares[own], penney_table_wins(table, own, rival));
        }
        sample_check(race, fmpq_cmp(gain, allowed) <= 0, "a pattern gains against the mix");
    }
    sample_check_figure(race, total, "1");
    fmpq_clear(total);
    fmpq_clear(gain);
    _fmpq_vec_clear(shares, (slong)table->count);
}

static void check_opening(const sample_race_t *race, const penney_table_t *table) {
    penney_opening_t opening = solve_opening(race, table->patterns[0].length);
    size_t listed = 0;
    for (size_t rank = 0; rank < table->count; rank++) {
        size_t reply = table->replies[rank];
        int order = fmpq_cmp(penney_table_wins(table, reply, rank), &opening.outcome.wins[1]);
        bool is_listed = listed < opening.count && opening.ranks[listed] == rank;
        sample_check(race, is_listed ? order == 0 : order > 0, "the best openings");
        listed += is_listed;
        if (penney_pattern_equal(&opening.pair[0], &table->patterns[rank]))
            sample_check(
                race, is_listed && penney_pattern_equal(&opening.pair[1], &table->patterns[reply]),
                "the opening and its reply");
    }
    sample_check(race, listed == opening.count, "the number of best openings");
    penney_opening_free(&opening);
}

static void random_tables_hold(void **state) {
    (void)state;
    random_t random = {5};
    for (int round = 0; round < test_rounds(150); round++) {
        sample_race_t race = sample_game(&random, round % 2 ? 14 : 0);
        int64_t longest = (int64_t)penney_longest_length(&race.game, 27);
        penney_table_t table;
        solve_table(&table, &race, (size_t)random_between(&random, 1, longest));
        check_cells(&race, &table);
        check_equilibrium(&race, &table, true);
        check_opening(&race, &table);
        penney_table_free(&table);
        sample_free(&race);
    }
}

/* The fair coin's mix is exact. The nearly fair one's is too long for that, and is the rough one.
 */
static void the_largest_tables_have_their_mix(void **state) {
    (void)state;
    for (slong heads = 50; heads <= 51; heads++) {
        sample_race_t race = sample_coin(heads, 100);
        penney_table_t table;
        solve_table(&table, &race, 8);
        check_equilibrium(&race, &table, heads == 50);
        check_opening(&race, &table);
        penney_table_free(&table);
        sample_free(&race);
    }
}

static void the_classic_table(void **state) {
    (void)state;
    static const char *const rows[4][8] = {
        {NULL, "1/2", "2/5", "2/5", "1/8", "5/12", "3/10", "1/2"},
        {"1/2", NULL, "2/3", "2/3", "1/4", "5/8", "1/2", "7/10"},
        {"3/5", "1/3", NULL, "1/2", "1/2", "1/2", "3/8", "7/12"},
        {"3/5", "1/3", "1/2", NULL, "1/2", "1/2", "3/4", "7/8"},
    };
    sample_race_t race = sample_coin(1, 2);
    penney_table_t table;
    solve_table(&table, &race, 3);
    for (size_t row = 0; row < 4; row++) {
        for (size_t column = 0; column < 8; column++) {
            if (row == column)
                continue;
            sample_check_figure(&race, penney_table_wins(&table, row, column), rows[row][column]);
            sample_check_figure(&race, penney_table_wins(&table, 7 - row, 7 - column),
                                rows[row][column]);
        }
    }
    assert_int_equal(penney_table_cycle_start(&table), 4);
    penney_table_free(&table);
    sample_free(&race);
}

static void best_openings_number_as_in_oeis_a344903(void **state) {
    (void)state;
    static const size_t counts[] = {4, 2, 2, 2, 6, 10, 22, 42, 86, 166};
    sample_race_t race = sample_coin(1, 2);
    for (size_t length = 3; length <= 12; length++) {
        penney_opening_t opening = solve_opening(&race, length);
        assert_int_equal(opening.count, counts[length - 3]);
        penney_opening_free(&opening);
    }
    sample_free(&race);
}

static void csiriks_opening_has_his_odds(void **state) {
    (void)state;
    sample_race_t race = sample_coin(1, 2);
    for (size_t length = 4; length <= 60; length += 7) {
        penney_opening_t opening = solve_opening(&race, length);
        fmpq_t expected;
        fmpq_init(expected);
        slong quarter = WORD(1) << (length - 2);
        fmpq_set_si(expected, 2 * quarter + 1, (ulong)(3 * quarter + 2));
        sample_check_equal(&race, &opening.outcome.wins[1], expected, "the reply's chance");
        assert_int_equal(opening.ranks != NULL, length <= 16);
        fmpq_clear(expected);
        penney_opening_free(&opening);
    }
    sample_free(&race);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_tables_hold),
        cmocka_unit_test(the_largest_tables_have_their_mix),
        cmocka_unit_test(the_classic_table),
        cmocka_unit_test(best_openings_number_as_in_oeis_a344903),
        cmocka_unit_test(csiriks_opening_has_his_odds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
