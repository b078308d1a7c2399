#include <string.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/penney/limited/limited.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/race/race.h"
#include "solvers/penney/states/tracker.h"
#include "solvers/penney/strategy/reply.h"
#include "tests/solvers/penney/samples.h"
#include "tests/support/testing.h"

static bool is_taken(const sample_race_t *race, const penney_pattern_t *pattern) {
    for (size_t player = 0; !race->game.separate && player < race->players; player++)
        if (penney_pattern_equal(pattern, &race->patterns[player]))
            return true;
    return penney_start_ends_after(&race->game,
                                   (penney_lineup_t){race->patterns, race->players + 1});
}

/* Solves a race for every pattern, with nothing shared or passed over. */
static penney_replies_t try_every_pattern(sample_race_t *race) {
    size_t length = race->patterns[0].length;
    size_t count = penney_pattern_count(&race->game, length, SIZE_MAX);
    penney_replies_t best = {.length = length, .symbols = memory_alloc(count, length)};
    penney_pattern_t *seat = &race->patterns[race->players];
    *seat = penney_pattern_new(NULL, length);
    fmpq_t most;
    fmpq_init(most);
    for (size_t rank = 0; rank < count; rank++) {
        penney_pattern_unrank(seat, &race->game, rank);
        if (is_taken(race, seat))
            continue;
        penney_outcome_t outcome = penney_race(
            &race->game, (penney_lineup_t){race->patterns, race->players + 1}, PENNEY_CHANCES);
        int order = fmpq_cmp(&outcome.wins[race->players], most);
        if (order > 0) {
            fmpq_set(most, &outcome.wins[race->players]);
            best.count = 0;
        }
        if (order >= 0 && best.count <= LIMIT_PENNEY_EQUALLY_GOOD)
            memcpy(best.symbols + best.count++ * length, seat->symbols, length);
        penney_outcome_free(&outcome);
    }
    fmpq_clear(most);
    penney_pattern_free(seat);
    return best;
}

static void check_replies(const sample_race_t *race, penney_replies_t expected) {
    penney_replies_t got;
    penney_reply_status_t status =
        penney_best_replies(&race->game, sample_lineup(race), &(penney_budget_t){0}, &got);
    sample_check(race, status == (expected.count ? PENNEY_REPLY_FOUND : PENNEY_REPLY_NONE_LEFT),
                 "whether there is a reply");
    sample_check(race, got.count == expected.count, "the number of best replies");
    sample_check(race, !got.count || !memcmp(got.symbols, expected.symbols, got.count * got.length),
                 "the best replies");
    free(got.symbols);
    free(expected.symbols);
}

static void searching_agrees_with_trying_every_pattern(void **state) {
    (void)state;
    random_t random = {4};
    for (int round = 0; round < test_rounds(600); round++) {
        sample_race_t race = sample_game(&random, round % 2 ? 16 : 0);
        size_t longest = race.game.wild ? 4 : penney_longest_length(&race.game, 130);
        sample_seat_random(&race, &random, 1, longest);
        if (race.game.score == PENNEY_FIRST)
            sample_seat_random(&race, &random, random_below(&random, 3), longest + 1);
        else
            penney_pattern_free(&race.patterns[--race.players]);
        check_replies(&race, try_every_pattern(&race));
        sample_free(&race);
    }
}

static void searching_serves_every_kind_of_race(void **state) {
    (void)state;
    random_t random = {8};
    for (int round = 0; round < test_rounds(500); round++) {
        sample_race_t race = sample_game(&random, round % 2 ? 12 : 0);
        if (round % 50 == 1 && race.game.kind != PENNEY_DECK && race.game.score != PENNEY_FIRST)
            race.game.tosses = 110; /* long enough for ceilings */
        sample_vary(&race, &random, 3, penney_longest_length(&race.game, 27));
        if (race.game.score != PENNEY_FIRST && race.players == 2)
            penney_pattern_free(&race.patterns[--race.players]);
        check_replies(&race, try_every_pattern(&race));
        sample_free(&race);
    }
}

