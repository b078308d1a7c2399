#include "handlers/request/fields.h"

#include <math.h>
#include <stdlib.h>

#include "handlers/answer/dump.h"
#include "handlers/request/rational.h"
#include "handlers/request/suggest.h"

enum {
    MOST_ECHOED_BYTES = 65536,
    MOST_UNKNOWN = 20, /* named in one refusal */
};

const field_t *fields_find(const field_t *table, const char *name) {
    for (const field_t *field = table, *found; field->name || field->members; field++) {
        if (!field->name && (found = fields_find(field->members, name)))
            return found;
        if (field->name && strcmp(field->name, name) == 0)
            return field;
    }
    return NULL;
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
    return (*(size_t *)total += size) > MOST_ECHOED_BYTES ? -1 : 0;
}

json_t *field_echo(json_t *value) {
    size_t total = 0;
    return json_dump_callback(value, count_bytes, &total, JSON_ENCODE_ANY) ? NULL : echo(value);
}

/* The value in hand. */
typedef struct {
    json_t *value;
    const path_t *at;
    const field_t *field;
    problem_t *problem;
} given_t;

#define REFUSE(given, format, ...)                                                                 \
    problem_invalid((given)->problem, (given)->at, "%s " format,                                   \
                    field_label((given)->field, (given)->at).text, __VA_ARGS__)

static phrase_t shown(const json_t *value) {
    static const phrase_t kinds[] = {
        [JSON_OBJECT] = {"a group"}, [JSON_ARRAY] = {"a list"}, [JSON_INTEGER] = {"a number"},
        [JSON_REAL] = {"a number"},  [JSON_TRUE] = {"true"},    [JSON_FALSE] = {"false"},
        [JSON_NULL] = {"nothing"},
    };
    return json_is_string(value) ? quoted(json_string_value(value)) : kinds[json_typeof(value)];
}

static bool expect(const given_t *given, bool holds, const char *wanted) {
    return holds || REFUSE(given, "must be %s, not %s.", wanted, shown(given->value).text);
}

static bool expect_object(const given_t *given) {
    return expect(given, json_is_object(given->value), "a group of named values") ||
           problem_advise(given->problem, "Send a JSON object.");
}

static bool read_integer(const given_t *given, int64_t *integer) {
    const field_t *field = given->field;
    const char *text = json_string_value(given->value);
    bool is_digits = text && *text && !text[strspn(text, "0123456789")];
    if (!expect(given, is_digits || json_is_number(given->value), "a whole number"))
        return false;
    double number = is_digits ? strtod(text, NULL) : json_number_value(given->value);
    if (number != floor(number))
        return REFUSE(given, "must be a whole number, not %.15g.", number);
    if (number < (double)field->min)
        return REFUSE(given, "must be at least %s.", grouped(field->min).text);
    if (field->limit && number > (double)field->limit && number < 0x1p63)
        return problem_over_limit(given->problem, given->at, field->limit, "%s may be at most %s.",
                                  field_label(field, given->at).text, grouped(field->limit).text);
    /* From 2^53 on, the double may not be the integer that was typed. */
    if (number >= 0x1p53)
        return REFUSE(given, "is too large to read; it may be at most %s.",
                      grouped(field->limit ? field->limit : (INT64_C(1) << 53) - 1).text);
    *integer = (int64_t)number;
    return true;
}

static bool read_rational(const given_t *given, fmpq_t number) {
    const json_t *value = given->value;
    rational_status_t status = RATIONAL_NOT_A_NUMBER;
    if (json_is_number(value))
        status = rational_from_double(number, json_number_value(value));
    else if (json_is_string(value))
        status = rational_parse(number, json_string_value(value), json_string_length(value));
    return status == RATIONAL_OK || REFUSE(given, "%s.", rational_complaint(status));
}

static bool read_choice(const given_t *given, int *choice) {
    const char *word = json_string_value(given->value), *const *choices = given->field->choices;
    size_t count = 0;
    for (; choices[count]; count++) {
        if (word && strcmp(word, choices[count]) == 0) {
            *choice = (int)count;
            return true;
        }
    }
    buffer_t wanted = {0};
    phrase_add_list(&wanted, choices, count, "or");
    expect(given, false, buffer_text(&wanted));
    buffer_free(&wanted);
    if (problem_notice(given->problem))
        given->problem->accepted = dump_strings(choices, count);
    const char *nearest = word ? suggest_nearest(word, choices, count) : NULL;
    return nearest && problem_fix(given->problem, path_patch(given->at, json_string(nearest)),
                                  "Use \"%s\"", nearest);
}

static bool check_item(json_t *value, const path_t *at, const field_t *item, problem_t *problem) {
    union {
        const char *string;
        int choice;
    } place;
    return (item->type != FIELD_STRING && item->type != FIELD_CHOICE) ||
           field_read(value, at, item, &place, problem);
}

