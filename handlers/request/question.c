#include "handlers/request/question.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/arena.h"
#include "handlers/request/body.h"
#include "handlers/request/charset.h"
#include "handlers/request/query.h"

static const char *const format_names[] = {
    [FORMAT_JSON] = "json",
    [FORMAT_TEXT] = "text",
    [FORMAT_CSV] = "csv",
    [FORMAT_MARKDOWN] = "markdown",
    NULL,
};

/* A form is one line that starts with a name and "=". Content-Type cannot tell, since curl labels
 * files as forms too. Returns its size without any line end, or 0. */
static size_t form_size(const char *body, size_t size) {
    size_t name = 0;
    while (name < size && (isalpha((unsigned char)body[name]) ||
                           (name && body[name] && strchr("0123456789_.%", body[name]))))
        name++;
    if (!name || name == size || body[name] != '=')
        return 0;
    while (body[size - 1] == '\n' || body[size - 1] == '\r')
        size--;
    return memchr(body, '\n', size) || memchr(body, '\r', size) ? 0 : size;
}

/* Takes a pair out of the list, and reads it as a choice. *choice stays as it is without one. */
static bool take_choice(json_t *pairs, const field_t *field, int *choice, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, field->name);
    size_t found = 0;
    for (size_t i = json_array_size(pairs); i-- > 0;) {
        const json_t *pair = json_array_get(pairs, i);
        if (strcmp(json_string_value(json_array_get(pair, 0)), field->name) != 0)
            continue;
        if (found++)
            return problem_invalid(problem, at, "The same name is given twice.");
        if (!field_read(json_array_get(pair, 1), at, field, choice, problem))
            return false;
        json_array_remove(pairs, i);
    }
    return true;
}

static bool take_view(json_t *pairs, response_t *response) {
    size_t count = 0;
    while (response->parts[count].name)
        count++;
    const char **names = memory_zeroed(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = response->parts[i].name;
    const field_t format_field = {"format", "The format", FIELD_CHOICE, .choices = format_names},
                  part_field = {"part", "The table", FIELD_CHOICE, .choices = names};
    int format = -1, part = -1;
    bool valid = take_choice(pairs, &format_field, &format, &response->problem) &&
                 take_choice(pairs, &part_field, &part, &response->problem);
    free(names);
    if (format >= 0 || part >= 0)
        response->format = format >= 0 ? (format_t)format : FORMAT_CSV;
    if (!valid || part < 0)
        return valid;
    response->parts += part;
    response->is_part_chosen = true;
    return response->format == FORMAT_CSV ||
           problem_invalid(&response->problem, PATH_KEY(NULL, "part"),
                           "Only CSV comes one table at a time.") ||
           problem_fix(&response->problem, json_pack("{sn}", "part"), "Get the whole answer");
}

/* Objects join member by member, so rules.strict may go with a body's other rules. */
static bool join(json_t *body, json_t *query, const path_t *at, problem_t *problem) {
    const char *key;
    json_t *value;
    json_object_foreach (query, key, value) {
        json_t *other = json_object_get(body, key);
        if (!other || json_is_null(other))
            json_object_set(body, key, value);
        else if (!json_is_object(other) || !json_is_object(value))
            return problem_invalid(problem, PATH_KEY(at, key), "The same name is given twice.") ||
                   problem_advise(problem, "Give it in the query or in the body, not in both.");
        else if (!join(other, value, PATH_KEY(at, key), problem))
            return false;
    }
    return true;
}

/* An object with no field of the request's is somebody's own data, if it has room for cards:
 * else it is rather a misspelt request. */
static bool is_file(json_t *object, const field_t *table) {
    bool has_room = false;
    size_t figures = 0;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (fields_find(table, key))
            return false;
        json_t *item = json_array_get(value, 0);
        has_room |= json_is_object(value) || json_is_object(item) || json_is_array(item);
        figures += json_is_array(value) || json_is_number(value);
    }
    return has_room || figures > 1;
}

static bool read_body(question_t *question, const request_t *request, const form_t *form,
                      char first, problem_t *problem) {
    if (form->file_field && (first != '{' || json_object_get(question->fields, form->file_field) ||
                             body_is_json_lines(request->body, request->body_size))) {
        question->file = request;
        return true;
    }
    json_t *body = body_parse(request->body, request->body_size, problem);
    if (!body)
        return false;
    if (form->file_field && is_file(body, form->fields)) {
        question->file = request;
        question->file_json = arena_pin(body);
        return true;
    }
    bool valid =
        json_is_object(body)
            ? join(body, question->fields, NULL, problem)
            : problem_invalid(problem, NULL, "The question must be a group of settings.") ||
                  problem_advise(problem, "Send a JSON object, such as %s.", form->example);
    json_decref(question->fields);
    question->fields = body;
    return valid;
}

void question_offer_example(const question_t *question, const form_t *form, problem_t *problem) {
    if (question->is_empty)
        problem_fix(problem, json_loads(form->example, 0, NULL), "Try an example");
}

/* Asking for a table is asking for what it shows. */
static void include_part(json_t *fields, const char *word) {
    if (!field_is_given(fields, "include"))
        json_object_set_new(fields, "include", json_array());
    json_array_append_new(json_object_get(fields, "include"), json_string(word));
}

bool question_read(question_t *question, const request_t *request, const form_t *form,
                   response_t *response) {
    problem_t *problem = &response->problem;
    *question = (question_t){.fields = json_object()};
    size_t form_bytes = form_size(request->body, request->body_size);
    char first = form_bytes ? '\0' : charset_first_character(request->body, request->body_size);
    if (*request->query || form_bytes) {
        json_t *pairs = json_array();
        /* The query comes last, so that a fix which is added to it patches the form. */
        bool valid = (!form_bytes || query_split(request->body, form_bytes, pairs, problem)) &&
                     query_split(request->query, strlen(request->query), pairs, problem) &&
                     take_view(pairs, response) &&
                     query_read(pairs, form->fields, question->fields, problem);
        json_decref(pairs);
        if (!valid)
            return false;
    }
    if (first && !read_body(question, request, form, first, problem))
        return false;
    question->is_empty = !question->file && !json_object_size(question->fields);
    if (question->is_empty && !first) {
        problem_set(problem, PROBLEM_MALFORMED, NULL, "The question is empty.");
        return form->file_field &&
               problem_advise(problem, "Send a file with curl --data-binary @cards.csv.");
    }
    if (response->is_part_chosen && response->parts->include)
        include_part(question->fields, response->parts->include);
    return true;
}

void question_free(question_t *question) {
    json_decref(question->fields);
    json_decref(question->file_json);
}
