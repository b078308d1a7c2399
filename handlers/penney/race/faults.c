#include "handlers/penney/race/faults.h"

enum {
    MOST_NAMED = 10
};

bool race_name_other_faults(const char *noun, const size_t *indices, size_t count,
                            problem_t *problem) {
    if (!count)
        return false;
    buffer_t *reason = &problem->notice.reason;
    buffer_printf(reason, " Also mend %s%s", noun, plural((int64_t)count));
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        buffer_printf(reason, "%s %zu", !i ? "" : i + 1 < count ? "," : " and", indices[i] + 1);
    if (count > MOST_NAMED)
        buffer_printf(reason, " and %s more", grouped((int64_t)(count - MOST_NAMED)).text);
    buffer_add_char(reason, '.');
    return false;
}
