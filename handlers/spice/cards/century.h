/* The cards of Century: Spice Road, which are built in. */
#pragma once

#include "handlers/spice/cards/cards.h"

/* The one word that names them in a request, then NULL. */
extern const char *const century_names[];

/* Its point cards. */
bool century_read(spice_cards_t *cards, problem_t *problem);

/* Its merchant cards that gain or trade, as a new list of {"give", "get"}. */
json_t *century_trades(void);
