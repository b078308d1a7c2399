/* The request's fields that say how to read a table. */
#pragma once

#include "handlers/handler.h"
#include "handlers/spice/cards/notation.h"

enum {
    SHEET_UNSET = -1,
    BLANK_POINTS_ZERO,
    BLANK_POINTS_SKIP,
};

/* Start from SHEET_OPTIONS_UNSET. */
typedef struct {
    json_t *table, *sheet;
    struct {
        const char *points, *cost, *name, *weight;
        json_t *resources, *parts, *ignore, *rewards, *tags;
    } columns;
    json_t *where;
    bool skip_bad_rows, preview;
    int decimal;   /* in sheet_decimal_names */
    int separator; /* in dialect_names */
    int blank_points;
    notation_kind_t notation; /* a list of cards has it too, so the route declares it */
    int64_t header_line;
} sheet_options_t;

#define SHEET_OPTIONS_UNSET                                                                        \
    {                                                                                              \
        .decimal = SHEET_UNSET, .separator = SHEET_UNSET, .header_line = SHEET_UNSET,              \
        .blank_points = SHEET_UNSET, .notation = NOTATION_ANY                                      \
    }

/* For the route's table, as a group with no name. */
extern const field_t sheet_fields[];
extern const char *const sheet_decimal_names[];

/* The limits of cards and tables. */
extern const limit_t sheet_limits[];
