/* The request's `columns`: roles that are given, and so need no guess. */
#include "handlers/spice/sheet/reading.h"
#include "solvers/spice/limits.h"

/* Returns the column, or NULL with `problem` set. */
static column_t *choose(reading_t *reading, const char *name, role_t role, const path_t *at,
                        problem_t *problem) {
    size_t index;
    if (!reading_find_column(reading, name, at, &index, problem))
        return NULL;
    column_t *column = &reading->columns[index];
    if (column->chosen) {
        problem_invalid(problem, at, "The column %s is chosen twice. Give each column one role.",
                        quoted(column->name).text);
        return NULL;
    }
    column->role = role;
    column->chosen = true;
    return column;
}

static bool choose_one(reading_t *reading, const char *name, role_t role, const path_t *at,
                       problem_t *problem) {
    return !name || choose(reading, name, role, at, problem);
}

static bool choose_each(reading_t *reading, const json_t *list, role_t role, const path_t *at,
                        problem_t *problem) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!choose(reading, json_string_value(json_array_get(list, i)), role, PATH_INDEX(at, i),
                    problem))
            return false;
    return true;
}

static bool choose_rewards(reading_t *reading, json_t *rewards, const path_t *at,
                           problem_t *problem) {
    if (json_object_size(rewards) > LIMIT_SPICE_TERMS)
        return problem_over_limit(problem, at, LIMIT_SPICE_TERMS,
                                  "At most %d columns may be rewards.", LIMIT_SPICE_TERMS);
    const char *name;
    json_t *resource;
    json_object_foreach (rewards, name, resource) {
        if (json_is_null(resource))
            continue;
        column_t *column = choose(reading, name, ROLE_REWARD, PATH_KEY(at, name), problem);
        if (!column)
            return false;
        column->reward_to = json_string_value(resource);
    }
    return true;
}

bool choices_apply(reading_t *reading, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "columns");
    const sheet_options_t *options = reading->options;
    reading->resources_chosen = options->columns.resources;
    return choose_one(reading, options->columns.points, ROLE_POINTS, PATH_KEY(at, "points"),
                      problem) &&
           choose_one(reading, options->columns.cost, ROLE_COST, PATH_KEY(at, "cost"), problem) &&
           choose_one(reading, options->columns.name, ROLE_NAME, PATH_KEY(at, "name"), problem) &&
           choose_each(reading, options->columns.resources, ROLE_RESOURCE,
                       PATH_KEY(at, "resources"), problem) &&
           choose_each(reading, options->columns.ignore, ROLE_IGNORED, PATH_KEY(at, "ignore"),
                       problem) &&
           choose_each(reading, options->columns.tags, ROLE_TAG, PATH_KEY(at, "tags"), problem) &&
           choose_rewards(reading, options->columns.rewards, PATH_KEY(at, "rewards"), problem);
}
