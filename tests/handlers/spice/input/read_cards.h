/* Reading the cards of a /spice request without fitting them. */
#pragma once

#include "handlers/spice/input/input.h"

typedef struct {
    request_t request;
    json_t *fields;
    spice_source_t source;
    spice_input_t input;
    problem_t problem;
} read_cards_t;

/* Of the fields, only `cards` is passed on. Release with read_cards_free(), on failure too. */
bool read_cards(read_cards_t *read, const char *body, size_t size);
void read_cards_free(read_cards_t *read);

void read_cards_cell(fmpq_t number, const spice_column_t *column, size_t card);
