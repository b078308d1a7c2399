/* Fuzzes the table reader alone, which runs far more inputs a second than all of /spice. An input
 * is a file, read once as a preview and once as cards. */
#include <stdlib.h>

#include "handlers/spice/sheet/sheet.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    handler_setup();
    return 0;
}

static void read_table(const request_t *request, bool preview) {
    sheet_options_t options = SHEET_OPTIONS_UNSET;
    options.preview = preview;
    options.skip_bad_rows = request->body_size % 2;
    buffer_t out = {0};
    response_t response = {.out = &out};
    spice_cards_t cards;
    spice_cards_start(&cards);
    sheet_t *sheet;
    if (sheet_read(&sheet, &cards, &options, &(question_t){.file = request}, &response))
        response_write(&response, sheet_preview_json, sheet_preview_report, sheet);
    else if (response.problem.code == PROBLEM_NONE || response.problem.code == PROBLEM_INTERNAL)
        abort();
    buffer_free(&out);
    spice_cards_free(&cards);
    sheet_free(sheet);
    warnings_free(&response.warnings);
    problem_free(&response.problem);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const request_t request = {(const char *)data, size, "", "", FORMAT_JSON};
    read_table(&request, true);
    read_table(&request, false);
    return 0;
}
