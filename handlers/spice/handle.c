#include "handlers/spice/handle.h"

#include "handlers/spice/answer.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/workbench_limits.h"

static bool answer_fit(const spice_request_t *request, const spice_discovered_t *discovered,
                       response_t *response) {
    spice_answer_t answer;
    bool valid = spice_answer_find(&answer, request, discovered, &response->problem);
    if (valid) {
        spice_warn(&answer, &response->warnings);
        valid = response_write(response, spice_json, spice_report, &answer);
    }
    spice_answer_free(&answer);
    return valid;
}

static bool answer_discovered(const question_t *question, const spice_discovered_t *discovered,
                              response_t *response) {
    question_t patched = *question;
    patched.fields = discovered->fields;
    warnings_free(&response->warnings); /* the second reading gives its own */
    spice_request_t request;
    bool valid = spice_request_read(&request, &patched, SPICE_AFTER_DISCOVERY, response) &&
                 answer_fit(&request, discovered, response);
    spice_request_free(&request);
    return valid;
}

static bool handle(const question_t *question, spice_stage_t stage, response_t *response) {
    spice_request_t request;
    spice_discovered_t discovered = {0};
    bool valid = spice_request_read(&request, question, stage, response);
    if (valid && request.options.sheet.preview)
        valid = response_write(response, sheet_preview_json, sheet_preview_report, request.sheet);
    else if (valid && spice_awaits_discovery(&request))
        valid =
            spice_discovered_find(&discovered, &request, question->fields, &response->problem) &&
            answer_discovered(question, &discovered, response);
    else if (valid)
        valid = answer_fit(&request, NULL, response);
    spice_discovered_free(&discovered);
    spice_request_free(&request);
    return valid;
}

static bool handle_fit(const question_t *question, response_t *response) {
    return handle(question, SPICE_FIRST_READING, response);
}

static bool handle_preview(const question_t *question, response_t *response) {
    return handle(question, SPICE_PREVIEW, response);
}

static const part_t parts[] = {
    {"cards", .needs = "The cards were not to be listed."},
    {.name = "values"},
    {"quotes", .needs = "No quotes were asked for."},
    {"trades", .needs = "No trades were asked for."},
    {"designs", .needs = "No design was asked for."},
    {0},
};

static const limit_t limits[] = {
    {"terms", .value = LIMIT_SPICE_TERMS},
    {"offers", .value = LIMIT_SPICE_OFFERS},
    {"long_cells", .value = LIMIT_SPICE_LONG_CELLS},
    {"span_work", LIMIT_SPICE_SPAN_WORK, .is_work = true},
    {"listed_bytes", .value = LIMIT_SPICE_LISTED_BYTES},
    {"step_cards", .value = LIMIT_SPICE_STEP_CARDS},
    {"step_terms", .value = LIMIT_SPICE_STEP_TERMS},
    {"tolerance_cards", .value = LIMIT_SPICE_TOLERANCE_CARDS},
    {"tolerance_terms", .value = LIMIT_SPICE_TOLERANCE_TERMS},
    {"discovery_work", LIMIT_SPICE_DISCOVERY_WORK, .is_work = true},
    {"repair_work", LIMIT_SPICE_REPAIR_WORK, .is_work = true},
    {"design_costs", LIMIT_SPICE_DESIGN_COSTS, .is_work = true},
    {"designs", .value = LIMIT_SPICE_DESIGNS},
    {"bulk", .value = LIMIT_SPICE_BULK},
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
