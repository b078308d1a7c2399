/* Guessing the roles that the request leaves open: the points by name, then a cost column or else a
 * column for each resource, then the name. A guess that could be wrong is a warning, and a tie is a
 * refusal that names the option which settles it. */
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/sheet/survey.h"

enum {
    /* A real resource may well run 1, 2, 3, 4; it does not do so for this long. */
    FEWEST_ROW_NUMBERS = 8,
    MOST_OFFERED = 8,
};

/* How well a column suits a role; 0 for not at all. */
typedef int rank_t(const reading_t *reading, size_t column);

/* The open columns of the highest rank. */
typedef struct {
    size_t first, count;
    size_t offered[MOST_OFFERED]; /* the first of them */
    buffer_t names;
} best_t;

static best_t find_best(const reading_t *reading, rank_t *rank) {
    best_t best = {.first = NO_COLUMN};
    const char **names = memory_alloc(reading->column_count, sizeof *names);
    int highest = 1;
    for (size_t i = 0; i < reading->column_count; i++) {
        int merit = reading->columns[i].role == ROLE_OPEN ? rank(reading, i) : 0;
        if (merit < highest)
            continue;
        if (merit > highest || !best.count)
            best = (best_t){.first = i};
        highest = merit;
        if (best.count < MOST_OFFERED)
            best.offered[best.count] = i;
        names[best.count++] = reading->columns[i].name;
    }
    phrase_add_list(&best.names, names, best.count, "or");
    buffer_text(&best.names);
    free(names);
    return best;
}

static bool lacks(const reading_t *reading, role_t role) {
    return reading_column_for(reading, role) == NO_COLUMN;
}

static bool is_unnamed(const reading_t *reading, size_t column) {
    return reading->named_width && !*reading->columns[column].key;
}

/* Why a column of numbers holds neither points nor a resource, or NULL. */
static const char *reason_to_ignore(const reading_t *reading, size_t column) {
    switch (reading->columns[column].meaning) {
    case MEANS_ID:
    case MEANS_NAME:
    case MEANS_LABEL:
        return "its numbers seem to label the cards";
    case MEANS_COPIES:
        return "it seems to count copies, and each row counts once";
    default:
        return is_unnamed(reading, column) ? "it has no name" : NULL;
    }
}

static int rank_amounts(const reading_t *reading, size_t column) {
    if (!survey_is_numeric(&reading->columns[column]) || reason_to_ignore(reading, column))
        return 0;
    bool called_n = strcmp(reading->columns[column].key, "n") == 0;
    bool numbers_rows = !column && reading->grid.row_count >= (called_n ? 3 : FEWEST_ROW_NUMBERS) &&
                        survey_order(reading, column) == ORDER_COUNTING;
    /* These serve only where nothing else does. */
    return numbers_rows || reading->columns[column].meaning == MEANS_DERIVED ? 1 : 2;
}

static int rank_points(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    if (column->meaning > MEANS_POINTS || column->meaning == MEANS_NOTHING)
        return 0;
    return survey_is_numeric(column) ? 2 * (int)column->meaning + 1
                                     : 2 * MEANS_POINTS * (column->meaning == MEANS_POINTS);
}

/* Whether every number in a column is 0, which a cost column may use for a free card. */
static bool has_only_zeros(const reading_t *reading, size_t column) {
    for (size_t i = 0; i < reading->grid.row_count; i++)
        if (number_small(grid_cell(&reading->grid, &reading->grid.rows[i], column)) > 0)
            return false;
    return true;
}

enum {
    COST_BY_LOOKS = 3, /* the rank of a column that looks like costs, but is not called so */
    COST_BY_NAME = 5,
};

static int rank_cost(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    bool called_so = column->meaning == MEANS_COST, hinted = column->meaning == MEANS_COST_LIKE;
    if (!column->kinds[CELL_TEXT] ||
        (survey_is_numeric(column) && !(called_so && has_only_zeros(reading, index))))
        return 0;
    if (called_so)
        return COST_BY_NAME;
    if (column->meaning == MEANS_LABEL)
        return survey_costs(reading, index) == COSTS_LIKELY;
    if (!hinted && (column->meaning != MEANS_NOTHING || is_unnamed(reading, index)))
        return 0;
    costs_t costs = survey_costs(reading, index);
    return costs == COSTS_UNLIKELY ? 0 : (costs == COSTS_LIKELY ? COST_BY_LOOKS : 1) + hinted;
}

static int rank_name(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    return column->meaning == MEANS_NAME && !survey_is_empty(column)
               ? 1 + !survey_is_numeric(column)
               : 0;
}

static void offer_role(const reading_t *reading, notice_t *notice, size_t column, role_t role) {
    static const char *const titles[][2] = {
        [ROLE_IGNORED] = {"Ignore", ""},
        [ROLE_POINTS] = {"Take", " for the points"},
        [ROLE_COST] = {"Take", " for the costs"},
        [ROLE_RESOURCE] = {"Count", " as a resource"},
    };
    notice_fix(notice, reading_role_patch(reading, column, role), "%s %s%s", titles[role][0],
               quoted(reading->columns[column].name).text, titles[role][1]);
}

