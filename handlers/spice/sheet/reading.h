/* What is known of a table so far. sheet.c passes it through the steps below, in order. */
#pragma once

#include "handlers/spice/cards/cards.h"
#include "handlers/spice/sheet/grid.h"
#include "handlers/spice/sheet/number.h"
#include "handlers/spice/sheet/options.h"
#include "handlers/spice/sheet/vocabulary.h"

#define NO_COLUMN SIZE_MAX

typedef enum {
    ROLE_OPEN, /* not decided yet */
    ROLE_IGNORED,
    ROLE_POINTS,
    ROLE_COST,
    ROLE_NAME,
    ROLE_RESOURCE,
    ROLE_REWARD,
    ROLE_TAG,
} role_t;

typedef struct {
    char *name; /* "#3" if the header gives none */
    char *key;  /* the name in SPELLING_KEY; empty if the header gives none */
    meaning_t meaning;

    size_t kinds[CELL_TEXT + 1]; /* how many of its cells are of each cell_kind_t, empty aside */
    size_t near_numbers;         /* of the text, how many are like 3+, (3) or ½ */
    decimal_t shows;             /* the decimal marks seen in them */

    role_t role;
    bool chosen;           /* by the request, and so no guess */
    const char *reward_to; /* the resource, as the request names it */
    size_t term;           /* of a resource or a reward */
} column_t;

/* Lines of the file, in order. */
typedef struct {
    int64_t *items;
    size_t count, capacity;
} lines_t;

typedef struct spice_reading {
    const sheet_options_t *options;
    const question_t *question;
    const path_t *at; /* of the table; NULL if it is the body */
    warnings_t *warnings;

    const char *encoding;  /* NULL for a table inside JSON */
    const char *separator; /* its name; NULL for JSON rows */
    int64_t header_line;   /* 0 for none */
    decimal_t decimal;
    const char *notation; /* of the cost column, once read */

    grid_t grid; /* after rows_sift(), only the rows of cards */
    column_t *columns;
    size_t column_count;
    size_t named_width;  /* columns up to the last that the header names */
    size_t header_width; /* the same, with any empty cells after it */
    bool resources_chosen;

    grid_row_t *asides; /* rows that seem to be notes or headings */
    size_t aside_count, aside_capacity;
    lines_t skipped;
    uint32_t *card_rows; /* each card's, in the grid */
} reading_t;

/* dialect.c: finds the separator of the text in the grid, unless one is given, and splits it. */
bool dialect_split(reading_t *reading, problem_t *problem);
/* json_rows.c: fills the grid from a list of flat objects, with their keys as the first row. */
bool json_rows_split(reading_t *reading, json_t *rows, problem_t *problem);
/* json_rows.c: adds a JSON value as its cell would hold it. */
void json_rows_add_text(buffer_t *out, const json_t *value);
/* header.c: names the columns, and takes the header and what is above it out of the grid. */
bool header_read(reading_t *reading, problem_t *problem);
/* choices.c: gives the roles that `columns` asks for. */
bool choices_apply(reading_t *reading, problem_t *problem);
/* rows.c: takes out comments, rows outside `where`, totals and notes. */
bool rows_sift(reading_t *reading, problem_t *problem);
/* roles.c: gives every other column a role. It gives them all, even when it returns false. */
bool roles_guess(reading_t *reading, problem_t *problem);
/* cells.c: reads the cards. */
bool cells_read(reading_t *reading, spice_cards_t *cards, problem_t *problem);
/* derived.c: looks for a row or a column that is only worked out from the others. */
void derived_check(reading_t *reading, spice_cards_t *cards);

/* What the steps share. */

/* The column that a request means by a name or by "#3". */
bool reading_find_column(const reading_t *reading, const char *name, const path_t *at,
                         size_t *column, problem_t *problem);
/* The first column with this role, or NO_COLUMN. */
size_t reading_column_for(const reading_t *reading, role_t role);
bool reading_row_has_number(const reading_t *reading, const grid_row_t *row);

/* The patch that gives a column this role, where the request gives it none. */
json_t *reading_role_patch(const reading_t *reading, size_t column, role_t role);
const char *reading_role_name(role_t role);
/* NULL unless it is one mark. */
const char *reading_decimal_name(decimal_t decimal);

enum {
    PREVIEW_ROWS = 10
};

void lines_add(lines_t *lines, int64_t line);
/* Unless there are none, warns "Lines 4 and 9 were <what>". Empties the list. NULL if none. */
notice_t *lines_warn(lines_t *lines, const reading_t *reading, const char *code, const char *what);
