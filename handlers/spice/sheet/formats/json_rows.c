#include "handlers/spice/sheet/formats/json_rows.h"

#include <stdio.h>
#include <strings.h>

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/formats/json_effects.h"
#include "handlers/spice/sheet/formats/json_fields.h"
#include "handlers/spice/sheet/formats/stored.h"

typedef struct {
    book_t *book;
    book_sheet_t *sheet;
    json_field_t root;
    size_t row_count;
    bool has_keys;
    buffer_t text;
} filler_t;

static void add_amount(buffer_t *out, json_amount_t amount) {
    if (amount.count) {
        stored_add_json(out, amount.count);
        buffer_add_char(out, ' ');
    }
    /* A resource that is known by a number needs a word: resourceId3. */
    if (!json_is_string(amount.name))
        buffer_add_text(out, amount.key);
    stored_add_json(out, amount.name);
}

static void add_items(buffer_t *out, json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        json_amount_t amount = {.name = item};
        if (json_is_null(item))
            continue;
        buffer_add_text(out, out->size ? ", " : "[");
        if (!json_is_string(item))
            json_amount_read(item, &amount);
        add_amount(out, amount);
    }
    buffer_add_char(out, ']');
}

static void add_pairs(buffer_t *out, json_t *list) {
    size_t name = json_is_number(json_array_get(list, 0));
    for (size_t i = 0; i < json_array_size(list); i += 2) {
        buffer_add_text(out, i ? ", " : "[");
        add_amount(out, (json_amount_t){NULL, json_array_get(list, i + name),
                                        json_array_get(list, i + !name)});
    }
    buffer_add_char(out, ']');
}

static void fill_cell(filler_t *filler, size_t column, json_shape_t shape, json_t *value) {
    buffer_t *text = &filler->text;
    text->size = 0;
    if (shape == SHAPE_CELL)
        stored_add_json(text, value);
    else if (shape == SHAPE_WORDS || shape == SHAPE_AMOUNTS)
        add_items(text, value);
    else if (shape == SHAPE_PAIRS)
        add_pairs(text, value);
    else if (json_member_count(value))
        buffer_add_text(text, BOOK_UNREAD_LIST);
    book_set_cell(filler->book, filler->sheet, column, text->data, text->size);
}

static void fill_members(filler_t *filler, json_field_t *field, json_t *group);

static void fill_field(filler_t *filler, json_field_t *field, json_t *value) {
    if (!field)
        return;
    json_shape_t shape = json_field_shape(field, &value);
    if (shape == SHAPE_MEMBERS) {
        fill_members(filler, field, value);
    } else if (field->column == JSON_NO_COLUMN) {
        return;
    } else if (field->has_points) {
        filler->text.size = 0;
        if (json_effects_points(value, &filler->text))
            book_set_cell(filler->book, filler->sheet, field->column, filler->text.data,
                          filler->text.size);
    } else if (json_is_false(value) && (field->is_count || field->in_cost)) {
        book_set_cell(filler->book, filler->sheet, field->column, "0", field->is_count);
    } else if (json_is_true(value) && field->is_count && field->in_cost) {
        book_set_cell(filler->book, filler->sheet, field->column, "1", 1);
    } else {
        fill_cell(filler, field->column, shape, value);
    }
}

static void fill_members(filler_t *filler, json_field_t *field, json_t *group) {
    for (void *at = json_object_iter(group); at; at = json_object_iter_next(group, at))
        fill_field(filler, json_field_member(field, json_object_iter_key(at)),
                   json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(group) && i < field->member_count; i++) {
        char key[24];
        snprintf(key, sizeof key, "%zu", i + 1);
        fill_field(filler, json_field_member(field, key), json_array_get(group, i));
    }
}

static void fill_names(filler_t *filler, const json_field_t *field) {
    buffer_t *path = &filler->text;
    size_t size = path->size;
    for (size_t i = 0; i < field->member_count; i++, path->size = size) {
        const json_field_t *member = field->members[i];
        buffer_add_text(path, member->key);
        if (member->has_points)
            buffer_add_text(path, ".points");
        if (member->column != JSON_NO_COLUMN)
            book_set_cell(filler->book, filler->sheet, member->column, path->data, path->size);
        buffer_add_char(path, '.');
        fill_names(filler, member);
    }
}

