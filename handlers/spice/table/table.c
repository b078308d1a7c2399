#include "handlers/spice/table/table.h"

bool table_read(spice_input_t *input, const spice_source_t *source, problem_t *problem) {
    (void)input, (void)source;
    return problem_invalid(problem, NULL, "Tables are not read yet. Give \"cards\" or \"deck\".");
}

void table_free(struct spice_reading *reading) {
    (void)reading;
}

void spice_input_write_read(const spice_input_t *input, bool as_text, buffer_t *out) {
    (void)input, (void)as_text, (void)out;
}

void spice_input_write_preview(const spice_input_t *input, bool as_text, buffer_t *out) {
    (void)input, (void)as_text, (void)out;
}
