#include "handlers/request/query.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "handlers/request/body.h"
#include "handlers/request/query_value.h"
#include "handlers/request/suggest.h"

/* NULL unless the result is UTF-8 without a NUL. A % that starts no escape is itself. */
static json_t *decode(const char *from, const char *end) {
    buffer_t text = {0};
    for (; from < end; from++) {
        if (*from == '%' && end - from > 2 && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            buffer_add_char(&text, (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16));
            from += 2;
        } else {
            buffer_add_char(&text, *from == '+' ? ' ' : *from);
        }
    }
    json_t *string = strlen(buffer_text(&text)) == text.size ? json_string(text.data) : NULL;
    buffer_free(&text);
    return string;
}

static bool refuse_count(problem_t *problem) {
    return problem_over_limit(problem, NULL, LIMIT_JSON_VALUES,
                              "A question may hold at most %s values.",
                              grouped(LIMIT_JSON_VALUES).text);
}

bool query_split(const char *text, size_t size, json_t *pairs, problem_t *problem) {
    for (const char *last = text + size, *end; text < last; text = end + 1) {
        end = memchr(text, '&', (size_t)(last - text));
        end = end ? end : last;
        const char *sign = memchr(text, '=', (size_t)(end - text));
        if (end == text)
            continue;
        if (json_array_size(pairs) == LIMIT_QUERY_PAIRS)
            return problem_over_limit(problem, NULL, LIMIT_QUERY_PAIRS,
                                      "A form may hold at most %s settings.",
                                      grouped(LIMIT_QUERY_PAIRS).text) ||
                   problem_advise(problem, "Give a list with commas, or send JSON.");
        if (json_array_append_new(pairs, json_pack("[oo]", decode(text, sign ? sign : end),
                                                   decode(sign ? sign + 1 : end, end))) != 0)
            return problem_invalid(problem, NULL, "The question holds bytes that are not text.") ||
                   problem_advise(problem, "A query must be percent-encoded UTF-8.");
    }
    return true;
}

/* A misspelt or misplaced name is read as the field meant, so that its fix has the right type. */
static const field_t *likely_field(const field_t *table, const char *name) {
    const field_t *field = fields_find(table, name);
    if (field)
        return field;
    if ((field = fields_group_of(table, name)))
        return fields_find(field->members, name);
    json_t *names = json_array();
    fields_add_names(table, names);
    const char *nearest = suggest_nearest_in(name, names);
    field = nearest ? fields_find(table, nearest) : NULL;
    json_decref(names);
    return field;
}

/* The group that a name at the top belongs in, where the table does not have it itself. */
static const field_t *bare_group(const field_t *table, const char *name,
                                 const field_t *(*find)(const field_t *, const char *)) {
    for (const field_t *field = table, *group; field->name || field->members; field++) {
        if (!field->name && (group = bare_group(field->members, name, find)))
            return group;
        if (field->is_bare && find(field->members, name))
            return field;
    }
    return NULL;
}

/* RFC 7396 */
static void merge_patch(json_t *object, json_t *patch) {
    const char *key;
    json_t *value;
    json_object_foreach (patch, key, value) {
        if (json_is_object(value) && !json_is_object(json_object_get(object, key)))
            json_object_set_new(object, key, json_object());
        if (json_is_null(value))
            json_object_del(object, key);
        else if (json_is_object(value))
            merge_patch(json_object_get(object, key), value);
        else
            json_object_set(object, key, value);
    }
}

static bool refuse_twice(const path_t *at, problem_t *problem) {
    return problem_invalid(problem, at, "The same name is given twice.");
}

/* The member of `parent` as an object, or NULL if it is something else already. */
static json_t *enter(json_t *parent, const char *name, const field_t *field) {
    json_t *old = json_object_get(parent, name);
    if (!old)
        json_object_set_new(parent, name, json_object());
    else if (json_is_string(old) && field && field->is_first_alone)
        json_object_set_new(parent, name, json_pack("{sO}", field->members->name, old));
    return json_is_object(json_object_get(parent, name)) ? json_object_get(parent, name) : NULL;
}

/* Lists grow, and a map gains names. Anything else may be given once. */
static bool store(json_t *parent, const path_t *at, const field_t *field, json_t *value,
                  problem_t *problem) {
    json_t *old = json_object_get(parent, at->key), *item;
    if (!old)
        return json_object_set(parent, at->key, value) == 0;
    if (field && field->list) {
        if (!json_is_array(old))
            json_object_set_new(parent, at->key, old = json_pack("[O]", old));
        return (json_is_array(value) ? json_array_extend : json_array_append)(old, value) == 0;
    }
    if (field && field->is_first_alone && json_is_object(old) && json_is_string(value))
        return store(old, PATH_KEY(at, field->members->name), field->members, value, problem);
    if (!field || !field->map || !json_is_object(old) || !json_is_object(value))
        return refuse_twice(at, problem);
    const char *name;
    json_object_foreach (value, name, item)
        if (!store(old, PATH_NAME(at, name), field->map, item, problem))
            return false;
    return true;
}