static void offer_best(const reading_t *reading, notice_t *notice, const best_t *best,
                       role_t role) {
    for (size_t i = 0; i < best->count && i < MOST_OFFERED; i++)
        offer_role(reading, notice, best->offered[i], role);
}

static void refuse_tie(const reading_t *reading, const best_t *best, role_t role,
                       problem_t *problem) {
    const char *option = reading_role_name(role);
    problem_in_table(problem, PATH_KEY(PATH_KEY(NULL, "columns"), option), reading->header_line,
                     reading->columns[best->first].name, "The %s could be in %s.", option,
                     best->names.data);
    offer_best(reading, problem_notice(problem), best, role);
}

static void guess_points_by_name(reading_t *reading, problem_t *problem) {
    best_t best = find_best(reading, rank_points);
    if (best.count > 1)
        refuse_tie(reading, &best, ROLE_POINTS, problem);
    if (best.count == 1) {
        column_t *column = &reading->columns[best.first];
        column->role = ROLE_POINTS;
        if (column->meaning == MEANS_POINTS_LIKE ||
            (column->meaning == MEANS_POINTS_LETTER && best.first + 1 < reading->named_width))
            notice_advise(warnings_add(reading->warnings, "points_column",
                                       "%s was taken for the points.", best.names.data),
                          "If that is wrong, choose with columns.points.");
    }
    buffer_free(&best.names);
}

static void guess_points_by_numbers(reading_t *reading, problem_t *problem) {
    best_t best = find_best(reading, rank_amounts);
    bool has_costs = reading->resources_chosen || !lacks(reading, ROLE_COST);
    if (best.count == 1 && has_costs) {
        reading->columns[best.first].role = ROLE_POINTS;
        warnings_add(reading->warnings, "points_column",
                     "%s was taken for the points, as the only numbers beside the costs.",
                     best.names.data);
    } else {
        problem_in_table(
            problem, PATH_KEY(PATH_KEY(NULL, "columns"), "points"), reading->header_line, NULL,
            "No column is called VP, points or score. %s%s.",
            best.count ? "The points could be in " : "None holds numbers that could be the points",
            best.names.data);
        offer_best(reading, problem_notice(problem), &best, ROLE_POINTS);
    }
    buffer_free(&best.names);
}

static void guess_cost(reading_t *reading, problem_t *problem) {
    best_t best = find_best(reading, rank_cost), amounts = find_best(reading, rank_amounts);
    int rank = best.count ? rank_cost(reading, best.first) : 0;
    size_t rivals = amounts.count; /* the columns that would otherwise be the resources */
    rivals -= rivals && lacks(reading, ROLE_POINTS);
    bool wins = rank > COST_BY_LOOKS || (rank && rivals <= (rank == COST_BY_LOOKS));
    if (wins && best.count > 1) {
        refuse_tie(reading, &best, ROLE_COST, problem);
    } else if (wins) {
        column_t *column = &reading->columns[best.first];
        column->role = ROLE_COST;
        if (column->meaning != MEANS_COST && column->meaning != MEANS_COST_LIKE &&
            reading->named_width)
            notice_advise(warnings_add(reading->warnings, "cost_column",
                                       "%s was taken for the costs.", best.names.data),
                          "If that is wrong, choose with columns.cost or columns.resources.");
    } else if (rank == COST_BY_LOOKS) {
        offer_best(reading,
                   warnings_add(reading->warnings, "ignored_column",
                                "%s looks like costs, but was ignored for the columns of numbers.",
                                best.names.data),
                   &best, ROLE_COST);
    }
    buffer_free(&best.names);
    buffer_free(&amounts.names);
}

static void take_resource(reading_t *reading, size_t index) {
    column_t *column = &reading->columns[index];
    column->role = ROLE_RESOURCE;
    const char *doubt = NULL;
    if (column->meaning == MEANS_POINTS_LIKE || column->meaning == MEANS_POINTS)
        doubt = "its name suggests points";
    else if (reading->grid.row_count >= (index ? FEWEST_ROW_NUMBERS : FEWEST_ROW_NUMBERS / 2) &&
             survey_order(reading, index))
        doubt = "it rises from row to row as ids do";
    if (doubt)
        offer_role(reading,
                   warnings_add(reading->warnings, "resource_column",
                                "%s was taken for a resource, though %s.",
                                quoted(column->name).text, doubt),
                   index, ROLE_IGNORED);
}

static void guess_resources(reading_t *reading) {
    int highest = 1;
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == ROLE_OPEN && rank_amounts(reading, i) > highest)
            highest = rank_amounts(reading, i);
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == ROLE_OPEN && rank_amounts(reading, i) == highest)
            take_resource(reading, i);
}

