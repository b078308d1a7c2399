#include "handlers/spice/request.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "handlers/spice/cards/century.h"
#include "handlers/spice/cards/list.h"
#include "handlers/spice/shorthand.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/workbench_limits.h"

const char *const spice_objectives[] = {[SPICE_SUM] = "sum", [SPICE_MAX] = "max", NULL};

static const char *const sorts[] = {
    [SPICE_AS_GIVEN] = "none", [SPICE_BY_SURPLUS] = "surplus", NULL};

enum {
    USUAL_DESIGNS = 10
};

#define IN(member) FIELD_IN(spice_options_t, member)

static const field_t design_fields[] = {
    {"points", "The number of points to design for", IN(design.points), .required = true},
    {"max_units", "The most units in a design", IN(design.max_units), .min = 1},
    {"count", "The number of designs", IN(design.count), .min = 1, .limit = LIMIT_SPICE_DESIGNS},
    {"tags", "The new card's list of tags", IN(design.tags),
     .list = FIELD_ITEM("Tag #", .type = FIELD_STRING)},
    {0},
};

const field_t spice_fields[] = {
    {"cards", "The list of cards", IN(cards), .list = &list_card_field, .min = 1},
    {"deck", "The deck", IN(deck), .choices = century_names},
    {"objective", "The objective", IN(objective), .choices = spice_objectives},
    {"negative", "Whether values may be negative", IN(negative)},
    {"bounds", "The bounds", IN(bounds), .map = &spice_bounds_field, .from_text = shorthand_bounds,
     .example = "Y:1:3,R::5, with a minimum and a maximum for each name once"},
    {"order", "The order", IN(order),
     .list = FIELD_ITEM("Name # in the order", .type = FIELD_STRING)},
    {"bonuses", "The list of bonuses", IN(bonuses),
     .list = FIELD_ITEM("Bonus #", .type = FIELD_STRING)},
    {"guess", "The guess", IN(guess), .map = &spice_guess_field,
     .example = "Y:1,R:2, with each name once"},
    {"quotes", "The list of quotes", IN(quotes), .limit = LIMIT_SPICE_OFFERS,
     .list = FIELD_ITEM("Quote #", .type = FIELD_JSON), .from_text = shorthand_costs},
    {"trades", "The list of trades", IN(trades), .limit = LIMIT_SPICE_OFFERS,
     .list = &spice_trade_field, .or_one = true, .from_text = shorthand_trades,
     .example = "YY:G,R:YYY or century"},
    {"discover", "Whether to look for rules", IN(discover)},
    {"step", "The step", IN(step)},
    {"tolerance", "The tolerance", IN(tolerance)},
    {"repairs", "Whether to repair the cards", IN(repairs)},
    {"design", "The design", .members = design_fields, .is_first_alone = true},
    {"sort", "The sorting", IN(sort), .choices = sorts},
    {"top", "The number of cards to list", IN(top), .min = 1},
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

bool spice_request_read(spice_request_t *request, const question_t *question, spice_stage_t stage,
                        response_t *response) {
    problem_t *problem = &response->problem;
    *request = (spice_request_t){
        .options = {.sheet = SHEET_OPTIONS_UNSET, .per_card = true, .design.count = USUAL_DESIGNS},
        .stage = stage};
    fmpq_init(request->options.step);
    fmpq_init(request->options.design.points);
    spice_cards_start(&request->cards);
    if (!fields_read(question->fields, NULL, spice_fields, &request->options, problem) ||
        !check_source(question, stage == SPICE_PREVIEW, problem))
        return sheet_offer_body(question, spice_fields, problem);
    request->options.sheet.preview |= stage == SPICE_PREVIEW;
    if (!read_cards(request, question, response))
        return sheet_offer_body(question, spice_fields, problem);
    return request->options.sheet.preview ||
           (spice_bonuses_read(request, problem) && spice_rules_read(request, problem) &&
            spice_extras_read(request, question->fields, problem) &&
            (spice_awaits_discovery(request) || spice_offers_read(request, problem)) &&
            spice_size_check(request, response));
}

void spice_request_free(spice_request_t *request) {
    spice_offers_free(request);
    spice_rules_free(request);
    for (size_t term = 0; term < spice_term_count(request); term++)
        free(request->names[term]);
    free(request->names);
    spice_bonuses_free(&request->terms);
    if (request->tolerance)
        _fmpq_vec_clear(request->tolerance, 1);
    fmpq_clear(request->options.step);
    fmpq_clear(request->options.design.points);
    spice_cards_free(&request->cards);
    sheet_free(request->sheet);
}
