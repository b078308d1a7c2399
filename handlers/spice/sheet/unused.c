/* The ignored columns that could have been of use, with one sentence for each cause. */
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/survey.h"

/* In the order in which their fixes are likely to be wanted. */
typedef enum {
    COPIES,
    TICKS,
    BESIDE_COSTS,
    PAIRS,
    UNREAD,
    MOSTLY_TEXT,
    LABELS,
    UNNAMED,
    ROW_NUMBERS,
    DERIVED,
    NO_CAUSE, /* text, ids and the like, which nobody misses */
} cause_t;

static const char *const sentences[] = {
    [COPIES] = "ignored, as a count of copies: each row counts once.",
    [TICKS] = "ignored, for holding ticks in place of numbers.",
    [BESIDE_COSTS] = "ignored, since the costs are in another column.",
    [PAIRS] = "ignored, as text: a cell such as 2/2 is a pair of figures, and no fraction.",
    [UNREAD] = "ignored, for holding lists that are not of names and counts.",
    [MOSTLY_TEXT] = "ignored, since most of the cells are not numbers.",
    [LABELS] = "ignored, since the numbers seem to label the cards.",
    [UNNAMED] = "ignored, for having no name.",
    [ROW_NUMBERS] = "ignored, for seeming to number the rows.",
    [DERIVED] = "ignored, for a name that says it is worked out from other columns.",
};

static cause_t cause_of_text(const reading_t *reading, size_t index, bool has_costs) {
    const column_t *column = &reading->columns[index];
    const size_t *kinds = column->kinds;
    if (survey_is_label(reading, index))
        return NO_CAUSE;
    /* JSON has flags of every kind, which nobody typed as ticks. */
    if (survey_is_ticks(column))
        return reading->book->format != BOOK_JSON || kinds[CELL_MISSING] ? TICKS : NO_CAUSE;
    if (has_costs && column->meaning == MEANS_COST_LIKE)
        return BESIDE_COSTS;
    if (survey_is_unread(column))
        return UNREAD;
    if (column->has_pairs)
        return PAIRS;
    return kinds[CELL_NUMBER] || column->near_numbers || kinds[CELL_MISSING] > kinds[CELL_TEXT]
               ? MOSTLY_TEXT
               : NO_CAUSE;
}

static cause_t cause_of(const reading_t *reading, size_t index, bool has_costs) {
    const column_t *column = &reading->columns[index];
    if (!column->passed_over || survey_is_empty(column) || column->meaning == MEANS_SHEET)
        return NO_CAUSE;
    if (column->meaning == MEANS_COPIES && survey_is_numeric(column))
        return reading->options->columns.weight ? NO_CAUSE : COPIES;
    if (reading->resources_chosen ||
        (column->meaning == MEANS_ID && !survey_repeats(reading, index)))
        return NO_CAUSE;
    if (!survey_is_numeric(column))
        return cause_of_text(reading, index, has_costs);
    if (column->meaning == MEANS_DERIVED)
        return DERIVED;
    if (!*column->key && (reading->named_width || !has_costs))
        return survey_order(reading, index) == ORDER_COUNTING ? NO_CAUSE : UNNAMED;
    return survey_is_label(reading, index) ? LABELS : has_costs ? BESIDE_COSTS : ROW_NUMBERS;
}

void unused_warn(const reading_t *reading) {
    bool has_costs = reading_has_costs(reading);
    cause_t causes[LIMIT_SPICE_TABLE_COLUMNS];
    for (size_t i = 0; i < reading->column_count; i++)
        causes[i] = cause_of(reading, i, has_costs);
    for (cause_t cause = 0; cause < NO_CAUSE; cause++) {
        columns_t all = {0}, countable = {0};
        for (size_t i = 0; i < reading->column_count; i++) {
            if (causes[i] != cause)
                continue;
            columns_add(&all, i);
            if (cause == TICKS || survey_is_numeric(&reading->columns[i]))
                columns_add(&countable, i);
        }
        notice_t *notice =
            columns_warn(&all, reading, cause == DERIVED ? "derived_column" : "ignored_column",
                         sentences[cause]);
        if (cause == TICKS && countable.count > 1 && countable.count < MOST_OFFERED)
            columns_offer(notice, reading, &countable, ROLE_RESOURCE);
        columns_offer_each(notice, reading, &countable,
                           cause == COPIES ? ROLE_WEIGHT : ROLE_RESOURCE);
    }
}
