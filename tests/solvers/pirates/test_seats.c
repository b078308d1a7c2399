/* Sets of seats, against an array that says which set each seat is in. */
#include "base/random.h"
#include "solvers/pirates/seats.h"
#include "tests/support/testing.h"

enum {
    SEATS = 1000,
    SETS = 12,
};

typedef struct {
    pirates_seating_t seating;
    pirates_seats_t sets[SETS];
    int64_t owner[SEATS + 1];
} model_t;

/* Moves the `juniors` lowest seats of one set into another. */
static void move_juniors(model_t *model, int64_t from, int64_t to, uint32_t juniors) {
    pirates_halves_t halves = pirates_seats_split(&model->seating, model->sets[from], juniors);
    model->sets[from] = halves.senior;
    model->sets[to] = pirates_seats_merge(&model->seating, model->sets[to], halves.junior);
    for (size_t seat = 1; juniors; seat++) {
        if (model->owner[seat] == from) {
            model->owner[seat] = to;
            juniors--;
        }
    }
}

static void check_owners(const model_t *model, uint32_t first, uint32_t last) {
    int64_t owners[SEATS] = {0};
    uint32_t total = 0;
    for (int64_t set = 0; set < SETS; set++) {
        pirates_seats_pay(&model->seating, model->sets[set], first, last, set + 1, owners);
        total += pirates_seats_count(&model->seating, model->sets[set]);
    }
    uint32_t juniors = 0;
    for (uint32_t seat = 1; seat < last; seat++)
        juniors += model->owner[seat] == model->owner[last];
    assert_int_equal(pirates_seats_at(&model->seating, model->sets[model->owner[last]], juniors),
                     last);
    assert_int_equal(total, SEATS);
    for (uint32_t i = 0; i < SEATS; i++)
        assert_int_equal(owners[i], i <= last - first ? model->owner[last - i] + 1 : 0);
}

static void splits_and_merges_keep_every_seat(void **state) {
    (void)state;
    random_t random = {1};
    model_t model = {.seating = pirates_seating_start(SEATS)};
    for (uint32_t first = 1, last; first <= SEATS; first = last + 1) {
        last = first + (first % 7 ? 0 : (uint32_t)random_below(&random, 150));
        last = last < SEATS ? last : SEATS;
        int64_t set = random_between(&random, 0, SETS - 1);
        pirates_seats_t range = pirates_seats_range(&model.seating, first, last);
        model.sets[set] = pirates_seats_merge(&model.seating, model.sets[set], range);
        for (uint32_t seat = first; seat <= last; seat++)
            model.owner[seat] = set;
    }
    for (int step = 0; step < test_rounds(2000); step++) {
        int64_t from = random_between(&random, 0, SETS - 1);
        uint32_t count = pirates_seats_count(&model.seating, model.sets[from]);
        move_juniors(&model, from, random_between(&random, 0, SETS - 1),
                     (uint32_t)random_between(&random, 0, count));
        int64_t first = random_between(&random, 1, SEATS);
        check_owners(&model, (uint32_t)first, (uint32_t)random_between(&random, first, SEATS));
    }
    pirates_seating_free(&model.seating);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(splits_and_merges_keep_every_seat)};
    return cmocka_run_group_tests_name("pirates: seats", tests, NULL, NULL);
}
