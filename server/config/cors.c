#include "server/config/cors.h"

#include <string.h>

#define SEPARATORS ", "
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"

static bool is_origin(const char *item, size_t length) {
    size_t scheme = strspn(item, LETTERS "+"), host = scheme + strlen("://");
    return scheme && length > host && strncmp(item + scheme, "://", strlen("://")) == 0 &&
           host + strspn(item + host, LETTERS "_:[]") == length;
}

bool cors_is_origin_list(const char *list) {
    for (size_t length; *(list += strspn(list, SEPARATORS)); list += length) {
        length = strcspn(list, SEPARATORS);
        if (!(length == 1 && *list == '*') && !is_origin(list, length))
            return false;
    }
    return true;
}

const char *cors_allowed_origin(const char *list, const char *origin) {
    for (size_t length; origin && *(list += strspn(list, SEPARATORS)); list += length) {
        length = strcspn(list, SEPARATORS);
        if (*list == '*')
            return "*";
        if (strlen(origin) == length && strncasecmp(list, origin, length) == 0)
            return origin;
    }
    return NULL;
}
