#include "handlers/request/suggest.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/answer/dump.h"

enum {
    LONGEST_COMPARED = 48
};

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

const char *suggest_nearest(const char *name, const char *const *known, size_t count) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t edits = distance(name, known[i]);
        if (edits < least) {
            least = edits;
            nearest = known[i];
        }
    }
    /* A name that shares less than half its letters is no likely slip. */
    return nearest && 2 * least <= strlen(nearest) ? nearest : NULL;
}

/* Release with free(). */
static const char **strings_of(const json_t *list) {
    const char **strings = memory_alloc(json_array_size(list), sizeof *strings);
    for (size_t i = 0; i < json_array_size(list); i++)
        strings[i] = json_string_value(json_array_get(list, i));
    return strings;
}

const char *suggest_nearest_in(const char *name, const json_t *known) {
    const char **names = strings_of(known);
    const char *nearest = suggest_nearest(name, names, json_array_size(known));
    free(names);
    return nearest;
}

void suggest_advise(problem_t *problem, const char *meant, json_t *known) {
    notice_t *notice = problem_notice(problem);
    if (!notice || !json_array_size(known))
        return;
    if (meant)
        notice_advise(notice, "Did you mean %s?", quoted(meant).text);
    const char **names = strings_of(known);
    notice_advise(notice, "Accepted here: ");
    phrase_add_list(&notice->advice, names, json_array_size(known), "and");
    buffer_add_char(&notice->advice, '.');
    free(names);
    problem->accepted = json_incref(known);
}

bool suggest_refuse(problem_t *problem, const path_t *at, const char *noun, const char *name,
                    const char *const *known, size_t count) {
    const char *meant = suggest_nearest(name, known, count);
    problem_invalid(problem, at, "There is no %s %s.%s%s%s", noun, quoted(name).text,
                    meant ? " Did you mean " : "", meant ? quoted(meant).text : "",
                    meant ? "?" : "");
    json_t *names = dump_strings(known, count);
    suggest_advise(problem, NULL, names);
    json_decref(names);
    return false;
}
