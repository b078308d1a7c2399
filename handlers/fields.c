#include "handlers/fields.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/names.h"
#include "handlers/rational.h"

static const char *kind_of(const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return "an object";
    case JSON_ARRAY:
        return "a list";
    case JSON_STRING:
        return "a string";
    case JSON_TRUE:
        return "true";
    case JSON_FALSE:
        return "false";
    case JSON_NULL:
        return "null";
    default:
        return "a number";
    }
}

static bool expect(bool holds, const char *wanted, const json_t *value, const path_t *at,
                   problem_t *problem) {
    return holds || problem_invalid(problem, at, "%s must be %s, not %s.", path_name(at).text,
                                    wanted, kind_of(value));
}

static bool read_integer(const json_t *value, const path_t *at, const field_t *field,
                         problem_t *problem) {
    if (!expect(json_is_number(value), "a whole number", value, at, problem))
        return false;
    double number = json_number_value(value);
    if (number != floor(number))
        return problem_invalid(problem, at, "%s must be a whole number, not %.15g.",
                               path_name(at).text, number);
    if (number < (double)field->min)
        return problem_invalid(problem, at, "%s must be at least %s, not %.15g.",
                               path_name(at).text, grouped(field->min).text, number);
    if (field->limit && number > (double)field->limit && number < 0x1p63)
        return problem_over_limit(problem, at, field->limit, "%s may be at most %s.",
                                  path_name(at).text, grouped(field->limit).text);
    /* From 2^53 on, the double may not be the integer that was typed. */
    if (number >= 0x1p53)
        return problem_invalid(problem, at, "%s is too large to read; it may be at most %s.",
                               path_name(at).text,
                               grouped(field->limit ? field->limit : (INT64_C(1) << 53) - 1).text);
    *field->integer = (int64_t)number;
    return true;
}

static bool read_rational(const json_t *value, const path_t *at, fmpq_t number,
                          problem_t *problem) {
    rational_status_t status = RATIONAL_NOT_A_NUMBER;
    if (json_is_number(value))
        status = rational_from_double(number, json_number_value(value));
    else if (json_is_string(value))
        status = rational_parse(number, json_string_value(value), json_string_length(value));
    return status == RATIONAL_OK ||
           problem_invalid(problem, at, "%s %s.", path_name(at).text, rational_complaint(status));
}

static bool read_choice(const json_t *value, const path_t *at, const field_t *field,
                        problem_t *problem) {
    const char *word = json_string_value(value);
    size_t count = 0;
    for (; field->choices[count]; count++) {
        if (word && strcmp(word, field->choices[count]) == 0) {
            *field->choice = (int)count;
            return true;
        }
    }
    buffer_t choices = {0};
    names_add_list(&choices, field->choices, count, "or");
    problem_invalid(problem, at, "%s must be %s, not %s.", path_name(at).text,
                    buffer_text(&choices), word ? quoted(word).text : kind_of(value));
    buffer_free(&choices);
    return false;
}

static bool read_list(json_t *value, const path_t *at, const field_t *field, problem_t *problem) {
    if (!expect(json_is_array(value), "a list", value, at, problem))
        return false;
    int64_t length = (int64_t)json_array_size(value);
    if (length < field->min)
        return problem_invalid(problem, at, "%s needs at least %s item%s.", path_name(at).text,
                               grouped(field->min).text, field->min == 1 ? "" : "s");
    if (field->limit && length > field->limit)
        return problem_over_limit(problem, at, field->limit, "%s may hold at most %s items.",
                                  path_name(at).text, grouped(field->limit).text);
    *field->list = value;
    return true;
}

bool field_read(json_t *value, const path_t *at, const field_t *field, problem_t *problem) {
    if (field->integer)
        return read_integer(value, at, field, problem);
    if (field->rational)
        return read_rational(value, at, field->rational, problem);
    if (field->choice)
        return read_choice(value, at, field, problem);
    if (field->list)
        return read_list(value, at, field, problem);
    if (field->flag) {
        *field->flag = json_is_true(value);
        return expect(json_is_boolean(value), "true or false", value, at, problem);
    }
    if (field->string) {
        *field->string = json_string_value(value);
        return expect(json_is_string(value), "a string", value, at, problem);
    }
    if (field->object) {
        *field->object = value;
        return expect(json_is_object(value), "an object", value, at, problem);
    }
    *field->any = value;
    return true;
}

static bool refuse_unknown(const char *key, const path_t *at, const field_t *fields, size_t count,
                           problem_t *problem) {
    const char **names = memory_alloc(count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = fields[i].name;
    names_refuse_unknown(problem, PATH_KEY(at, key), "field", key, names, count);
    free(names);
    return false;
}

bool fields_read(json_t *object, const path_t *at, const field_t *fields, size_t count,
                 problem_t *problem) {
    if (!expect(json_is_object(object), "an object", object, at, problem))
        return false;

    /* Unknown fields first: a misspelt name explains a missing one. */
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        size_t i = 0;
        while (i < count && strcmp(key, fields[i].name) != 0)
            i++;
        if (i == count)
            return refuse_unknown(key, at, fields, count, problem);
    }

    for (const field_t *field = fields; field < fields + count; field++) {
        const path_t *here = PATH_KEY(at, field->name);
        value = json_object_get(object, field->name);
        bool given = value && !json_is_null(value);
        if (field->given)
            *field->given = given;
        if (!given && field->required)
            return problem_invalid(problem, here, "%s is required.", path_name(here).text);
        if (given && !field_read(value, here, field, problem))
            return false;
    }
    return true;
}
