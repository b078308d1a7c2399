/* Sheets that are not one table with a row for each card. Each step warns of what it does. */
#pragma once

#include "handlers/spice/sheet/reading.h"

/* Before the header is found: if the cards stand in columns, makes rows of them. */
void arrange_turn(reading_t *reading);

/* These take the rows under a header. */

/* Where the header's names come again to the right, puts those cards under the first. */
void arrange_fold(reading_t *reading);
/* Ends the table where one with other columns begins. */
void arrange_cut(reading_t *reading);

/* As when two exports are joined. The first cell may differ, as Level 2 does from Level 1. */
bool arrange_repeats_header(const reading_t *reading, const grid_row_t *row);
