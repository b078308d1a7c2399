/* Checks a request's values against a field table, and stores them. */
#pragma once

#include "handlers/request/field.h"

/* Reads an object into `holder`. An unknown field is an error (unknown.h). */
bool fields_read(json_t *object, const path_t *at, const field_t *table, void *holder,
                 problem_t *problem);

/* Reads one value into `place`, which is of the field's type. Null is an error. */
bool field_read(json_t *value, const path_t *at, const field_t *field, void *place,
                problem_t *problem);
