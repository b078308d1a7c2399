/* The ways in which JSON holds a table, and one way to step through the rows of each. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    LAYOUT_NONE,
    LAYOUT_OBJECTS,    /* [{"vp": 2}] or {"Hut": {"vp": 2}} */
    LAYOUT_WRAPPED,    /* [{"Hut": {"vp": 2}}] */
    LAYOUT_LISTED,     /* {"Hut": [{"vp": 2}]}, where a few lists may have more faces */
    LAYOUT_COLUMNS,    /* {"vp": [2, 4]} or {"vp": {"0": 2, "1": 4}} */
    LAYOUT_HEADED,     /* [["name", "vp"], ["Hut", 2]], or with the names in a list beside it */
    LAYOUT_BARE_LISTS, /* [["Hut", 2]] or {"Hut": [1, 2]} */
} json_layout_t;

typedef struct {
    json_layout_t layout;
    json_t *value;
    json_t *header; /* of LAYOUT_HEADED */
} json_table_t;

/* `parent` holds `value`, and may be NULL. */
json_table_t json_table_of(json_t *value, json_t *parent);
/* How many rows it has as LAYOUT_OBJECTS, or members as LAYOUT_LISTED; 0 if it is no such table. */
size_t json_count_objects(json_t *value);

/* Steps through a list or an object alike. Start with {.parent = ...}. */
typedef struct {
    json_t *parent, *value;
    const char *key; /* NULL in a list */
    size_t position; /* from 1 */
    void *at;
} json_member_t;

bool json_next_member(json_member_t *member);
/* Its `value` is NULL if there is none. */
json_member_t json_first_member(json_t *value);
/* 0 for anything but a list or an object. */
size_t json_member_count(const json_t *value);

/* Start with {.table = ...}, and go on to the end. */
typedef struct {
    const json_table_t *table;
    json_t *value;
    const char *key; /* NULL unless the rows have keys */
    json_member_t place;
    size_t face;      /* of LAYOUT_LISTED, in the list at `place` */
    json_t *gathered; /* the row, from the columns */
} json_row_t;

bool json_next_row(json_row_t *row);
