#include "handlers/spice/request.h"

#include "base/count.h"
#include "handlers/spice/cards/century.h"
#include "handlers/spice/cards/list.h"
#include "handlers/spice/shorthand.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/work.h"

const char *const spice_objectives[] = {[SPICE_SUM] = "sum", [SPICE_MAX] = "max", NULL};

enum {
    /* What the list of cards takes at most, names aside. */
    LISTED_BYTES_PER_CARD = 110,
    LISTED_BYTES_PER_COUNT = 20,
};

#define IN(member) FIELD_IN(spice_options_t, member)

const field_t spice_fields[] = {
    {"cards", "The list of cards", IN(cards), .list = &list_card_field, .min = 1},
    {"deck", "The deck", IN(deck), .choices = century_names},
    {"objective", "The objective", IN(objective), .choices = spice_objectives},
    {"negative", "Whether values may be negative", IN(negative)},
    {"bounds", "The bounds", IN(bounds), .map = &spice_bounds_field, .from_text = shorthand_bounds,
     .example = "Y:1:3,R::5, with a minimum and a maximum for each name once"},
    {"order", "The order", IN(order),
     .list = FIELD_ITEM("Name # in the order", .type = FIELD_STRING)},
    {"bonuses", "The list of bonuses", IN(bonuses), .list = &spice_bonus_field},
    {"guess", "The guess", IN(guess), .map = &spice_guess_field,
     .example = "Y:1,R:2, with each name once"},
    {"quotes", "The list of quotes", IN(quotes), .limit = LIMIT_SPICE_OFFERS,
     .list = FIELD_ITEM("Quote #", .type = FIELD_JSON), .from_text = shorthand_costs},
    {"trades", "The list of trades", IN(trades), .limit = LIMIT_SPICE_OFFERS,
     .list = &spice_trade_field, .or_one = true, .from_text = shorthand_trades,
     .example = "YY:G,R:YYY or century"},
    {"per_card", "Whether to list the cards", IN(per_card)},
    {"notation", "The notation", IN(sheet.notation), .choices = notation_names},
    {.members = sheet_fields, .offset = offsetof(spice_options_t, sheet)},
    {0},
};

static bool check_source(const question_t *question, bool is_preview, problem_t *problem) {
    json_t *fields = question->fields;
    bool is_table = field_is_given(fields, "table") || question->file;
    int given = field_is_given(fields, "cards") + field_is_given(fields, "deck") +
                field_is_given(fields, "table") + (question->file != NULL);
    if (given != 1 || (is_preview && !is_table)) {
        problem_invalid(problem,
                        PATH_KEY(NULL, is_table || is_preview ? "table"
                                       : given                ? "deck"
                                                              : "cards"),
                        given > 1 ? "The cards are given in more than one way."
                        : given   ? "Only a table has a preview."
                                  : "There are no cards.");
        return problem_advise(
            problem, is_preview ? "Send a file, or give table."
                                : "Send a file, or give exactly one of cards, deck and table.");
    }
    json_t *patch = json_object();
    for (const field_t *field = sheet_fields; !is_table && field->name; field++) {
        if (!field_is_given(fields, field->name) ||
            json_is_false(json_object_get(fields, field->name)))
            continue;
        if (!json_object_size(patch))
            problem_invalid(problem, PATH_KEY(NULL, field->name), "%s applies only to a table.",
                            field->label);
        json_object_set_new(patch, field->name, json_null());
    }
    if (json_object_size(patch))
        return problem_fix(problem, patch, "Do without that");
    json_decref(patch);
    return true;
}

static bool read_cards(spice_request_t *request, const question_t *question, response_t *response) {
    const spice_options_t *options = &request->options;
    if (options->cards)
        return list_read(&request->cards, options->cards, options->sheet.notation,
                         &response->warnings, &response->problem);
    if (field_is_given(question->fields, "deck"))
        return century_read(&request->cards, &response->problem);
    return sheet_read(&request->sheet, &request->cards, &options->sheet, question, response);
}

static size_t listed_bytes(const spice_request_t *request) {
    const spice_deck_t *deck = &request->cards.deck;
    size_t bytes = deck->card_count * LISTED_BYTES_PER_CARD;
    for (size_t term = 0; term < deck->term_count; term++) {
        size_t cards = 0;
        for (size_t card = 0; card < deck->card_count; card++)
            cards += !fmpz_is_zero(deck->terms[term].cells + card);
        bytes += cards * (strlen(request->names[term]) + LISTED_BYTES_PER_COUNT);
    }
    return bytes;
}

static bool check_size(const spice_request_t *request, problem_t *problem) {
    if (spice_has_many_long_cells(&request->cards.deck))
        return problem_over_limit(problem, NULL, LIMIT_SPICE_LONG_CELLS,
                                  "More than %s numbers pass 18 digits when written over their "
                                  "column's common denominator. Round them, or send fewer cards.",
                                  grouped(LIMIT_SPICE_LONG_CELLS).text);
    if (!request->options.per_card || listed_bytes(request) <= LIMIT_SPICE_LISTED_BYTES)
        return true;
    const path_t *at = PATH_KEY(NULL, "per_card");
    problem_over_limit(problem, at, LIMIT_SPICE_LISTED_BYTES,
                       "Listing every card could take more than %s bytes. Shorter names for the "
                       "resources would take less.",
                       grouped(LIMIT_SPICE_LISTED_BYTES).text);
    return problem_fix(problem, path_patch(at, json_false()), "Do without the list of cards");
}

bool spice_request_read(spice_request_t *request, const question_t *question, bool is_preview,
                        response_t *response) {
    problem_t *problem = &response->problem;
    *request = (spice_request_t){.options = {.sheet = SHEET_OPTIONS_UNSET, .per_card = true}};
    spice_cards_start(&request->cards);
    if (!fields_read(question->fields, NULL, spice_fields, &request->options, problem) ||
        !check_source(question, is_preview, problem))
        return sheet_offer_body(question, spice_fields, problem);
    request->options.sheet.preview |= is_preview;
    if (!read_cards(request, question, response))
        return sheet_offer_body(question, spice_fields, problem);
    if (request->options.sheet.preview)
        return true;
    if (!spice_rules_read(request, problem) || !spice_offers_read(request, problem) ||
        !check_size(request, problem))
        return false;
    spice_bonuses_fill(&request->terms);
    return true;
}

void spice_request_free(spice_request_t *request) {
    spice_offers_free(request);
    spice_rules_free(request);
    spice_cards_free(&request->cards);
    sheet_free(request->sheet);
}
