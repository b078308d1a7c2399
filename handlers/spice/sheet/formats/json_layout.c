#include "handlers/spice/sheet/formats/json_layout.h"

#include <string.h>

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/cells/vocabulary.h"

enum {
    /* An object of cards may have a member such as "version" for so many of them. */
    CARDS_PER_REMARK = 4,
    FEWEST_LISTED = 3,
};

bool json_next_member(json_member_t *member) {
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

json_member_t json_first_member(json_t *value) {
    json_member_t member = {.parent = value};
    json_next_member(&member);
    return member;
}

size_t json_member_count(const json_t *value) {
    return json_array_size(value) + json_object_size(value);
}

static bool holds_only(json_t *value, json_type type) {
    for (json_member_t member = {.parent = value}; json_next_member(&member);)
        if (json_typeof(member.value) != type)
            return false;
    return json_member_count(value);
}

/* Two cards have some keys in common, unlike a card and the game's settings. */
static bool are_alike(json_t *one, json_t *other) {
    size_t shared = 0;
    for (json_member_t member = {.parent = one}; shared < 2 && json_next_member(&member);)
        shared += json_object_get(other, member.key) != NULL;
    return shared == 2 || (shared && json_object_size(one) == 2 && json_object_size(other) == 2);
}

/* Decks that are keyed by their names have more than a card each. */
static bool is_listed(json_t *value) {
    size_t faces = 0, alike = 0, size = json_object_size(value);
    json_t *last = NULL;
    for (json_member_t member = {.parent = value};
         size >= FEWEST_LISTED && json_next_member(&member);) {
        faces += json_array_size(member.value);
        if (!json_is_array(member.value) || 2 * faces > 3 * size ||
            !holds_only(member.value, JSON_OBJECT))
            return false;
        json_t *card = json_array_get(member.value, 0);
        alike += last && are_alike(card, last);
        last = card;
    }
    return 2 * alike > size;
}

size_t json_count_objects(json_t *value) {
    size_t rows = 0, others = 0;
    for (json_member_t member = {.parent = value}; json_next_member(&member);) {
        if (json_is_object(member.value))
            rows++;
        else if (member.key && json_is_object(json_array_get(member.value, 0)))
            return is_listed(value) ? json_object_size(value) : 0;
        else if (!json_is_null(member.value))
            others += !member.key || !strspn(member.key, "$_/#");
    }
    return rows >= others * (json_is_object(value) ? CARDS_PER_REMARK : 1) ? rows : 0;
}

/* Under one key throughout, as in {"card": {...}}, the key is no name. */
static bool is_wrapped(json_t *list) {
    bool keys_differ = false;
    for (json_member_t row = {.parent = list}; json_next_member(&row);) {
        if (json_object_size(row.value) != 1 || !holds_only(row.value, JSON_OBJECT) || row.key)
            return false;
        keys_differ |= !json_object_get(json_array_get(list, 0), json_first_member(row.value).key);
    }
    return keys_differ;
}

static bool has_key_of_a_card(json_t *value) {
    for (json_member_t member = {.parent = value}; json_next_member(&member) && member.key;) {
        meaning_t meaning = vocabulary_meaning(member.key);
        if (meaning == MEANS_POINTS || meaning == MEANS_NAME)
            return true;
    }
    return false;
}

/* Columns are of one length, and either called as a card's fields are or numbered from 0. */
static bool is_columns(json_t *value) {
    json_t *first = json_first_member(value).value;
    json_member_t top = json_first_member(first);
    if (json_object_size(value) < 2 || json_object_size(value) > LIMIT_SPICE_TABLE_COLUMNS ||
        json_member_count(first) < 2 || (!top.key && json_is_object(top.value)))
        return false;
    for (json_member_t column = {.parent = value}; json_next_member(&column);)
        if (json_typeof(column.value) != json_typeof(first) ||
            json_member_count(column.value) != json_member_count(first) ||
            (top.key && !json_object_get(column.value, top.key)))
            return false;
    if (top.key && strcmp(top.key, "0") == 0 && !json_member_count(top.value))
        return true;
    /* Cards that are keyed by name may have one called Score, but outnumber their fields. */
    return (!top.key || json_member_count(first) >= json_member_count(value)) &&
           has_key_of_a_card(value) && !has_key_of_a_card(first);
}

static bool is_header(json_t *value) {
    return json_array_size(value) > 1 && holds_only(value, JSON_STRING);
}

/* The names beside a list of lists, as pandas writes them in its "split" form. */
static json_t *header_beside(json_t *rows, json_t *parent) {
    static const char *const keys[] = {"columns", "header", "headers", "fields", "cols", NULL};
    for (const char *const *key = keys; *key; key++) {
        json_t *header = json_object_get(parent, *key);
        if (json_array_size(header) == json_array_size(json_array_get(rows, 0)) &&
            is_header(header))
            return header;
    }
    return NULL;
}

json_table_t json_table_of(json_t *value, json_t *parent) {
    if (is_columns(value))
        return (json_table_t){LAYOUT_COLUMNS, value, NULL};
    if (is_listed(value))
        return (json_table_t){LAYOUT_LISTED, value, NULL};
    if (json_count_objects(value))
        return (json_table_t){is_wrapped(value) ? LAYOUT_WRAPPED : LAYOUT_OBJECTS, value, NULL};
    json_t *first = json_first_member(value).value;
    if (json_member_count(value) < 2 || json_array_size(first) < 2 ||
        !holds_only(value, JSON_ARRAY) || json_is_object(json_array_get(first, 0)))
        return (json_table_t){0};
    json_t *header = json_is_array(value) ? header_beside(value, parent) : NULL;
    header = !header && json_is_array(value) && is_header(first) ? first : header;
    return (json_table_t){header ? LAYOUT_HEADED : LAYOUT_BARE_LISTS, value, header};
}

static json_t *gather_from_columns(json_row_t *row) {
    if (!row->gathered)
        row->gathered = json_object();
    for (json_member_t column = {.parent = row->table->value}; json_next_member(&column);) {
        json_t *cell = row->key ? json_object_get(column.value, row->key)
                                : json_array_get(column.value, row->place.position - 1);
        json_object_set_nocheck(row->gathered, column.key, cell ? cell : json_null());
    }
    return row->gathered;
}

bool json_next_row(json_row_t *row) {
    json_layout_t layout = row->table->layout;
    json_t *rows = row->table->value;
    row->place.parent = layout == LAYOUT_COLUMNS ? json_first_member(rows).value : rows;
    if (layout == LAYOUT_LISTED && (row->value = json_array_get(row->place.value, ++row->face)))
        return true;
    row->face = 0;
    if (!json_next_member(&row->place)) {
        json_decref(row->gathered);
        return false;
    }
    json_member_t own = layout == LAYOUT_WRAPPED ? json_first_member(row->place.value) : row->place;
    row->key = own.key;
    row->value = layout == LAYOUT_COLUMNS  ? gather_from_columns(row)
                 : layout == LAYOUT_LISTED ? json_array_get(own.value, 0)
                                           : own.value;
    return true;
}
