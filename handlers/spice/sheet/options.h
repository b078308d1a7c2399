/* The request's fields that say how to read a table. */
#pragma once

#include "handlers/handler.h"

enum {
    SHEET_UNSET = -1
};

/* Start from SHEET_OPTIONS_UNSET. */
typedef struct {
    json_t *table;
    struct {
        const char *points, *cost, *name;
        json_t *resources, *ignore, *rewards, *tags;
    } columns;
    json_t *where;
    bool skip_bad_rows, preview;
    int decimal;   /* in sheet_decimal_names */
    int separator; /* in sheet_separator_names */
    int64_t header_line;
} sheet_options_t;

#define SHEET_OPTIONS_UNSET                                                                        \
    { .decimal = SHEET_UNSET, .separator = SHEET_UNSET, .header_line = SHEET_UNSET }

/* For the route's table, as a group with no name. */
extern const field_t sheet_fields[];
extern const char *const sheet_decimal_names[], *const sheet_separator_names[];

/* The limits of cards and tables. */
extern const limit_t sheet_limits[];
