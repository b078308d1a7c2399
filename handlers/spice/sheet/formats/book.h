/* A file as its named sheets, each a grid. Every format's reader does no more than fill this. */
#pragma once

#include <jansson.h>

#include "handlers/spice/sheet/cells/grid.h"
#include "handlers/spice/sheet/formats/json_layout.h"

typedef enum {
    BOOK_TEXT,
    BOOK_JSON,
    BOOK_XLSX,
    BOOK_ODS,
} book_format_t;

typedef struct {
    char *name;
    bool hidden;
    bool wraps;        /* its rows seem to be there to hold other sheets */
    bool is_root_list; /* the whole of a JSON file, so that a pointer can reach its cells */
    json_table_t json; /* in the JSON file, until that is closed */
    grid_t grid;       /* empty unless the sheet is wanted */
    size_t row_start;  /* the first cell of the row being filled */
    problem_t fault;   /* why the grid is not whole; it matters only if this sheet is the cards */
} book_sheet_t;

/* Start with {.asked = ...}, and release with book_free(). */
typedef struct {
    json_t *asked; /* a list of sheets' names; NULL to want every visible sheet */
    book_format_t format;
    const char *encoding;  /* of a file of text; else NULL */
    const char *separator; /* its name, for text; else NULL */
    json_t *json;          /* a JSON file, until its sheets are filled */
    book_sheet_t *sheets;
    size_t count, capacity;
    size_t cells, text_bytes; /* of all sheets so far */
} book_t;

/* By book_format_t. */
extern const char *const book_format_names[];

/* What a formula holds if no result was saved with it. Like any error, it is a bad cell. */
#define BOOK_NO_RESULT "#UNCALCULATED!"

/* What stands for a list in JSON that cannot be read. Left blank, it would pass for a free cost. */
#define BOOK_UNREAD_LIST "[…]"

/* The sheet is valid until the next is added. NULL if the book is full. */
book_sheet_t *book_add_sheet(book_t *book, const char *name);
bool book_refuse_more_sheets(problem_t *problem);

/* The sheet that a request means by a name or by "#2", or `count` if there is none. */
size_t book_find(const book_t *book, const char *name);
/* Whether a sheet could be needed, which can be told before the later ones are known. */
bool book_wants(const book_t *book, const book_sheet_t *sheet);

/* These fill a sheet, row by row. They do nothing once it has a fault. */
void book_set_cell(book_t *book, book_sheet_t *sheet, size_t column, const char *text, size_t size);
/* The cells that were set become `copies` rows, from `line` on. */
void book_end_row(book_t *book, book_sheet_t *sheet, size_t line, size_t copies);

/* Releases all but what tells of the file: its format, and the names of its sheets. */
void book_close(book_t *book);
void book_free(book_t *book);
