/* Rules planted in seeded decks, and the search against trying every candidate. */
#include "tests/support/testing.h"

#include <math.h>

#include <flint/fmpq_vec.h>
#include <flint/fmpz.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/spice/discover.h"
#include "solvers/spice/workbench_limits.h"
#include "tests/solvers/spice/prototypes.h"

enum {
    PLANT_TAGS = SPICE_PAIR + 1, /* after the kinds of bonus */
    PLANT_NOTHING,
    TAG_SETS = 2, /* of three levels each; only the first ever matters */
    ROOM = 16,
};

/* How a designer goes about it. */
typedef struct {
    size_t resources;
    int64_t parts; /* the values are multiples of one over this */
    double (*round)(double);
    bool small;  /* counts up to 3, so that costs repeat; or else up to five stacks of that many */
    double size; /* of the planted rule; or 0 for any from 0.75 to 1.5 */
    bool all_tagged; /* every card has a tag of each set, which then holds a base */
} style_t;

typedef struct {
    style_t style;
    spice_deck_t deck, levels;
    spice_term_set_t tag_sets[TAG_SETS];
    spice_bonus_t planted;
    spice_bonuses_t terms;
    deck_question_t asked;
    spice_discovery_t question;
} game_t;

static void draw_cost(game_t *game, size_t card, slong scale, random_t *random) {
    size_t resources = game->deck.term_count;
    for (int64_t stacks = random_between(random, 1, 5); stacks > 0; stacks--) {
        fmpz *cell = game->deck.terms[random_below(random, resources)].cells + card;
        if (game->style.small)
            fmpz_zero(cell);
        fmpz_add_si(cell, cell, random_between(random, 1, 3 * scale));
    }
    for (size_t set = 0; set < TAG_SETS; set++) {
        uint64_t level =
            game->style.all_tagged ? 1 + random_below(random, 2) : random_below(random, 3);
        if (level)
            fmpz_one(game->levels.terms[2 * set + level - 1].cells + card);
    }
}

static double earned(const game_t *game, int plant, size_t card) {
    if (plant == PLANT_TAGS)
        return (double)(game->levels.terms[0].cells[card] + 2 * game->levels.terms[1].cells[card]);
    double amount = 0;
    fmpq *counts = _fmpq_vec_init(ROOM);
    plain_card(counts, &game->deck, card);
    for (size_t term = 0; plant == SPICE_VARIETY && term < game->deck.term_count; term++)
        amount += !fmpq_is_zero(counts + term);
    if (plant != PLANT_NOTHING && plant != SPICE_VARIETY) {
        plain_earned(counts + ROOM - 1, &game->planted, counts, game->deck.term_count);
        amount = fmpq_get_d(counts + ROOM - 1) * (spice_bonus_counts_units(&game->planted) ? 1 : 2);
    }
    _fmpq_vec_clear(counts, ROOM);
    return plant == SPICE_VARIETY ? amount * (amount - 1) / 2 : amount;
}

static void repeat_cards(spice_deck_t *deck, size_t cards) {
    for (size_t card = cards; card < deck->card_count; card++) {
        deck->points.cells[card] = deck->points.cells[card - cards];
        for (size_t term = 0; term < deck->term_count; term++)
            deck->terms[term].cells[card] = deck->terms[term].cells[card - cards];
    }
}

static style_t usual_style(int seed) {
    return (style_t){4 + (size_t)seed % 3, 100, round, false, 0, false};
}

/* Halves, thirds or any values; rounded to the nearest or down; and 2 to 8 resources. */
static style_t any_style(int seed) {
    static const int64_t parts[] = {2, 3, 1000000};
    return (style_t){
        2 + (size_t)seed % 7, parts[seed % 3], seed % 2 ? floor : round, seed / 6 % 2, 0, false};
}

/* Where rounding looks most like a rule. */
static style_t plain_style(int seed) {
    style_t style = any_style(seed);
    style.resources = 2 + (size_t)seed / 12 % 2;
    return style;
}

static style_t upward_style(int seed) {
    style_t style = any_style(seed);
    style.round = ceil;
    return style;
}

/* Where a rule looks most like rounding: whole values, and a base of one point. */
static style_t whole_style(int seed) {
    return (style_t){2 + (size_t)seed % 7, 1, round, seed % 2, 0.5, false};
}

/* Where a column of tags can stand in for a base. */
static style_t tagged_style(int seed) {
    return (style_t){3 + (size_t)seed % 4, 2, round, false, 1, true};
}

