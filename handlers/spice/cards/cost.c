#include "handlers/spice/cards/cost.h"

#include <strings.h>

#include "handlers/request/fields.h"
#include "handlers/request/rational.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/cards/spelling.h"
#include "solvers/spice/limits.h"

enum {
    /* Fractions that are added up in one cost stop here, past what a column may hold. */
    MOST_DENOMINATOR_BITS = 4 * LIMIT_SPICE_DENOMINATOR_DIGITS,
    LONGEST_COUNT = 64,
};

static cost_status_t fail(cost_reader_t *reader, const char *complaint, token_t token) {
    reader->fault.size = 0;
    buffer_printf(&reader->fault, "has %s, %s", quoted_bytes(token.text, token.size).text,
                  complaint);
    return COST_BAD;
}

static cost_status_t find_term(cost_reader_t *reader, const char *name, size_t size,
                               bool any_number, size_t *term) {
    *term = terms_find(reader->terms, name, size);
    if (*term == TERMS_NONE && any_number) {
        *term = terms_find_other_number(reader->terms);
        if (*term != TERMS_NONE && !reader->plural.size)
            buffer_printf(&reader->plural, "%s and %s", quoted_bytes(name, size).text,
                          quoted(reader->terms->names[*term]).text);
    }
    if (reader->closed && *term >= reader->known) {
        reader->fault.size = 0;
        buffer_add(&reader->fault, name, size);
        return COST_UNKNOWN;
    }
    if (*term == TERMS_NONE)
        *term = terms_add(reader->terms, name, size);
    return *term == TERMS_NONE ? COST_TOO_MANY : COST_OK;
}

static cost_status_t add_count(cost_reader_t *reader, token_t token, fmpq_t sum) {
    if (token.size == 1) {
        fmpz_addmul_ui(fmpq_numref(sum), fmpq_denref(sum), (ulong)(*token.text - '0'));
        return COST_OK;
    }
    char digits[LONGEST_COUNT + 1] = "";
    if (token.size <= LONGEST_COUNT)
        memcpy(digits, token.text, token.size);
    char *comma = strchr(digits, ',');
    if (comma && strlen(comma + 1) == 3 && digits[0] != '0')
        return fail(reader, "which may be thousands or a decimal; write it without the comma",
                    token);
    if (comma)
        *comma = '.';
    fmpq_t count;
    fmpq_init(count);
    bool valid = rational_parse(count, digits, strlen(digits)) == RATIONAL_OK;
    if (valid)
        fmpq_add(sum, sum, count);
    fmpq_clear(count);
    if (valid && fmpz_bits(fmpq_denref(sum)) <= MOST_DENOMINATOR_BITS)
        return COST_OK;
    return fail(reader, "where a count such as 2, 0.5 or 1/3, of at most 20 digits, is due", token);
}

/* A name and its count, in either order. A size of 0 marks the part that has not come. */
typedef struct {
    token_t name, count;
} item_t;

static cost_status_t finish_item(cost_reader_t *reader, item_t *item, fmpq *counts) {
    token_t name = item->name, count = item->count;
    *item = (item_t){0};
    if (!name.size)
        return count.size ? fail(reader, "a count with no resource after it", count) : COST_OK;
    size_t term;
    cost_status_t status = find_term(reader, name.text, name.size, reader->notation.words, &term);
    if (status != COST_OK)
        return status;
    if (count.size)
        return add_count(reader, count, &counts[term]);
    fmpz_add(fmpq_numref(&counts[term]), fmpq_numref(&counts[term]), fmpq_denref(&counts[term]));
    return COST_OK;
}