static penney_reply_status_t search_with(const sample_race_t *race, int64_t deadline_ms) {
    allowance_set((allowance_t){deadline_ms, INT64_MAX});
    penney_replies_t replies;
    penney_reply_status_t status =
        penney_best_replies(&race->game, sample_lineup(race), &(penney_budget_t){0}, &replies);
    free(replies.symbols);
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    return status;
}

static void what_is_too_costly_follows_the_deadline(void **state) {
    (void)state;
    sample_race_t race = sample_coin(23, 40);
    sample_seat(&race, "HTTHTHHHTHTTHT");
    assert_int_equal(search_with(&race, 5), PENNEY_REPLY_TOO_COSTLY);
    assert_int_equal(search_with(&race, 500), PENNEY_REPLY_FOUND);
    sample_free(&race);
}

static void check_ceilings(const sample_race_t *race) {
    penney_outcome_t exact = penney_race(&race->game, sample_lineup(race), PENNEY_CHANCES);
    penney_outcome_t excess = penney_race(&race->game, sample_lineup(race), PENNEY_CEILINGS);
    fmpq_one(&exact.wins[0]);
    fmpq_sub(&exact.wins[0], &exact.wins[0], &exact.wins[1]);
    for (size_t player = 0; player < 2; player++) {
        fmpq *over = &excess.wins[player];
        fmpq_sub(over, over, &exact.wins[player]);
        sample_check(race, fmpq_sgn(over) >= 0 && fmpq_get_d(over) < 1e-15, "a ceiling");
    }
    penney_outcome_free(&exact);
    penney_outcome_free(&excess);
}

static void ceilings_keep_every_best_reply(void **state) {
    (void)state;
    random_t random = {7};
    for (int tried = 0; tried < test_rounds(25);) {
        sample_race_t race = sample_game(&random, 150);
        if (penney_ceilings_help(&race.game)) {
            tried++;
            sample_seat_random(&race, &random, 2, penney_longest_length(&race.game, 16));
            check_ceilings(&race);
            penney_pattern_free(&race.patterns[--race.players]);
            check_replies(&race, try_every_pattern(&race));
        }
        sample_free(&race);
    }
}

/* With so many faces to swap, far more replies tie than are listed. */
static void interchangeable_faces_are_listed_in_order(void **state) {
    (void)state;
    sample_race_t race = sample_die(14, (const int[]){1, 0, 2, 1, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2});
    sample_seat(&race, "HTH");
    for (race.game.tosses = 0; race.game.tosses <= 4; race.game.tosses += 2) {
        penney_replies_t expected = try_every_pattern(&race);
        assert_int_equal(expected.count, 1 + LIMIT_PENNEY_EQUALLY_GOOD);
        check_replies(&race, expected);
    }
    sample_free(&race);
}

static void the_theorem_agrees_with_searching(void **state) {
    (void)state;
    for (size_t faces = 2; faces <= 5; faces++) {
        sample_race_t race = sample_die(faces, (const int[]){1, 1, 1, 1, 1});
        size_t longest = penney_longest_length(&race.game, (size_t)test_rounds(256));
        for (size_t length = 1; length <= longest; length++) {
            race.patterns[0] = penney_pattern_new(NULL, length);
            race.players = 1;
            for (size_t rank = penney_pattern_count(&race.game, length, SIZE_MAX); rank--;) {
                penney_pattern_unrank(&race.patterns[0], &race.game, rank);
                penney_replies_t searched;
                penney_search_replies(&race.game, sample_lineup(&race), &(penney_budget_t){0},
                                      &searched);
                check_replies(&race, searched);
            }
            penney_pattern_free(&race.patterns[0]);
        }
        sample_free(&race);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searching_agrees_with_trying_every_pattern),
        cmocka_unit_test(searching_serves_every_kind_of_race),
        cmocka_unit_test(what_is_too_costly_follows_the_deadline),
        cmocka_unit_test(ceilings_keep_every_best_reply),
        cmocka_unit_test(interchangeable_faces_are_listed_in_order),
        cmocka_unit_test(the_theorem_agrees_with_searching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