/* Values run from 0.5 to 3, points are rounded, and 2 to 5 cards are off by 2 to 5. */
static void game_draw(game_t *game, style_t style, int plant, size_t cards, size_t copies,
                      slong scale, random_t *random) {
    size_t resources = style.resources;
    game->style = style;
    game->deck = deck_new(copies * cards, resources);
    game->levels = deck_new(copies * cards, 2 * TAG_SETS);
    game->planted = draw_bonus((spice_bonus_kind_t)FLINT_MIN(plant, SPICE_PAIR), resources, random);
    if (style.small) /* or few cards would reach it */
        game->planted.number = FLINT_MIN(game->planted.number, 2 * (int64_t)resources);
    game->planted.number = game->planted.number * scale + random_between(random, 0, scale - 1);
    double values[ROOM], size = (double)random_between(random, 75, 150) / 100;
    size = style.size > 0 ? style.size : size;
    for (size_t term = 0; term < resources; term++)
        values[term] = (double)random_between(random, (style.parts + 1) / 2, 3 * style.parts);
    for (size_t card = 0; card < cards; card++) {
        draw_cost(game, card, scale, random);
        double worth = 0;
        for (size_t term = 0; term < resources; term++)
            worth += values[term] * (double)game->deck.terms[term].cells[card];
        worth = worth / (double)style.parts + size * earned(game, plant, card);
        fmpz_set_d(game->deck.points.cells + card, style.round(worth));
    }
    for (int64_t misprices = random_between(random, 2, 5); misprices > 0; misprices--) {
        fmpz *points = game->deck.points.cells + random_below(random, cards);
        fmpz_add_si(points, points, random_between(random, 2, 5) * (misprices % 2 ? 1 : -1));
    }
    repeat_cards(&game->deck, cards);
    repeat_cards(&game->levels, cards);
    for (size_t set = 0; set < TAG_SETS; set++)
        game->tag_sets[set] = (spice_term_set_t){game->levels.terms + 2 * set, 2};
    spice_bonuses_init(&game->terms, &game->deck, resources, NULL, 0);
    deck_question_init(&game->asked, &game->deck, SPICE_SUM);
    game->question =
        (spice_discovery_t){&game->terms, &game->asked.rules, game->tag_sets, TAG_SETS, 64, 0};
}

static void game_free(game_t *game) {
    deck_question_clear(&game->asked);
    spice_bonuses_free(&game->terms);
    deck_free(&game->deck);
    deck_free(&game->levels);
}

static bool same_rule(const spice_rule_t *a, const spice_rule_t *b) {
    return a->tags == b->tags && (a->tags || spice_bonus_same(&a->bonus, &b->bonus));
}

/* How many of the decks have their planted rule found, or if there is none, any rule. */
static int count_claims(style_t (*style)(int), int plant, spice_objective_t objective, int decks) {
    int claims = 0;
    for (int seed = 0; seed < decks; seed++) {
        random_t random = {(uint64_t)(seed * 100 + plant)};
        game_t game;
        game_draw(&game, style(seed), plant, (size_t)random_between(&random, 60, 140), 1, 1,
                  &random);
        game.asked.rules.objective = objective;
        spice_rule_t planted = {plant == PLANT_TAGS ? game.tag_sets : NULL, game.planted};
        if (plant == SPICE_PAIR && game.style.resources == 2)
            planted.bonus.kind = SPICE_VARIETY; /* the same rule, by its first name */
        spice_findings_t findings;
        assert_true(spice_discover(&findings, &game.question));
        bool claimed = false;
        for (size_t i = 0; i < findings.count; i++)
            claimed |= plant == PLANT_NOTHING || same_rule(&findings.list[i].rule, &planted);
        claims += claimed;
        spice_findings_clear(&findings);
        game_free(&game);
    }
    return claims;
}

static void finds_nine_in_ten_of_each_kind_of_rule(void **state) {
    (void)state;
    for (int plant = SPICE_BASE, decks = test_rounds(30); plant < PLANT_NOTHING; plant++) {
        int found = count_claims(any_style, plant, SPICE_SUM, decks);
        print_message("kind %d: found in %d of %d decks\n", plant, found, decks);
        assert_true(10 * found >= 9 * decks);
    }
}

