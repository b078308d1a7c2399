#include "handlers/spice/sheet/groups.h"

#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/survey.h"

columns_t groups_members(const reading_t *reading, const char *group) {
    columns_t members = {0};
    buffer_t key = {0};
    spelling_key(&key, group);
    for (size_t i = 0; key.size && i < reading->column_count; i++) {
        const char *own = reading->columns[i].key;
        if (strncmp(own, key.data, key.size) == 0 && own[key.size] == '.' && own[key.size + 1])
            columns_add(&members, i);
    }
    buffer_free(&key);
    return members;
}

const char *groups_own_name(const column_t *member) {
    const char *dot = strrchr(member->name, '.');
    return dot && dot[1] && number_small(dot + 1) < 0 ? dot + 1 : member->name;
}

size_t groups_place(const column_t *member) {
    const char *dot = strrchr(member->name, '.');
    int place = dot ? number_small(dot + 1) : 0;
    return place > 0 ? (size_t)place : 0;
}

static meaning_t meaning_of_part(const char *part, bool *speaks_of_cost) {
    char *text = memory_copy_text(part, strcspn(part, "."));
    meaning_t meaning = vocabulary_meaning(text);
    *speaks_of_cost = vocabulary_speaks_of_cost(text);
    free(text);
    return meaning;
}

meaning_t groups_meaning(const char *name) {
    const char *dot = strrchr(name, '.');
    meaning_t whole = vocabulary_meaning(name);
    if (!dot || whole)
        return whole;
    bool speaks_of_cost;
    meaning_t own = vocabulary_meaning(dot + 1), outer = meaning_of_part(name, &speaks_of_cost);
    if (own)
        return own == MEANS_POINTS ? MEANS_POINTS_LIKE : own;
    return outer == MEANS_LABEL || outer == MEANS_ID || strncmp(name, "name.", 5) == 0
               ? outer
               : MEANS_NOTHING;
}

enum {
    HINTS_AT_COST = 1, /* resources, which could also be what the card yields */
    SPEAKS_OF_COST,    /* buildCost */
    IS_COST,
    DEEPEST = 32,
};

typedef struct {
    size_t size; /* of its name, with which the member's starts */
    int rank;    /* 0 for none */
    size_t column, filled;
} group_t;

/* The outermost group around a column that has a cost's name. */
static group_t cost_around(const char *name) {
    int height = DEEPEST;
    for (const char *part = name, *dot; (dot = strchr(part, '.')) && height; part = dot + 1) {
        bool speaks;
        meaning_t meaning = meaning_of_part(part, &speaks);
        int likeness = meaning == MEANS_COST        ? IS_COST
                       : meaning != MEANS_COST_LIKE ? 0
                       : speaks                     ? SPEAKS_OF_COST
                                                    : HINTS_AT_COST;
        height--;
        if (likeness)
            return (group_t){(size_t)(dot - name), likeness + height * (IS_COST + 1), 0, 0};
    }
    return (group_t){0};
}

/* The rank that a group must reach to be taken before the columns outside any group. */
static int rank_to_reach(const reading_t *reading) {
    int likeness = 0;
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        if (column->role != ROLE_OPEN || strchr(column->name, '.') || survey_is_empty(column) ||
            survey_is_unread(column))
            continue;
        if (column->meaning == MEANS_COST)
            likeness = IS_COST;
        else if (!likeness && vocabulary_speaks_of_cost(column->name))
            likeness = SPEAKS_OF_COST;
    }
    return likeness ? likeness + (DEEPEST - 1) * (IS_COST + 1) : 1;
}

static int by_most_filled(const void *one, const void *other) {
    const group_t *a = one, *b = other;
    return a->filled != b->filled ? (a->filled < b->filled ? 1 : -1)
                                  : (a->column > b->column) - (a->column < b->column);
}

