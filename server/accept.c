#include "server/accept.h"

#include <stdlib.h>
#include <string.h>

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

bool accept_prefers_text(const char *accept) {
    return quality_of(accept, "text/plain", "text/*") >
           quality_of(accept, "application/json", "application/*");
}
