/* Declarative field tables: a handler lists its fields, and one loop checks and stores them. */
#pragma once

#include <flint/fmpq.h>
#include <jansson.h>

#include "handlers/problem.h"

typedef struct {
    const char *name;

    /* Exactly one destination is set, and gives the field its type. It keeps its value, the
     * default, when the field is absent or null. Strings and JSON are borrowed from the request. */
    int64_t *integer;
    fmpq *rational;
    bool *flag;
    const char **string;
    int *choice; /* the index in `choices` */
    json_t **list;
    json_t **object;
    json_t **any;

    bool required;
    bool *given;                /* if set, told whether the field was there */
    int64_t min;                /* an integer's least value, or a list's least length */
    int64_t limit;              /* their greatest, past which is `over_limit`; 0 for none */
    const char *const *choices; /* ends with NULL */
} field_t;

/* Reads an object. An unknown field is an error, whose message offers the nearest known one. */
bool fields_read(json_t *object, const path_t *at, const field_t *fields, size_t count,
                 problem_t *problem);

/* Reads one value, such as an item of a list. The field needs no name, and null is an error. */
bool field_read(json_t *value, const path_t *at, const field_t *field, problem_t *problem);
