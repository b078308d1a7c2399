/* Reading a card list as people keep it in a spreadsheet, and showing how that was done. */
#pragma once

#include "handlers/spice/cards/cards.h"
#include "handlers/spice/sheet/options.h"

typedef struct spice_reading sheet_t;

/* Reads the question's file, or else its `table`. For a preview the cards may stay empty. They
 * borrow from *sheet, which is set whatever this returns. */
bool sheet_read(sheet_t **sheet, spice_cards_t *cards, const sheet_options_t *options,
                const question_t *question, response_t *response);
void sheet_free(sheet_t *sheet);

/* For a request that was refused: if it looks like a file of cards that has a field's name among
 * its keys, adds the fix that reads it as one. `table` is the route's fields. Returns false. */
bool sheet_offer_body(const question_t *question, const field_t *table, problem_t *problem);

/* An unused column of few values, as the tags that it would give. */
typedef struct {
    const char *column;
    spice_column_t *tags; /* 0 or 1 for each card */
    size_t count;
    json_t *patch; /* asks for them, and changes no other role */
} sheet_candidate_t;

/* Returns how many it finds. They borrow from the sheet. */
size_t sheet_candidates(const sheet_t *sheet, const spice_cards_t *cards,
                        sheet_candidate_t **candidates);
void sheet_candidates_free(sheet_candidate_t *candidates, size_t count);

/* `read`, in an answer. */
json_t *sheet_json(const sheet_t *sheet);
void sheet_report(report_t *report, const sheet_t *sheet);

/* The user's own columns, and one card's cells in them. */
void sheet_report_columns(report_t *report, const sheet_t *sheet);
void sheet_report_card(report_t *report, const sheet_t *sheet, size_t card);

/* The views of a preview, whose answer is the sheet. */
json_view_t sheet_preview_json;
report_view_t sheet_preview_report;
