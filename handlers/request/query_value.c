#include "handlers/request/query_value.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/count.h"
#include "base/limits.h"
#include "handlers/request/body.h"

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

json_t *query_as_json(const field_t *field, const char *text) {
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

static json_t *as_list(const field_t *field, char *text) {
    if (field->or_one && !strchr(text, ','))
        return query_as_typed(field->list, text);
    json_t *list = json_array();
    for (char *rest = *text ? text : NULL; rest;)
        json_array_append_new(list, query_as_typed(field->list, query_trim(strsep(&rest, ","))));
    return list;
}

/* Y:1,R:2, with each name once. */
static json_t *as_map(const field_t *field, char *text) {
    json_t *map = json_object();
    while (text && map) {
        char *name = strsep(&text, ","), *item = query_cut_last(name);
        if (item && !json_object_get(map, query_trim(name))) {
            json_object_set_new(map, query_trim(name), query_as_typed(field->map, item));
        } else {
            json_decref(map);
            map = NULL;
        }
    }
    return map;
}

json_t *query_as_typed(const field_t *field, char *text) {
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

/* A pattern may open with a bracket, as may a user's own name. */
bool query_is_meant_as_json(const field_t *field, const char *text) {
    if (!field || !(field->list || field->map || field->members) || !*text || !strchr("[{", *text))
        return false;
    char next = text[1 + strspn(text + 1, " ")];
    return next == '"' || next == '\'' || field->members ||
           (field->list && field->list->type == FIELD_INTEGER);
}
