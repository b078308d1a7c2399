/* Reading a card list as people keep it in a spreadsheet. */
#pragma once

#include "handlers/spice/input/input.h"

/* A table that is the whole body. */
struct spice_file {
    const request_t *request;
    json_t *rows; /* if the body is a JSON list */
};

/* Fills `input`, and input->reading with how that was done. */
bool table_read(spice_input_t *input, const spice_source_t *source, problem_t *problem);
void table_free(struct spice_reading *reading);
