#include "handlers/answer/warnings.h"

#include <stdlib.h>

#include "base/memory.h"

notice_t *warnings_add(warnings_t *warnings, const char *code, const char *reason, ...) {
    size_t i = 0;
    while (i < warnings->count && strcmp(warnings->items[i].code, code) != 0)
        i++;
    if (i == warnings->count) {
        warnings->items = memory_grow(warnings->items, &warnings->capacity, ++warnings->count,
                                      sizeof *warnings->items);
        warnings->items[i] = (struct warning){.code = code};
    }
    notice_t *notice = &warnings->items[i].notice;
    buffer_add_text(&notice->reason, notice->reason.size ? " " : "");
    BUFFER_FORMAT(&notice->reason, reason);
    return notice;
}

json_t *warnings_json(const warnings_t *warnings) {
    json_t *list = json_array();
    for (size_t i = 0; i < warnings->count; i++) {
        json_t *warning = json_pack("{ss}", "code", warnings->items[i].code);
        notice_json(warning, "", &warnings->items[i].notice);
        json_array_append_new(list, warning);
    }
    return list;
}

void warnings_report(report_t *report, const warnings_t *warnings) {
    report_break(report);
    for (size_t i = 0; i < warnings->count; i++) {
        buffer_t detail = {0};
        notice_add_detail(&detail, &warnings->items[i].notice);
        report_line(report, "Warning: %s", buffer_text(&detail));
        buffer_free(&detail);
    }
}

void warnings_free(warnings_t *warnings) {
    for (size_t i = 0; i < warnings->count; i++)
        notice_free(&warnings->items[i].notice);
    free(warnings->items);
    *warnings = (warnings_t){0};
}
