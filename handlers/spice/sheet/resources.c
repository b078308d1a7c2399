#include "handlers/spice/sheet/resources.h"

#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/ranks.h"
#include "handlers/spice/sheet/survey.h"

enum {
    SAMPLE_ROWS = 200,
    FEWEST_ROWS = 12, /* before the spread of a column's numbers tells anything */
    FEWEST_PEERS = 3,
    OUTSIZED = 20, /* times the counts in most other columns */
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
    PARTED,
    FRACTIONAL,
    CONSTANT,
    DENSE,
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
    [PARTED] = THOUGH "the others stand together elsewhere.",
    [FRACTIONAL] = THOUGH "the others are all whole numbers.",
    [CONSTANT] = THOUGH "the number is the same on every card.",
    [DENSE] = THOUGH "hardly a card has none, while each of the others is often 0.",
};

/* What a column's first cells are like. */
typedef struct {
    int64_t size; /* the mean of the whole numbers above 0, or 0 */
    bool is_sparse, is_dense, is_constant, is_fractional;
} profile_t;

/* What the resources are like together. */
typedef struct {
    columns_t columns;
    profile_t profiles[LIMIT_SPICE_TABLE_COLUMNS]; /* by place in `columns` */
    size_t called_costs, nested, listed, gains, sparse, fractional;
    size_t block, block_size; /* the longest run of neighbours, by its first place */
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

static profile_t profile_of(const reading_t *reading, size_t column) {
    const grid_t *grid = &reading->grid;
    int64_t sum = 0, wholes = 0, zeros = 0, same = 0, fractions = 0, rows = 0;
    for (; (size_t)rows < grid->row_count && rows < SAMPLE_ROWS; rows++) {
        const char *cell = grid_cell(grid, &grid->rows[rows], column);
        int number = number_small(cell);
        short_numeral_t decimal;
        sum += number > 0 ? number : 0;
        wholes += number > 0;
        zeros += !cell[strspn(cell, "0.,-")];
        same += strcmp(cell, grid_cell(grid, grid->rows, column)) == 0;
        fractions += number < 0 && number_scan_short(cell, &decimal) && decimal.places &&
                     decimal.digits % 10;
    }
    bool tells = rows >= FEWEST_ROWS;
    return (profile_t){wholes ? sum / wholes : 0, tells && 4 * zeros >= rows,
                       tells && 10 * zeros <= rows, tells && same == rows && !zeros,
                       tells && 2 * fractions > rows};
}

static bool is_outsized(const company_t *company, size_t place) {
    const profile_t *profiles = company->profiles;
    size_t dwarfed = 0;
    for (size_t i = 0; i < company->columns.count; i++)
        dwarfed += profiles[i].size && profiles[place].size >= OUTSIZED * profiles[i].size;
    return 2 * dwarfed > company->columns.count;
}

/* Where the name says nothing: how a column differs from a majority that agrees. Money is often
 * unlike the goods beside it. */
static doubt_t oddity_of(const reading_t *reading, const company_t *company, size_t place) {
    size_t count = company->columns.count;
    const profile_t *own = &company->profiles[place];
    if (count <= FEWEST_PEERS ||
        vocabulary_speaks_of_money(reading->columns[company->columns.items[place]].name))
        return NO_DOUBT;
    /* In JSON a key stands where it first came. */
    if (reading->book->format != BOOK_JSON && 4 * company->block_size >= 3 * count &&
        place - company->block >= company->block_size)
        return PARTED;
    if (own->is_fractional && company->fractional == 1)
        return FRACTIONAL;
    if (own->is_constant)
        return CONSTANT;
    return own->is_dense && company->sparse + 1 == count ? DENSE : NO_DOUBT;
}

static void find_block(const reading_t *reading, company_t *company) {
    const uint16_t *items = company->columns.items;
    for (size_t i = 0, start = 0; i < company->columns.count; i++) {
        for (size_t between = i ? items[i - 1] + 1U : items[i]; between < items[i]; between++)
            start = survey_is_empty(&reading->columns[between]) ? start : i;
        if (i + 1 - start > company->block_size) {
            company->block = start;
            company->block_size = i + 1 - start;
        }
    }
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
    return is_outsized(company, place) ? LARGE : oddity_of(reading, company, place);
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
        company.profiles[i] = profile_of(reading, company.columns.items[i]);
        company.sparse += company.profiles[i].is_sparse;
        company.fractional += company.profiles[i].is_fractional;
        company.listed += groups_place(column) > 0;
        company.called_costs += is_called_cost(column);
        company.gains += is_called_otherwise(column);
        if (is_nested(reading, column) && !company.nested++)
            company.card_is_nested = is_beside_points(reading, column->name);
    }
    find_block(reading, &company);
    warn(reading, &company);
    if (company.columns.count == 1 && has_leading_zero(&reading->grid, *company.columns.items))
        columns_warn(&company.columns, reading, "resource_column",
                     "read as one number for each card. If each digit is a count, put spaces "
                     "between them, in a column called cost.");
}