static cost_status_t read_tokens(cost_reader_t *reader, const char *cost, fmpq *counts) {
    const notation_t *notation = &reader->notation;
    bool counts_follow =
        notation->words ? spelling_is_digit(cost[strlen(cost) - 1]) : notation->counts_follow;
    cost_status_t status = COST_OK;
    item_t item = {0};
    token_t token = {.text = cost};
    do {
        bool after_times = token.kind == TOKEN_TIMES;
        token = notation_next(notation, token);
        if (token.kind == TOKEN_CHOICE)
            return fail(reader, "a choice; give each way to pay a card of its own", token);
        if (token.kind == TOKEN_STRAY || (token.kind == TOKEN_TIMES && after_times))
            return fail(reader, "which is neither a count nor a resource", token);
        if (token.kind == TOKEN_COUNT) {
            if (item.count.size || !(counts_follow || after_times))
                status = finish_item(reader, &item, counts);
            item.count = token;
        } else if (token.kind == TOKEN_NAME) {
            if (item.name.size)
                status = finish_item(reader, &item, counts);
            item.name = token;
        } else if (token.kind != TOKEN_TIMES) {
            status = finish_item(reader, &item, counts);
        }
    } while (token.kind != TOKEN_END && status == COST_OK);
    return status;
}

/* Capitals alone, as in YYYGG, need no tokens; this is three times faster. */
static cost_status_t read_capitals(cost_reader_t *reader, const char *cost, fmpq *counts) {
    for (size_t run, term; *cost; cost += run) {
        for (run = 1; cost[run] == *cost;)
            run++;
        cost_status_t status = find_term(reader, cost, 1, false, &term);
        if (status != COST_OK)
            return status;
        fmpz_addmul_ui(fmpq_numref(&counts[term]), fmpq_denref(&counts[term]), run);
    }
    return COST_OK;
}

static bool is_all_capitals(const char *cost) {
    while (*cost >= 'A' && *cost <= 'Z')
        cost++;
    return !*cost;
}

/* "wood" and "ore" have a vowel, and letters out of order; "yyrg" and "aabc" have not both. */
static bool is_wordlike(const char *cost) {
    size_t run = 0;
    bool vowel = false, falls = false;
    for (const char *at = cost; *at && !(run >= 3 && vowel && falls); at++) {
        run = *at >= 'a' && *at <= 'z' ? run + 1 : 0;
        vowel = run && (vowel || strchr("aeiou", *at));
        falls = run > 1 && (falls || *at < at[-1]);
    }
    return run >= 3 && vowel && falls;
}

void cost_observe(cost_reader_t *reader, const char *cost) {
    if (is_all_capitals(cost) || strlen(cost) > LIMIT_SPICE_COST_BYTES)
        return;
    notation_observe(&reader->notation,
                     spelling_of(&reader->plain, cost, strlen(cost), SPELLING_PLAIN));
    if (reader->notation.words && !reader->first_words.size)
        buffer_add_text(&reader->first_words, cost);
}

cost_status_t cost_read(cost_reader_t *reader, const char *cost, fmpq *counts) {
    size_t size = strlen(cost);
    if (size > LIMIT_SPICE_COST_BYTES) {
        reader->fault.size = 0;
        buffer_printf(&reader->fault, "is longer than the %s bytes that a cost may have",
                      grouped(LIMIT_SPICE_COST_BYTES).text);
        return COST_BAD;
    }
    const char *plain = spelling_of(&reader->plain, cost, size, SPELLING_PLAIN);
    if (notation_is_free(plain))
        return COST_OK;
    if (strcasecmp(plain, "TBD") == 0 || strcasecmp(plain, "TODO") == 0)
        return fail(reader, "and no cost yet", (token_t){.text = plain, .size = strlen(plain)});
    if (!reader->notation.words && is_all_capitals(plain))
        return read_capitals(reader, plain, counts);
    cost_status_t status = read_tokens(reader, plain, counts);
    if (status == COST_OK && !reader->notation.words && !reader->wordlike.size &&
        is_wordlike(plain))
        buffer_add_text(&reader->wordlike, plain);
    return status;
}

static phrase_t name_of(const char *label, const path_t *at) {
    return field_label(&(field_t){.label = label}, at);
}

