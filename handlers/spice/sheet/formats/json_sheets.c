#include "handlers/spice/sheet/formats/json_sheets.h"

#include <strings.h>

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/formats/limits.h"

enum {
    /* Cards have a few effects each, and decks have at least this many cards. */
    FEWEST_WRAPPED_ROWS = 5,
    /* An object of cards may have a member such as "version" for so many of them. */
    CARDS_PER_REMARK = 4,
};

/* Steps through a list or an object alike. Start with {.parent = ...}. */
typedef struct {
    json_t *parent, *value;
    const char *key; /* NULL in a list */
    size_t position; /* from 1 */
    void *at;
} member_t;

static bool next_member(member_t *member) {
    json_t *parent = member->parent;
    if (json_is_object(parent)) {
        member->at =
            member->position ? json_object_iter_next(parent, member->at) : json_object_iter(parent);
        member->key = json_object_iter_key(member->at);
        member->value = json_object_iter_value(member->at);
    } else {
        member->value = json_array_get(parent, member->position);
    }
    member->position++;
    return member->value;
}

/* 0 if the value is no sheet. */
static size_t count_rows(json_t *value) {
    size_t rows = 0, others = 0;
    for (member_t member = {.parent = value}; next_member(&member);) {
        if (json_is_object(member.value))
            rows++;
        else if (member.key && json_is_object(json_array_get(member.value, 0)))
            return 0;
        else if (!json_is_null(member.value))
            others += !member.key || !strspn(member.key, "$_/#");
    }
    return rows >= others * (json_is_object(value) ? CARDS_PER_REMARK : 1) ? rows : 0;
}

/* Lists under a list of names, as a spreadsheet's cells are exported. */
static bool is_headed_table(json_t *value) {
    json_t *header = json_array_get(value, 0);
    for (member_t name = {.parent = header}; next_member(&name);)
        if (!json_is_string(name.value))
            return false;
    for (member_t row = {.parent = value}; next_member(&row);)
        if (!json_is_array(row.value))
            return false;
    return json_array_size(header) > 1 && json_array_size(value) > 1;
}

static size_t largest_sheet(json_t *value) {
    if (!json_is_object(value) && !json_is_array(value))
        return 0;
    size_t largest = 0;
    for (member_t member = {.parent = value}; next_member(&member);) {
        size_t rows = largest_sheet(member.value);
        largest = rows > largest ? rows : largest;
    }
    size_t own = count_rows(value);
    return own > largest ? own : largest;
}

/* Whether a sheet is like a list of decks, whose rows hold sheets that are worth listing. It is
 * judged by its first rows. */
static bool wraps_sheets(json_t *sheet, size_t rows) {
    size_t wrapped = 0, seen = 0;
    for (member_t row = {.parent = sheet}; seen < 100 && next_member(&row); seen++)
        wrapped += largest_sheet(row.value);
    return wrapped >= seen * FEWEST_WRAPPED_ROWS || 2 * wrapped >= seen * rows;
}

static bool leads_to_asked(const book_t *book, buffer_t *path) {
    for (size_t i = 0; i < json_array_size(book->asked); i++) {
        const char *name = json_string_value(json_array_get(book->asked, i));
        if (strncasecmp(name, buffer_text(path), path->size) == 0 &&
            (!path->size || !name[path->size] || name[path->size] == '.'))
            return true;
    }
    return false;
}

/* Inside a card, only a sheet that is asked for by name is listed. */
static void list_within(book_t *book, json_t *value, buffer_t *path, bool in_card) {
    if (path->size > LIMIT_SPICE_NAME_BYTES || (in_card && !leads_to_asked(book, path)))
        return;
    /* The last places are kept for the sheets that are asked for. */
    if (book->count + json_array_size(book->asked) >= LIMIT_SPICE_SHEETS &&
        !leads_to_asked(book, path))
        return;
    size_t rows = count_rows(value), size = path->size;
    if (rows || is_headed_table(value)) {
        book_sheet_t *sheet = book_add_sheet(book, buffer_text(path));
        if (!sheet)
            return;
        sheet->rows = value;
        sheet->has_header = !rows;
        sheet->is_root_list = rows && !size && json_is_array(value);
        sheet->wraps = rows && wraps_sheets(value, rows);
        in_card |= !sheet->wraps;
    }
    if (in_card && !book->asked)
        return;
    for (member_t member = {.parent = value}; next_member(&member); path->size = size) {
        if (!json_is_object(member.value) && !json_is_array(member.value))
            continue;
        buffer_add_text(path, size ? "." : "");
        if (member.key)
            buffer_add_text(path, member.key);
        else
            buffer_add_integer(path, (int64_t)member.position);
        list_within(book, member.value, path, in_card);
    }
}

void json_sheets_list(book_t *book, json_t *root) {
    buffer_t path = {0};
    book->format = BOOK_JSON;
    book->json = json_incref(root);
    list_within(book, root, &path, false);
    buffer_free(&path);
    /* A list that holds no objects is still meant as the rows, and is refused as such. */
    if (!book->count && json_is_array(root))
        book_add_sheet(book, "")->rows = root;
}
