#include "handlers/request/body.h"

#include <ctype.h>
#include <float.h>

#include "base/limits.h"
#include "handlers/request/arena.h"
#include "handlers/request/charset.h"

/* What a pass over JSON text learns without building anything. jansson has no limit on the count of
 * values, and 16 MiB of `{}` would cost it over a gigabyte before we could count them. */
typedef struct {
    size_t values;
    size_t depth;
    buffer_t respelt; /* the text as far as `copied`, if it has numbers that need quotes */
    size_t copied;
    struct {
        bool is_list;
        size_t index;
        size_t key_start, key_end; /* with its quotes; equal while a key is due */
    } open[LIMIT_JSON_DEPTH];
} outline_t;

static size_t string_end(const char *text, size_t size, size_t at) {
    for (at++; at < size && text[at] != '"'; at++)
        at += text[at] == '\\';
    return at < size ? at + 1 : size;
}

static bool ends_word(char byte) {
    static const bool marks[256] = {
        [','] = 1, [':'] = 1, ['['] = 1, [']'] = 1, ['{'] = 1, ['}'] = 1, ['"'] = 1};
    return (unsigned char)byte <= ' ' || marks[(unsigned char)byte];
}

/* From 2^53 on, a double would round the digits, while as a string they are read exactly. */
static void quote_if_long(outline_t *outline, const char *text, size_t at, size_t end) {
    static const char least[] = "9007199254740992";
    size_t first = at + (text[at] == '-'), digits = 0, points = 0;
    for (size_t i = first; i < end; i++) {
        points += text[i] == '.';
        digits += !points;
        if (!isdigit((unsigned char)text[i]) && (text[i] != '.' || points > 1))
            return;
    }
    if (digits < strlen(least) ||
        (digits == strlen(least) && memcmp(text + first, least, digits) < 0))
        return;
    buffer_add(&outline->respelt, text + outline->copied, at - outline->copied);
    buffer_add_char(&outline->respelt, '"');
    buffer_add(&outline->respelt, text + at, end - at);
    buffer_add_char(&outline->respelt, '"');
    outline->copied = end;
}

/* Returns where it stopped: at `size`, or at a bracket that nests too deep. */
static size_t outline_scan(outline_t *outline, const char *text, size_t size) {
    outline->values = outline->depth = outline->copied = 0;
    outline->respelt = (buffer_t){0};
    for (size_t at = 0, next; at < size; at = next) {
        size_t top = outline->depth - 1;
        next = at + 1;
        if (text[at] == '{' || text[at] == '[') {
            if (outline->depth == LIMIT_JSON_DEPTH)
                return at;
            memset(&outline->open[++top], 0, sizeof outline->open[0]);
            outline->open[top].is_list = text[at] == '[';
            outline->depth++;
            outline->values++;
        } else if (text[at] == '}' || text[at] == ']') {
            outline->depth -= outline->depth > 0;
        } else if (text[at] == ',' && outline->depth) {
            outline->open[top].index++;
            outline->open[top].key_start = outline->open[top].key_end = 0;
        } else if (text[at] == '"') {
            next = string_end(text, size, at);
            if (outline->depth && !outline->open[top].is_list && !outline->open[top].key_end) {
                outline->open[top].key_start = at;
                outline->open[top].key_end = next;
            } else {
                outline->values++;
            }
        } else if (!ends_word(text[at])) {
            while (next < size && !ends_word(text[next]))
                next++;
            if (next - at > DBL_DIG)
                quote_if_long(outline, text, at, next);
            outline->values++;
        }
    }
    return size;
}

/* Sets `invalid` at the field that the text has reached by `end`. */
static void refuse_field(const char *text, size_t end, const char *reason, problem_t *problem) {
    outline_t outline;
    outline_scan(&outline, text, end);
    buffer_free(&outline.respelt);
    path_t steps[LIMIT_JSON_DEPTH];
    json_t *keys = json_array();
    const path_t *at = NULL;
    for (size_t i = 0; i < outline.depth; i++) {
        size_t start = outline.open[i].key_start;
        json_t *key =
            json_loadb(text + start, outline.open[i].key_end - start, JSON_DECODE_ANY, NULL);
        if (!key && !outline.open[i].is_list)
            break;
        json_array_append_new(keys, key);
        steps[i] = (path_t){at, json_string_value(key), outline.open[i].index, false};
        at = &steps[i];
    }
    problem_invalid(problem, at, "%s", reason);
    json_decref(keys);
}

static void locate(problem_t *problem, const char *text, size_t end) {
    problem->line = problem->column = 1;
    for (size_t at = 0; at < end; at++) {
        problem->line += text[at] == '\n';
        problem->column = text[at] == '\n' ? 1 : problem->column + ((text[at] & 0xC0) != 0x80);
    }
}

static bool ends_with(const char *text, size_t end, const char *tail) {
    return end >= strlen(tail) && memcmp(text + end - strlen(tail), tail, strlen(tail)) == 0;
}

/* Whether one of the marks stands before `at`, apart from spaces. */
static bool follows(const char *text, size_t at, const char *marks) {
    while (at && isspace((unsigned char)text[at - 1]))
        at--;
    return at && strchr(marks, text[at - 1]);
}

