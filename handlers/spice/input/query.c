#include "handlers/spice/input/query.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include <unistr.h>

#include "base/count.h"
#include "handlers/body.h"
#include "handlers/fields.h"
#include "handlers/names.h"

/* Each returns the JSON for a value, which it may cut up, or NULL if it is not in the right form.
 */
typedef json_t *form_t(char *value);

static char *trimmed(char *text) {
    text += strspn(text, " ");
    for (size_t size = strlen(text); size && text[size - 1] == ' ';)
        text[--size] = '\0';
    return text;
}

/* Ends `text` at its last colon, and returns what came after, or NULL. */
static char *cut_last(char *text) {
    char *colon = strrchr(text, ':');
    if (colon)
        *colon = '\0';
    return colon ? trimmed(colon + 1) : NULL;
}

/* Like strsep() at commas, but one with a space after it is part of a cost: "2 wood, 1 clay". */
static char *next_cost(char **rest) {
    char *cost = *rest, *comma = strchr(cost, ',');
    while (comma && comma[1] == ' ')
        comma = strchr(comma + 1, ',');
    if (comma)
        *comma = '\0';
    *rest = comma ? comma + 1 : NULL;
    return cost;
}

static json_t *discard(json_t *value) {
    json_decref(value);
    return NULL;
}

static json_t *as_text(char *value) {
    return *value ? json_string(value) : NULL;
}

static json_t *as_flag(char *value) {
    if (!*value || strcasecmp(value, "true") == 0 || strcmp(value, "1") == 0)
        return json_true();
    return strcasecmp(value, "false") == 0 || strcmp(value, "0") == 0 ? json_false() : NULL;
}

static json_t *as_whole_number(char *value) {
    bool digits = *value && !value[strspn(value, "0123456789")];
    return digits ? json_real(strtod(value, NULL)) : NULL;
}

static json_t *as_list(char *value) {
    json_t *list = json_array();
    for (char *rest = *value ? value : NULL; rest;)
        json_array_append_new(list, json_string(trimmed(strsep(&rest, ","))));
    return list;
}

static json_t *as_costs(char *value) {
    json_t *list = json_array();
    for (char *rest = *value ? value : NULL; rest;)
        json_array_append_new(list, json_string(next_cost(&rest)));
    return list;
}

static json_t *as_trades(char *value) {
    if (!strchr(value, ':'))
        return as_text(value);
    json_t *list = json_array();
    while (value) {
        char *give = next_cost(&value), *get = cut_last(give);
        if (!get)
            return discard(list);
        json_array_append_new(list, json_pack("{ssss}", "give", give, "get", get));
    }
    return list;
}

static json_t *as_pairs(char *value) {
    json_t *object = json_object();
    while (value) {
        char *key = strsep(&value, ","), *item = cut_last(key);
        if (!item || json_object_get(object, trimmed(key)))
            return discard(object);
        json_object_set_new(object, trimmed(key), json_string(item));
    }
    return object;
}

static json_t *as_bounds(char *value) {
    json_t *object = json_object();
    while (value) {
        char *key = strsep(&value, ","), *max = cut_last(key), *min = cut_last(key);
        if (!max || !min || json_object_get(object, trimmed(key)))
            return discard(object);
        json_object_set_new(
            object, trimmed(key),
            json_pack("{ss?ss?}", "min", *min ? min : NULL, "max", *max ? max : NULL));
    }
    return object;
}

static json_t *as_json(char *value) {
    problem_t ignored = {0};
    json_t *json =
        *value == '{' || *value == '[' ? body_parse(value, strlen(value), &ignored) : NULL;
    problem_free(&ignored);
    return json;
}