/* A few mispriced cards set the worst error, and a rule that does not lower it is left out. */
static void finds_most_rules_under_the_worst_error_too(void **state) {
    (void)state;
    int decks = test_rounds(6), found = 0;
    for (int plant = SPICE_BASE; plant < PLANT_NOTHING; plant++)
        found += count_claims(any_style, plant, SPICE_MAX, decks);
    print_message("found in %d of %d decks\n", found, decks * PLANT_NOTHING);
    assert_true(10 * found >= 8 * decks * PLANT_NOTHING);
}

static void seldom_claims_a_rule_that_is_not_there(void **state) {
    (void)state;
    style_t (*const styles[])(int) = {any_style, plain_style, upward_style, any_style};
    for (int i = 0, decks = test_rounds(48); i < 4; i++) {
        int claims = count_claims(styles[i], PLANT_NOTHING, i < 3 ? SPICE_SUM : SPICE_MAX, decks);
        print_message("style %d: claimed in %d of %d decks\n", i, claims, decks);
        assert_true(10 * claims <= decks);
    }
}

static void one_point_more_is_not_taken_for_rounding_up(void **state) {
    (void)state;
    int decks = test_rounds(10);
    assert_true(10 * count_claims(whole_style, SPICE_BASE, SPICE_SUM, decks) >= 9 * decks);
}

static void a_base_is_not_taken_for_a_column_of_tags(void **state) {
    (void)state;
    int decks = test_rounds(30), found = count_claims(tagged_style, SPICE_BASE, SPICE_SUM, decks);
    print_message("found in %d of %d decks\n", found, decks);
    assert_true(10 * found >= 9 * decks);
}

static void copies_are_no_further_evidence(void **state) {
    (void)state;
    for (int seed = 0; seed < test_rounds(8); seed++) {
        size_t found[2];
        for (size_t copies = 1; copies <= 3; copies += 2) {
            game_t game;
            game_draw(&game, usual_style(seed), PLANT_NOTHING, 40, copies, 1,
                      &(random_t){(uint64_t)seed});
            spice_findings_t findings;
            assert_true(spice_discover(&findings, &game.question));
            found[copies > 1] = findings.count;
            spice_findings_clear(&findings);
            game_free(&game);
        }
        assert_int_equal(found[0], found[1]);
    }
}

typedef struct {
    spice_rule_t rule;
    double score; /* 0 while there is none */
    fmpq_t error;
    bool doubted_bulk; /* one failed the second look, which its neighbours may then not get */
} choice_t;

static void try_plainly(spice_search_t *search, const fmpq_t before, spice_rule_t rule,
                        choice_t *best) {
    spice_bonuses_t made;
    spice_term_set_t terms = spice_rule_terms(search->question, &rule, &made);
    fmpq_t after;
    fmpq_init(after);
    spice_trial_push(&search->trial, terms);
    spice_trial_fit(&search->trial, after);
    double score = spice_evidence_score(&search->evidence, before, after, terms.count);
    if (score > best->score &&
        !spice_evidence_confirms(&search->evidence, terms, &search->work_left)) {
        best->doubted_bulk |= rule.bonus.kind == SPICE_BULK;
    } else if (score > best->score) {
        best->rule = rule;
        best->score = score;
        fmpq_set(best->error, after);
    }
    spice_trial_pop(&search->trial, terms.count);
    fmpq_clear(after);
    spice_bonuses_free(&made);
}

static void choose_plainly(spice_search_t *search, const fmpq_t before, int64_t most_units,
                           choice_t *best) {
    for (spice_bonus_kind_t kind = SPICE_BASE; kind <= SPICE_LARGEST; kind++)
        try_plainly(search, before, (spice_rule_t){.bonus.kind = kind}, best);
    for (int64_t beyond = 2; beyond <= most_units; beyond++)
        try_plainly(search, before, (spice_rule_t){.bonus = {SPICE_BULK, beyond, 0, 0}}, best);
    for (size_t first = 0; first < search->question->terms->resource_count; first++)
        for (size_t second = first + 1; second < search->question->terms->resource_count; second++)
            try_plainly(search, before, (spice_rule_t){.bonus = {SPICE_PAIR, 0, first, second}},
                        best);
    for (size_t set = 0; set < TAG_SETS; set++)
        try_plainly(search, before, (spice_rule_t){.tags = search->question->tag_sets + set}, best);
}

