/* What is known of a table so far. sheet.c passes it through the steps below, in order. */
#pragma once

#include "handlers/spice/cards/cards.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/cells/number.h"
#include "handlers/spice/sheet/cells/vocabulary.h"
#include "handlers/spice/sheet/formats/book.h"
#include "handlers/spice/sheet/options.h"

#define NO_COLUMN SIZE_MAX

enum {
    PREVIEW_ROWS = 10
};

typedef enum {
    ROLE_OPEN, /* not decided yet */
    ROLE_IGNORED,
    ROLE_POINTS,
    ROLE_COST,
    ROLE_NAME,
    ROLE_RESOURCE,
    ROLE_REWARD,
    ROLE_TAG,
    ROLE_WEIGHT,
    ROLE_PART, /* of a cost: see parts.h */
} role_t;

typedef struct {
    char *name; /* "#3" if the header gives none */
    char *key;  /* the name in SPELLING_KEY; empty if the header gives none */
    meaning_t meaning;
    bool under_cost;    /* a heading such as Cost spans it, in the row above the header */
    bool lists_rewards; /* by its name, so that the points may be one item of a cell */

    size_t kinds[CELL_TEXT + 1]; /* how many of its cells are of each cell_kind_t, empty aside */
    size_t near_numbers;         /* of the text, how many are like 3+, (3) or ½ */
    size_t worded_points;        /* of the first, how many are like 5 VP */
    size_t worded_counts;        /* of the text, how many are like "2 wood" under Wood */
    size_t ticks;                /* how many are like x, yes or no */
    size_t unread;               /* how many are BOOK_UNREAD_LIST */
    size_t bits;                 /* of the numbers, how many are 0 or 1 */
    bool has_pairs;              /* such as 2/2, which makes the column text */
    decimal_t shows;             /* the decimal marks seen in the numbers */

    role_t role;
    bool chosen;           /* by the request, and so no guess */
    bool is_doubtful;      /* guessed to be a resource, against some sign */
    bool passed_over;      /* ignored since no guess fell on it */
    const char *own_name;  /* the end of `name`, in a member of the group of costs; else NULL */
    const char *reward_to; /* the resource, as the request names it */
    size_t term;           /* of a resource or a reward */
    bool adds_to_twin;     /* an earlier column has the same resource, in another letter case */
} column_t;

/* Some of the columns. Start with {0}. */
typedef struct {
    size_t count;
    uint16_t items[LIMIT_SPICE_TABLE_COLUMNS];
} columns_t;

static inline void columns_add(columns_t *columns, size_t column) {
    columns->items[columns->count++] = (uint16_t)column;
}

/* How far a sheet has been read as cards, which is what sheets are chosen by. */
typedef enum {
    REACHED_NOTHING,
    REACHED_HEADER,
    REACHED_ROWS, /* the request's columns and filter apply; from here on there is a preview */
    REACHED_SOME_CARDS,
    REACHED_GUESSED_POINTS, /* it has costs, and only one other column of numbers */
    REACHED_NAMED_POINTS,   /* it has costs, and points that are called so */
} reached_t;

typedef struct spice_reading {
    const sheet_options_t *options;
    const path_t *at; /* of the table; NULL if it is the body */
    warnings_t *warnings;
    book_t *book;
    const book_sheet_t *sheet; /* NULL if several were joined; the last column then names them */
    json_t *sheets_read;       /* their names */
    reached_t reached;

    int64_t header_line; /* 0 for none */
    bool is_turned;      /* the lines are the file's columns */
    decimal_t decimal;
    const char *notation; /* of the cost column, once read */

    grid_t grid; /* after rows_sift(), only the rows of cards */
    column_t *columns;
    size_t column_count;
    size_t named_width;  /* columns up to the last that the header names */
    size_t header_width; /* the same, with any empty cells after it */
    bool resources_chosen;
    char *cost_group; /* the name of the group whose members are the resources, or NULL */

    grid_row_t *asides; /* rows that seem to be notes or headings */
    size_t aside_count, aside_capacity;
    int64_t *skipped; /* lines */
    size_t skipped_count, skipped_capacity;
    uint32_t *card_rows; /* each card's, in the grid */
} reading_t;

/* pick.c: takes the sheet that is asked for, or the likeliest, as far as roles_guess(). */
bool pick_sheet(reading_t *reading, problem_t *problem);
/* join.c: makes one table of the sheets at these positions, each with its own header and totals. */
bool join_sheets(reading_t *reading, const size_t *sheets, size_t count, problem_t *problem);
/* header.c: takes over a sheet's grid, names the columns, and leaves the rows under the header. */
bool header_read(reading_t *reading, book_sheet_t *sheet, problem_t *problem);
/* choices.c: gives the roles that `columns` asks for. */
bool choices_apply(reading_t *reading, problem_t *problem);
/* where.c: takes out the rows that do not match `where`. */
bool where_apply(reading_t *reading, problem_t *problem);
/* rows.c: takes out comments, totals and notes. */
void rows_sift(reading_t *reading);
/* roles.c: gives every other column a role. It gives them all, even when it returns false. */
bool roles_guess(reading_t *reading, problem_t *problem);
/* repeats.c: refuses columns of one name, and merges those that differ only in letter case. */
bool repeats_check(reading_t *reading, problem_t *problem);
/* deck.c: reads the cards. */
bool deck_read(reading_t *reading, spice_cards_t *cards, problem_t *problem);
/* derived.c: looks for a row or a column that is only worked out from the others. */
void derived_check(reading_t *reading, spice_cards_t *cards);
/* unused.c: warns of the ignored columns that could have been of use. */
void unused_warn(const reading_t *reading);

/* What the steps share. */

/* The column that a request means by a name or by "#3", or NO_COLUMN. If several have the name,
 * that is the first, and *twin is the second; else *twin is NO_COLUMN. */
size_t reading_find_column(const reading_t *reading, const char *name, size_t *twin);
/* Refuses a name that is no column's, or that of two. If a refusal stands, this adds to its reason.
 * Returns the column that was likely meant, or NO_COLUMN. */
size_t reading_refuse_name(const reading_t *reading, const char *name, const path_t *at,
                           problem_t *problem);
/* The first column with this role, or NO_COLUMN. */
size_t reading_column_for(const reading_t *reading, role_t role);
/* Whether a column, a group or some parts have been taken for the costs. */
bool reading_has_costs(const reading_t *reading);
/* The first cell that holds anything, past any number of the row. */
const char *reading_label(const reading_t *reading, const grid_row_t *row);
const char *reading_role_name(role_t role);
/* NULL unless it is one mark. */
const char *reading_decimal_name(decimal_t decimal);
void reading_set_aside(reading_t *reading, const grid_row_t *row);
void reading_drop_columns(reading_t *reading, size_t kept);
/* Releases what a reading of one sheet owns: not the book. */
void reading_clear(reading_t *reading);
