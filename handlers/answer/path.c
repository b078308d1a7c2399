#include "handlers/answer/path.h"

#include <stdio.h>

void path_add_pointer(buffer_t *out, const path_t *at) {
    if (!at)
        return;
    path_add_pointer(out, at->parent);
    buffer_add_char(out, '/');
    if (!at->key) {
        buffer_add_integer(out, (int64_t)at->index);
        return;
    }
    for (const char *letter = at->key; *letter; letter++) {
        if (*letter == '~' || *letter == '/')
            buffer_add_text(out, *letter == '~' ? "~0" : "~1");
        else
            buffer_add_char(out, *letter);
    }
}

phrase_t path_name(const path_t *at) {
    if (!at)
        return (phrase_t){"The request"};
    phrase_t phrase = at->parent ? path_name(at->parent) : (phrase_t){{0}};
    size_t used = strlen(phrase.text);
    if (at->key)
        snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s", used ? "." : "", at->key);
    else
        snprintf(phrase.text + used, sizeof phrase.text - used, "[%zu]", at->index);
    return phrase;
}

json_t *path_patch(const path_t *at, json_t *value) {
    for (; at && at->key; at = at->parent)
        value = json_pack("{so}", at->key, value);
    if (at)
        json_decref(value);
    return at ? NULL : value;
}
