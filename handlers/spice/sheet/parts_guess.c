#include "handlers/spice/sheet/parts_guess.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/parts.h"
#include "handlers/spice/sheet/ranks.h"
#include "handlers/spice/sheet/survey.h"

enum {
    SAMPLE_ROWS = 200,
    MOST_TRIED = 16, /* first columns of names, since each is compared with all the others */
};

/* What tells the slots apart: the 2 in "cost2 type", the b in "resource b", or a word such as
 * "second". Perhaps empty. */
typedef struct {
    const char *text;
    size_t size;
} mark_t;

static mark_t mark_of(const char *key) {
    size_t size = strlen(key), start = strcspn(key, "0123456789");
    size_t first = strcspn(key, " _");
    if (start == size && key[first] &&
        spelling_is_among(key, first, "first|second|third|fourth|main|primary|secondary|tertiary|"))
        return (mark_t){key, first};
    if (start == size && size > 2 && strchr(" _", key[size - 2]))
        return (mark_t){key + size - 1, 1};
    return (mark_t){key + start, strspn(key + start, "0123456789")};
}

static bool differ_only_in_mark(const char *one, const char *other) {
    mark_t a = mark_of(one), b = mark_of(other);
    size_t before = (size_t)(a.text - one), also = (size_t)(b.text - other);
    while (before && strchr(" _.", one[before - 1]))
        before--;
    while (also && strchr(" _.", other[also - 1]))
        also--;
    return before == also && strncmp(one, other, before) == 0 &&
           strcmp(a.text + a.size, b.text + b.size) == 0;
}

static bool have_one_mark(const char *one, const char *other) {
    mark_t a = mark_of(one), b = mark_of(other);
    return a.size == b.size && strncmp(a.text, b.text, a.size) == 0;
}

/* The columns of amounts that lie at one distance from those of names, and are marked like them. */
static columns_t amounts_at(const reading_t *reading, const columns_t *names, size_t distance) {
    columns_t amounts = {0};
    for (size_t i = 0; i < names->count; i++) {
        size_t index = names->items[i] + distance;
        if (index >= reading->column_count)
            return (columns_t){0};
        const column_t *column = &reading->columns[index];
        const char *key = reading->columns[names->items[i]].key;
        if (column->role != ROLE_OPEN || survey_is_text(column) || rank_points(reading, index) ||
            !(vocabulary_of_part(column->name) & (PART_AMOUNT | PART_ENDS_IN_COST)) ||
            !have_one_mark(column->key, key) || differ_only_in_mark(column->key, key))
            return (columns_t){0};
        columns_add(&amounts, index);
    }
    return amounts;
}

static columns_t amounts_for(const reading_t *reading, const columns_t *names) {
    const size_t distances[] = {1, -(size_t)1, names->count, -names->count};
    columns_t amounts = {0};
    for (size_t i = 0; i < 4 && !amounts.count; i++)
        amounts = amounts_at(reading, names, distances[i]);
    return amounts;
}

/* After a list of names in JSON, a list of amounts has become amounts.1, amounts.2 and so on. */
static columns_t listed_amounts(const reading_t *reading, size_t names) {
    columns_t amounts = {0};
    for (size_t i = names + 1; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        if (column->role != ROLE_OPEN || groups_place(column) != i - names ||
            !(vocabulary_of_part(column->name) & PART_AMOUNT))
            break;
        columns_add(&amounts, i);
    }
    return amounts;
}

/* How far the names of some columns show that they are the cost. */
typedef enum {
    CLAIM_WEAK,   /* Resource and Amount, or Requirement 1 and 2: any other cost comes first */
    CLAIM_SLOTS,  /* Resource 1 and 2, which a price in coins may go with */
    CLAIM_STRONG, /* Cost and Currency, Cost 1 and 2, or several resources with amounts */
} claim_t;

static bool is_among(const columns_t *columns, size_t column) {
    for (size_t i = 0; i < columns->count; i++)
        if (columns->items[i] == column)
            return true;
    return false;
}

/* Whether the costs are rather in the other columns. */
static bool has_rivals(const reading_t *reading, const columns_t *parts, claim_t claim,
                       bool are_slots) {
    size_t numbers = 0;
    bool has_points = reading_column_for(reading, ROLE_POINTS) != NO_COLUMN;
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        if (column->role != ROLE_OPEN || is_among(parts, i) ||
            (are_slots && claim != CLAIM_WEAK && rank_price(reading, i)))
            continue;
        if (rank_points(reading, i)) {
            has_points = true;
        } else if (rank_amounts(reading, i) > 1) {
            /* Beside slots, a plain Cost may be their sum. */
            if (vocabulary_speaks_of_cost(column->name) &&
                !(are_slots && column->meaning == MEANS_COST))
                return true;
            numbers++;
        } else if (claim == CLAIM_STRONG
                       ? column->meaning != MEANS_NOTHING && rank_cost(reading, i) > COST_BY_LOOKS
                       : rank_cost(reading, i) >= COST_BY_LOOKS) {
            return true;
        }
    }
    /* A lone Cost beside other counts is one of them. parts_review() offers the other reading. */
    return (claim != CLAIM_STRONG || !are_slots) && numbers > !has_points;
}

