/* Which sheet holds the cards. Unless the request says, each visible one is read as far as the
 * roles of its columns, and the largest of those that get furthest is taken. Its cells are not
 * tried: a bad one must be refused, and not turn the choice to another sheet. */
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/sheet/formats/limits.h"
#include "handlers/spice/sheet/notices.h"

static bool refuse_empty(const reading_t *reading, problem_t *problem) {
    if (reading->column_count && json_object_size(reading->options->where))
        return problem_invalid(problem, PATH_KEY(NULL, "where"),
                               "No card matches the filter. Check its values against the table.") ||
               problem_fix(problem, json_pack("{sn}", "where"), "Use every card");
    return problem_in_table(problem, reading->at, reading->header_line, NULL,
                            "The table holds no cards. It needs a header, then a row for each card "
                            "with its cost and its points%s.",
                            reading->book->separator ? ", split by commas, semicolons or tabs"
                                                     : "");
}

/* Of a table that has its header. */
static bool find_roles(reading_t *reading, problem_t *problem) {
    if (!reading->column_count)
        return refuse_empty(reading, problem);
    reading->reached = REACHED_HEADER;
    if (!choices_apply(reading, problem) || !where_apply(reading, problem))
        return false;
    if (reading->sheet)
        rows_sift(reading);
    reading->reached = reading->grid.row_count ? REACHED_SOME_CARDS : REACHED_ROWS;
    if (!reading->grid.row_count)
        refuse_empty(reading, problem);
    return roles_guess(reading, problem) && repeats_check(reading, problem);
}

static bool read_one(reading_t *reading, book_sheet_t *sheet, problem_t *problem) {
    reading->sheets_read = json_pack("[s]", sheet->name);
    return header_read(reading, sheet, problem) && find_roles(reading, problem);
}

static bool find_asked(const book_t *book, size_t *sheets, size_t *count, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "sheet");
    const char **names = memory_alloc(book->count, sizeof *names);
    for (size_t i = 0; i < book->count; i++)
        names[i] = book->sheets[i].name;
    json_t *mended = json_array();
    bool has_known = true;
    for (size_t i = 0; i < json_array_size(book->asked); i++) {
        const char *name = json_string_value(json_array_get(book->asked, i));
        size_t sheet = book_find(book, name), earlier = 0;
        if (sheet == book->count) {
            if (!problem->code)
                suggest_refuse(problem, at, "sheet", name, names, book->count);
            name = suggest_nearest(name, names, book->count);
            has_known &= name != NULL;
        }
        json_array_append_new(mended, json_string(name));
        while (earlier < *count && sheets[earlier] != sheet)
            earlier++;
        if (earlier == *count)
            sheets[(*count)++] = sheet;
    }
    if (problem->code && has_known)
        problem_fix(problem, path_patch(at, json_incref(mended)), "Mend the spelling");
    for (size_t i = 0; problem->code && !has_known && i < book->count && i < MOST_OFFERED; i++)
        problem_fix(problem, json_pack("{s[s]}", "sheet", names[i]), "Read %s",
                    quoted(names[i]).text);
    json_decref(mended);
    free(names);
    return !problem->code;
}

static bool read_asked(reading_t *reading, problem_t *problem) {
    size_t sheets[LIMIT_SPICE_SHEETS_JOINED] = {0}, count = 0;
    if (!find_asked(reading->book, sheets, &count, problem))
        return false;
    return count == 1
               ? read_one(reading, &reading->book->sheets[*sheets], problem)
               : join_sheets(reading, sheets, count, problem) && find_roles(reading, problem);
}

typedef struct {
    reading_t reading;
    warnings_t warnings;
    problem_t problem;
} attempt_t;

/* What is remembered of every attempt. */
typedef struct {
    int merit;
    bool is_too_large;
    json_t *used; /* the keys of the columns of points and costs, as those of an object */
} outcome_t;

static void attempt_free(attempt_t *attempt) {
    reading_clear(&attempt->reading);
    warnings_free(&attempt->warnings);
    problem_free(&attempt->problem);
}

/* A sheet that only wraps others has their cards' fields as its columns, with many called points.
 * It comes after any sheet of cards. */
static int merit(const attempt_t *attempt) {
    reached_t reached = attempt->reading.reached;
    if (!attempt->reading.sheet->wraps || !attempt->problem.code)
        return 2 * (int)reached;
    return reached > REACHED_SOME_CARDS ? 2 * REACHED_SOME_CARDS + 1 : 2 * (int)reached - 1;
}

static outcome_t outcome_of(const attempt_t *attempt) {
    const reading_t *reading = &attempt->reading;
    json_t *used = json_object();
    if (reading->cost_group)
        json_object_set(used, reading->cost_group, json_null());
    for (size_t i = 0; i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        /* A nested cost stands for its group, which has counts beside it in some sheets only. */
        size_t size = column->role == ROLE_COST ? strcspn(column->name, ".") : 0;
        if (!column->own_name && size && column->name[size])
            json_object_setn(used, column->name, size, json_null());
        else if (!column->own_name && (column->role == ROLE_POINTS || column->role == ROLE_COST ||
                                       column->role == ROLE_RESOURCE || column->role == ROLE_PART))
            json_object_set(used, column->key, json_null());
    }
    return (outcome_t){merit(attempt),
                       !reading->reached && attempt->problem.code == PROBLEM_OVER_LIMIT, used};
}

