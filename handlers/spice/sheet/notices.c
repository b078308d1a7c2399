#include "handlers/spice/sheet/notices.h"

enum {
    MOST_COLUMNS_LISTED = 6
};

/* NULL where the file has but one. */
static const char *sheet_of(const reading_t *reading, const grid_row_t *row) {
    if (!reading->sheet)
        return grid_cell(&reading->grid, row, reading->column_count - 1);
    return reading->book->count > 1 ? reading->sheet->name : NULL;
}

phrase_t line_of(const reading_t *reading, const grid_row_t *row) {
    const char *sheet = sheet_of(reading, row);
    phrase_t phrase;
    snprintf(phrase.text, sizeof phrase.text, "%u%s%.100s", row->line, sheet ? " of " : "",
             sheet ? quoted(sheet).text : "");
    return phrase;
}

void lines_describe(buffer_t *out, const lines_t *lines, const reading_t *reading) {
    size_t listed = lines->count < MOST_LINES_LISTED ? lines->count : MOST_LINES_LISTED;
    buffer_printf(out, "Line%s", plural((int64_t)lines->count));
    for (size_t i = 0; i < listed; i++) {
        const grid_row_t *row = &lines->first[i];
        const char *sheet = sheet_of(reading, row);
        buffer_add_text(out, !i ? " " : i + 1 < lines->count ? ", " : " and ");
        if (sheet && i + 1 < listed && strcmp(sheet, sheet_of(reading, row + 1)) == 0)
            buffer_add_integer(out, row->line);
        else
            buffer_add_text(out, line_of(reading, row).text);
    }
    if (listed < lines->count)
        buffer_printf(out, " and %s more", grouped((int64_t)(lines->count - listed)).text);
}

notice_t *lines_warn(const lines_t *lines, const reading_t *reading, const char *code,
                     const char *what) {
    if (!lines->count)
        return NULL;
    notice_t *notice = warnings_add(reading->warnings, code, "%s", "");
    lines_describe(&notice->reason, lines, reading);
    buffer_printf(&notice->reason, " %s %s", lines->count > 1 ? "were" : "was", what);
    return notice;
}

void columns_describe(buffer_t *out, const columns_t *columns, const reading_t *reading,
                      const char *conjunction) {
    for (size_t i = 0; i < columns->count; i++) {
        if (i == MOST_COLUMNS_LISTED && i + 1 < columns->count) {
            buffer_printf(out, " %s %zu more", conjunction, columns->count - i);
            return;
        }
        if (i && i + 1 == columns->count)
            buffer_printf(out, " %s ", conjunction);
        else if (i)
            buffer_add_text(out, ", ");
        buffer_add_text(out, quoted(reading->columns[columns->items[i]].name).text);
    }
}

notice_t *columns_warn(const columns_t *columns, const reading_t *reading, const char *code,
                       const char *what) {
    if (!columns->count)
        return NULL;
    notice_t *notice = warnings_add(reading->warnings, code, "%s", "");
    columns_describe(&notice->reason, columns, reading, "and");
    buffer_printf(&notice->reason, " %s %s", columns->count > 1 ? "were" : "was", what);
    return notice;
}

json_t *column_handle(const reading_t *reading, size_t column) {
    const char *name = reading->columns[column].name;
    size_t twin;
    return reading_find_column(reading, name, &twin) == column && twin == NO_COLUMN
               ? json_string(name)
               : json_sprintf("#%zu", column + 1);
}

/* Listing any resources ends the guessing, so what was guessed is spelt out too. */
static json_t *spell_out_costs(const reading_t *reading, json_t *roles) {
    json_t *resources = json_array(), *parts = json_array();
    if (reading->cost_group)
        json_object_set_new(roles, "cost", json_string(reading->cost_group));
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        if (column->role == ROLE_RESOURCE && !column->own_name)
            json_array_append_new(resources, column_handle(reading, i));
        else if (column->role == ROLE_COST && !column->own_name)
            json_object_set_new(roles, "cost", column_handle(reading, i));
        else if (column->role == ROLE_PART)
            json_array_append_new(parts, column_handle(reading, i));
    }
    if (json_array_size(parts))
        json_object_set(roles, "parts", parts);
    json_decref(parts);
    return resources;
}

json_t *columns_patch(const reading_t *reading, const columns_t *columns, role_t role) {
    json_t *roles = json_object(), *patch = json_pack("{so}", "columns", roles);
    if (role != ROLE_RESOURCE && role != ROLE_IGNORED && role != ROLE_TAG && role != ROLE_PART) {
        json_object_set_new(roles, reading_role_name(role),
                            column_handle(reading, *columns->items));
        return patch;
    }
    json_t *list = role == ROLE_RESOURCE ? spell_out_costs(reading, roles) : json_array();
    if (role == ROLE_TAG || role == ROLE_IGNORED)
        json_array_extend(list, role == ROLE_TAG ? reading->options->columns.tags
                                                 : reading->options->columns.ignore);
    for (size_t i = 0; i < columns->count; i++)
        json_array_append_new(list, column_handle(reading, columns->items[i]));
    json_object_set_new(roles,
                        role == ROLE_RESOURCE ? "resources"
                        : role == ROLE_TAG    ? "tags"
                        : role == ROLE_PART   ? "parts"
                                              : "ignore",
                        list);
    if (role == ROLE_IGNORED || role == ROLE_PART || json_array_size(list) <= LIMIT_SPICE_TERMS)
        return patch;
    json_decref(patch);
    return NULL;
}

void columns_offer(notice_t *notice, const reading_t *reading, const columns_t *columns,
                   role_t role) {
    static const char *const titles[][2] = {
        [ROLE_IGNORED] = {"Ignore", ""},
        [ROLE_POINTS] = {"Take", " for the points"},
        [ROLE_COST] = {"Take", " for the costs"},
        [ROLE_RESOURCE] = {"Count", " among the resources"},
        [ROLE_WEIGHT] = {"Count each card as many times as", " says"},
    };
    if (!notice || json_array_size(notice->fixes) >= MOST_OFFERED)
        return;
    buffer_t names = {0};
    columns_describe(&names, columns, reading, "and");
    notice_fix(notice, columns_patch(reading, columns, role), "%s %s%s", titles[role][0],
               buffer_text(&names), titles[role][1]);
    buffer_free(&names);
}

void columns_offer_each(notice_t *notice, const reading_t *reading, const columns_t *columns,
                        role_t role) {
    for (size_t i = 0; i < columns->count && i < MOST_OFFERED; i++)
        columns_offer(notice, reading, ONE_COLUMN(columns->items[i]), role);
}

void notices_adopt(warnings_t *warnings, const char *code, const notice_t *notice) {
    notice_t *adopted =
        warnings_add(warnings, code, "%.*s", (int)notice->reason.size, notice->reason.data);
    if (!adopted->advice.size)
        buffer_add(&adopted->advice, notice->advice.data, notice->advice.size);
    if (!adopted->fixes)
        adopted->fixes = json_incref(notice->fixes);
}
