#include "handlers/spice/shorthand.h"

#include "handlers/request/query_value.h"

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

json_t *shorthand_costs(char *value) {
    json_t *list = json_array();
    for (char *rest = *value ? value : NULL; rest;)
        json_array_append_new(list, json_string(next_cost(&rest)));
    return list;
}

json_t *shorthand_trades(char *value) {
    if (!strchr(value, ':'))
        return json_string(value);
    json_t *list = json_array();
    while (value) {
        char *give = next_cost(&value), *get = query_cut_last(give);
        if (!get)
            return discard(list);
        json_array_append_new(list, json_pack("{ssss}", "give", give, "get", get));
    }
    return list;
}

json_t *shorthand_bounds(char *value) {
    json_t *object = json_object();
    while (value) {
        char *key = strsep(&value, ","), *max = query_cut_last(key), *min = query_cut_last(key);
        if (!max || !min || json_object_get(object, query_trim(key)))
            return discard(object);
        json_object_set_new(
            object, query_trim(key),
            json_pack("{ss?ss?}", "min", *min ? min : NULL, "max", *max ? max : NULL));
    }
    return object;
}
