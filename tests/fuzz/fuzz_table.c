/* Fuzzes the table reader alone, which runs far more inputs a second than all of /spice. An input
 * is a file, read once as a preview and once as cards. */
#include <stdlib.h>

#include "handlers/spice/input/input.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    handler_setup();
    return 0;
}

static void read_table(const request_t *request, bool preview) {
    problem_t problem = {0};
    spice_source_t source = {0};
    spice_input_t input = {0};
    buffer_t out = {0};
    json_t *options = spice_request_parse(request, &source, &problem);
    source.preview = preview;
    source.skip_bad_rows = request->body_size % 2;
    if (options && spice_input_read(&input, &source, &problem))
        (preview ? spice_input_write_preview : spice_input_write_read)(&input, false, &out);
    else if (problem.code == PROBLEM_NONE || problem.code == PROBLEM_INTERNAL)
        abort();
    buffer_free(&out);
    spice_input_free(&input);
    spice_source_free(&source);
    json_decref(options);
    problem_free(&problem);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const request_t request = {(const char *)data, size, "", "", false};
    read_table(&request, true);
    read_table(&request, false);
    return 0;
}