/* Cost 2 or Resource 2 type, unlike "Cost at level 2" or "Age 2 cost", which is a whole cost. */
static bool is_slot(const column_t *column) {
    const char *name = column->name;
    if (mark_of(column->key).text == column->key && !spelling_is_digit(*name))
        return true;
    mark_t mark = mark_of(name);
    size_t end = (size_t)(mark.text - name), start;
    while (end && strchr(" _.#(", name[end - 1]))
        end--;
    for (start = end; start && !strchr(" _.", name[start - 1]);)
        if (isupper((unsigned char)name[--start]) && islower((unsigned char)name[start + 1]))
            break;
    char *word = memory_copy_text(name + start, end - start);
    const char *rest = mark.text + mark.size + (mark.text[mark.size] == ')');
    bool is_so =
        mark.size && vocabulary_of_part(word) && (!*rest || vocabulary_of_part(rest) & PART_KIND);
    free(word);
    return is_so;
}

/* Cost and Currency, or Resource and Amount. A Resource beside a Cost may well be what the card
 * yields, and a Resource cost is a cost of its own. */
static bool are_a_pair(const reading_t *reading, size_t name, unsigned words, const char *amount) {
    return words & (PART_THING | PART_KIND) && !(words & PART_ENDS_IN_COST) &&
           (words & PART_COST ||
            (vocabulary_of_part(amount) & PART_AMOUNT && !vocabulary_speaks_of_worth(amount))) &&
           !vocabulary_speaks_of_money(amount) &&
           (!survey_is_text(&reading->columns[name]) || survey_is_names(reading, name));
}

/* Cost, with cells such as "2 wood, 1 clay", is whole whatever a Cost 2 holds. */
static bool is_whole_cost(const reading_t *reading, size_t first, size_t second) {
    const column_t *column = &reading->columns[first];
    return column->meaning == MEANS_COST && !mark_of(column->key).size &&
           strcmp(column->key, reading->columns[second].key) != 0 &&
           !survey_is_names(reading, first);
}

static claim_t claim_of(const column_t *first, unsigned words, size_t names, const char *amount) {
    if (names == 1)
        return words & PART_COST && vocabulary_speaks_of_cost(amount) ? CLAIM_STRONG : CLAIM_WEAK;
    if (*amount || words & PART_COST)
        return CLAIM_STRONG;
    return strstr(first->key, "req") ? CLAIM_WEAK : CLAIM_SLOTS;
}

/* The parts whose first column of names is this one; else none. Slots that lose to other columns
 * are put in `passed`. */
static columns_t parts_from(const reading_t *reading, size_t first, unsigned words,
                            columns_t *passed) {
    const column_t *columns = reading->columns;
    columns_t names = {0};
    for (size_t i = first; i < reading->column_count; i++)
        if (columns[i].role == ROLE_OPEN && differ_only_in_mark(columns[first].key, columns[i].key))
            columns_add(&names, i);
    bool is_listed = names.count == 1 && survey_is_lists(reading, first);
    columns_t amounts = is_listed ? listed_amounts(reading, first) : amounts_for(reading, &names);
    const char *amount = amounts.count ? columns[*amounts.items].name : "";
    bool fits = names.count > 1
                    ? (amounts.count || is_slot(&columns[names.items[1]])) &&
                          !is_whole_cost(reading, first, names.items[1])
                    : amounts.count && (is_listed || are_a_pair(reading, first, words, amount));
    if (!fits || (!survey_is_text(&columns[first]) && !(vocabulary_of_part(amount) & PART_AMOUNT)))
        return (columns_t){0};
    columns_t parts = names;
    for (size_t i = 0; i < amounts.count; i++)
        columns_add(&parts, amounts.items[i]);
    claim_t claim = claim_of(&columns[first], words, names.count, amount);
    if (!has_rivals(reading, &parts, claim, names.count > 1))
        return parts;
    if (claim == CLAIM_SLOTS && !passed->count)
        *passed = parts;
    return (columns_t){0};
}

static bool share_a_cell(const grid_t *grid, size_t one, size_t other) {
    size_t rows = grid->row_count < SAMPLE_ROWS ? grid->row_count : SAMPLE_ROWS;
    for (size_t i = 0; i < rows; i++) {
        const char *cell = grid_cell(grid, &grid->rows[i], other);
        for (size_t j = 0; !notation_is_free(cell) && j < rows; j++)
            if (strcmp(cell, grid_cell(grid, &grid->rows[j], one)) == 0)
                return true;
    }
    return false;
}

