/* The request's `columns`: roles that are given, and so need no guess. All the names that are
 * unknown or ambiguous are refused at once, with a fix that mends them all. */
#include "base/memory.h"
#include "handlers/spice/sheet/groups.h"
#include "handlers/spice/sheet/notices.h"

typedef struct {
    reading_t *reading;
    problem_t *problem;
    json_t *mended; /* the fields that have a bad name, with the likely one in its place */
    bool is_mendable;
} chooser_t;

static void give_role(chooser_t *chooser, size_t index, role_t role, const char *reward_to,
                      const path_t *at) {
    column_t *column = &chooser->reading->columns[index];
    if (column->chosen && !chooser->problem->code)
        problem_invalid(chooser->problem, at,
                        "The column %s is chosen twice. Give each column one role.",
                        quoted(column->name).text);
    chooser->is_mendable &= !column->chosen;
    column->role = role;
    column->chosen = true;
    column->reward_to = reward_to;
}

/* A group as a reward takes each member off the resource of its own name. */
static bool choose_group(chooser_t *chooser, const char *name, role_t role, bool has_namesake,
                         const path_t *at) {
    reading_t *reading = chooser->reading;
    columns_t members = groups_members(reading, name);
    bool takes_one = role == ROLE_POINTS || role == ROLE_NAME || role == ROLE_WEIGHT;
    if (!members.count || (takes_one && members.count > 1) ||
        (has_namesake && (role != ROLE_COST || reading->book->format != BOOK_JSON)))
        return false;
    if (role == ROLE_COST)
        reading->cost_group = memory_copy_text(name, strlen(name));
    for (size_t i = 0; role != ROLE_COST && i < members.count; i++) {
        const column_t *member = &reading->columns[members.items[i]];
        if (!member->chosen)
            give_role(chooser, members.items[i], role, groups_own_name(member), at);
    }
    return true;
}

/* Returns NULL, or for a bad name what to put in its place. */
static json_t *choose(chooser_t *chooser, const char *name, role_t role, const char *reward_to,
                      const path_t *at) {
    size_t twin, column = reading_find_column(chooser->reading, name, &twin);
    if (choose_group(chooser, name, role, column != NO_COLUMN, at))
        return NULL;
    bool is_bad = column == NO_COLUMN || twin != NO_COLUMN;
    if (is_bad) {
        column = reading_refuse_name(chooser->reading, name, at, chooser->problem);
        /* What a card pays back mostly stands after what it costs. */
        column = twin != NO_COLUMN && (role == ROLE_REWARD || role == ROLE_IGNORED) ? twin : column;
    }
    chooser->is_mendable &= column != NO_COLUMN;
    if (column == NO_COLUMN)
        return NULL;
    give_role(chooser, column, role, reward_to, at);
    return is_bad ? column_handle(chooser->reading, column) : NULL;
}

static void choose_one(chooser_t *chooser, const char *name, role_t role) {
    const char *field = reading_role_name(role);
    if (name)
        json_object_set_new(
            chooser->mended, field,
            choose(chooser, name, role, NULL, PATH_KEY(PATH_KEY(NULL, "columns"), field)));
}

static void choose_each(chooser_t *chooser, json_t *list, role_t role, const char *field) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *meant = choose(chooser, json_string_value(json_array_get(list, i)), role, NULL,
                               PATH_INDEX(PATH_KEY(PATH_KEY(NULL, "columns"), field), i));
        if (meant && !json_object_get(chooser->mended, field))
            json_object_set_new(chooser->mended, field, json_copy(list));
        if (meant)
            json_array_set_new(json_object_get(chooser->mended, field), i, meant);
        if (chooser->problem->code && i > LIMIT_SPICE_TABLE_COLUMNS) {
            chooser->is_mendable = false;
            return;
        }
    }
}

static void choose_rewards(chooser_t *chooser, json_t *rewards, const path_t *at) {
    json_t *mended = json_object(), *resource;
    const char *name;
    json_object_foreach (rewards, name, resource) {
        json_t *meant = json_is_null(resource)
                            ? NULL
                            : choose(chooser, name, ROLE_REWARD, json_string_value(resource),
                                     PATH_NAME(at, name));
        if (meant) {
            json_object_set(mended, name, json_null());
            json_object_set(mended, json_string_value(meant), resource);
        }
        json_decref(meant);
    }
    if (json_object_size(mended))
        json_object_set(chooser->mended, "rewards", mended);
    json_decref(mended);
}

/* SALT and salt are one resource, so to list one is to list both. */
static void choose_twins(reading_t *reading) {
    column_t *end = reading->columns + reading->column_count;
    for (const column_t *one = reading->columns; one < end; one++)
        for (column_t *other = reading->columns; one->role == ROLE_RESOURCE && other < end; other++)
            if (!other->chosen && *one->key && strcmp(one->key, other->key) == 0 &&
                strcmp(one->name, other->name) != 0)
                other->role = ROLE_RESOURCE;
}

bool choices_apply(reading_t *reading, problem_t *problem) {
    const path_t *rewards = PATH_KEY(PATH_KEY(NULL, "columns"), "rewards");
    const sheet_options_t *options = reading->options;
    if (json_object_size(options->columns.rewards) > LIMIT_SPICE_TERMS)
        return problem_over_limit(problem, rewards, LIMIT_SPICE_TERMS,
                                  "At most %d columns may be rewards.", LIMIT_SPICE_TERMS);
    chooser_t chooser = {reading, problem, json_object(), true};
    reading->resources_chosen = options->columns.resources;
    choose_one(&chooser, options->columns.points, ROLE_POINTS);
    choose_one(&chooser, options->columns.cost, ROLE_COST);
    choose_one(&chooser, options->columns.name, ROLE_NAME);
    choose_one(&chooser, options->columns.weight, ROLE_WEIGHT);
    choose_each(&chooser, options->columns.resources, ROLE_RESOURCE, "resources");
    choose_each(&chooser, options->columns.parts, ROLE_PART, "parts");
    choose_each(&chooser, options->columns.ignore, ROLE_IGNORED, "ignore");
    choose_each(&chooser, options->columns.tags, ROLE_TAG, "tags");
    choose_rewards(&chooser, options->columns.rewards, rewards);
    choose_twins(reading);
    if (problem->code && chooser.is_mendable)
        problem_fix(problem, json_pack("{sO}", "columns", chooser.mended),
                    "Take the likeliest column for each name");
    json_decref(chooser.mended);
    return !problem->code;
}