/* Says why, as it would of a body. */
static bool refuse_json(const path_t *at, const char *text, problem_t *problem) {
    problem_t cause = {0};
    json_decref(body_parse(text, strlen(text), &cause));
    problem_invalid(problem, at, "%s", buffer_text(&cause.notice.reason));
    problem_advise(problem, "It is not JSON text.");
    problem_free(&cause);
    return false;
}

static bool add_value(json_t *parent, const path_t *at, const field_t *field, char *text,
                      problem_t *problem) {
    phrase_t typed = quoted(text);
    json_t *value = query_as_json(field, text), *object;
    bool added = true;
    if (!value && query_is_meant_as_json(field, text))
        return refuse_json(at, text, problem);
    if (json_is_object(value) && !(field && field->list) &&
        (object = enter(parent, at->key, field)))
        merge_patch(object, value);
    else if (value || (value = field ? query_as_typed(field, text) : json_string(text)))
        added = store(parent, at, field, value, problem);
    else
        added = problem_invalid(problem, at, "%s cannot be %s.", field_label(field, at).text,
                                typed.text) ||
                problem_advise(problem, "In a query, write it like %s=%s.", at->key,
                               field->example ? field->example : "NAME:VALUE,NAME:VALUE");
    json_decref(value);
    return added;
}

/* For patterns[2]. An item that came out of turn would else stand in the wrong place. */
static bool check_place(json_t *parent, const path_t *at, const char *place, problem_t *problem) {
    if (!json_object_get(parent, at->key))
        json_object_set_new(parent, at->key, json_array());
    char *end;
    if (strtoull(place, &end, 10) == json_array_size(json_object_get(parent, at->key)) && !*end)
        return true;
    return problem_invalid(problem, at, "The items of a list must be given whole, and in turn.") ||
           problem_advise(problem, "Number them from 0, or give the list as JSON text.");
}

/* Follows a dotted name down from `parent`, which is the value of `holder`. */
static bool add_pair(json_t *parent, const path_t *at, const field_t *holder, char *name,
                     char *text, problem_t *problem) {
    /* A user's own name may hold dots. */
    char *dot = !holder->map ? strchr(name, '.') : holder->map->members ? strrchr(name, '.') : NULL;
    if (dot)
        *dot = '\0';
    const field_t *field = holder->map ? holder->map : likely_field(holder->members, name);
    if (!at && !fields_find(holder->members, name)) {
        const field_t *group =
            bare_group(holder->members, name, field ? fields_find : likely_field);
        if (group) {
            const path_t *here = PATH_KEY(NULL, group->name);
            json_t *object = enter(parent, group->name, group);
            if (dot)
                *dot = '.';
            return object ? add_pair(object, here, group, name, text, problem)
                          : refuse_twice(here, problem);
        }
    }
    if (dot && field && field->list && isdigit((unsigned char)dot[1])) {
        if (!check_place(parent, PATH_KEY(at, name), dot + 1, problem))
            return false;
        dot = NULL;
    } else if (dot && !(field && (field->members || field->map))) {
        *dot = '.'; /* nothing is inside it, so the whole is an unknown name */
        dot = NULL;
        field = NULL;
    }
    const path_t *here = holder->map ? PATH_NAME(at, name) : PATH_KEY(at, name);
    if (!dot)
        return add_value(parent, here, field, text, problem);
    json_t *object = enter(parent, name, field);
    return object ? add_pair(object, here, field, dot + 1, text, problem)
                  : refuse_twice(here, problem);
}

/* Rewrites rules[greed][] as rules.greed, since many HTTP clients nest with brackets. After a dot,
 * brackets may be part of a user's own name. */
static void dot_brackets(const field_t *table, char *name) {
    char *open = name + strcspn(name, ".["), *to = open;
    if (*open != '[' || open[strlen(open) - 1] != ']')
        return;
    *open = '\0';
    if (!fields_find(table, name)) {
        *open = '[';
        return;
    }
    for (const char *from = open + 1, *end; from; from = end[1] ? end + 2 : NULL) {
        end = strstr(from, "][");
        end = end ? end : from + strlen(from) - 1;
        if (end > from) {
            *to++ = '.';
            to = (char *)memmove(to, from, (size_t)(end - from)) + (end - from);
        }
    }
    *to = '\0';
}

/* No fewer than the values that the text could make. */
static size_t count_values(const char *text) {
    size_t count = 1;
    for (; (text = strpbrk(text, ",[{")); text++)
        count++;
    return count;
}

static char *copy_of(const json_t *string) {
    return memory_copy_text(json_string_value(string), json_string_length(string));
}

bool query_read(const json_t *pairs, const field_t *table, json_t *fields, problem_t *problem) {
    size_t values = 0;
    bool valid = true;
    for (size_t i = 0; valid && i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        char *name = copy_of(json_array_get(pair, 0)), *text = copy_of(json_array_get(pair, 1));
        values += count_values(text);
        dot_brackets(table, name);
        valid = values <= LIMIT_JSON_VALUES
                    ? add_pair(fields, NULL, &(field_t){.members = table}, name, text, problem)
                    : refuse_count(problem);
        free(name);
        free(text);
    }
    return valid;
}
