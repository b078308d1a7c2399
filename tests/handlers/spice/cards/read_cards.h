/* Reading the cards of a /spice request without fitting them. */
#pragma once

#include "handlers/spice/sheet/sheet.h"

typedef struct {
    request_t request;
    question_t question;
    sheet_options_t options;
    spice_cards_t cards;
    sheet_t *sheet;
    response_t response;
} read_cards_t;

/* Of the fields, only `cards` is passed on. Release with read_cards_free(), on failure too. */
bool read_cards(read_cards_t *read, const char *body, size_t size);
void read_cards_free(read_cards_t *read);

void read_cards_cell(fmpq_t number, const spice_column_t *column, size_t card);
