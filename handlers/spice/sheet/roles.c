/* Guessing the roles that the request leaves open: the points by name, then a cost column or else a
 * column for each resource, then the name. A guess that could be wrong is a warning, and a tie is a
 * refusal with a fix for each column. */
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/parts_guess.h"
#include "handlers/spice/sheet/ranks.h"
#include "handlers/spice/sheet/resources.h"
#include "handlers/spice/sheet/survey.h"

static bool lacks(const reading_t *reading, role_t role) {
    return reading_column_for(reading, role) == NO_COLUMN;
}

static bool has_costs(const reading_t *reading) {
    return reading->resources_chosen || reading_has_costs(reading);
}

static void refuse_choice(const reading_t *reading, const columns_t *best, role_t role,
                          const char *opening, problem_t *problem) {
    const char *option = reading_role_name(role);
    buffer_t names = {0};
    columns_describe(&names, best, reading, "or");
    problem_in_table(problem, PATH_KEY(PATH_KEY(NULL, "columns"), option), reading->header_line,
                     *opening ? NULL : reading->columns[*best->items].name,
                     "%sThe %s could be in %s.", opening, option, buffer_text(&names));
    columns_offer_each(problem_notice(problem), reading, best, role);
    buffer_free(&names);
}

/* Returns whether any column is called so and holds points. */
static bool guess_points_by_name(reading_t *reading, problem_t *problem) {
    columns_t best = ranks_best(reading, rank_points);
    if (!best.count)
        return false;
    column_t *column = &reading->columns[*best.items];
    if (best.count > 1) {
        refuse_choice(reading, &best, ROLE_POINTS, "", problem);
        return survey_holds_points(column);
    }
    column->role = ROLE_POINTS;
    if (column->meaning != MEANS_POINTS &&
        (column->meaning != MEANS_POINTS_LETTER || *best.items + 1U < reading->named_width)) {
        notice_t *notice = columns_warn(&best, reading, "points_column", "taken for the points.");
        columns_t others = ranks_best(reading, rank_points);
        notice_advise(notice, "If that is wrong, choose with columns.points.");
        columns_offer_each(notice, reading, &others, ROLE_POINTS);
    }
    return survey_holds_points(column);
}

static void guess_points_by_numbers(reading_t *reading, problem_t *problem) {
    static const char unnamed[] = "No column is called VP, points or score. ";
    columns_t best = ranks_best(reading, rank_amounts);
    if (best.count == 1 && has_costs(reading)) {
        reading->columns[*best.items].role = ROLE_POINTS;
        columns_warn(&best, reading, "points_column",
                     "taken for the points, as the only numbers beside the costs.");
    } else if (best.count) {
        ranks_sort_as_points(reading, &best);
        refuse_choice(reading, &best, ROLE_POINTS, unnamed, problem);
    } else {
        const path_t *at = PATH_KEY(PATH_KEY(NULL, "columns"), "points");
        problem_in_table(problem, at, reading->header_line, NULL,
                         "%sNone holds numbers that could be the points.", unnamed);
        best = ranks_best(reading, rank_any_numbers);
        columns_offer_each(problem_notice(problem), reading, &best, ROLE_POINTS);
    }
}

/* Whether a column that loses to the numbers may well hold the costs. */
static bool is_missed(const reading_t *reading, size_t index, int rank) {
    return reading->columns[index].meaning == MEANS_COST_LIKE
               ? rank > 1
               : rank == COST_BY_LOOKS && !ranks_has_plain_cost(reading);
}

/* Coin cost beside Resource cost is the rest of the cost. */
static void offer_with_prices(notice_t *notice, const reading_t *reading, size_t cost) {
    columns_t prices = ranks_best(reading, rank_price);
    json_t *patch = prices.count ? columns_patch(reading, &prices, ROLE_RESOURCE) : NULL;
    if (!patch)
        return;
    json_object_set_new(json_object_get(patch, "columns"), "cost", column_handle(reading, cost));
    notice_fix(notice, patch, "Take %s for the costs, together with the money",
               quoted(reading->columns[cost].name).text);
}

