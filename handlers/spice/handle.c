#include "handlers/spice/handle.h"

#include "handlers/spice/answer.h"
#include "solvers/spice/limits.h"

static bool refuse_spans(const spice_answer_t *answer, problem_t *problem) {
    const spice_request_t *request = answer->request;
    long affordable = answer->solution.affordable_offers;
    if (affordable < 0)
        return problem_over_limit(problem, NULL, LIMIT_SPICE_SPAN_WORK,
                                  "These cards leave many values open, and finding their spans "
                                  "would take too long. Send fewer cards, fewer resources or "
                                  "shorter numbers, or fix some values with bounds.");
    const char *larger = request->quote_count >= request->trade_count ? "quotes" : "trades";
    return problem_over_limit(problem, PATH_KEY(NULL, larger), affordable,
                              "Finding the spans of so many quotes and trades would take too long "
                              "on these cards. Send at most %s at a time.",
                              grouped(affordable).text);
}

static bool solve(spice_answer_t *answer, problem_t *problem) {
    const spice_request_t *request = answer->request;
    const spice_question_t question = {
        .deck = &request->terms.deck,
        .rules = &request->rules,
        .resource_count = request->cards.resource_count,
        .names = (const char *const *)request->names,
        .floored = request->floored,
        .offers = request->offers,
        .offer_count = request->quote_count + request->trade_count,
    };
    if (!spice_solve(&question, &answer->solution))
        return refuse_spans(answer, problem);
    if (request->guess) {
        spice_objective_t objective = request->rules.objective;
        spice_errors_measure(&answer->guess_errors, question.deck, request->guess);
        answer->guess_is_allowed = spice_rules_allow(&request->rules, request->guess);
        answer->guess_is_optimal =
            answer->guess_is_allowed &&
            fmpq_equal(spice_error_under(&answer->guess_errors, objective),
                       spice_error_under(&answer->solution.errors, objective));
    }
    return true;
}

static bool answer_fit(const spice_request_t *request, response_t *response) {
    spice_answer_t answer = {.request = request};
    spice_errors_init(&answer.guess_errors);
    bool valid = solve(&answer, &response->problem);
    if (valid) {
        spice_warn(&answer, &response->warnings);
        valid = response_write(response, spice_json, spice_report, &answer);
    }
    spice_errors_clear(&answer.guess_errors);
    spice_solution_clear(&answer.solution);
    return valid;
}

static bool handle(const question_t *question, bool is_preview, response_t *response) {
    spice_request_t request;
    bool valid =
        spice_request_read(&request, question, is_preview, response) &&
        (request.options.sheet.preview
             ? response_write(response, sheet_preview_json, sheet_preview_report, request.sheet)
             : answer_fit(&request, response));
    spice_request_free(&request);
    return valid;
}

static bool handle_fit(const question_t *question, response_t *response) {
    return handle(question, false, response);
}

static bool handle_preview(const question_t *question, response_t *response) {
    return handle(question, true, response);
}

static const part_t parts[] = {
    {"cards", .needs = "The cards were not to be listed."},
    {.name = "values"},
    {"quotes", .needs = "No quotes were asked for."},
    {"trades", .needs = "No trades were asked for."},
    {0},
};

static const limit_t limits[] = {
    {"terms", .value = LIMIT_SPICE_TERMS},
    {"offers", .value = LIMIT_SPICE_OFFERS},
    {"long_cells", .value = LIMIT_SPICE_LONG_CELLS},
    {"span_work", LIMIT_SPICE_SPAN_WORK, .is_work = true},
    {"listed_bytes", .value = LIMIT_SPICE_LISTED_BYTES},
    {.more = sheet_limits},
};

const handler_t spice_handler = {
    .title = "What the resources are worth",
    .form = {spice_fields, "{\"deck\": \"century\"}", .file_field = "sheet"},
    .parts = parts,
    .limits = limits,
    .handle = handle_fit,
};

const handler_t spice_preview_handler = {
    .title = "How the table was read",
    .form = {spice_fields, "{\"table\": \"wood,VP\\n1,2\\n\"}", .file_field = "sheet"},
    .parts = (const part_t[]){{.name = "cards"}, {0}},
    .handle = handle_preview,
};