/* Names the commonest causes. `end` is just past what jansson could not read. */
static const char *slip_before(const json_error_t *error, const char *text, size_t end) {
    size_t word = end;
    while (word && isalpha((unsigned char)text[word - 1]))
        word--;
    if (json_error_code(error) == json_error_premature_end_of_input)
        return "it ends too soon";
    if (ends_with(text, end, "'"))
        return "it has single quotes in place of double ones";
    if (ends_with(text, end, "“") || ends_with(text, end, "”"))
        return "it has typographic quotes in place of straight ones";
    if (word < end && follows(text, word, "{[,:"))
        return "it has a word without double quotes";
    bool is_closing = ends_with(text, end, "}") || ends_with(text, end, "]");
    return is_closing && follows(text, end - 1, ",") ? "it has a trailing comma" : "it goes wrong";
}

static void explain(const json_error_t *error, const char *text, size_t size, problem_t *problem) {
    size_t end = (size_t)error->position < size ? (size_t)error->position : size;
    switch (json_error_code(error)) {
    case json_error_duplicate_key:
        refuse_field(text, end, "The same name is given twice.", problem);
        break;
    case json_error_numeric_overflow:
        refuse_field(text, end, "A number is too large to read.", problem);
        break;
    case json_error_null_character:
    case json_error_null_byte_in_key:
        refuse_field(text, end, "No text may hold the character U+0000.", problem);
        break;
    default:
        problem_set(problem, PROBLEM_MALFORMED, NULL, "The text cannot be read: %s on line %d.",
                    slip_before(error, text, end), error->line > 0 ? error->line : 1);
        problem_advise(problem, "It is not JSON: %s.", error->text);
    }
    problem->line = error->line > 0 ? error->line : 1;
    problem->column = error->column > 0 ? error->column : 1;
}

/* Errors are explained by the text as it was sent. */
static json_t *load(outline_t *outline, const char *text, size_t size, size_t flags,
                    problem_t *problem) {
    flags |= JSON_DECODE_ANY | JSON_REJECT_DUPLICATES;
    json_t *root = NULL;
    json_error_t error;
    if (outline->copied) {
        buffer_add(&outline->respelt, text + outline->copied, size - outline->copied);
        root =
            arena_load(outline->respelt.data, outline->respelt.size, outline->values, flags, NULL);
    }
    if (!root && !(root = arena_load(text, size, outline->values, flags, &error)))
        explain(&error, text, size, problem);
    return root;
}

static json_t *parse_utf8(const char *text, size_t size, size_t flags, problem_t *problem) {
    outline_t outline;
    json_t *root = NULL;
    size_t scanned = outline_scan(&outline, text, size);
    const char *nul = memchr(text, '\0', size); /* jansson lets one pass after a number */
    if (nul) {
        problem_set(
            problem, PROBLEM_MALFORMED, NULL,
            "The text holds a NUL byte. Save it as UTF-8, or UTF-16 with a byte-order mark.");
        locate(problem, text, (size_t)(nul - text));
    } else if (scanned < size) {
        problem_set(problem, PROBLEM_MALFORMED, NULL, "The text is nested more than %d deep.",
                    LIMIT_JSON_DEPTH);
        problem->limit = LIMIT_JSON_DEPTH;
        locate(problem, text, scanned);
    } else if (outline.values > LIMIT_JSON_VALUES) {
        problem_over_limit(problem, NULL, LIMIT_JSON_VALUES,
                           "The text holds %s values, and may hold at most %s.",
                           grouped((int64_t)outline.values).text, grouped(LIMIT_JSON_VALUES).text);
    } else {
        root = load(&outline, text, size, flags, problem);
    }
    buffer_free(&outline.respelt);
    return root;
}

static json_t *parse(const char *bytes, size_t size, size_t flags, problem_t *problem) {
    size_t mark;
    const char *charset = charset_from_mark(bytes, size, &mark);
    if (!charset || strcmp(charset, "UTF-8") == 0)
        return parse_utf8(bytes + mark, size - mark, flags, problem);

    json_t *root = NULL;
    buffer_t text = {0};
    if (charset_convert(charset, bytes + mark, size - mark, &text))
        root = parse_utf8(buffer_text(&text), text.size, flags, problem);
    else
        problem_set(problem, PROBLEM_MALFORMED, NULL,
                    "The text has the byte-order mark of %s, but is not valid in it.", charset);
    buffer_free(&text);
    return root;
}

json_t *body_parse(const char *bytes, size_t size, problem_t *problem) {
    return parse(bytes, size, JSON_DECODE_INT_AS_REAL, problem);
}

/* Whether a line end comes between the close of one object and the start of the next. */
static bool parts_objects(const char *text, const char *line_end, const char *end) {
    const char *last = line_end - (line_end > text && line_end[-1] == '\r'), *next = line_end;
    if (last == text || last[-1] != '}')
        return false;
    while (next < end && isspace((unsigned char)*next))
        next++;
    return next < end && *next == '{';
}

bool body_is_json_lines(const char *bytes, size_t size) {
    if (charset_first_character(bytes, size) != '{')
        return false;
    const char *line_end = memchr(bytes, '\n', size);
    return line_end && parts_objects(bytes, line_end, bytes + size);
}

json_t *body_parse_file(const char *bytes, size_t size, problem_t *problem) {
    if (!body_is_json_lines(bytes, size))
        return arena_pin(parse(bytes, size, 0, problem));
    buffer_t list = {0};
    buffer_add_char(&list, '[');
    for (const char *at = memchr(bytes, '{', size); at < bytes + size; at++) {
        if (*at == '\n' && parts_objects(bytes, at, bytes + size))
            buffer_add_char(&list, ',');
        buffer_add_char(&list, *at);
    }
    buffer_add_char(&list, ']');
    json_t *root = arena_pin(parse_utf8(list.data, list.size, 0, problem));
    buffer_free(&list);
    return root;
}
