/* Cutting text into rows and cells, in place and in one pass.
 *
 * A cell that opens with a quote goes to libcsv, in strict mode. Left to itself libcsv would read
 * on from a stray quote, as in `"Big" hut`, and swallow the rows below; here such a cell is plain
 * text. Other cells are cut directly, which is several times faster and keeps count of the lines.
 */
#pragma once

#include "handlers/spice/sheet/cells/grid.h"

/* Splits grid->text, which is UTF-8 without a NUL. On failure the rows before the fault remain. */
bool split_text(grid_t *grid, char separator, const path_t *at, problem_t *problem);
