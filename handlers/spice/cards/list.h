/* Cards given as JSON. */
#pragma once

#include "handlers/answer/warnings.h"
#include "handlers/request/fields.h"
#include "handlers/spice/cards/cards.h"

/* An item of `cards`. */
extern const field_t list_card_field;

bool list_read(spice_cards_t *cards, json_t *list, notation_kind_t notation, warnings_t *warnings,
               problem_t *problem);
