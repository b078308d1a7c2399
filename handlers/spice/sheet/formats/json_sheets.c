#include "handlers/spice/sheet/formats/json_sheets.h"

#include <strings.h>

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/formats/limits.h"

enum {
    /* Cards have a few effects each, and decks have at least this many cards. */
    FEWEST_WRAPPED_ROWS = 5,
};

static size_t largest_sheet(json_t *value) {
    if (!json_is_object(value) && !json_is_array(value))
        return 0;
    size_t largest = 0;
    for (json_member_t member = {.parent = value}; json_next_member(&member);) {
        size_t rows = largest_sheet(member.value);
        largest = rows > largest ? rows : largest;
    }
    size_t own = json_count_objects(value);
    return own > largest ? own : largest;
}

/* Whether a sheet is like a list of decks, whose rows hold sheets that are worth listing. It is
 * judged by its first rows. */
static bool wraps_sheets(json_t *sheet, size_t rows) {
    size_t wrapped = 0, seen = 0;
    for (json_member_t row = {.parent = sheet}; seen < 100 && json_next_member(&row); seen++)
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

typedef struct {
    book_t *book;
    buffer_t path;
    bool takes_bare_lists; /* which are mostly no cards, but shapes, maps and the like */
} lister_t;

/* Inside a card, only a sheet that is asked for by name is listed. */
static void list_within(lister_t *lister, json_t *value, json_t *parent, bool in_card) {
    book_t *book = lister->book;
    buffer_t *path = &lister->path;
    if (path->size > LIMIT_SPICE_NAME_BYTES || (in_card && !leads_to_asked(book, path)))
        return;
    /* The last places are kept for the sheets that are asked for. */
    if (book->count + json_array_size(book->asked) >= LIMIT_SPICE_SHEETS &&
        !leads_to_asked(book, path))
        return;
    json_table_t table = json_table_of(value, parent);
    size_t size = path->size;
    if (table.layout && (table.layout != LAYOUT_BARE_LISTS || lister->takes_bare_lists)) {
        book_sheet_t *sheet = book_add_sheet(book, buffer_text(path));
        if (!sheet)
            return;
        size_t rows = json_count_objects(value);
        sheet->json = table;
        sheet->is_root_list = table.layout == LAYOUT_OBJECTS && !size && json_is_array(value);
        sheet->wraps = rows && table.layout != LAYOUT_COLUMNS && table.layout != LAYOUT_LISTED &&
                       wraps_sheets(value, rows);
        in_card |= !sheet->wraps;
    }
    if (in_card && !book->asked)
        return;
    for (json_member_t member = {.parent = value}; json_next_member(&member); path->size = size) {
        if (!json_is_object(member.value) && !json_is_array(member.value))
            continue;
        buffer_add_text(path, size ? "." : "");
        if (member.key)
            buffer_add_text(path, member.key);
        else
            buffer_add_integer(path, (int64_t)member.position);
        list_within(lister, member.value, value, in_card);
    }
}

void json_sheets_list(book_t *book, json_t *root) {
    lister_t lister = {.book = book};
    book->format = BOOK_JSON;
    book->json = json_incref(root);
    list_within(&lister, root, NULL, false);
    lister.takes_bare_lists = true;
    if (!book->count)
        list_within(&lister, root, NULL, false);
    buffer_free(&lister.path);
    /* A list that holds no objects is still meant as the rows, and is refused as such. */
    if (!book->count && json_is_array(root))
        book_add_sheet(book, "")->json = (json_table_t){LAYOUT_OBJECTS, root, NULL};
}
