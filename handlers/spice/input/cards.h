/* Cards given as JSON, and the ones that are built in. */
#pragma once

#include "handlers/spice/input/input.h"

bool cards_read_list(spice_input_t *input, json_t *cards, problem_t *problem);
bool cards_read_deck(spice_input_t *input, json_t *deck, problem_t *problem);
