/* Refusing a deck, or a list of its cards, that is too large to work with or to send. */
#include <ctype.h>

#include "base/allowance.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/request.h"
#include "handlers/spice/sheet/reading.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/work.h"

/* What the parts of a listed card take at most in any format, names aside. */
enum {
    BYTES_PER_CARD = 110,
    BYTES_PER_COUNT = 20,
    BYTES_PER_EXTRA = 40,  /* a weight, a position, a guess's surplus, or a repair's own */
    BYTES_PER_CELL = 4,    /* its comma, its quotes, and the mark that it is no formula */
    BYTES_PER_CONTROL = 7, /* \\u001b, in Markdown */
    BYTES_PER_ENTITY = 5,  /* &amp; */
    BYTES_PER_MARK = 2,    /* \" or \| */
    WIDEST_PADDING = 60,   /* of the column of names */
    CARDS_OFFERED = 1000,
};

typedef struct {
    size_t all, longest; /* bytes of all the cards, and at most of any one */
} listed_t;

/* Once escaped, in whichever format takes most. */
static size_t text_bytes(const char *text) {
    size_t bytes = 0;
    while (*text) {
        ucs4_t character;
        const char *next = spelling_next(text, &character);
        if (phrase_is_control(character))
            bytes += BYTES_PER_CONTROL;
        else if (character < 0x80 && ispunct((int)character))
            bytes += strchr("<>&", *text) ? BYTES_PER_ENTITY : BYTES_PER_MARK;
        else
            bytes += (size_t)(next - text);
        text = next;
    }
    return bytes;
}

static void count_costs(listed_t *listed, const spice_request_t *request) {
    const spice_deck_t *deck = &request->cards.deck;
    size_t copies = 1 + request->options.repairs, longest_name = 0;
    for (size_t term = 0; term < deck->term_count; term++) {
        size_t cards = 0, bytes = text_bytes(request->names[term]) + BYTES_PER_COUNT;
        for (size_t card = 0; card < deck->card_count; card++)
            cards += !fmpz_is_zero(deck->terms[term].cells + card);
        listed->all += copies * cards * bytes;
        listed->longest += copies * bytes;
        longest_name = FLINT_MAX(longest_name, bytes);
    }
    /* A repair may bring in two resources. */
    listed->all += request->options.repairs * deck->card_count * 2 * longest_name;
}

/* The card's name, or if the list has them, all its cells. */
static size_t own_text_bytes(const spice_request_t *request, size_t card, bool has_cells) {
    const char *const *names = request->cards.card_names;
    if (!has_cells)
        return names && names[card] ? text_bytes(names[card]) : 0;
    const sheet_t *sheet = request->sheet;
    const grid_row_t *row = sheet->grid.rows + sheet->card_rows[card];
    size_t bytes = 0;
    for (size_t column = 0; column < sheet->column_count; column++)
        bytes += BYTES_PER_CELL + text_bytes(grid_cell(&sheet->grid, row, column));
    return bytes;
}

static void count_texts(listed_t *listed, const spice_request_t *request, bool has_cells) {
    size_t cards = request->cards.deck.card_count, longest = 0;
    for (size_t card = 0; card < cards; card++) {
        size_t bytes = own_text_bytes(request, card, has_cells);
        listed->all += bytes;
        longest = FLINT_MAX(longest, bytes);
    }
    listed->all += cards * FLINT_MIN(longest, WIDEST_PADDING);
    listed->longest += longest;
}

static listed_t measure(const spice_request_t *request, bool has_cells) {
    const spice_options_t *options = &request->options;
    size_t extras = (size_t)(request->cards.deck.weights.cells != NULL) + (options->guess != NULL) +
                    (options->sort != SPICE_AS_GIVEN) + 2 * (size_t)options->repairs;
    listed_t listed = {.longest = BYTES_PER_CARD + extras * BYTES_PER_EXTRA};
    listed.all = listed.longest * request->cards.deck.card_count;
    count_costs(&listed, request);
    count_texts(&listed, request, has_cells);
    listed.all = FLINT_MIN(listed.all, request->listed_count * listed.longest);
    return listed;
}

static bool check_list(const spice_request_t *request, response_t *response) {
    size_t most = (size_t)allowance_answer_bytes(LIMIT_SPICE_LISTED_BYTES);
    if (!request->listed_count)
        return true;
    listed_t listed = measure(request, request->sheet && response_is_data(response));
    if (listed.all <= most)
        return true;
    problem_t *problem = &response->problem;
    problem_over_limit(problem, PATH_KEY(NULL, "per_card"), (int64_t)most,
                       "Listing these cards could take more than %s bytes. Shorter names would "
                       "take less.",
                       grouped((int64_t)most).text);
    /* Once they are sorted, each also gives its position. */
    size_t offered = FLINT_MIN(CARDS_OFFERED, most / (listed.longest + BYTES_PER_EXTRA));
    spice_offer_worst_cards(offered, problem);
    json_t *patch = json_pack("{sb}", "per_card", false);
    if (request->options.repairs || request->options.top)
        json_object_update_new(patch, json_pack("{snsn}", "repairs", "top"));
    return problem_fix(problem, patch, "Do without the list of cards");
}

bool spice_size_check(spice_request_t *request, response_t *response) {
    if (!spice_has_many_long_cells(&request->cards.deck)) {
        spice_bonuses_fill(&request->terms);
        if (!request->terms.count || !spice_has_many_long_cells(&request->terms.deck))
            return check_list(request, response);
    }
    return problem_over_limit(&response->problem, NULL, LIMIT_SPICE_LONG_CELLS,
                              "More than %s numbers pass 18 digits when written over their "
                              "column's common denominator. Round them, or send fewer cards.",
                              grouped(LIMIT_SPICE_LONG_CELLS).text);
}
