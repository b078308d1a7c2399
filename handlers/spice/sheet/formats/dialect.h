/* What separates the cells of a table in text. */
#pragma once

#include "handlers/spice/sheet/cells/grid.h"

/* Ends with NULL. */
extern const char *const dialect_names[];

/* Splits the grid's text at the separator `given`, which is in dialect_names, or is negative to
 * have it found. Sets *name to the one that was used. */
bool dialect_split(grid_t *grid, int given, const char **name, const path_t *at,
                   problem_t *problem);