static bool beats(const attempt_t *one, const attempt_t *other) {
    int lead = merit(one) - merit(other);
    if (!lead && !one->reading.reached)
        return one->problem.code == PROBLEM_OVER_LIMIT;
    return lead ? lead > 0 : one->reading.grid.row_count > other->reading.grid.row_count;
}

/* In JSON, a sheet may be a field of another's cards. */
static bool lies_in(const book_sheet_t *inner, const book_sheet_t *outer) {
    size_t size = strlen(outer->name);
    return outer->json.layout && inner != outer &&
           (strcmp(outer->name, "#1") == 0 ||
            (strncmp(inner->name, outer->name, size) == 0 && inner->name[size] == '.'));
}

static void warn_of_others(const reading_t *reading, const outcome_t *outcomes,
                           warnings_t *warnings) {
    const book_t *book = reading->book;
    const outcome_t *taken = outcomes + (reading->sheet - book->sheets);
    const char **others = memory_alloc(book->count, sizeof *others);
    json_t *alike = json_array();
    size_t count = 0;
    for (size_t i = 0; i < book->count; i++) {
        const book_sheet_t *sheet = &book->sheets[i];
        if (outcomes[i].merit != taken->merit || lies_in(sheet, reading->sheet) ||
            lies_in(reading->sheet, sheet))
            continue;
        if (json_equal(outcomes[i].used, taken->used))
            json_array_append_new(alike, json_string(sheet->name));
        if (sheet != reading->sheet)
            others[count++] = sheet->name;
    }
    if (count) {
        notice_t *notice =
            warnings_add(warnings, "sheet", "%s was read, as the largest sheet of cards. There %s ",
                         quoted(reading->sheet->name).text, count > 1 ? "are also" : "is also");
        phrase_add_list(&notice->reason, others, count, "and");
        buffer_add_char(&notice->reason, '.');
        size_t joined = json_array_size(alike);
        if (joined > 1 && joined <= LIMIT_SPICE_SHEETS_JOINED)
            notice_fix(notice, json_pack("{sO}", "sheet", alike),
                       "Read all %zu sheets%s as one list", joined,
                       joined > count ? "" : " with these columns");
        for (size_t i = 0; i < count && i < MOST_OFFERED; i++)
            notice_fix(notice, json_pack("{s[s]}", "sheet", others[i]), "Read %s instead",
                       quoted(others[i]).text);
    }
    json_decref(alike);
    free(others);
}

static void warn_of_unread(const book_t *book, const outcome_t *outcomes, warnings_t *warnings) {
    if (book->format == BOOK_JSON && book->count == LIMIT_SPICE_SHEETS)
        warnings_add(warnings, "sheet", "Only the first %s lists in the file were looked at.",
                     grouped(LIMIT_SPICE_SHEETS).text);
    for (size_t i = 0; i < book->count; i++) {
        if (outcomes[i].is_too_large) {
            warnings_add(warnings, "sheet", "%s was passed over, as too large to read.",
                         quoted(book->sheets[i].name).text);
            return;
        }
    }
}

/* When no sheet reads as cards, the refusal is that of the one that came nearest. */
static void explain_choice(const reading_t *reading, problem_t *problem) {
    const book_t *book = reading->book;
    buffer_printf(&problem->notice.reason, " That is in %s, and no other sheet reads as cards.",
                  quoted(reading->sheet->name).text);
    for (size_t i = 0, offered = 0; i < book->count && offered < MOST_OFFERED; i++) {
        const char *name = book->sheets[i].name;
        if (book->sheets[i].hidden && ++offered)
            notice_fix(&problem->notice, json_pack("{s[s]}", "sheet", name),
                       "Read the hidden sheet %s", quoted(name).text);
    }
}

static bool read_likeliest(reading_t *reading, problem_t *problem) {
    book_t *book = reading->book;
    outcome_t *outcomes = memory_zeroed(book->count, sizeof *outcomes);
    attempt_t best = {0};
    for (size_t i = 0; i < book->count; i++) {
        attempt_t next = {.reading = *reading};
        next.reading.warnings = &next.warnings;
        read_one(&next.reading, &book->sheets[i], &next.problem);
        outcomes[i] = outcome_of(&next);
        bool is_best = !i || beats(&next, &best);
        attempt_free(is_best ? &best : &next);
        best = is_best ? next : best;
    }
    best.reading.warnings = reading->warnings;
    *reading = best.reading;
    *problem = best.problem;
    if (reading->reached >= REACHED_GUESSED_POINTS) {
        warn_of_others(reading, outcomes, reading->warnings);
        warn_of_unread(book, outcomes, reading->warnings);
    } else if (problem->code) {
        explain_choice(reading, problem);
    }
    for (size_t i = 0; i < best.warnings.count; i++)
        notices_adopt(reading->warnings, best.warnings.items[i].code,
                      &best.warnings.items[i].notice);
    warnings_free(&best.warnings);
    for (size_t i = 0; i < book->count; i++)
        json_decref(outcomes[i].used);
    free(outcomes);
    return !problem->code;
}

bool pick_sheet(reading_t *reading, problem_t *problem) {
    book_t *book = reading->book;
    return book->asked        ? read_asked(reading, problem)
           : book->count == 1 ? read_one(reading, book->sheets, problem)
                              : read_likeliest(reading, problem);
}
