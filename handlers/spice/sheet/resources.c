#include "handlers/spice/sheet/resources.h"

#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/ranks.h"
#include "handlers/spice/sheet/survey.h"

enum {
    SAMPLE_ROWS = 200,
    FEWEST_ROWS = 12, /* before one number throughout is more than chance */
    OUTSIZED = 20,    /* times the counts in most other columns */
};

/* A column is named for the first that applies. */
typedef enum {
    APART,
    NOT_CALLED_COST,
    NOT_NESTED,
    NESTED,
    LIKE_POINTS,
    LIKE_GAIN,
    RISING,
    LARGE,
    CONSTANT,
    NO_DOUBT,
} doubt_t;

#define THOUGH "counted among the resources, though "

static const char *const sentences[] = {
    [APART] = THOUGH "set apart on the right.",
    [NOT_CALLED_COST] = THOUGH "not called a cost, as another column is.",
    [NOT_NESTED] = THOUGH "not nested with the others.",
    [NESTED] = THOUGH "nested deeper than the others.",
    [LIKE_POINTS] = THOUGH "the name suggests points.",
    [LIKE_GAIN] = THOUGH "the name suggests something other than a cost.",
    [RISING] = THOUGH "the numbers rise from row to row as ids do.",
    [LARGE] = THOUGH "the numbers are far larger than the others.",
    [CONSTANT] = THOUGH "the number is the same on every card.",
};

/* What the resources are like together. */
typedef struct {
    columns_t columns;
    int64_t sizes[LIMIT_SPICE_TABLE_COLUMNS]; /* by place in `columns` */
    size_t called_costs, nested, listed, gains;
    bool has_plain_cost;
    bool card_is_nested; /* the group around the first nested column has the points too */
} company_t;

/* Whether an empty column parts this one from the points and the first resource, both on its left.
 */
static bool stands_apart(const reading_t *reading, size_t index, size_t first_resource) {
    size_t points = reading_column_for(reading, ROLE_POINTS);
    while (index > points && index > first_resource && *reading->columns[index].key)
        index--;
    return index > points && index > first_resource && survey_is_empty(&reading->columns[index]);
}

static bool is_nested(const reading_t *reading, const column_t *column) {
    return reading->book->format == BOOK_JSON && strchr(column->name, '.');
}

static bool is_beside_points(const reading_t *reading, const char *name) {
    size_t points = reading_column_for(reading, ROLE_POINTS);
    return points != NO_COLUMN &&
           strncmp(name, reading->columns[points].name, strcspn(name, ".") + 1) == 0;
}

static bool is_called_cost(const column_t *column) {
    return column->under_cost || vocabulary_speaks_of_cost(column->name);
}

/* Bonus, Rating, or the 4+ that counts the copies for four players. */
static bool is_called_otherwise(const column_t *column) {
    return !is_called_cost(column) &&
           (vocabulary_speaks_of_gain(column->name) || vocabulary_speaks_of_record(column->name) ||
            (spelling_is_digit(*column->key) && column->key[1] && strchr("+p", column->key[1])));
}

/* The mean of a column's first whole numbers above 0, or 0. */
static int64_t size_of(const grid_t *grid, size_t column) {
    int64_t sum = 0, count = 0;
    for (size_t i = 0; i < grid->row_count && i < SAMPLE_ROWS; i++) {
        int number = number_small(grid_cell(grid, &grid->rows[i], column));
        sum += number > 0 ? number : 0;
        count += number > 0;
    }
    return count ? sum / count : 0;
}

static bool is_outsized(const company_t *company, size_t place) {
    size_t dwarfed = 0;
    for (size_t i = 0; i < company->columns.count; i++)
        dwarfed += company->sizes[i] && company->sizes[place] >= OUTSIZED * company->sizes[i];
    return 2 * dwarfed > company->columns.count;
}

static bool is_constant(const grid_t *grid, size_t column) {
    for (size_t i = 1; i < grid->row_count; i++)
        if (strcmp(grid_cell(grid, &grid->rows[i], column), grid_cell(grid, grid->rows, column)) !=
            0)
            return false;
    return grid->row_count >= FEWEST_ROWS && number_small(grid_cell(grid, grid->rows, column)) > 0;
}