/* Large costs leave gaps between the cards' totals, and there the planted K mostly falls. */
static void a_round_chooses_as_trying_everything_does(void **state) {
    (void)state;
    int decks = test_rounds(30), agreed = 0;
    for (int seed = 0; seed < decks; seed++) {
        random_t random = {(uint64_t)seed};
        slong scale = seed % 2 ? 12 : 1;
        game_t game;
        game_draw(&game, usual_style(seed / 2),
                  seed % 2 ? SPICE_BULK : seed / 2 % (PLANT_NOTHING + 1), seed % 10 == 1 ? 120 : 24,
                  1, scale, &random);
        game.asked.order[1] = 1;
        game.asked.rules.order_count = random_below(&random, 4) ? 0 : 2;

        spice_search_t search = {.question = &game.question, .work_left = INFINITY};
        spice_candidates_init(&search.candidates, &game.deck, game.deck.term_count);
        spice_trial_init(&search.trial, &game.deck, &game.asked.rules, ROOM);
        spice_evidence_init(&search.evidence, &search.trial, game.tag_sets, TAG_SETS,
                            search.candidates.count);
        choice_t fast = {0}, plain = {0};
        fmpq_t before;
        fmpq_init(before);
        fmpq_init(fast.error);
        fmpq_init(plain.error);
        spice_trial_fit(&search.trial, before);
        bool found = spice_round_run(&search, before, &fast.rule, fast.error);
        choose_plainly(&search, before, 15 * scale, &plain);
        bool same = found == (plain.score > 0) && fmpq_equal(fast.error, plain.error) &&
                    (!found || same_rule(&fast.rule, &plain.rule));
        if (!same && !(scale > 1 && plain.doubted_bulk))
            fail_msg("seed %d", seed);
        agreed += same;
        fmpq_clear(before);
        fmpq_clear(fast.error);
        fmpq_clear(plain.error);
        spice_evidence_clear(&search.evidence);
        spice_trial_clear(&search.trial);
        spice_candidates_clear(&search.candidates);
        game_free(&game);
    }
    assert_true(10 * agreed >= 9 * decks);
}

/* With more time allowed: refused unfitted, then cut short, then finished. */
static void says_when_the_work_runs_out(void **state) {
    (void)state;
    random_t random = {1};
    game_t game;
    game_draw(&game, usual_style(0), SPICE_BULK, 40, 1, 1, &random);
    for (size_t card = 0; card < game.deck.card_count; card++) /* more rules, for more rounds */
        game.deck.points.cells[card] +=
            9 * game.levels.terms[0].cells[card] + 30 * game.levels.terms[2].cells[card] +
            99 * (game.deck.terms[0].cells[card] && game.deck.terms[1].cells[card]);
    int outcome = 0;
    for (int64_t deadline_ms = 1; outcome < 2; deadline_ms += 1 + deadline_ms / 4) {
        allowance_set((allowance_t){deadline_ms, INT64_MAX});
        spice_findings_t findings;
        int next = !spice_discover(&findings, &game.question) ? 0 : findings.cut_short ? 1 : 2;
        assert_in_range(next, outcome, deadline_ms == 1 ? 0 : outcome + 1);
        assert_true(next < 2 || findings.count > 0);
        outcome = next;
        spice_findings_clear(&findings);
    }
    allowance_set((allowance_t){ALLOWANCE_DEFAULT_DEADLINE_MS, INT64_MAX});
    game_free(&game);
}

static void leaves_time_for_the_repairs(void **state) {
    (void)state;
    game_t game;
    game_draw(&game, usual_style(0), SPICE_BULK, 40, 1, 1, &(random_t){1});
    spice_findings_t alone, beside;
    assert_true(spice_discover(&alone, &game.question));
    game.question.other_work = LIMIT_SPICE_DISCOVERY_WORK - alone.work / 2;
    assert_true(!spice_discover(&beside, &game.question) || beside.cut_short);
    spice_findings_clear(&alone);
    spice_findings_clear(&beside);
    game_free(&game);
}

int main(void) {
    memory_adopt_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_nine_in_ten_of_each_kind_of_rule),
        cmocka_unit_test(finds_most_rules_under_the_worst_error_too),
        cmocka_unit_test(seldom_claims_a_rule_that_is_not_there),
        cmocka_unit_test(one_point_more_is_not_taken_for_rounding_up),
        cmocka_unit_test(a_base_is_not_taken_for_a_column_of_tags),
        cmocka_unit_test(copies_are_no_further_evidence),
        cmocka_unit_test(a_round_chooses_as_trying_everything_does),
        cmocka_unit_test(says_when_the_work_runs_out),
        cmocka_unit_test(leaves_time_for_the_repairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
