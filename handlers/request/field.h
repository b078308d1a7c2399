/* Field tables. A route declares each field once, with its place in a struct, and its type follows
 * from that member's. One loop then checks and stores them, and the query, the form, the command
 * line and "did you mean" all read the same table. */
#pragma once

#include <stddef.h>

#include <flint/fmpq.h>
#include <jansson.h>

#include "handlers/answer/problem.h"

typedef enum {
    FIELD_GROUP,    /* an object of `members`, which have the places */
    FIELD_INTEGER,  /* int64_t */
    FIELD_RATIONAL, /* fmpq, already initialized */
    FIELD_FLAG,     /* bool */
    FIELD_STRING,   /* const char *, borrowed from the request */
    FIELD_CHOICE,   /* an int or an enum: the index in `choices` */
    FIELD_JSON,     /* json_t *, borrowed: a `list`, a `map`, or else anything */
} field_type_t;

/* clang-format off */
#define FIELD_IN(holder, member)                                                                   \
    .offset = offsetof(holder, member),                                                            \
    .type = _Generic(&((holder *)0)->member,                                                       \
        int64_t *: FIELD_INTEGER, fmpq_t *: FIELD_RATIONAL, fmpq *: FIELD_RATIONAL,                \
        bool *: FIELD_FLAG, const char **: FIELD_STRING, int *: FIELD_CHOICE,                      \
        unsigned *: FIELD_CHOICE, json_t **: FIELD_JSON)
/* clang-format on */

/* The item of a list or a map. */
#define FIELD_ITEM(...) (&(const field_t){NULL, __VA_ARGS__})

/* A table ends with {0}. A place keeps its value, the default, when its field is absent or null. */
typedef struct field {
    const char *name; /* a group with no name lends its members to the table that it is in */
    /* How a reason opens: "The quorum". # stands for the item's number, and @ for its name. */
    const char *label;
    field_type_t type;
    size_t offset; /* a group's is added to its members' */

    bool required;
    int64_t min;                /* an integer's least value, or a list's least length */
    int64_t limit;              /* their greatest, past which is `over_limit`; 0 for none */
    const char *const *choices; /* ends with NULL */

    const struct field *members;
    bool is_first_alone; /* a group may be given as its first member alone */
    bool is_bare;        /* a query may name its members without it */

    /* Strings and choices are checked. The route reads other items, by field_read(). */
    const struct field *list;
    const struct field *map; /* an object whose keys are the user's own names */
    bool or_one;             /* one item may stand for the list */

    /* A query's shorthand, where the type's own will not do. It may cut the text up, and returns
     * NULL if that is not like `example`. */
    json_t *(*from_text)(char *text);
    const char *example;
} field_t;

/* NULL if the table has no such field. */
const field_t *fields_find(const field_t *table, const char *name);
/* The table's group that has such a member, a bare one before others; or NULL. */
const field_t *fields_group_of(const field_t *table, const char *name);
/* Appends the table's names to a JSON list. */
void fields_add_names(const field_t *table, json_t *names);

/* The field's label, for a reason of the route's own. */
phrase_t field_label(const field_t *field, const path_t *at);

/* For a share that was refused: if it is a whole number up to 100, offers it as a percentage.
 * Returns false. */
bool field_offer_percent(const fmpq_t share, const path_t *at, problem_t *problem);

/* Whether an object, which may be NULL, has this member and it is not null. */
bool field_is_given(const json_t *object, const char *name);
/* Whether a list of strings, which may be NULL, holds this one. */
bool field_lists(const json_t *list, const char *word);

enum {
    FIELD_MOST_ECHOED_BYTES = 65536
};

/* A copy of a value from the request, to stand in a fix, with every number as it was meant. NULL if
 * it is too large for that. */
json_t *field_echo(json_t *value);