static void refuse_tie(const reading_t *reading, group_t *groups, size_t count,
                       problem_t *problem) {
    const path_t *at = PATH_KEY(PATH_KEY(NULL, "columns"), "cost");
    char *names[MOST_OFFERED];
    qsort(groups, count, sizeof *groups, by_most_filled);
    count = count < MOST_OFFERED ? count : MOST_OFFERED;
    for (size_t i = 0; i < count; i++)
        names[i] = memory_copy_text(reading->columns[groups[i].column].name, groups[i].size);
    buffer_t list = {0};
    phrase_add_list(&list, (const char *const *)names, count, "or");
    problem_invalid(problem, at, "The cost could be in %s.", buffer_text(&list));
    for (size_t i = 0; i < count; i++) {
        problem_fix(problem, path_patch(at, json_string(names[i])), "Take %s for the costs",
                    quoted(names[i]).text);
        free(names[i]);
    }
    buffer_free(&list);
}

void groups_guess_cost(reading_t *reading, problem_t *problem) {
    group_t *groups = memory_alloc(reading->column_count, sizeof *groups);
    size_t count = 0;
    int highest = rank_to_reach(reading);
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        group_t group = cost_around(column->name);
        if (group.rank < highest || column->role != ROLE_OPEN || !survey_is_numeric(column))
            continue;
        count = group.rank > highest ? 0 : count;
        highest = group.rank;
        group.column = i;
        /* A group's members stand together. */
        if (!count || strncmp(reading->columns[groups[count - 1].column].name, column->name,
                              group.size + 1) != 0)
            groups[count++] = group;
        groups[count - 1].filled += column->kinds[CELL_NUMBER];
    }
    if (count > 1)
        refuse_tie(reading, groups, count, problem);
    if (count)
        reading->cost_group = memory_copy_text(reading->columns[groups->column].name, groups->size);
    free(groups);
}

/* Members keep their whole names where their own would clash. */
static void name_members(reading_t *reading, const columns_t *members) {
    for (size_t i = 0; i < members->count; i++) {
        column_t *member = &reading->columns[members->items[i]];
        const char *own = groups_own_name(member);
        bool clashes = false;
        for (size_t j = 0; j < reading->column_count && !clashes; j++) {
            const column_t *other = &reading->columns[j];
            clashes = other->role == ROLE_RESOURCE && strcmp(other->key, member->key) != 0 &&
                      strcasecmp(groups_own_name(other), own) == 0;
        }
        member->own_name = clashes ? member->name : own;
    }
}

/* Beside a group, a plain column of its name may hold no cost at all: only zeros, and lists that
 * cannot be read. It is then ignored, with a warning for those lists. */
static void ignore_if_costless(reading_t *reading, size_t plain) {
    const grid_t *grid = &reading->grid;
    lines_t unread = {0};
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        const char *cell = grid_cell(grid, row, plain);
        if (strcmp(cell, BOOK_UNREAD_LIST) == 0)
            lines_add(&unread, row);
        else if (*cell && number_small(cell) != 0)
            return;
    }
    reading->columns[plain].role = ROLE_IGNORED;
    lines_warn(&unread, reading, "notation",
               "counted as free, for a cost that is a list of another shape than the rest. Give "
               "each way to pay a card of its own.");
}

void groups_take_cost(reading_t *reading) {
    columns_t members = groups_members(reading, reading->cost_group), taken = {0};
    /* Some cards may have a plain cost, such as "free", where the others have the group. */
    size_t twin, plain = reading_find_column(reading, reading->cost_group, &twin);
    if (plain != NO_COLUMN && reading->columns[plain].role == ROLE_OPEN) {
        ignore_if_costless(reading, plain);
        columns_add(&members, plain);
    }
    for (size_t i = members.count; i-- > 0;) {
        size_t index = members.items[i];
        column_t *column = &reading->columns[index];
        meaning_t own = vocabulary_meaning(groups_own_name(column));
        bool is_id = own == MEANS_ID && strcasestr(groups_own_name(column), "id");
        if (column->role != ROLE_OPEN || survey_is_empty(column) || is_id)
            continue;
        if (survey_is_numeric(column))
            column->role = ROLE_RESOURCE;
        else if (reading_column_for(reading, ROLE_COST) == NO_COLUMN && !column->ticks &&
                 (own == MEANS_COST || own == MEANS_COST_LIKE ||
                  survey_costs(reading, index) == COSTS_LIKELY))
            column->role = ROLE_COST;
        if (column->role != ROLE_OPEN)
            columns_add(&taken, index);
    }
    name_members(reading, &taken);
}
