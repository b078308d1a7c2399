#include "handlers/spice/cards/terms.h"

#include <stdlib.h>

#include <unicase.h>

#include "base/memory.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/cards/spelling.h"
#include "solvers/spice/limits.h"

enum {
    SHORTEST_SINGULAR = 3
};

static size_t index_of(char *const *list, size_t count, const char *text, size_t size) {
    for (size_t i = 0; i < count; i++)
        if (list[i][0] == text[0] && strncmp(list[i], text, size) == 0 && !list[i][size])
            return i;
    return TERMS_NONE;
}

size_t terms_find(terms_t *terms, const char *name, size_t size) {
    size_t term = index_of(terms->names, terms->count, name, size);
    if (term == TERMS_NONE) /* lower case is mostly its own key, and folding is slow */
        term = index_of(terms->keys, terms->count, name, size);
    if (term != TERMS_NONE)
        return term;
    const char *key = spelling_of(&terms->key, name, size, SPELLING_KEY);
    return index_of(terms->keys, terms->count, key, terms->key.size);
}

size_t terms_find_other_number(terms_t *terms) {
    buffer_t *key = &terms->key;
    if (key->size < SHORTEST_SINGULAR)
        return TERMS_NONE;
    if (key->data[key->size - 1] != 's')
        buffer_add_char(key, 's');
    else if (--key->size < SHORTEST_SINGULAR)
        return TERMS_NONE;
    return index_of(terms->keys, terms->count, key->data, key->size);
}

static char *shown_name(const char *name, size_t size) {
    buffer_t shown = {0};
    ucs4_t first;
    const char *rest = spelling_next(spelling_of(&shown, name, size, SPELLING_SHOWN), &first);
    if (first && !*rest) {
        shown.size = 0;
        shown.size = (size_t)u8_uctomb((uint8_t *)buffer_room(&shown, 4), uc_toupper(first), 4);
    }
    char *copy = memory_copy_text(shown.data, shown.size);
    buffer_free(&shown);
    return copy;
}

size_t terms_add(terms_t *terms, const char *name, size_t size) {
    size_t term = terms_find(terms, name, size);
    if (term != TERMS_NONE || terms->count == LIMIT_SPICE_TERMS || size > LIMIT_SPICE_NAME_BYTES)
        return term;
    char *shown = shown_name(name, size);
    term = terms_find(terms, shown, strlen(shown)); /* Turkish ı is shown as I, but keyed apart */
    if (term != TERMS_NONE) {
        free(shown);
        return term;
    }
    terms->names[terms->count] = shown;
    terms->keys[terms->count] = memory_copy_text(terms->key.data, terms->key.size);
    return terms->count++;
}

void terms_remove(terms_t *terms, size_t term) {
    free(terms->names[term]);
    free(terms->keys[term]);
    for (terms->count--; term < terms->count; term++) {
        terms->names[term] = terms->names[term + 1];
        terms->keys[term] = terms->keys[term + 1];
    }
}

void terms_free(terms_t *terms) {
    while (terms->count)
        terms_remove(terms, terms->count - 1);
    buffer_free(&terms->key);
}

bool terms_refuse_more(const terms_t *terms, const path_t *at, const char *advice,
                       problem_t *problem) {
    if (terms->count < LIMIT_SPICE_TERMS)
        return problem_over_limit(problem, at, LIMIT_SPICE_NAME_BYTES,
                                  "The name of a resource or a tag may have at most %d bytes.",
                                  LIMIT_SPICE_NAME_BYTES);
    return problem_over_limit(problem, at, LIMIT_SPICE_TERMS,
                              "The cards have more than %d resources and bonuses in all. %s",
                              LIMIT_SPICE_TERMS, advice);
}
