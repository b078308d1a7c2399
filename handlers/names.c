#include "handlers/names.h"

#include <ctype.h>

enum {
    MOST_LISTED = 24,
    LONGEST_COMPARED = 48,
};

void names_add_list(buffer_t *out, const char *const *names, size_t count,
                    const char *conjunction) {
    for (size_t i = 0; i < count; i++) {
        if (i == MOST_LISTED) {
            buffer_printf(out, " %s %zu more", conjunction, count - i);
            return;
        }
        if (i && i + 1 == count)
            buffer_printf(out, " %s ", conjunction);
        else if (i)
            buffer_add_text(out, ", ");
        buffer_add_text(out, quoted(names[i]).text);
    }
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's distance, ignoring case. */
static size_t distance(const char *from, const char *to) {
    size_t length = strnlen(to, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; from[i] && i < LONGEST_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            bool differs = tolower((unsigned char)from[i]) != tolower((unsigned char)to[j]);
            size_t best = smaller(diagonal + differs, smaller(row[j], row[j + 1]) + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[length];
}

bool names_refuse_unknown(problem_t *problem, const path_t *at, const char *noun, const char *name,
                          const char *const *known, size_t count) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t edits = distance(name, known[i]);
        if (edits < least) {
            least = edits;
            nearest = known[i];
        }
    }
    buffer_t hint = {0};
    /* A name that shares less than half its letters is no likely slip. */
    if (nearest && 2 * least <= strlen(nearest))
        buffer_printf(&hint, " Did you mean %s?", quoted(nearest).text);
    if (count) {
        buffer_add_text(&hint, " Accepted here: ");
        names_add_list(&hint, known, count, "and");
        buffer_add_char(&hint, '.');
    }
    problem_invalid(problem, at, "Unknown %s %s.%s", noun, quoted(name).text, buffer_text(&hint));
    buffer_free(&hint);
    return false;
}