static const struct option {
    const char *name;
    form_t *form; /* NULL for `where`, which alone may repeat */
    const char *example;
    bool in_columns;
} options[] = {
    {"objective", as_text, "max", false},
    {"negative", as_flag, "true or false", false},
    {"bounds", as_bounds, "Y:1:3,R::5, with a minimum and a maximum for each name once", false},
    {"order", as_list, "Y,R,G", false},
    {"bonuses", as_list, "base,variety", false},
    {"guess", as_pairs, "Y:1,R:2, with each name once", false},
    {"quotes", as_costs, "YRG,BB", false},
    {"trades", as_trades, "YY:G,R:YYY or century", false},
    {"per_card", as_flag, "true or false", false},
    {"columns", as_json, "{\"points\":\"VP\"}", false},
    {"points", as_text, "VP, or %233 for the third column", true},
    {"cost", as_text, "Spices, or %233 for the third column", true},
    {"name", as_text, "Title, or %233 for the third column", true},
    {"resources", as_list, "wood,clay", true},
    {"ignore", as_list, "Level,Year", true},
    {"rewards", as_pairs, "Gold gained:Gold, with each column once", true},
    {"tags", as_list, "Mechanics", true},
    {"where", NULL, "Type:Minion", false},
    {"skip_bad_rows", as_flag, "true or false", false},
    {"preview", as_flag, "true or false", false},
    {"decimal", as_text, "point or comma", false},
    {"separator", as_text, "semicolon", false},
    {"header_line", as_whole_number, "3", false},
};

/* The member `key`, which becomes `make()` if it is not there yet. */
static json_t *member(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

static bool add_condition(json_t *request, char *value) {
    const char *column = strsep(&value, ":");
    if (!value)
        return false;
    json_t *values = member(member(request, "where", json_object), column, json_array);
    return json_array_append_new(values, json_string(value)) == 0;
}

/* Any list or object may also be written as JSON, for names that hold commas or colons. */
static bool add_option(json_t *request, const struct option *option, char *value,
                       problem_t *problem) {
    const path_t *at =
        PATH_KEY(option->in_columns ? PATH_KEY(NULL, "columns") : NULL, option->name);
    json_t *parent = option->in_columns ? member(request, "columns", json_object) : request;
    json_t *json = option->form == as_text ? NULL : as_json(value);
    if ((option->form || json) && json_object_get(parent, option->name)) {
        json_decref(json);
        return problem_invalid(problem, at,
                               "The query gives %s twice. Give it once; a list takes commas.",
                               option->name);
    }
    phrase_t typed = quoted(value);
    if (!json && option->form)
        json = option->form(value);
    bool valid = json ? json_object_set_new(parent, option->name, json) == 0
                      : !option->form && add_condition(request, value);
    return valid ||
           problem_invalid(problem, at, "In the query, %s cannot be %s. Write it like %s=%s.",
                           option->name, typed.text, option->name, option->example);
}

/* In place. False unless the result is UTF-8 without a NUL. A % that starts no escape is itself. */
static bool unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++, to++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to = *from == '+' ? ' ' : *from;
        }
    }
    *to = '\0';
    size_t size = (size_t)(to - text);
    return strlen(text) == size && !u8_check((const uint8_t *)text, size);
}

static bool add_parameter(json_t *request, char *parameter, problem_t *problem) {
    char *value = parameter + strcspn(parameter, "=");
    if (*value)
        *value++ = '\0';
    if (!unescape(parameter) || !unescape(value))
        return problem_invalid(problem, NULL, "The query must be percent-encoded UTF-8 text.");
    const char *names[COUNT_OF(options)];
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        names[i] = options[i].name;
        if (strcmp(parameter, names[i]) == 0)
            return add_option(request, &options[i], value, problem);
    }
    return names_refuse_unknown(problem, PATH_KEY(NULL, parameter), "query option", parameter,
                                names, COUNT_OF(options));
}

json_t *query_parse(const char *query, problem_t *problem) {
    buffer_t copy = {0};
    buffer_add_text(&copy, query);
    json_t *request = json_object();
    for (char *rest = buffer_text(&copy); rest && request;) {
        char *parameter = strsep(&rest, "&");
        if (*parameter && !add_parameter(request, parameter, problem))
            request = discard(request);
    }
    buffer_free(&copy);
    return request;
}
