#include "handlers/spice/sheet/formats/json_fields.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/cells/vocabulary.h"
#include "handlers/spice/sheet/formats/json_effects.h"
#include "handlers/spice/sheet/formats/json_layout.h"

enum {
    MOST_NESTED_MEMBERS = 100,
    DEEPEST_COLUMN = 8,
    LISTS_SEARCHED = 500, /* for points, in one field */
    LONGEST_KNOWN_KEY = 16,
};

static const char count_keys[] = "amount|count|quantity|qty|number|num|n|amt|value|";
static const char name_keys[] = "type|name|id|kind|resource|resourcetype|resourceid|resourcename|"
                                "item|itemid|material|good|gem|color|colour|";
static const char lesser_name_keys[] = "res|ingredient|currency|key|";

static bool is_key_among(const char *key, const char *list) {
    char lower[LONGEST_KNOWN_KEY];
    size_t size = 0;
    for (; key && *key && size < sizeof lower; key++)
        if (*key != '_')
            lower[size++] = (char)tolower((unsigned char)*key);
    return size && spelling_is_among(lower, size, list);
}

/* A resource may be an object of its own, with a name or an id. */
static json_t *label_of(json_t *value) {
    json_t *name = json_object_get(value, "name");
    return !json_is_object(value) ? value : name ? name : json_object_get(value, "id");
}

/* By the keys of its members. With two names, as in a type and a colour, it is anybody's guess.
 * A lesser key, or an object, names the resource only where nothing else does. */
static bool read_labelled(json_t *item, json_amount_t *amount) {
    size_t names = 0, lesser_names = 0;
    for (json_member_t member = {.parent = item}; json_next_member(&member);) {
        json_t *label = label_of(member.value);
        if (!json_is_string(label) && !json_is_number(label))
            continue;
        bool is_plain = label == member.value, is_name = is_key_among(member.key, name_keys);
        if (is_plain && is_key_among(member.key, count_keys))
            amount->count = member.value;
        else if (is_plain && is_name ? !names++
                                     : (is_name || is_key_among(member.key, lesser_name_keys)) &&
                                           !names && !lesser_names++)
            *amount = (json_amount_t){member.key, label, amount->count};
    }
    return (names ? names : lesser_names) == 1 && (amount->count || json_object_size(item) == 1);
}

bool json_amount_read(json_t *item, json_amount_t *amount) {
    size_t size = json_member_count(item);
    json_member_t one = json_first_member(item), other = one;
    if (size == 2)
        json_next_member(&other);
    bool starts_with_name = json_is_string(one.value);
    *amount = (json_amount_t){one.key, starts_with_name ? one.value : other.value,
                              starts_with_name ? other.value : one.value};
    if (size == 1 && one.key && json_is_number(one.value))
        amount->name = NULL;
    if (json_is_number(amount->count) && (!amount->name || json_is_string(amount->name)))
        return true;
    *amount = (json_amount_t){0};
    return read_labelled(item, amount);
}

/* A cost that lists one way to pay, [{"wood": 2, "clay": 1}], is that way. */
static json_t *unwrap(json_t *value) {
    json_t *first = json_array_get(value, 0);
    json_amount_t amount;
    if (json_object_size(first) < 2 || json_array_size(value) > 1 ||
        json_amount_read(first, &amount))
        return value;
    for (json_member_t member = {.parent = first}; json_next_member(&member);)
        if (json_is_string(member.value))
            return value;
    return first;
}

static bool is_pairs(json_t *list) {
    size_t size = json_array_size(list);
    for (size_t i = 0; i < size; i++) {
        bool is_name = json_is_string(json_array_get(list, 0)) == !(i % 2);
        if (is_name ? !json_is_string(json_array_get(list, i))
                    : !json_is_number(json_array_get(list, i)))
            return false;
    }
    return size % 2 == 0;
}

json_shape_t json_field_list_shape(const json_field_t *field, json_t **list) {
    json_t *value = *list = field->is_cost ? unwrap(*list) : *list;
    if (json_is_object(value))
        return SHAPE_MEMBERS;
    size_t numbers = 0, strings = 0, amounts = 0, size = json_array_size(value);
    for (size_t i = 0; i < size; i++) {
        json_t *item = json_array_get(value, i);
        json_amount_t amount;
        numbers += json_is_number(item) || json_is_null(item);
        strings += json_is_string(item) || json_is_null(item);
        amounts += field->is_cost && json_amount_read(item, &amount);
    }
    return numbers == size                     ? SHAPE_MEMBERS
           : strings == size                   ? SHAPE_WORDS
           : amounts == size                   ? SHAPE_AMOUNTS
           : field->is_cost && is_pairs(value) ? SHAPE_PAIRS
                                               : SHAPE_OTHER;
}

