/* Random decks, written in random dialects, are read back to the last count, name and line. */
#include <stdio.h>

#include "tests/handlers/spice/cards/read_cards.h"
#include "tests/handlers/spice/sheet/typed.h"
#include "tests/support/testing.h"

static bool cell_is(const spice_column_t *column, size_t card, int64_t numerator,
                    ulong denominator) {
    fmpq_t got, expected;
    fmpq_init(got);
    fmpq_init(expected);
    read_cards_cell(got, column, card);
    fmpq_set_si(expected, numerator, denominator);
    bool equal = fmpq_equal(got, expected);
    fmpq_clear(got);
    fmpq_clear(expected);
    return equal;
}

/* What differs, or NULL. */
static const char *difference(const typed_t *sheet, const spice_cards_t *input) {
    if (input->deck.card_count != sheet->card_count)
        return "the number of cards";
    if (input->deck.term_count != sheet->resource_count)
        return "the number of resources";
    for (size_t card = 0; card < sheet->card_count; card++) {
        const struct typed_card *written = &sheet->cards[card];
        const char *name = input->card_names ? input->card_names[card] : NULL;
        if (written->name ? !name || strcmp(name, written->name) != 0 : name != NULL)
            return "a card's name";
        if (input->card_lines[card] != written->line)
            return "a card's line";
        if (!cell_is(&input->deck.points, card, written->quarter_points, 4))
            return "a card's points";
        for (size_t i = 0, term; i < sheet->resource_count; i++)
            if (!spice_cards_find_term(input, sheet->resources[i], &term) ||
                !cell_is(&input->deck.terms[term], card, written->counts[i], 1))
                return "a card's cost";
    }
    return NULL;
}

static void every_dialect_gives_the_same_deck(void **state) {
    (void)state;
    random_t random = {6};
    for (int round = 0, rounds = test_rounds(5000); round < rounds; round++) {
        typed_t sheet = typed_random(&random);
        read_cards_t read;
        const char *fault = read_cards(&read, sheet.bytes.data, sheet.bytes.size)
                                ? difference(&sheet, &read.cards)
                                : buffer_text(&read.response.problem.notice.reason);
        if (fault) {
            fprintf(stderr, "%s\n", buffer_text(&sheet.text));
            fail_msg("Round %d, in the file above: %s", round, fault);
        }
        read_cards_free(&read);
        typed_free(&sheet);
    }
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_dialect_gives_the_same_deck)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