/* A heading Cost that is merged over several columns names only the first. */
static columns_t parts_under(const reading_t *reading, size_t first) {
    columns_t parts = *ONE_COLUMN(first);
    for (size_t i = first + 1;
         i < reading->header_width && i < reading->column_count && !*reading->columns[i].key &&
         reading->columns[i].role == ROLE_OPEN && survey_is_text(&reading->columns[i]);
         i++)
        columns_add(&parts, i);
    return parts.count > 1 && share_a_cell(&reading->grid, first, first + 1) ? parts
                                                                             : (columns_t){0};
}

/* Whether many cards come again on the next row, with their points. */
static bool repeats_cards(const reading_t *reading) {
    const grid_t *grid = &reading->grid;
    columns_t names = ranks_best(reading, rank_name);
    size_t name = names.count ? *names.items : 0, repeats = 0, rows = 1;
    for (; rows < grid->row_count && rows < SAMPLE_ROWS; rows++)
        repeats += strcmp(grid_cell(grid, &grid->rows[rows], name),
                          grid_cell(grid, &grid->rows[rows - 1], name)) == 0;
    return names.count && 4 * repeats > rows;
}

/* Beside several counts, or a text that is called cost, slots hold what a card yields. */
static void offer_slots(reading_t *reading, const columns_t *slots) {
    columns_t costs = ranks_best(reading, rank_cost);
    if (ranks_best(reading, rank_amounts).count > 2 ||
        (costs.count && rank_cost(reading, *costs.items) >= COST_BY_NAME))
        return;
    notice_t *notice = columns_warn(slots, reading, "ignored_column",
                                    "ignored, though they could be the parts of the cost.");
    if (notice)
        notice_fix(notice, columns_patch(reading, slots, ROLE_PART), "Read them as one cost");
}

/* The way back, for a guess that leaves other numbers unused. */
static void offer_numbers(notice_t *notice, const reading_t *reading) {
    columns_t numbers = ranks_best(reading, rank_amounts);
    json_t *names = json_array();
    bool has_points = reading_column_for(reading, ROLE_POINTS) != NO_COLUMN;
    for (size_t i = 0; i < numbers.count; i++) {
        if (rank_points(reading, numbers.items[i]))
            has_points = true;
        else
            json_array_append_new(names, column_handle(reading, numbers.items[i]));
    }
    if (has_points && json_array_size(names) && json_array_size(names) <= LIMIT_SPICE_TERMS)
        notice_fix(notice, json_pack("{s{sO}}", "columns", "resources", names),
                   "Take the other columns of numbers for the costs instead");
    json_decref(names);
}

void parts_guess(reading_t *reading) {
    columns_t parts = {0}, passed = {0};
    for (size_t i = 0, tried = 0; i < reading->column_count && !parts.count && tried < MOST_TRIED;
         i++) {
        const column_t *column = &reading->columns[i];
        unsigned words = column->role == ROLE_OPEN ? vocabulary_of_part(column->name) : 0;
        /* Numbers name resources only under a name that leaves no doubt, as resourceId does. */
        if (words & (PART_THING | PART_COST) &&
            (survey_is_text(column) || (words & PART_KIND && survey_is_numeric(column)))) {
            if (column->meaning == MEANS_COST)
                parts = parts_under(reading, i);
            if (!parts.count)
                parts = parts_from(reading, i, words, &passed);
            tried++;
        }
    }
    if (!parts.count) {
        if (passed.count)
            offer_slots(reading, &passed);
        return;
    }
    for (size_t i = 0; i < parts.count; i++)
        reading->columns[parts.items[i]].role = ROLE_PART;
    parts.count = 0;
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == ROLE_PART)
            columns_add(&parts, i);
    notice_t *notice =
        columns_warn(&parts, reading, "cost_column", "read together, as the parts of one cost.");
    columns_t prices = ranks_best(reading, rank_price);
    for (size_t i = 0; i < prices.count; i++)
        reading->columns[prices.items[i]].role = ROLE_RESOURCE;
    parts_t taken;
    parts_plan(&taken, reading);
    if (parts.count == 2 && repeats_cards(reading))
        buffer_add_text(&notice->reason, " Each row is a card of its own, even where a name comes "
                                         "again: put all of a card's cost on one row.");
    notice_advise(notice, "If that is wrong, choose with columns.cost or columns.resources.");
    offer_numbers(notice, reading);
    if (taken.amounts.count == 1)
        notice_fix(notice,
                   json_pack("{s{s[o]}}", "columns", "resources",
                             column_handle(reading, *taken.amounts.items)),
                   "Count all the amounts as one resource");
    for (size_t i = 0; !taken.amounts.count && i < parts.count; i++)
        if (rank_cost(reading, parts.items[i]) &&
            vocabulary_of_part(reading->columns[parts.items[i]].name) & PART_COST)
            columns_offer(notice, reading, ONE_COLUMN(parts.items[i]), ROLE_COST);
}
