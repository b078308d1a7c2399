/* Columns of tags, where each comma-separated word of a cell is a bonus: "Skills: Flying". */
#pragma once

#include "handlers/spice/cards/builder.h"
#include "handlers/spice/sheet/reading.h"

/* After all cards are read, so that tags follow the resources, and a skipped row adds none. */
bool tags_add(const reading_t *reading, spice_cards_t *cards, builder_t *builder,
              problem_t *problem);
