/* Numbers as spreadsheets write them: 2,5 and 1 200 and −3 and $4 and 60%. */
#pragma once

#include <stdbool.h>

#include "handlers/request/rational.h"

typedef enum {
    CELL_EMPTY,
    CELL_NUMBER,
    CELL_DASH,    /* 0, in the accountant's style */
    CELL_MISSING, /* n/a, ? or #REF!: where a number should be */
    CELL_TEXT,
} cell_kind_t;

/* The values are bits, so that a column can gather those that it has shown. */
typedef enum {
    DECIMAL_UNKNOWN = 0,
    DECIMAL_POINT = 1,
    DECIMAL_COMMA = 2,
    DECIMAL_BOTH = 3,
} decimal_t;

enum {
    NUMBER_LONGEST = 120
};

typedef struct {
    char plain[NUMBER_LONGEST + 1]; /* with no groups, and a point for its decimal mark */
    decimal_t shows;                /* the mark that its writer must have been using */
    decimal_t doubtful; /* the mark of 1,000 or 1.000, which could as well group thousands */
} numeral_t;

/* Fills `numeral` for a CELL_NUMBER or a CELL_DASH. */
cell_kind_t number_scan(const char *cell, numeral_t *numeral);

/* `decimal` matters to a doubtful numeral only. */
rational_status_t number_value(const numeral_t *numeral, decimal_t decimal, fmpq_t value);

/* A decimal such as -2.75 or 2,75, that fits a machine word and is in no doubt. These two give what
 * the two above would, several times faster. */
typedef struct {
    slong digits;
    unsigned places;
    decimal_t shows;
} short_numeral_t;

bool number_scan_short(const char *cell, short_numeral_t *numeral);
void number_short_value(short_numeral_t numeral, fmpq_t value);

/* 2/2 or 0/7: a fraction that is not in lowest terms, and so rather a pair of figures. */
bool number_is_pair(const char *cell);
/* 1 for a tick such as x or yes, 0 for its opposite, and -1 for any other cell. */
int number_of_tick(const char *cell);

/* Whether the cell is a number. A doubtful mark is a decimal one, unless `decimal` is the other. */
bool number_read(const char *cell, decimal_t decimal, fmpq_t value);
cell_kind_t number_kind(const char *cell);

/* The value of a cell of up to nine digits and nothing else, or -1. Most cells are such. */
static inline int number_small(const char *cell) {
    unsigned value = (unsigned char)cell[0] - (unsigned)'0';
    if (value > 9)
        return -1;
    for (int i = 1; cell[i]; i++) {
        unsigned digit = (unsigned char)cell[i] - (unsigned)'0';
        if (digit > 9 || i == 9)
            return -1;
        value = 10 * value + digit;
    }
    return (int)value;
}
