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

/* `read`, in an answer. */
json_t *sheet_json(const sheet_t *sheet);
void sheet_report(report_t *report, const sheet_t *sheet);

/* The user's own columns, and one card's cells in them. */
void sheet_report_columns(report_t *report, const sheet_t *sheet);
void sheet_report_card(report_t *report, const sheet_t *sheet, size_t card);

/* The views of a preview, whose answer is the sheet. */
json_view_t sheet_preview_json;
report_view_t sheet_preview_report;
