#include "server/http/accept.h"

#include <stdlib.h>
#include <string.h>

#include "base/count.h"

static bool equals(const char *range, size_t length, const char *name) {
    return strlen(name) == length && strncasecmp(range, name, length) == 0;
}

static double quality_parameter(const char *parameters) {
    while (*(parameters += strcspn(parameters, ";,")) == ';') {
        parameters += strspn(parameters, "; \t");
        if (strncasecmp(parameters, "q=", 2) == 0)
            return strtod(parameters + 2, NULL);
    }
    return 1;
}

/* The quality that the most specific matching range gives. */
static double quality_of(const char *accept, const char *type, const char *family) {
    double quality = 0;
    int best = 0;
    for (; *(accept += strspn(accept, ", \t")); accept += strcspn(accept, ",")) {
        size_t length = strcspn(accept, ";, \t");
        int specificity = equals(accept, length, type)     ? 3
                          : equals(accept, length, family) ? 2
                                                           : equals(accept, length, "*/*");
        if (specificity > best) {
            best = specificity;
            quality = quality_parameter(accept);
        }
    }
    return quality;
}

format_t accept_format(const char *accept) {
    static const char *const types[] = {[FORMAT_TEXT] = "text/plain",
                                        [FORMAT_CSV] = "text/csv",
                                        [FORMAT_MARKDOWN] = "text/markdown"};
    format_t best = FORMAT_JSON;
    double highest = quality_of(accept, "application/json", "application/*");
    for (format_t format = FORMAT_TEXT; format < COUNT_OF(types); format++) {
        double quality = quality_of(accept, types[format], "text/*");
        if (quality > highest) {
            highest = quality;
            best = format;
        }
    }
    return best;
}

const char *accept_query_value(const char *query, const char *name) {
    size_t length = strlen(name);
    for (const char *at = query; (at = strstr(at, name)); at += length)
        if ((at == query || at[-1] == '&') && at[length] == '=')
            return at + length + 1;
    return "";
}

format_t accept_query_format(const char *query, format_t otherwise) {
    static const char *const names[] = {[FORMAT_JSON] = "json",
                                        [FORMAT_TEXT] = "text",
                                        [FORMAT_CSV] = "csv",
                                        [FORMAT_MARKDOWN] = "markdown"};
    const char *value = accept_query_value(query, "format");
    for (format_t format = 0; format < COUNT_OF(names); format++)
        if (equals(value, strcspn(value, "&"), names[format]))
            return format;
    return otherwise;
}
