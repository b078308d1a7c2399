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
