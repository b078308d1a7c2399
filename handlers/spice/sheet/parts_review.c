/* A second look at costs that were taken for counts, and could be parts (parts.h) instead. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/parts_guess.h"
#include "handlers/spice/sheet/ranks.h"
#include "handlers/spice/sheet/survey.h"

enum {
    SAMPLE_ROWS = 200,
    LONGEST_LIST = 64,
};

typedef enum {
    LISTS_OF_COUNTS,
    LISTS_OF_EITHER,
    LISTS_OF_IDS,
} lists_t;

/* What the first lists show. */
typedef struct {
    size_t times[LONGEST_LIST + 1]; /* by length */
    size_t all, most;               /* lists, and those of the commonest length */
    bool falls, has_zero, ends_in_zero;
} signs_t;

/* Returns false at a gap, which keeps the later counts in their places. */
static bool look_at(signs_t *signs, const grid_t *grid, const grid_row_t *row,
                    const columns_t *lists) {
    size_t length = 0;
    unsigned long last = 0;
    for (size_t i = 0; i < lists->count; i++) {
        const char *cell = grid_cell(grid, row, lists->items[i]);
        if (*cell && length < i)
            return false;
        for (char *end; *(cell += strcspn(cell, "0123456789")); cell = end, length++) {
            unsigned long number = strtoul(cell, &end, 10);
            signs->falls |= number < last;
            signs->has_zero |= !number;
            last = number;
        }
    }
    /* A lone 0 may be a card that costs nothing. */
    if (length > !last && length <= LONGEST_LIST) {
        signs->ends_in_zero |= !last;
        signs->all++;
        if (++signs->times[length] > signs->most)
            signs->most++;
    }
    return true;
}

/* Counts by place are as many on nearly every card, unless their last zeros are left out. Ids are
 * as many as the card costs, and are often in order. */
static lists_t kind_of(const reading_t *reading, const columns_t *lists) {
    const grid_t *grid = &reading->grid;
    signs_t signs = {0};
    for (size_t i = 0; i < lists->count; i++)
        if (!survey_is_whole_numbers(reading, lists->items[i]))
            return LISTS_OF_COUNTS;
    for (size_t i = 0; i < grid->row_count && i < SAMPLE_ROWS; i++)
        if (!look_at(&signs, grid, &grid->rows[i], lists))
            return LISTS_OF_COUNTS;
    if (signs.all - signs.most < 2 || 4 * signs.most >= 3 * signs.all)
        return LISTS_OF_COUNTS;
    if (!signs.falls)
        return LISTS_OF_IDS;
    return signs.has_zero && !signs.ends_in_zero ? LISTS_OF_COUNTS : LISTS_OF_EITHER;
}

static json_t *patch_for(const reading_t *reading, const columns_t *parts) {
    json_t *patch = columns_patch(reading, parts, ROLE_PART);
    if (reading->options->columns.cost)
        json_object_set_new(json_object_get(patch, "columns"), "cost", json_null());
    return patch;
}

static void review_lists(reading_t *reading, const columns_t *lists) {
    lists_t kind = kind_of(reading, lists);
    if (kind == LISTS_OF_COUNTS)
        return;
    const char *first = reading->columns[*lists->items].name;
    char *name = memory_copy_text(first, strlen(first) - (lists->count > 1 ? strlen(".1") : 0));
    bool stays = kind == LISTS_OF_EITHER || reading->options->columns.cost;
    notice_t *notice = warnings_add(
        reading->warnings, "notation", "The lists in %s are of uneven lengths, %s.",
        quoted(name).text,
        stays ? "as lists of resources' ids are, but were read as a count for each place"
              : "so each number was read as one unit of the resource with that id");
    if (stays) {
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

/* Whether cards that agree in a column are much closer in their points per unit than the others.
 * This decides only a warning, so rough numbers will do. */
static bool sets_the_rate(const reading_t *reading, size_t column, size_t count) {
    const grid_t *grid = &reading->grid;
    size_t points = reading_column_for(reading, ROLE_POINTS), cards = 0;
    const char *names[SAMPLE_ROWS];
    double rates[SAMPLE_ROWS], gaps[2] = {0}, pairs[2] = {0};
    for (size_t row = 0; row < grid->row_count && row < SAMPLE_ROWS; row++) {
        double units = strtod(grid_cell(grid, &grid->rows[row], count), NULL);
        if (!(units > 0))
            continue;
        names[cards] = grid_cell(grid, &grid->rows[row], column);
        rates[cards] = strtod(grid_cell(grid, &grid->rows[row], points), NULL) / units;
        for (size_t i = 0; i < cards; i++) {
            bool agree = strcmp(names[i], names[cards]) == 0;
            gaps[agree] += fabs(rates[i] - rates[cards]);
            pairs[agree]++;
        }
        cards++;
    }
    return pairs[true] > 1 && 2 * gaps[true] * pairs[false] < gaps[false] * pairs[true];
}

/* A name such as Cost type says enough. Most decks have a Color that is no resource, so it counts
 * only beside a lone count, and where the points bear it out. */
static void review_count(reading_t *reading, size_t count, bool is_alone) {
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        unsigned words = column->role == ROLE_OPEN ? vocabulary_of_part(column->name) : 0;
        bool hints = words & PART_COST ? words & (PART_THING | PART_KIND)
                                       : is_alone && words & (PART_THING | PART_COLOUR);
        if (!hints || words & PART_ENDS_IN_COST || !survey_is_names(reading, i) ||
            !(words & PART_COST || sets_the_rate(reading, i, count)))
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
