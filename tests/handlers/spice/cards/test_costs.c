/* The notations of a cost, and the cards that are built in. */
#include "base/count.h"
#include "handlers/answer/exact.h"
#include "handlers/spice/cards/century.h"
#include "tests/handlers/spice/cards/read_cards.h"
#include "tests/support/testing.h"

/* The first card's counts as "name=count name=count", or the refusal. A second card has `other`. */
static void describe(const char *cost, const char *other, buffer_t *out) {
    buffer_t body = {0};
    buffer_printf(
        &body,
        "{\"cards\": [{\"cost\": \"%s\", \"points\": 1}, {\"cost\": \"%s\", \"points\": 1}]}", cost,
        other);
    read_cards_t read;
    fmpq_t count;
    fmpq_init(count);
    if (!read_cards(&read, body.data, body.size))
        buffer_add_text(out, buffer_text(&read.response.problem.notice.reason));
    for (size_t i = 0; !read.response.problem.code && i < read.cards.resource_count; i++) {
        read_cards_cell(count, &read.cards.deck.terms[i], 0);
        if (fmpq_is_zero(count))
            continue;
        buffer_printf(out, "%s%s=", out->size ? " " : "", read.cards.term_names[i]);
        exact_add_fraction(out, count);
    }
    fmpq_clear(count);
    read_cards_free(&read);
    buffer_free(&body);
}

static void assert_cost(const char *cost, const char *other, const char *expected, bool whole) {
    buffer_t got = {0};
    describe(cost, other, &got);
    if (whole ? strcmp(buffer_text(&got), expected) != 0 : !strstr(buffer_text(&got), expected))
        fail_msg("%s gave %s, not %s", cost, got.data, expected);
    buffer_free(&got);
}

static void each_notation_is_read(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"YYYGG", "Y=3 G=2"},
        {"ygYgy", "Y=3 G=2"},
        {"Y Y, G-G", "Y=2 G=2"},
        {"黄黄赤", "黄=2 赤=1"},
        {"２黄、ｙ", "黄=2 Y=1"},
        {"e\\u0301É", "É=2"},
        {"🪵🪵⛏️", "🪵=2 ⛏️=1"},
        {"$$", "$=2"},
        {"3Y 2G", "Y=3 G=2"},
        {"12y2gg", "Y=12 G=3"},
        {"3 Y and 2 G", "Y=3 G=2"},
        {"2x3y", "X=2 Y=3"},
        {"2xY + 3×G", "Y=2 G=3"},
        {"Y3 G2", "Y=3 G=2"},
        {"黄×2 赤", "黄=2 赤=1"},
        {"0.5Y −1G 1/3B", "Y=1/2 G=-1 B=1/3"},
        {"2 wood, 1 clay", "wood=2 clay=1"},
        {"2 wood 1 clay", "wood=2 clay=1"},
        {"2x Clay AND 1x Cloth", "Clay=2 Cloth=1"},
        {"2xClay", "Clay=2"},
        {"2 x clay", "clay=2"},
        {"Wood + wood + Clay", "Wood=2 Clay=1"},
        {"Wood Wood Clay", "Wood=2 Clay=1"},
        {"Wood\\nClay", "Wood=1 Clay=1"},
        {"2 iron  ore & 1 Dragon's egg.", "iron ore=2 Dragon's egg=1"},
        {"Wood x2, Clay: 3, Ore (4)", "Wood=2 Clay=3 Ore=4"},
        {"Wood 2 Clay 1", "Wood=2 Clay=1"},
        {"1,5 gold; -2 food", "gold=3/2 food=-2"},
        {"2 res1, 3 res2", "res1=2 res2=3"},
        {"2 xenon, 1 sand", "xenon=2 sand=1"},
        {"2 Дерево + Глина", "Дерево=2 Глина=1"},
        {"2 木材、1 石", "木材=2 石=1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_cost(cases[i][0], "", cases[i][1], true);
}

static void the_list_decides_the_notation(void **state) {
    (void)state;
    assert_cost("ore", "Clay", "ore=1", true);
    assert_cost("2ore", "1 clay", "ore=2", true);
    assert_cost("ore", "2 Y", "O=1 R=1 E=1", true);
    assert_cost("Y2", "Y1G2", "Y=2", true);
    assert_cost("YY", "Free", "Y=2", true);
    static const char *const free_costs[] = {"", " ", "-", "—", "0", "none"};
    for (size_t i = 0; i < COUNT_OF(free_costs); i++)
        assert_cost(free_costs[i], "Y", "", true);
}

static void doubtful_costs_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"3", "no resource after it"},
        {"2 wood, 3", "no resource after it"},
        {"2 3Y", "no resource after it"},
        {"Wood/Clay", "a choice"},
        {"2 wood or 1 clay", "a choice"},
        {"1,000 gold", "thousands or a decimal"},
        {"1/0Y", "a count such as"},
        {"123456789012345678901Y", "20 digits"},
        {"Y?", "neither"},
        {"{2}{W", "neither"},
        {"TBD", "no cost yet"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_cost(cases[i][0], "", cases[i][1], false);
}

static void merchants_that_only_upgrade_are_no_trades(void **state) {
    (void)state;
    json_t *trades = century_trades();
    assert_int_equal(json_array_size(trades), 43);
    json_t *second = json_array_get(trades, 1);
    assert_string_equal(json_string_value(json_object_get(second, "give")), "YYY");
    assert_string_equal(json_string_value(json_object_get(second, "get")), "B");
    json_decref(trades);
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_notation_is_read),
        cmocka_unit_test(the_list_decides_the_notation),
        cmocka_unit_test(doubtful_costs_are_refused),
        cmocka_unit_test(merchants_that_only_upgrade_are_no_trades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
