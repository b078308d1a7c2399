/* A second look at costs that were taken for counts, and could be parts (parts.h) instead. */
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/parts_guess.h"
#include "handlers/spice/sheet/ranks.h"
#include "handlers/spice/sheet/survey.h"

enum {
    SAMPLE_ROWS = 200,
    LONGEST_LIST = 64,
};

static size_t count_numbers(const char *cell) {
    size_t count = 0;
    for (; *cell; cell++)
        count += spelling_is_digit(*cell) && !spelling_is_digit(cell[1]);
    return count;
}

/* Counts by place are as many on nearly every card. Ids are as many as the card costs. */
static bool are_uneven(const reading_t *reading, const columns_t *lists) {
    const grid_t *grid = &reading->grid;
    size_t times[LONGEST_LIST + 1] = {0}, most = 0, all = 0;
    for (size_t i = 0; i < lists->count; i++)
        if (!survey_is_whole_numbers(reading, lists->items[i]))
            return false;
    for (size_t row = 0; row < grid->row_count && row < SAMPLE_ROWS; row++) {
        size_t length = 0;
        for (size_t i = 0; i < lists->count; i++) {
            const char *cell = grid_cell(grid, &grid->rows[row], lists->items[i]);
            if (!*cell && i + 1 < lists->count &&
                *grid_cell(grid, &grid->rows[row], lists->items[i + 1]))
                return false; /* a gap keeps the later counts in their places */
            length += strcmp(cell, "0") == 0 && lists->count == 1 ? 0 : count_numbers(cell);
        }
        if (length && length <= LONGEST_LIST) {
            all++;
            most = ++times[length] > most ? times[length] : most;
        }
    }
    return all - most > 1 && 4 * most < 3 * all;
}

static json_t *patch_for(const reading_t *reading, const columns_t *parts) {
    json_t *patch = columns_patch(reading, parts, ROLE_PART);
    if (reading->options->columns.cost)
        json_object_set_new(json_object_get(patch, "columns"), "cost", json_null());
    return patch;
}

static void review_lists(reading_t *reading, const columns_t *lists) {
    if (!are_uneven(reading, lists))
        return;
    const char *first = reading->columns[*lists->items].name;
    char *name = memory_copy_text(first, strlen(first) - (lists->count > 1 ? strlen(".1") : 0));
    bool is_chosen = reading->options->columns.cost;
    notice_t *notice = warnings_add(
        reading->warnings, "notation", "The lists in %s are of uneven lengths, %s.",
        quoted(name).text,
        is_chosen ? "as lists of resources' ids are, but were read as a count for each place"
                  : "so each number was read as one unit of the resource with that id");
    if (is_chosen) {
        notice_fix(notice, patch_for(reading, lists), "Read each number as a resource's id");
    } else {
        notice_fix(notice, json_pack("{s{ss}}", "columns", "cost", name),
                   "Read them as a count for each place");
        for (size_t i = 0; i < lists->count; i++) {
            reading->columns[lists->items[i]].role = ROLE_PART;
            reading->columns[lists->items[i]].own_name = NULL;
        }
        free(reading->cost_group);
        reading->cost_group = NULL;
    }
    free(name);
}

/* Beside other counts, only a name such as Cost type says enough. */
static void review_count(reading_t *reading, size_t count, bool is_alone) {
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        unsigned words = column->role == ROLE_OPEN ? vocabulary_of_part(column->name) : 0;
        bool hints = words & PART_COST ? words & (PART_THING | PART_KIND)
                                       : is_alone && words & (PART_THING | PART_COLOUR);
        if (!hints || words & PART_ENDS_IN_COST || !survey_is_names(reading, i))
            continue;
        notice_t *notice = columns_warn(ONE_COLUMN(count), reading, "cost_column",
                                        "read as one resource, whatever the card's ");
        buffer_printf(&notice->reason, "%s.", quoted(column->name).text);
        columns_t parts = {2, {(uint16_t)i, (uint16_t)count}};
        notice_fix(notice, patch_for(reading, &parts), "Let %s name the resource",
                   quoted(column->name).text);
        return;
    }
}

/* Whether they are price.1, price.2 and so on. */
static bool are_places(const reading_t *reading, const columns_t *columns) {
    for (size_t i = 0; i < columns->count; i++)
        if (groups_place(&reading->columns[columns->items[i]]) != i + 1)
            return false;
    return columns->count > 1 && reading->book->format == BOOK_JSON;
}

void parts_review(reading_t *reading) {
    if (reading->options->columns.resources || reading->options->notation != NOTATION_ANY ||
        reading_column_for(reading, ROLE_PART) != NO_COLUMN)
        return;
    columns_t costs = {0}, called_so = {0};
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        if (column->role == ROLE_COST || column->role == ROLE_RESOURCE)
            columns_add(&costs, i);
        if (column->role == ROLE_RESOURCE && vocabulary_speaks_of_cost(column->name))
            columns_add(&called_so, i);
    }
    if (are_places(reading, &costs) ||
        (costs.count == 1 && reading->columns[*costs.items].role == ROLE_COST))
        review_lists(reading, &costs);
    else if (called_so.count == 1 && !rank_price(reading, *called_so.items))
        review_count(reading, *called_so.items, costs.count == 1);
}
