#include "tests/handlers/spice/cards/read_cards.h"

#include "handlers/spice/cards/list.h"
#include "handlers/spice/handle.h"

bool read_cards(read_cards_t *read, const char *body, size_t size) {
    *read = (read_cards_t){.request = {body, size, "", "", FORMAT_JSON},
                           .options = SHEET_OPTIONS_UNSET};
    response_t *response = &read->response;
    spice_cards_start(&read->cards);
    if (!question_read(&read->question, &read->request, &spice_handler.form, response))
        return false;
    json_t *list = json_object_get(read->question.fields, "cards");
    return list ? list_read(&read->cards, list, NOTATION_ANY, &response->warnings,
                            &response->problem)
                : sheet_read(&read->sheet, &read->cards, &read->options, &read->question, response);
}

void read_cards_free(read_cards_t *read) {
    spice_cards_free(&read->cards);
    sheet_free(read->sheet);
    question_free(&read->question);
    warnings_free(&read->response.warnings);
    problem_free(&read->response.problem);
}

void read_cards_cell(fmpq_t number, const spice_column_t *column, size_t card) {
    fmpq_set_fmpz_frac(number, &column->cells[card], column->denominator);
}
