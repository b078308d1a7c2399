/* From a request's bytes to one JSON object of fields, and perhaps a file, however it was asked. */
#pragma once

#include "handlers/answer/response.h"
#include "handlers/request/fields.h"

typedef struct {
    const char *body; /* not NUL-terminated */
    size_t body_size;
    const char *query;        /* after the "?", still percent-encoded; "" if none */
    const char *content_type; /* "" if none */
    format_t format;          /* unless the query names one */
} request_t;

/* What a route can be asked. */
typedef struct {
    const field_t *fields;
    const char *example; /* a question that works, as JSON */
    /* NULL if the route takes no file. Else the field that, in the query, makes any body one. */
    const char *file_field;
} form_t;

/* Release with question_free(). */
typedef struct {
    json_t *fields;
    const request_t *file; /* NULL unless the body is a file */
    json_t *file_json;     /* that file, if it was parsed to find that out; or NULL */
    bool is_empty;
} question_t;

/* Takes `format` and `part` for the response, even if it then sets the response's problem. */
bool question_read(question_t *question, const request_t *request, const form_t *form,
                   response_t *response);
/* Adds the form's example as a fix, if the question was refused for asking nothing. */
void question_offer_example(const question_t *question, const form_t *form, problem_t *problem);
void question_free(question_t *question);
