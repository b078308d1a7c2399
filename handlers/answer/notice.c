#include "handlers/answer/notice.h"

#include <ctype.h>

#include "handlers/answer/dump.h"
#include "handlers/answer/path.h"

enum {
    FIXES_IN_DETAIL = 3,
    LONGEST_SETTING = 200,
};

bool notice_advise(notice_t *notice, const char *format, ...) {
    if (!notice)
        return false;
    buffer_add_char(&notice->advice, ' ');
    BUFFER_FORMAT(&notice->advice, format);
    return false;
}

bool notice_fix(notice_t *notice, json_t *patch, const char *title, ...) {
    if (!notice || !patch) {
        json_decref(patch);
        return false;
    }
    buffer_t text = {0};
    BUFFER_FORMAT(&text, title);
    notice->fixes = notice->fixes ? notice->fixes : json_array();
    json_array_append_new(
        notice->fixes,
        json_pack("{soso}", "title", dump_string(text.data, text.size), "set", patch));
    buffer_free(&text);
    return false;
}

/* "set rules.strict to true", for each value in the patch, joined by "and". */
static void add_settings(buffer_t *out, size_t start, const path_t *at, json_t *patch) {
    const char *key;
    json_t *member;
    json_object_foreach (patch, key, member)
        add_settings(out, start, PATH_KEY(at, key), member);
    if (json_object_size(patch))
        return;
    buffer_printf(out, json_is_null(patch) ? "%sleave out %s" : "%sset %s to ",
                  out->size > start ? " and " : "", path_name(at).text);
    size_t before = out->size;
    if (!json_is_null(patch))
        dump_json(out, json_incref(patch));
    if (out->size - before > LONGEST_SETTING) {
        out->size = before;
        buffer_add_text(out, "what the fix holds");
    }
}

void notice_add_detail(buffer_t *out, const notice_t *notice) {
    buffer_add(out, notice->reason.data, notice->reason.size);
    buffer_add(out, notice->advice.data, notice->advice.size);
    for (size_t i = 0; i < json_array_size(notice->fixes) && i < FIXES_IN_DETAIL; i++) {
        json_t *fix = json_array_get(notice->fixes, i);
        const char *title = json_string_value(json_object_get(fix, "title"));
        buffer_printf(out, " To %c%s, ", tolower((unsigned char)*title), title + 1);
        add_settings(out, out->size, NULL, json_object_get(fix, "set"));
        buffer_add_char(out, '.');
    }
}

void notice_json(json_t *object, const char *prefix, const notice_t *notice) {
    buffer_t detail = {0};
    buffer_add_text(&detail, prefix);
    notice_add_detail(&detail, notice);
    json_object_set_new(object, "detail", dump_string(detail.data, detail.size));
    json_object_set_new(object, "reason", dump_string(notice->reason.data, notice->reason.size));
    if (notice->fixes)
        json_object_set(object, "fixes", notice->fixes);
    buffer_free(&detail);
}

void notice_free(notice_t *notice) {
    buffer_free(&notice->reason);
    buffer_free(&notice->advice);
    json_decref(notice->fixes);
    notice->fixes = NULL;
}
