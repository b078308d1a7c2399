#include "handlers/spice/spice.h"

#include "base/count.h"
#include "handlers/fields.h"
#include "handlers/spice/study.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/work.h"

const char *const spice_objectives[] = {[SPICE_SUM] = "sum", [SPICE_MAX] = "max", NULL};

enum {
    /* What the list of cards takes at most, names aside. */
    LISTED_BYTES_PER_CARD = 110,
    LISTED_BYTES_PER_COUNT = 20,
};

static bool read_fields(json_t *request, spice_source_t *source, spice_options_t *options,
                        problem_t *problem) {
    *options = (spice_options_t){.objective = SPICE_SUM, .per_card = true};
    const field_t fields[] = {
        {"cards", .any = &source->cards},
        {"deck", .any = &source->deck},
        {"table", .any = &source->table},
        {"objective", .choice = &options->objective, .choices = spice_objectives},
        {"negative", .flag = &options->negative},
        {"bounds", .object = &options->bounds},
        {"order", .list = &options->order},
        {"bonuses", .list = &options->bonuses},
        {"guess", .object = &options->guess},
        {"quotes", .list = &options->quotes, .limit = LIMIT_SPICE_OFFERS},
        {"trades", .any = &options->trades},
        {"per_card", .flag = &options->per_card},
        {"columns", .object = &source->columns},
        {"where", .object = &source->where},
        {"skip_bad_rows", .flag = &source->skip_bad_rows},
        {"preview", .flag = &source->preview},
        {"decimal", .any = &source->decimal},
        {"separator", .any = &source->separator},
        {"header_line", .any = &source->header_line},
    };
    return fields_read(request, NULL, fields, COUNT_OF(fields), problem);
}

static size_t listed_bytes(const spice_study_t *study) {
    const spice_deck_t *deck = &study->input.deck;
    size_t bytes = deck->card_count * LISTED_BYTES_PER_CARD;
    for (size_t term = 0; term < deck->term_count; term++) {
        size_t cards = 0;
        for (size_t card = 0; card < deck->card_count; card++)
            cards += !fmpz_is_zero(deck->terms[term].cells + card);
        bytes += cards * (strlen(study->names[term]) + LISTED_BYTES_PER_COUNT);
    }
    return bytes;
}

static bool check_size(const spice_study_t *study, problem_t *problem) {
    if (spice_has_many_long_cells(&study->input.deck))
        return problem_over_limit(problem, NULL, LIMIT_SPICE_LONG_CELLS,
                                  "More than %s numbers pass 18 digits when written over their "
                                  "column's common denominator. Round them, or send fewer cards.",
                                  grouped(LIMIT_SPICE_LONG_CELLS).text);
    if (study->options.per_card && listed_bytes(study) > LIMIT_SPICE_LISTED_BYTES)
        return problem_over_limit(problem, PATH_KEY(NULL, "per_card"), LIMIT_SPICE_LISTED_BYTES,
                                  "Listing every card could take more than %s bytes. Set per_card "
                                  "to false, or shorten the resources' names.",
                                  grouped(LIMIT_SPICE_LISTED_BYTES).text);
    return true;
}

static bool refuse_spans(const spice_study_t *study, problem_t *problem) {
    long affordable = study->solution.affordable_offers;
    if (affordable < 0)
        return problem_over_limit(problem, NULL, LIMIT_SPICE_SPAN_WORK,
                                  "These cards leave many values open, and finding their spans "
                                  "would take too long. Send fewer cards, fewer resources or "
                                  "shorter numbers, or fix some values with bounds.");
    const char *larger = study->quote_count >= study->trade_count ? "quotes" : "trades";
    return problem_over_limit(problem, PATH_KEY(NULL, larger), affordable,
                              "Finding the spans of so many quotes and trades would take too long "
                              "on these cards. Send at most %s at a time.",
                              grouped(affordable).text);
}

static bool solve(spice_study_t *study, problem_t *problem) {
    spice_bonuses_fill(&study->terms);
    const spice_question_t question = {
        .deck = &study->terms.deck,
        .rules = &study->rules,
        .resource_count = study->input.resource_count,
        .names = (const char *const *)study->names,
        .floored = study->floored,
        .offers = study->offers,
        .offer_count = study->quote_count + study->trade_count,
    };
    if (!spice_solve(&question, &study->solution))
        return refuse_spans(study, problem);
    if (study->guess) {
        spice_objective_t objective = study->rules.objective;
        spice_errors_measure(&study->guess_errors, question.deck, study->guess);
        study->guess_is_optimal = spice_rules_allow(&study->rules, study->guess) &&
                                  fmpq_equal(spice_error_under(&study->guess_errors, objective),
                                             spice_error_under(&study->solution.errors, objective));
    }
    spice_raise_doubts(study);
    return true;
}

static bool answer_fit(spice_study_t *study, bool as_text, buffer_t *answer, problem_t *problem) {
    bool answered = spice_options_read(study, problem) && spice_offers_read(study, problem) &&
                    check_size(study, problem);
    if (answered) {
        spice_errors_init(&study->guess_errors);
        answered = solve(study, problem);
        if (answered)
            (as_text ? spice_write_text : spice_write_json)(study, answer);
        spice_errors_clear(&study->guess_errors);
        spice_solution_clear(&study->solution);
    }
    spice_offers_free(study);
    spice_options_free(study);
    return answered;
}

bool spice_handle(const request_t *request, buffer_t *answer, problem_t *problem) {
    spice_source_t source = {0};
    spice_study_t study = {0};
    json_t *fields = spice_request_parse(request, &source, problem);
    bool answered = fields && read_fields(fields, &source, &study.options, problem) &&
                    spice_input_read(&study.input, &source, problem);
    if (answered && source.preview)
        spice_input_write_preview(&study.input, request->wants_text, answer);
    else if (answered)
        answered = answer_fit(&study, request->wants_text, answer, problem);
    spice_input_free(&study.input);
    spice_source_free(&source);
    json_decref(fields);
    return answered;
}
