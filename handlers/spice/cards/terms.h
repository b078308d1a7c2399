/* The names of a deck's resources and tags. Spellings that differ only in letter case, spaces or
 * the form of an accent are one name, shown as first met; a single letter is shown in upper case.
 */
#pragma once

#include "handlers/answer/problem.h"
#include "solvers/spice/limits.h"

#define TERMS_NONE SIZE_MAX

/* {0} is empty. */
typedef struct spice_terms {
    size_t count;
    char *names[LIMIT_SPICE_TERMS];
    char *keys[LIMIT_SPICE_TERMS];
    buffer_t key; /* of the name last sought in vain */
} terms_t;

/* These return the term's index, or TERMS_NONE. */
size_t terms_find(terms_t *terms, const char *name, size_t size);
/* Right after terms_find() has failed: the same word with or without an English plural's "s". */
size_t terms_find_other_number(terms_t *terms);
/* Finds the name, or adds it if there is room and it is not too long. */
size_t terms_add(terms_t *terms, const char *name, size_t size);

void terms_remove(terms_t *terms, size_t term);
void terms_free(terms_t *terms);

/* Says why terms_add() failed, with `advice` if it was for want of room. Returns false. */
bool terms_refuse_more(const terms_t *terms, const path_t *at, const char *advice,
                       problem_t *problem);
