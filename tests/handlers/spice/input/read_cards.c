#include "tests/handlers/spice/input/read_cards.h"

bool read_cards(read_cards_t *read, const char *body, size_t size) {
    *read = (read_cards_t){.request = {body, size, "", "", false}};
    read->fields = spice_request_parse(&read->request, &read->source, &read->problem);
    read->source.cards = json_object_get(read->fields, "cards");
    return read->fields && spice_input_read(&read->input, &read->source, &read->problem);
}

void read_cards_free(read_cards_t *read) {
    spice_input_free(&read->input);
    spice_source_free(&read->source);
    json_decref(read->fields);
    problem_free(&read->problem);
}

void read_cards_cell(fmpq_t number, const spice_column_t *column, size_t card) {
    fmpq_set_fmpz_frac(number, &column->cells[card], column->denominator);
}
