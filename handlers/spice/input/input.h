/* The cards of a /spice request, from whichever of `cards`, `deck` and a table it gives. */
#pragma once

#include <jansson.h>

#include "handlers/handler.h"
#include "handlers/spice/input/warnings.h"
#include "solvers/spice/deck.h"

/* The request's fields that say what the cards are. NULL or false where not given. */
typedef struct {
    json_t *cards, *deck, *table, *columns, *where;
    json_t *decimal, *separator, *header_line;
    bool skip_bad_rows, preview;
    struct spice_file *file; /* set by spice_request_parse() when the body itself is the table */
} spice_source_t;

/* Returns the request as a JSON object: the body, or the query in the same shape when the body is a
 * table. NULL with `problem` set. Either way, release `source` with spice_source_free(). */
json_t *spice_request_parse(const request_t *request, spice_source_t *source, problem_t *problem);
void spice_source_free(spice_source_t *source);

/* {0} is empty. */
typedef struct {
    spice_deck_t deck;     /* its terms are the resources, then the tags */
    size_t resource_count; /* the terms after these are bonuses of either sign */
    char **term_names;
    const char **card_names; /* NULL if no card has one; an item is NULL where its card has none */
    int64_t *card_lines;     /* NULL unless the cards came from a table */
    spice_warnings_t warnings;
    struct spice_terms *terms;     /* owns term_names */
    struct spice_reading *reading; /* how a table was read; NULL for other sources */
} spice_input_t;

/* With source->preview, the deck may be empty and only spice_input_write_preview() applies. The
 * input may borrow from the source. Release it with spice_input_free(), on failure too. */
bool spice_input_read(spice_input_t *input, const spice_source_t *source, problem_t *problem);
void spice_input_free(spice_input_t *input);

/* The index of the resource or tag that a user means by `name`, or false. */
bool spice_input_find_term(const spice_input_t *input, const char *name, size_t *term);

/* Reads a cost (an object or a string) into a count for each of the input's resources. */
bool spice_input_read_cost(const spice_input_t *input, json_t *cost, const path_t *at, fmpq *counts,
                           problem_t *problem);

/* Century's merchant cards that gain or trade, as a new list of {"give", "get"}. */
json_t *spice_century_trades(void);

/* Adds `read` to an open JSON object, or its lines to a text. Nothing, unless it was a table. */
void spice_input_write_read(const spice_input_t *input, bool as_text, buffer_t *out);
/* The whole answer to "preview": true. */
void spice_input_write_preview(const spice_input_t *input, bool as_text, buffer_t *out);