static bool has_member(const json_field_t *root, const char *key) {
    for (size_t i = 0; i < root->member_count; i++)
        if (strcasecmp(root->members[i]->key, key) == 0 && root->members[i]->has_cell)
            return true;
    return false;
}

/* The keys name the cards, unless these have names of their own. */
static const char *keys_title(const json_field_t *root) {
    return !has_member(root, "name") ? "name" : !has_member(root, "id") ? "id" : "key id";
}

static bool is_row(const json_row_t *row) {
    return json_is_object(row->value) || row->table->layout == LAYOUT_BARE_LISTS;
}

static bool gather(filler_t *filler, const path_t *at) {
    problem_t *fault = &filler->sheet->fault;
    for (json_row_t row = {.table = &filler->sheet->json}; json_next_row(&row);) {
        size_t index = filler->row_count++;
        filler->has_keys = row.key;
        if (is_row(&row))
            json_fields_gather(&filler->root, row.value);
        else if (!row.key && !json_is_null(row.value))
            return problem_in_table(fault, PATH_INDEX(at, index), (int64_t)index + 1, NULL,
                                    "Row %zu must be a group of named values.", index + 1) ||
                   problem_advise(fault,
                                  "Send objects such as {\"wood\": 2, \"VP\": 3}, or lists under a "
                                  "first list that names the columns.");
    }
    return true;
}

static bool number_columns(filler_t *filler, const path_t *at) {
    size_t room = LIMIT_SPICE_TABLE_CELLS / (filler->row_count ? filler->row_count : 1);
    size_t count =
        json_fields_number(&filler->root, filler->has_keys,
                           room < LIMIT_SPICE_TABLE_COLUMNS ? room : LIMIT_SPICE_TABLE_COLUMNS);
    if (count > LIMIT_SPICE_TABLE_COLUMNS || filler->root.too_wide)
        return problem_over_limit(&filler->sheet->fault, at, LIMIT_SPICE_TABLE_COLUMNS,
                                  "The rows may have at most %s different keys.",
                                  grouped(LIMIT_SPICE_TABLE_COLUMNS).text);
    return count <= room ||
           problem_over_limit(&filler->sheet->fault, at, LIMIT_SPICE_TABLE_CELLS,
                              "The rows times their different keys may be at most %s.",
                              grouped(LIMIT_SPICE_TABLE_CELLS).text);
}

static void fill_rows(filler_t *filler) {
    book_t *book = filler->book;
    book_sheet_t *sheet = filler->sheet;
    const char *title = filler->has_keys ? keys_title(&filler->root) : "";
    size_t line = 0;
    book_set_cell(book, sheet, 0, title, strlen(title));
    fill_names(filler, &filler->root);
    book_end_row(book, sheet, line, 1);
    for (json_row_t row = {.table = &sheet->json}; json_next_row(&row);) {
        if (row.key && !is_row(&row))
            continue;
        if (row.key)
            book_set_cell(book, sheet, 0, row.key, strlen(row.key));
        fill_members(filler, &filler->root, row.value);
        book_end_row(book, sheet, ++line, 1);
    }
}

static void fill_list(filler_t *filler, json_t *list, size_t line) {
    for (size_t column = 0; column < json_array_size(list); column++) {
        json_t *value = json_array_get(list, column);
        json_shape_t shape = json_field_shape(&(json_field_t){0}, &value);
        fill_cell(filler, column, shape, value);
    }
    book_end_row(filler->book, filler->sheet, line, 1);
}

/* The header is line 0, like the names that are gathered from objects. */
static void fill_lists(filler_t *filler) {
    const json_table_t *table = &filler->sheet->json;
    fill_list(filler, table->header, 0);
    for (json_row_t row = {.table = table}; json_next_row(&row);)
        if (row.value != table->header)
            fill_list(filler, row.value, row.place.position);
}

void json_rows_fill(book_t *book, book_sheet_t *sheet, const path_t *at) {
    filler_t filler = {.book = book, .sheet = sheet};
    if (sheet->json.header)
        fill_lists(&filler);
    else if (gather(&filler, at) && number_columns(&filler, at))
        fill_rows(&filler);
    json_fields_free(&filler.root);
    buffer_free(&filler.text);
}
