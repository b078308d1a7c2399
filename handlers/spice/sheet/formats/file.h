/* Telling a file's format, and handing it to that format's reader. */
#pragma once

#include "handlers/answer/warnings.h"
#include "handlers/request/question.h"
#include "handlers/spice/sheet/formats/book.h"

typedef struct {
    const question_t *question;
    json_t *table;    /* read instead, if the question has no file */
    const path_t *at; /* of that table; NULL for a file */
    int separator;    /* as dialect_split() takes it */
    warnings_t *warnings;
} file_t;

/* Lists at least one sheet. Those that are wanted are filled, except in JSON: see json_rows.h. */
bool file_to_book(book_t *book, const file_t *file, problem_t *problem);