static doubt_t doubt_of(const reading_t *reading, const company_t *company, size_t place) {
    size_t index = company->columns.items[place], count = company->columns.count;
    const column_t *column = &reading->columns[index];
    bool is_card_nested = 2 * company->nested > count &&
                          (company->card_is_nested || company->listed == company->nested);
    if (stands_apart(reading, index, *company->columns.items))
        return APART;
    if (company->called_costs > 1 || company->has_plain_cost) {
        if (!is_called_cost(column))
            return NOT_CALLED_COST;
    } else if (company->nested < count && is_nested(reading, column) != is_card_nested) {
        return is_card_nested ? NOT_NESTED : NESTED;
    }
    if (column->meaning == MEANS_POINTS_LIKE || column->meaning == MEANS_POINTS)
        return LIKE_POINTS;
    if (company->gains < count && is_called_otherwise(column))
        return LIKE_GAIN;
    if (reading->grid.row_count >= (index ? FEWEST_ROW_NUMBERS : FEWEST_ROW_NUMBERS / 2) &&
        survey_order(reading, index))
        return RISING;
    if (is_called_cost(column))
        return NO_DOUBT;
    if (is_outsized(company, place))
        return LARGE;
    return count > 1 && is_constant(&reading->grid, index) ? CONSTANT : NO_DOUBT;
}

static void warn(reading_t *reading, const company_t *company) {
    doubt_t doubts[LIMIT_SPICE_TABLE_COLUMNS];
    columns_t all = {0};
    for (size_t i = 0; i < company->columns.count; i++) {
        size_t index = company->columns.items[i];
        doubts[i] = doubt_of(reading, company, i);
        if ((reading->columns[index].is_doubtful = doubts[i] != NO_DOUBT))
            columns_add(&all, index);
    }
    notice_t *notice = NULL;
    for (doubt_t doubt = 0; doubt < NO_DOUBT; doubt++) {
        columns_t some = {0};
        for (size_t i = 0; i < company->columns.count; i++)
            if (doubts[i] == doubt)
                columns_add(&some, company->columns.items[i]);
        if (some.count)
            notice = columns_warn(&some, reading, "resource_column", sentences[doubt]);
    }
    if (all.count > 1 && all.count < company->columns.count)
        columns_offer(notice, reading, &all, ROLE_IGNORED);
    columns_offer_each(notice, reading, &all, ROLE_IGNORED);
}

/* Whether a cell such as 02010 shows that the digits do not make one number. */
static bool has_leading_zero(const grid_t *grid, size_t column) {
    for (size_t i = 0; i < grid->row_count && i < SAMPLE_ROWS; i++) {
        const char *cell = grid_cell(grid, &grid->rows[i], column);
        if (*cell == '0' && strlen(cell) > 2 && !cell[strspn(cell, "0123456789")])
            return true;
    }
    return false;
}

void resources_guess(reading_t *reading) {
    company_t company = {.columns = ranks_best(reading, rank_amounts),
                         .has_plain_cost = ranks_has_plain_cost(reading)};
    for (size_t i = 0; i < company.columns.count; i++) {
        column_t *column = &reading->columns[company.columns.items[i]];
        column->role = ROLE_RESOURCE;
        company.sizes[i] = size_of(&reading->grid, company.columns.items[i]);
        company.listed += groups_place(column) > 0;
        company.called_costs += is_called_cost(column);
        company.gains += is_called_otherwise(column);
        if (is_nested(reading, column) && !company.nested++)
            company.card_is_nested = is_beside_points(reading, column->name);
    }
    warn(reading, &company);
    if (company.columns.count == 1 && has_leading_zero(&reading->grid, *company.columns.items))
        columns_warn(&company.columns, reading, "resource_column",
                     "read as one number for each card. If each digit is a count, put spaces "
                     "between them, in a column called cost.");
}
