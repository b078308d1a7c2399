#include "handlers/request/query.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/count.h"
#include "base/limits.h"
#include "base/memory.h"
#include "handlers/request/body.h"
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

char *query_trim(char *text) {
    text += strspn(text, " ");
    for (size_t size = strlen(text); size && text[size - 1] == ' ';)
        text[--size] = '\0';
    return text;
}

char *query_cut_last(char *text) {
    char *colon = strrchr(text, ':');
    if (colon)
        *colon = '\0';
    return colon ? query_trim(colon + 1) : NULL;
}

static json_t *parse_json(const char *text) {
    problem_t ignored = {0};
    json_t *json = body_parse(text, strlen(text), &ignored);
    problem_free(&ignored);
    return json;
}

/* What the text is as JSON, unless that is no value for this field: [16] is a pattern. */
static json_t *as_json(const field_t *field, const char *text) {
    bool is_word = field && (field->type == FIELD_STRING || field->type == FIELD_CHOICE);
    if (!*text || !strchr(is_word ? "\"" : "\"[{", *text))
        return !is_word && strcmp(text, "null") == 0 ? json_null() : NULL;
    json_t *json = parse_json(text);
    if (field && field->list && field->list->type == FIELD_STRING &&
        json_is_number(json_array_get(json, 0))) {
        json_decref(json);
        return NULL;
    }
    bool is_one_item = field && field->list && !field->or_one && json && !json_is_array(json);
    return is_one_item ? json_pack("[o]", json) : json;
}

static json_t *as_number(const char *text) {
    text += strspn(text, " "); /* a URL's +5 */
    bool is_short = strlen(text) < EXACT_DIGITS;
    if (*text && is_short && !text[strspn(text, "0123456789")])
        return json_real((double)strtoll(text, NULL, 10));
    return *text == '-' || isdigit((unsigned char)*text) ? parse_json(text) : NULL;
}

/* A form's checkbox sends "on". */
static json_t *as_flag(const char *text) {
    static const char *const words[] = {"true", "false", "1", "0", "on", "off", "yes", "no", ""};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0)
            return json_boolean(i % 2 == 0);
    return NULL;
}

static json_t *as_typed(const field_t *field, char *text);

static json_t *as_list(const field_t *field, char *text) {
    if (field->or_one && !strchr(text, ','))
        return as_typed(field->list, text);
    json_t *list = json_array();
    for (char *rest = *text ? text : NULL; rest;)
        json_array_append_new(list, as_typed(field->list, query_trim(strsep(&rest, ","))));
    return list;
}

/* Y:1,R:2, with each name once. */
static json_t *as_map(const field_t *field, char *text) {
    json_t *map = json_object();
    while (text && map) {
        char *name = strsep(&text, ","), *item = query_cut_last(name);
        if (item && !json_object_get(map, query_trim(name))) {
            json_object_set_new(map, query_trim(name), as_typed(field->map, item));
        } else {
            json_decref(map);
            map = NULL;
        }
    }
    return map;
}

/* NULL only for a map, or where `from_text` gives that. */
static json_t *as_typed(const field_t *field, char *text) {
    json_t *json = NULL;
    if (field->from_text)
        return field->from_text(text);
    if (field->list || field->map)
        return (field->list ? as_list : as_map)(field, text);
    if (field->type == FIELD_INTEGER)
        json = as_number(text);
    else if (field->type == FIELD_FLAG)
        json = as_flag(text);
    else if (field->type == FIELD_GROUP && !*text)
        json = json_object();
    return json ? json : json_string(text);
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

/* Of text that did not parse. A pattern may open with a bracket, as may a user's own name. */
static bool is_meant_as_json(const field_t *field, const char *text) {
    if (!field || !(field->list || field->map || field->members) || !*text || !strchr("[{", *text))
        return false;
    char next = text[1 + strspn(text + 1, " ")];
    return next == '"' || next == '\'' || field->members ||
           (field->list && field->list->type == FIELD_INTEGER);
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
    json_t *value = as_json(field, text), *object;
    bool added = true;
    if (!value && is_meant_as_json(field, text))
        return refuse_json(at, text, problem);
    if (json_is_object(value) && !(field && field->list) &&
        (object = enter(parent, at->key, field)))
        merge_patch(object, value);
    else if (value || (value = field ? as_typed(field, text) : json_string(text)))
        added = store(parent, at, field, value, problem);
    else
        added = problem_invalid(problem, at, "%s cannot be %s.", field_label(field, at).text,
                                typed.text) ||
                problem_advise(problem, "In a query, write it like %s=%s.", at->key,
                               field->example ? field->example : "NAME:VALUE,NAME:VALUE");
    json_decref(value);
    return added;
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
    if (dot && !(field && (field->members || field->map))) {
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
        valid = values <= LIMIT_JSON_VALUES
                    ? add_pair(fields, NULL, &(field_t){.members = table}, name, text, problem)
                    : refuse_count(problem);
        free(name);
        free(text);
    }
    return valid;
}