static void guess_name(reading_t *reading) {
    best_t best = find_best(reading, rank_name);
    buffer_free(&best.names);
    /* Failing a header that says so, names are text in the first column. */
    const column_t *first = reading->columns;
    if (!best.count && first->role == ROLE_OPEN && first->meaning == MEANS_NOTHING &&
        first->kinds[CELL_TEXT] == reading->grid.row_count)
        best.first = 0;
    if (best.first != NO_COLUMN)
        reading->columns[best.first].role = ROLE_NAME;
}

/* Why a column is ignored that could have been of use; NULL for text, ids and row numbers. */
static const char *ignore_reason(const reading_t *reading, size_t index) {
    const column_t *column = &reading->columns[index];
    const size_t *kinds = column->kinds;
    const char *reason = reason_to_ignore(reading, index);
    if (survey_is_empty(column) || (column->meaning == MEANS_ID && !survey_repeats(reading, index)))
        return NULL;
    if (!lacks(reading, ROLE_COST) && !reason &&
        (survey_is_numeric(column) || column->meaning == MEANS_COST_LIKE))
        return "the costs are in another column";
    if (!survey_is_numeric(column)) {
        bool some_numbers =
            kinds[CELL_NUMBER] || column->near_numbers || kinds[CELL_MISSING] > kinds[CELL_TEXT];
        return some_numbers && !reason ? "most of its cells are not numbers" : NULL;
    }
    if (column->meaning == MEANS_DERIVED)
        return "its name says that it is worked out from other columns";
    if (!*column->key && survey_order(reading, index) == ORDER_COUNTING)
        return NULL;
    return reason ? reason : "it seems to number the rows";
}

static void ignore(reading_t *reading, size_t index) {
    column_t *column = &reading->columns[index];
    column->role = ROLE_IGNORED;
    const char *reason = reading->resources_chosen ? NULL : ignore_reason(reading, index);
    if (!reason)
        return;
    notice_t *notice = warnings_add(
        reading->warnings, column->meaning == MEANS_DERIVED ? "derived_column" : "ignored_column",
        "%s was ignored, since %s.", quoted(column->name).text, reason);
    if (survey_is_numeric(column))
        offer_role(reading, notice, index, ROLE_RESOURCE);
}

static bool is_read(const column_t *column) {
    return column->role != ROLE_IGNORED && column->role != ROLE_NAME;
}

static bool check_repeats(const reading_t *reading, problem_t *problem) {
    const column_t *columns = reading->columns, *end = columns + reading->column_count;
    for (const column_t *one = columns; one < end; one++) {
        for (const column_t *other = one + 1; *one->key && other < end; other++) {
            bool open = !one->chosen && !other->chosen && (is_read(one) || is_read(other)) &&
                        !survey_is_empty(one) && !survey_is_empty(other);
            if ((open || (one->role == ROLE_RESOURCE && other->role == ROLE_RESOURCE)) &&
                strcmp(one->key, other->key) == 0) {
                problem_in_table(problem, reading->at, reading->header_line, other->name,
                                 "Columns %td and %td are both called %s. Rename or ignore one, or "
                                 "make it a reward if it is what the card pays back.",
                                 one - columns + 1, other - columns + 1, quoted(other->name).text);
                if (!other->chosen)
                    offer_role(reading, problem_notice(problem), (size_t)(other - columns),
                               ROLE_IGNORED);
                return false;
            }
        }
    }
    return true;
}

/* Costs that are bare numbers are counts of one resource. */
static void take_numeric_cost(reading_t *reading) {
    size_t cost = reading_column_for(reading, ROLE_COST);
    if (cost == NO_COLUMN || reading->columns[cost].kinds[CELL_TEXT] ||
        !survey_is_numeric(&reading->columns[cost]))
        return;
    reading->columns[cost].role = ROLE_RESOURCE;
    reading->resources_chosen = true;
}

bool roles_guess(reading_t *reading, problem_t *problem) {
    survey_columns(reading);
    take_numeric_cost(reading);
    if (lacks(reading, ROLE_POINTS))
        guess_points_by_name(reading, problem);
    if (lacks(reading, ROLE_COST) && !reading->resources_chosen)
        guess_cost(reading, problem);
    if (lacks(reading, ROLE_POINTS) && !problem->code)
        guess_points_by_numbers(reading, problem);
    if (lacks(reading, ROLE_COST) && !reading->resources_chosen)
        guess_resources(reading);
    if (lacks(reading, ROLE_NAME) && reading->column_count)
        guess_name(reading);
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == ROLE_OPEN)
            ignore(reading, i);
    if (lacks(reading, ROLE_COST) && lacks(reading, ROLE_RESOURCE) && lacks(reading, ROLE_TAG))
        problem_in_table(problem, PATH_KEY(PATH_KEY(NULL, "columns"), "resources"),
                         reading->header_line, NULL,
                         "No column holds costs or counts of a resource. Say which do.");
    return !problem->code && check_repeats(reading, problem);
}