static bool refuse(cost_reader_t *reader, cost_status_t status, const path_t *at, const char *label,
                   problem_t *problem) {
    if (status == COST_TOO_MANY)
        return terms_refuse_more(reader->terms, at, "Merge or leave out the rarest.", problem);
    if (status == COST_UNKNOWN)
        return suggest_refuse(problem, at, "resource", buffer_text(&reader->fault),
                              (const char *const *)reader->terms->names, reader->known);
    return problem_invalid(problem, at,
                           "%s %s. A cost reads like \"YYG\", \"2Y 1G\" or \"2 wood, 1 clay\".",
                           name_of(label, at).text, buffer_text(&reader->fault));
}

static bool read_object(cost_reader_t *reader, json_t *cost, const path_t *at, const char *label,
                        fmpq *counts, problem_t *problem) {
    bool named[LIMIT_SPICE_TERMS] = {false};
    const char *name;
    json_t *count;
    json_object_foreach (cost, name, count) {
        const path_t *here = PATH_NAME(at, name);
        if (json_is_null(count))
            continue;
        if (!*spelling_of(&reader->plain, name, strlen(name), SPELLING_SHOWN))
            return problem_invalid(problem, here, "%s has a resource with no name.",
                                   name_of(label, at).text);
        size_t term;
        cost_status_t status = find_term(reader, name, strlen(name), false, &term);
        if (status != COST_OK)
            return refuse(reader, status, here, label, problem);
        if (named[term])
            return problem_invalid(
                problem, here, "%s names %s twice; letter case does not tell resources apart.",
                name_of(label, at).text, quoted(reader->terms->names[term]).text);
        named[term] = true;
        if (!field_read(count, here, FIELD_ITEM("The count of @", .type = FIELD_RATIONAL),
                        counts + term, problem))
            return false;
    }
    return true;
}

bool cost_read_json(cost_reader_t *reader, json_t *cost, const path_t *at, const char *label,
                    fmpq *counts, problem_t *problem) {
    if (json_is_object(cost))
        return read_object(reader, cost, at, label, counts, problem);
    if (!json_is_string(cost))
        return problem_invalid(problem, at, "%s must read like \"YYG\" or \"2 wood, 1 clay\".",
                               name_of(label, at).text) ||
               problem_advise(problem, "Send a string, or an object such as {\"wood\": 2}.");
    cost_status_t status = cost_read(reader, json_string_value(cost), counts);
    return status == COST_OK || refuse(reader, status, at, label, problem);
}

/* Such as YYG or 黄黄赤: its first character is doubled, as in hardly any word. */
static bool is_run_of_units(const char *name) {
    ucs4_t first, second = 0;
    const char *rest = spelling_next(name, &first);
    if (first)
        spelling_next(rest, &second);
    return first && first == second;
}

/* Such as "Wood Clay", where "Wood" and "Clay" are resources too. */
static bool is_two_resources(terms_t *terms, const char *name) {
    const char *space = strchr(name, ' ');
    return space && terms_find(terms, name, (size_t)(space - name)) != TERMS_NONE &&
           terms_find(terms, space + 1, strlen(space + 1)) != TERMS_NONE;
}

void cost_warn(cost_reader_t *reader, warnings_t *warnings) {
    if (reader->plural.size)
        warnings_add(warnings, "notation", "%s were read as one resource.",
                     buffer_text(&reader->plural));
    if (reader->wordlike.size)
        warnings_add(warnings, "notation",
                     "The cost %s was read as a resource for each letter. If it holds words, write "
                     "them with a capital or after a count: \"Wood\" or \"1 wood\".",
                     quoted(buffer_text(&reader->wordlike)).text);
    for (size_t i = 0; reader->notation.words && i < reader->terms->count; i++) {
        const char *name = reader->terms->names[i];
        if (is_run_of_units(name) || is_two_resources(reader->terms, name)) {
            warnings_add(warnings, "notation",
                         "%s was read as one resource, because the cost %s is in words. "
                         "If it is several, put commas between them.",
                         quoted(name).text, quoted(buffer_text(&reader->first_words)).text);
            break;
        }
    }
}

void cost_reader_free(cost_reader_t *reader) {
    buffer_free(&reader->fault);
    buffer_free(&reader->plain);
    buffer_free(&reader->first_words);
    buffer_free(&reader->plural);
    buffer_free(&reader->wordlike);
}
