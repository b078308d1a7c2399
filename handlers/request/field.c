#include "handlers/request/field.h"

#include <math.h>

#include <flint/fmpz.h>

#include "handlers/request/rational.h"

const field_t *fields_find(const field_t *table, const char *name) {
    for (const field_t *field = table, *found; field->name || field->members; field++) {
        if (!field->name && (found = fields_find(field->members, name)))
            return found;
        if (field->name && strcmp(field->name, name) == 0)
            return field;
    }
    return NULL;
}

const field_t *fields_group_of(const field_t *table, const char *name) {
    const field_t *likeliest = NULL;
    for (const field_t *field = table; field->name || field->members; field++) {
        const field_t *group = field->name ? field : fields_group_of(field->members, name);
        if (group && group->members && fields_find(group->members, name) &&
            (!likeliest || group->is_bare))
            likeliest = group;
    }
    return likeliest;
}

void fields_add_names(const field_t *table, json_t *names) {
    for (const field_t *field = table; field->name || field->members; field++) {
        if (field->name)
            json_array_append_new(names, json_string(field->name));
        else
            fields_add_names(field->members, names);
    }
}

bool field_is_given(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return value && !json_is_null(value);
}

bool field_lists(const json_t *list, const char *word) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(json_string_value(json_array_get(list, i)), word) == 0)
            return true;
    return false;
}

phrase_t field_label(const field_t *field, const path_t *at) {
    const char *label = field->label, *mark = strpbrk(label, "#@");
    while (mark && at && (*mark == '#' ? at->key != NULL : !at->is_name))
        at = at->parent;
    phrase_t phrase;
    if (mark && at)
        snprintf(phrase.text, sizeof phrase.text, "%.*s%.90s%s", (int)(mark - label), label,
                 (*mark == '#' ? grouped((int64_t)at->index + 1) : quoted(at->key)).text, mark + 1);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s", label);
    return phrase;
}

bool field_offer_percent(const fmpq_t share, const path_t *at, problem_t *problem) {
    if (fmpq_sgn(share) <= 0 || fmpq_cmp_ui(share, 100) > 0 || !fmpz_is_one(fmpq_denref(share)))
        return false;
    slong percent = fmpz_get_si(fmpq_numref(share));
    return problem_fix(problem, path_patch(at, json_sprintf("%ld%%", percent)), "Make it %ld%%",
                       percent);
}

/* The parser makes every number a real, and the dump keeps 15 digits of those. */
static json_t *echo(json_t *value) {
    double number = json_real_value(value);
    if (json_is_real(value) && fabs(number) < 0x1p53 && number == floor(number))
        return json_integer((json_int_t)number);
    char text[RATIONAL_DOUBLE_BYTES];
    if (json_is_real(value) && rational_spell_double(text, number) > EXACT_DIGITS)
        return json_string(text);
    json_t *copy = json_copy(value), *item;
    const char *key;
    size_t index;
    json_object_foreach (value, key, item)
        json_object_set_new(copy, key, echo(item));
    json_array_foreach (value, index, item)
        json_array_set_new(copy, index, echo(item));
    return copy;
}

static int count_bytes(const char *bytes, size_t size, void *total) {
    (void)bytes;
    return (*(size_t *)total += size) > FIELD_MOST_ECHOED_BYTES ? -1 : 0;
}

json_t *field_echo(json_t *value) {
    size_t total = 0;
    return json_dump_callback(value, count_bytes, &total, JSON_ENCODE_ANY) ? NULL : echo(value);
}