/* Returns whether any column was good enough, even in a tie. */
static bool guess_cost(reading_t *reading, problem_t *problem) {
    columns_t best = ranks_best(reading, rank_cost);
    int rank = best.count ? rank_cost(reading, *best.items) : 0;
    size_t rivals = ranks_best(reading, rank_amounts).count; /* else they are the resources */
    rivals -= rivals && lacks(reading, ROLE_POINTS);
    bool wins = rank > COST_BY_LOOKS || (rank && rivals <= (rank == COST_BY_LOOKS));
    if (wins && best.count > 1) {
        refuse_choice(reading, &best, ROLE_COST, "", problem);
    } else if (wins) {
        column_t *column = &reading->columns[*best.items];
        column->role = ROLE_COST;
        if (column->meaning != MEANS_COST && column->meaning != MEANS_COST_LIKE &&
            reading->named_width)
            notice_advise(columns_warn(&best, reading, "cost_column", "taken for the costs."),
                          "If that is wrong, choose with columns.cost or columns.resources.");
    } else if (rank && is_missed(reading, *best.items, rank)) {
        notice_t *notice = columns_warn(&best, reading, "ignored_column",
                                        "ignored for the columns of numbers, though the cells look "
                                        "like costs.");
        offer_with_prices(notice, reading, *best.items);
        columns_offer_each(notice, reading, &best, ROLE_COST);
    }
    return wins;
}

static void guess_name(reading_t *reading) {
    columns_t best = ranks_best(reading, rank_name);
    /* Failing a header that says so, names are text in the first column, past a workbook's margin.
     */
    column_t *first = reading->columns, *last = first + reading->column_count - 1;
    while (first < last && !reading->book->separator && survey_is_empty(first))
        first++;
    if (best.count)
        reading->columns[*best.items].role = ROLE_NAME;
    else if (first->role == ROLE_OPEN && first->meaning == MEANS_NOTHING &&
             first->kinds[CELL_TEXT] == reading->grid.row_count)
        first->role = ROLE_NAME;
}

/* Costs that are bare numbers are counts of one resource. */
static void take_numeric_cost(reading_t *reading) {
    size_t cost = reading_column_for(reading, ROLE_COST);
    if (cost == NO_COLUMN || reading->columns[cost].kinds[CELL_TEXT] ||
        !survey_is_numeric(&reading->columns[cost]) || reading->options->notation == NOTATION_MANA)
        return;
    reading->columns[cost].role = ROLE_RESOURCE;
    reading->resources_chosen = true;
}

static void refuse_no_costs(const reading_t *reading, problem_t *problem) {
    problem_in_table(problem, PATH_KEY(PATH_KEY(NULL, "columns"), "resources"),
                     reading->header_line, NULL,
                     "No column holds costs or counts of a resource. Say which do.");
    problem_advise(problem, "Name them in columns.cost or columns.resources.");
    columns_t countable = ranks_best(reading, rank_countable);
    if (countable.count && !reading->cost_group)
        columns_offer(problem_notice(problem), reading, &countable, ROLE_RESOURCE);
}

bool roles_guess(reading_t *reading, problem_t *problem) {
    survey_columns(reading);
    take_numeric_cost(reading);
    if (!has_costs(reading))
        parts_guess(reading);
    if (!has_costs(reading) && reading->book->format == BOOK_JSON)
        groups_guess_cost(reading, problem);
    if (reading->cost_group)
        groups_take_cost(reading);
    size_t chosen = reading_column_for(reading, ROLE_POINTS);
    bool names_points = chosen == NO_COLUMN ? guess_points_by_name(reading, problem)
                                            : survey_holds_points(&reading->columns[chosen]);
    bool finds_cost = !has_costs(reading) && guess_cost(reading, problem);
    bool guesses_points = lacks(reading, ROLE_POINTS) && !problem->code;
    if (guesses_points)
        guess_points_by_numbers(reading, problem);
    if (!has_costs(reading))
        resources_guess(reading);
    parts_review(reading);
    if (lacks(reading, ROLE_NAME))
        guess_name(reading);
    if (!finds_cost && lacks(reading, ROLE_COST) && lacks(reading, ROLE_RESOURCE) &&
        lacks(reading, ROLE_PART) && lacks(reading, ROLE_TAG))
        refuse_no_costs(reading, problem);
    else if (reading->grid.row_count && (names_points || (guesses_points && !problem->code)))
        reading->reached = names_points ? REACHED_NAMED_POINTS : REACHED_GUESSED_POINTS;
    for (size_t i = 0; i < reading->column_count; i++) {
        column_t *column = &reading->columns[i];
        column->passed_over = column->role == ROLE_OPEN;
        column->role = column->passed_over ? ROLE_IGNORED : column->role;
    }
    return !problem->code;
}
