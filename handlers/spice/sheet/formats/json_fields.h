/* The fields that the rows of a JSON sheet have, as a tree, and which of them become columns. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#define JSON_NO_COLUMN SIZE_MAX

typedef enum {
    SHAPE_CELL,    /* a string, a number, true, false or null */
    SHAPE_MEMBERS, /* an object, or a list of numbers: each member is a field of its own */
    SHAPE_WORDS,   /* a list of strings */
    SHAPE_AMOUNTS, /* a cost as a list such as [{"type": "wood", "count": 2}, {"ore": 1}] */
    SHAPE_PAIRS,   /* a cost as ["wood", 2, "ore", 1] or [2, "wood"] */
    SHAPE_OTHER,
} json_shape_t;

typedef struct json_field {
    char *key;
    bool is_cost, is_points; /* by its name */
    bool in_cost;            /* it is a cost, or a member of one */
    bool has_cell;           /* in some row, even a null one */
    bool has_value, has_number, has_false;
    bool is_count;   /* so that false is 0 */
    bool has_points; /* it is a list of effects, and its column holds the points among them */
    size_t unread;   /* in so many rows, it is of SHAPE_OTHER */
    bool too_wide;   /* its members are more than any cost has, and are left out */
    size_t column;
    struct json_field **members;
    size_t member_count, member_capacity;
    size_t expected; /* the member that should come next, since rows mostly agree in order */
    json_t *member_by_key;
} json_field_t;

json_shape_t json_field_list_shape(const json_field_t *field, json_t **list);

/* Where a list only wraps an object, that takes its place in *value. */
static inline json_shape_t json_field_shape(const json_field_t *field, json_t **value) {
    return json_is_array(*value)    ? json_field_list_shape(field, value)
           : json_is_object(*value) ? SHAPE_MEMBERS
                                    : SHAPE_CELL;
}

/* NULL if the field has no such member. A list's members are called 1, 2 and so on. */
json_field_t *json_field_member(json_field_t *field, const char *key);

/* Adds the fields of one row to `root`, which starts as {0}. */
void json_fields_gather(json_field_t *root, json_t *row);
/* Numbers the columns from `first`, and returns how many there then are. Where they would pass
 * `most`, the deepest fields are left out; the rows' own members never are. */
size_t json_fields_number(json_field_t *root, size_t first, size_t most);
void json_fields_free(json_field_t *root);

/* One item of SHAPE_AMOUNTS. */
typedef struct {
    const char *key; /* the name if `name` is NULL, and else that of its member */
    json_t *name;
    json_t *count; /* NULL for 1 */
} json_amount_t;

/* False if it is no such item. */
bool json_amount_read(json_t *item, json_amount_t *amount);