static bool check_list(const given_t *given) {
    const field_t *field = given->field;
    if (field->or_one && !json_is_array(given->value))
        return true;
    if (!expect(given, json_is_array(given->value), "a list"))
        return false;
    int64_t length = (int64_t)json_array_size(given->value);
    if (length < field->min)
        return REFUSE(given, "must hold at least %s.",
                      field->min == 1 ? "one" : grouped(field->min).text);
    if (field->limit && length > field->limit)
        return problem_over_limit(given->problem, given->at, field->limit,
                                  "%s may hold at most %s.", field_label(field, given->at).text,
                                  grouped(field->limit).text);
    size_t index;
    json_t *item;
    json_array_foreach (given->value, index, item)
        if (!check_item(item, PATH_INDEX(given->at, index), field->list, given->problem))
            return false;
    return true;
}

static bool check_map(const given_t *given) {
    const char *name;
    json_t *item;
    json_object_foreach (given->value, name, item)
        if (!json_is_null(item) &&
            !check_item(item, PATH_NAME(given->at, name), given->field->map, given->problem))
            return false;
    return expect_object(given);
}

bool field_read(json_t *value, const path_t *at, const field_t *field, void *place,
                problem_t *problem) {
    const given_t given = {value, at, field, problem};
    switch (field->type) {
    case FIELD_INTEGER:
        return read_integer(&given, place);
    case FIELD_RATIONAL:
        return read_rational(&given, place);
    case FIELD_CHOICE:
        return read_choice(&given, place);
    case FIELD_FLAG:
        *(bool *)place = json_is_true(value);
        return expect(&given, json_is_boolean(value), "true or false");
    case FIELD_STRING:
        *(const char **)place = json_string_value(value);
        return expect(&given, json_is_string(value), "text");
    case FIELD_JSON:
        *(json_t **)place = value;
        return field->list ? check_list(&given) : !field->map || check_map(&given);
    default:
        if (field->is_first_alone && json_is_string(value))
            return field_read(value, at, field->members, (char *)place + field->members->offset,
                              problem);
        return expect_object(&given) && fields_read(value, at, field->members, place, problem);
    }
}

/* The unknown fields met so far. */
typedef struct {
    size_t count;
    bool is_mendable; /* each has a likely name, which is free */
    problem_t *problem;
} unknown_t;

static void note_unknown(unknown_t *unknown, json_t *object, const path_t *at, const field_t *table,
                         json_t *patch) {
    json_t *names = json_array();
    fields_add_names(table, names);
    const char *meant = suggest_nearest_in(at->key, names);
    if (!unknown->count++) {
        problem_invalid(unknown->problem, at, "The question has a setting that is not known.");
        suggest_advise(unknown->problem, meant, names);
    } else {
        problem_advise(unknown->problem, "%s is not known either.", path_name(at).text);
    }
    unknown->is_mendable &=
        meant && !json_object_get(object, meant) && !json_object_get(patch, meant) &&
        json_object_set_new(patch, at->key, json_null()) == 0 &&
        json_object_set_new(patch, meant, field_echo(json_object_get(object, at->key))) == 0;
    json_decref(names);
}

/* Looks in the groups too. Returns the patch that renames what it finds, or NULL for nothing. */
static json_t *find_unknown(unknown_t *unknown, json_t *object, const path_t *at,
                            const field_t *table) {
    json_t *patch = NULL, *value;
    const char *key;
    json_object_foreach (object, key, value) {
        const field_t *field = fields_find(table, key);
        json_t *inner = field && field->members
                            ? find_unknown(unknown, value, PATH_KEY(at, key), field->members)
                            : NULL;
        if (!patch && (inner || !field))
            patch = json_object();
        if (inner)
            json_object_set_new(patch, key, inner);
        else if (!field && unknown->count < MOST_UNKNOWN)
            note_unknown(unknown, object, PATH_KEY(at, key), table, patch);
    }
    return patch;
}

static bool read_known(json_t *object, const path_t *at, const field_t *table, char *holder,
                       problem_t *problem) {
    for (const field_t *field = table; field->name || field->members; field++) {
        const path_t *here = PATH_KEY(at, field->name);
        json_t *value = field->name ? json_object_get(object, field->name) : object;
        if (!value || json_is_null(value)) {
            if (field->required)
                return problem_invalid(problem, here, "%s is missing.",
                                       field_label(field, here).text);
        } else if (field->name
                       ? !field_read(value, here, field, holder + field->offset, problem)
                       : !read_known(object, at, field->members, holder + field->offset, problem)) {
            return false;
        }
    }
    return true;
}

bool fields_read(json_t *object, const path_t *at, const field_t *table, void *holder,
                 problem_t *problem) {
    /* Unknown fields first: a misspelt name explains a missing one. */
    unknown_t unknown = {.is_mendable = true, .problem = problem};
    json_t *patch = find_unknown(&unknown, object, at, table);
    if (!patch)
        return read_known(object, at, table, holder, problem);
    if (unknown.is_mendable && unknown.count < MOST_UNKNOWN)
        return problem_fix(problem, path_patch(at, patch), "Mend the spelling");
    json_decref(patch);
    return false;
}
