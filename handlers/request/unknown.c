#include "handlers/request/unknown.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/suggest.h"

enum {
    MOST_UNKNOWN = 20 /* named in one refusal */
};

/* Those met so far. */
typedef struct {
    size_t count, moved, dropped;
    bool is_too_large; /* a value that the fix would have to repeat */
    problem_t *problem;
} unknown_t;

/* The group's part of the patch. It repeats a first member that may have stood for the group, as
 * in game=coin, since the patch takes the place of that. */
static json_t *group_patch(json_t *patch, const field_t *group, json_t *given) {
    if (!json_object_get(patch, group->name)) {
        const char *name = group->members->name;
        json_t *first = !group->is_first_alone  ? NULL
                        : json_is_object(given) ? json_object_get(given, name)
                                                : given;
        json_object_set_new(patch, group->name,
                            json_is_string(first) ? json_pack("{sO}", name, first) : json_object());
    }
    return json_object_get(patch, group->name);
}

/* For a name written as a query would have it: "rules.strict". */
static const field_t *group_before(const char *dot, const char *name, const field_t *table) {
    char *head = memory_copy_text(name, (size_t)(dot - name));
    const field_t *group = fields_find(table, head);
    free(head);
    return group && group->members && fields_find(group->members, dot + 1) ? group : NULL;
}

static void note(unknown_t *unknown, json_t *object, const path_t *at, const field_t *table,
                 json_t *patch) {
    problem_t *problem = unknown->problem;
    json_t *names = json_array(), *value = json_object_get(object, at->key);
    fields_add_names(table, names);
    const char *dot = strchr(at->key, '.'), *member = dot ? dot + 1 : at->key;
    const field_t *group = dot ? group_before(dot, at->key, table) : fields_group_of(table, member);
    const char *meant = group ? member : suggest_nearest_in(at->key, names);
    if (!unknown->count++) {
        problem_invalid(problem, at, "The question has a setting that is not known.");
        suggest_advise(problem, group ? NULL : meant, names);
    } else {
        problem_advise(problem, "%s is not known either.", path_name(at).text);
    }
    json_object_set_new(patch, at->key, json_null());
    if (group) {
        problem_advise(problem, "%s belongs in %s.", quoted(member).text, group->name);
        object = json_object_get(object, group->name);
        patch = group_patch(patch, group, object);
        unknown->moved++;
    }
    if (!meant || json_object_get(object, meant) || json_object_get(patch, meant))
        unknown->dropped++;
    else
        unknown->is_too_large |= json_object_set_new(patch, meant, field_echo(value)) != 0;
    json_decref(names);
}

/* Returns the patch that mends what it finds, or NULL for nothing. */
static json_t *find(unknown_t *unknown, json_t *object, const path_t *at, const field_t *table) {
    json_t *patch = NULL, *value;
    const char *key;
    json_object_foreach (object, key, value) {
        const field_t *field = fields_find(table, key);
        json_t *inner = field && field->members
                            ? find(unknown, value, PATH_KEY(at, key), field->members)
                            : NULL;
        if (!patch && (inner || !field))
            patch = json_object();
        if (inner)
            json_object_update_new(group_patch(patch, field, value), inner);
        else if (!field && unknown->count < MOST_UNKNOWN)
            note(unknown, object, PATH_KEY(at, key), table, patch);
    }
    return patch;
}

static const char *title_of(const unknown_t *unknown) {
    if (unknown->dropped == unknown->count)
        return "Leave out what is not known";
    if (unknown->dropped)
        return "Mend what can be mended, and leave out the rest";
    return unknown->moved ? "Put each setting in its place" : "Mend the spelling";
}

bool unknown_check(json_t *object, const path_t *at, const field_t *table, problem_t *problem) {
    unknown_t unknown = {.problem = problem};
    json_t *patch = find(&unknown, object, at, table);
    if (!patch)
        return true;
    if (!unknown.is_too_large && unknown.count < MOST_UNKNOWN)
        return problem_fix(problem, path_patch(at, patch), "%s", title_of(&unknown));
    json_decref(patch);
    return false;
}
