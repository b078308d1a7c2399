#include "handlers/request/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "handlers/answer/dump.h"
#include "handlers/request/rational.h"
#include "handlers/request/suggest.h"
#include "handlers/request/unknown.h"

enum {
    MOST_MENDED = 100, /* items of a list, in one fix */
};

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

/* For "1,000" or "1 000". A comma may be a decimal mark too, so that is only offered. */
static bool offer_ungrouped(const given_t *given, const char *text) {
    size_t size = strspn(text, "0123456789");
    if (size < 1 || size > 3 || strlen(text) > EXACT_DIGITS + EXACT_DIGITS / 3)
        return false;
    int64_t number = strtoll(text, NULL, 10);
    for (text += size; *text; text += 4) {
        if (!strchr(", _'", *text) || strspn(text + 1, "0123456789") != 3)
            return false;
        number = number * 1000 + strtoll(text + 1, NULL, 10);
    }
    return problem_fix(given->problem, path_patch(given->at, json_integer(number)),
                       "Make it %" PRId64, number);
}

static bool read_integer(const given_t *given, int64_t *integer) {
    const field_t *field = given->field;
    const char *text = json_string_value(given->value);
    const char *digits = text ? text + (*text == '-') : "";
    bool is_digits = *digits && !digits[strspn(digits, "0123456789")];
    if (!expect(given, is_digits || json_is_number(given->value), "a whole number"))
        return text && offer_ungrouped(given, text);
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

static bool read_flag(const given_t *given, bool *flag) {
    *flag = json_is_true(given->value);
    if (expect(given, json_is_boolean(given->value), "true or false"))
        return true;
    const char *word = json_string_value(given->value);
    const char *meant = word ? suggest_nearest(word, (const char *[]){"true", "false"}, 2) : NULL;
    return meant && problem_fix(given->problem, path_patch(given->at, json_boolean(*meant == 't')),
                                "Make it %s", meant);
}

static size_t count_choices(const field_t *field) {
    size_t count = 0;
    while (field->choices[count])
        count++;
    return count;
}

static const char *nearest_choice(const field_t *field, const json_t *value) {
    const char *word = json_string_value(value);
    return word ? suggest_nearest(word, field->choices, count_choices(field)) : NULL;
}

static bool read_choice(const given_t *given, int *choice) {
    const char *word = json_string_value(given->value), *const *choices = given->field->choices;
    for (int i = 0; word && choices[i]; i++) {
        if (strcmp(word, choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    size_t count = count_choices(given->field);
    buffer_t wanted = {0};
    phrase_add_list(&wanted, choices, count, "or");
    expect(given, false, buffer_text(&wanted));
    buffer_free(&wanted);
    if (problem_notice(given->problem))
        given->problem->accepted = dump_strings(choices, count);
    const char *nearest = nearest_choice(given->field, given->value);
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

/* A patch cannot reach into a list, so this one holds every item. */
static bool offer_choices(const given_t *given) {
    size_t count = json_array_size(given->value);
    json_t *list = count <= MOST_MENDED ? json_array() : NULL;
    for (size_t i = 0; list && i < count; i++) {
        const char *meant = nearest_choice(given->field->list, json_array_get(given->value, i));
        if (json_array_append_new(list, json_string(meant)) != 0) {
            json_decref(list);
            list = NULL;
        }
    }
    return problem_fix(given->problem, path_patch(given->at, list), "Mend the spelling");
}

/* For words written as a query would have them: "HHT,THH". */
static bool offer_list(const given_t *given) {
    const char *text = json_string_value(given->value);
    if (!text || strlen(text) > FIELD_MOST_ECHOED_BYTES)
        return false;
    json_t *list = json_array();
    for (size_t size; *(text += strspn(text, ", ")); text += size)
        json_array_append_new(list, json_stringn(text, size = strcspn(text, ",")));
    return problem_fix(given->problem, path_patch(given->at, list), "Make it a list");
}

static bool check_list(const given_t *given) {
    const field_t *field = given->field;
    if (field->or_one && !json_is_array(given->value))
        return true;
    if (!expect(given, json_is_array(given->value), "a list"))
        return offer_list(given);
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
    problem_t fault = {0};
    json_array_foreach (given->value, index, item)
        if (!check_item(item, PATH_INDEX(given->at, index), field->list, &fault) &&
            !problem_gather(given->problem, &fault))
            break;
    return given->problem->code == PROBLEM_NONE || (field->list->choices && offer_choices(given));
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
        return read_flag(&given, place);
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

static bool read_known(json_t *object, const path_t *at, const field_t *table, char *holder,
                       problem_t *problem);

static bool read_member(json_t *object, const path_t *at, const field_t *field, char *holder,
                        problem_t *problem) {
    if (!field->name)
        return read_known(object, at, field->members, holder + field->offset, problem);
    const path_t *here = PATH_KEY(at, field->name);
    json_t *value = json_object_get(object, field->name);
    if (value && !json_is_null(value))
        return field_read(value, here, field, holder + field->offset, problem);
    return !field->required ||
           problem_invalid(problem, here, "%s is missing.", field_label(field, here).text);
}

/* The first fault is the problem. The others are named in its detail, to spare a try for each. */
static bool read_known(json_t *object, const path_t *at, const field_t *table, char *holder,
                       problem_t *problem) {
    const field_t *field = table;
    while ((field->name || field->members) && read_member(object, at, field, holder, problem))
        field++;
    if (!field->name && !field->members)
        return true;
    for (field++; field->name || field->members; field++) {
        problem_t other = {0};
        if (!read_member(object, at, field, holder, &other))
            problem_advise(problem, "%s%s%s", buffer_text(&other.field),
                           buffer_text(&other.notice.reason), buffer_text(&other.notice.advice));
        problem_free(&other);
    }
    return false;
}

bool fields_read(json_t *object, const path_t *at, const field_t *table, void *holder,
                 problem_t *problem) {
    /* Unknown fields first: a misspelt name explains a missing one. */
    return unknown_check(object, at, table, problem) &&
           read_known(object, at, table, holder, problem);
}