json_field_t *json_field_member(json_field_t *field, const char *key) {
    size_t index = field->expected < field->member_count ? field->expected : 0;
    if (!field->member_count || strcmp(field->members[index]->key, key) != 0) {
        json_t *found = json_object_get(field->member_by_key, key);
        if (!found)
            return NULL;
        index = (size_t)json_integer_value(found);
    }
    field->expected = index + 1;
    return field->members[index];
}

static json_field_t *add_member(json_field_t *field, const char *key) {
    json_field_t *member = memory_zeroed(1, sizeof *member);
    meaning_t meaning = vocabulary_meaning(key);
    member->key = memory_copy_text(key, strlen(key));
    member->is_cost = meaning == MEANS_COST || meaning == MEANS_COST_LIKE ||
                      (field->is_cost && is_key_among(key, "items|list|entries|"));
    member->in_cost = member->is_cost || field->in_cost;
    member->is_points = meaning == MEANS_POINTS || meaning == MEANS_POINTS_LIKE ||
                        meaning == MEANS_POINTS_LETTER ||
                        (!member->in_cost && vocabulary_speaks_of_worth(key));
    if (!field->member_by_key)
        field->member_by_key = json_object();
    json_object_set_new_nocheck(field->member_by_key, key,
                                json_integer((json_int_t)field->member_count));
    field->members = memory_grow(field->members, &field->member_capacity, field->member_count + 1,
                                 sizeof(json_field_t *));
    return field->members[field->member_count++] = member;
}

static void gather(json_field_t *field, json_t *group, size_t depth);

static void gather_member(json_field_t *field, const char *key, json_t *value, size_t depth) {
    json_field_t *member = json_field_member(field, key);
    if (!member) {
        field->too_wide =
            field->member_count > (depth > 1 ? MOST_NESTED_MEMBERS : LIMIT_SPICE_TABLE_COLUMNS);
        if (field->too_wide)
            return;
        member = add_member(field, key);
    }
    json_shape_t shape = json_field_shape(member, &value);
    if (shape == SHAPE_MEMBERS && depth < DEEPEST_COLUMN && strlen(key) <= LIMIT_SPICE_NAME_BYTES) {
        gather(member, value, depth + 1);
    } else if (shape == SHAPE_OTHER) {
        if (member->unread++ < LISTS_SEARCHED && !member->in_cost && !member->has_points)
            member->has_points = json_effects_points(value, NULL);
    } else if (shape != SHAPE_MEMBERS) {
        member->has_cell = true;
        member->has_value |= !json_is_null(value) && !json_is_false(value);
        member->has_number |= json_is_number(value);
        member->has_false |= json_is_false(value);
    }
}

static void gather(json_field_t *field, json_t *group, size_t depth) {
    for (void *at = json_object_iter(group); at && !field->too_wide;
         at = json_object_iter_next(group, at))
        gather_member(field, json_object_iter_key(at), json_object_iter_value(at), depth);
    for (size_t i = 0; i < json_array_size(group) && !field->too_wide; i++) {
        char key[24];
        snprintf(key, sizeof key, "%zu", i + 1);
        gather_member(field, key, json_array_get(group, i), depth);
    }
}

void json_fields_gather(json_field_t *root, json_t *row) {
    gather(root, row, 1);
}

static bool names_points(const json_field_t *field) {
    for (size_t i = 0; i < field->member_count; i++)
        if (names_points(field->members[i]))
            return true;
    return field->is_points && (field->has_value || field->member_count);
}

static void settle(json_field_t *field, bool wants_points) {
    /* Outside a cost, a lone field of numbers and false is rather a link or a limit. */
    size_t mixed = 0;
    for (size_t i = 0; i < field->member_count; i++)
        mixed += field->members[i]->has_number && field->members[i]->has_false;
    for (size_t i = 0; i < field->member_count; i++) {
        json_field_t *member = field->members[i];
        member->is_count = member->has_number && (member->in_cost || mixed > 1);
        settle(member, wants_points);
    }
    field->has_points &= wants_points && !field->has_value && !field->member_count;
}

static size_t number(json_field_t *field, size_t next, size_t levels) {
    for (size_t i = 0; i < field->member_count; i++) {
        json_field_t *member = field->members[i];
        /* A null or false in place of a group is no column beside the group's members. */
        bool is_column = member->has_value || member->has_points ||
                         (member->is_cost && member->unread) ||
                         (member->has_cell && !member->member_count);
        member->column = levels && is_column ? next++ : JSON_NO_COLUMN;
        next = number(member, next, levels && !member->too_wide ? levels - 1 : 0);
    }
    return next;
}

size_t json_fields_number(json_field_t *root, size_t first, size_t most) {
    size_t levels = DEEPEST_COLUMN, count;
    settle(root, !names_points(root));
    while ((count = number(root, first, levels)) > most && levels > 1)
        levels--;
    return count;
}

void json_fields_free(json_field_t *root) {
    for (size_t i = 0; i < root->member_count; i++) {
        json_fields_free(root->members[i]);
        free(root->members[i]);
    }
    free(root->key);
    free(root->members);
    json_decref(root->member_by_key);
}
