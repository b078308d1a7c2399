#include "handlers/spice/cards/cost.h"

#include <ctype.h>
#include <strings.h>

#include "handlers/request/rational.h"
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

cost_status_t cost_find_term(cost_reader_t *reader, const char *name, size_t size, bool any_number,
                             size_t *term) {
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
    if (!name.size && count.size)
        reader->suits_mana = reader->asked == NOTATION_ANY && !reader->closed &&
                             !reader->votes.needing[NOTATION_WORDS];
    if (!name.size)
        return count.size ? fail(reader, "a count with no resource after it", count) : COST_OK;
    size_t term;
    cost_status_t status = cost_find_term(reader, name.text, name.size,
                                          cost_notation(reader).kind == NOTATION_WORDS, &term);
    if (status != COST_OK)
        return status;
    if (count.size)
        return add_count(reader, count, &counts[term]);
    fmpz_add(fmpq_numref(&counts[term]), fmpq_numref(&counts[term]), fmpq_denref(&counts[term]));
    return COST_OK;
}

static cost_status_t refuse_token(cost_reader_t *reader, token_t token) {
    return fail(reader,
                token.kind == TOKEN_CHOICE ? "a choice; give each way to pay a card of its own"
                                           : "which is neither a count nor a resource",
                token);
}

static cost_status_t read_tokens(cost_reader_t *reader, const notation_t *notation,
                                 const char *cost, fmpq *counts) {
    bool counts_follow = notation->kind == NOTATION_WORDS
                             ? spelling_is_digit(cost[strlen(cost) - 1])
                             : notation->counts_follow;
    cost_status_t status = COST_OK;
    item_t item = {0};
    token_t token = {.text = cost};
    do {
        bool after_times = token.kind == TOKEN_TIMES;
        token = notation_next(notation, token);
        if (token.kind == TOKEN_CHOICE || token.kind == TOKEN_STRAY ||
            (token.kind == TOKEN_TIMES && after_times))
            return refuse_token(reader, token);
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

/* The symbol in the braces that `brace` opens, whatever it holds: {2}, {G}, {W/U} or {wood}. */
static token_t braced_symbol(token_t brace) {
    token_t symbol = {TOKEN_NAME, brace.text + 1, strcspn(brace.text + 1, "{}")};
    if (!symbol.size || symbol.text[symbol.size] != '}' || *symbol.text == ' ')
        return brace;
    if (strspn(symbol.text, "0123456789.") == symbol.size)
        symbol.kind = TOKEN_COUNT;
    return symbol;
}

static cost_status_t read_mana(cost_reader_t *reader, const char *cost, fmpq *counts) {
    static const token_t generic = {TOKEN_NAME, "generic", sizeof "generic" - 1};
    const notation_t notation = {.kind = NOTATION_MANA};
    cost_status_t status = COST_OK;
    for (token_t token = {.text = cost}; status == COST_OK;) {
        token = notation_next(&notation, (token_t){.text = token.text + token.size});
        token_t symbol = *token.text == '{' ? braced_symbol(token) : token;
        token.size = symbol.size + 2 * (size_t)(symbol.text - token.text);
        if (symbol.kind == TOKEN_END)
            break;
        if (symbol.kind == TOKEN_NAME)
            status = finish_item(reader, &(item_t){.name = symbol}, counts);
        else if (symbol.kind != TOKEN_COUNT && symbol.kind != TOKEN_BREAK)
            status = refuse_token(reader, symbol);
        else if (symbol.kind == TOKEN_COUNT && (symbol.size > 1 || *symbol.text != '0'))
            status = finish_item(reader, &(item_t){generic, symbol}, counts);
    }
    return status;
}

/* Capitals alone, as in YYYGG, need no tokens; this is three times faster. */
static cost_status_t read_capitals(cost_reader_t *reader, const char *cost, fmpq *counts) {
    for (size_t run, term; *cost; cost += run) {
        for (run = 1; cost[run] == *cost;)
            run++;
        cost_status_t status = cost_find_term(reader, cost, 1, false, &term);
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

static const char *make_plain(cost_reader_t *reader, const char *cost, bool *was_wrapped) {
    *was_wrapped = false;
    if (is_all_capitals(cost))
        return cost;
    spelling_of(&reader->plain, cost, strlen(cost), SPELLING_PLAIN);
    *was_wrapped = notation_unwrap(&reader->plain);
    return reader->plain.data;
}

/* [2, 0], 2 0 1 or 2/0/1. Without brackets, two counts could be one number. */
static bool is_counts(const char *cost) {
    size_t counts = *cost == '[' ? 2 : *cost == '(';
    if (!counts && !spelling_is_digit(*cost))
        return false;
    for (size_t size; *(cost += strspn(cost, COST_BETWEEN_COUNTS)); cost += size, counts++)
        if (!(size = strspn(cost, "0123456789")))
            return false;
    return counts > 2;
}

static cost_status_t read_counts(cost_reader_t *reader, const char *cost, fmpq *counts) {
    cost_status_t status = COST_OK;
    for (size_t place = 1; status == COST_OK && *(cost += strspn(cost, COST_BETWEEN_COUNTS));
         place++) {
        token_t count = {TOKEN_COUNT, cost, strspn(cost, "0123456789")};
        reader->plain.size = 0;
        buffer_printf(&reader->plain, "%s.%zu", reader->group, place);
        item_t item = {{TOKEN_NAME, reader->plain.data, reader->plain.size}, count};
        status = finish_item(reader, &item, counts);
        cost += count.size;
    }
    return status;
}

void cost_observe(cost_reader_t *reader, const char *cost) {
    bool was_wrapped;
    if (strlen(cost) > LIMIT_SPICE_COST_BYTES)
        return;
    if (reader->group && *cost)
        reader->lead_of_counts += is_counts(cost) ? 1 : -1;
    const char *plain = make_plain(reader, cost, &was_wrapped);
    if (notation_votes_add(&reader->votes, plain, was_wrapped) == NOTATION_WORDS &&
        !reader->first_words.size)
        buffer_add_text(&reader->first_words, cost);
}

static bool has_lower_word(const char *cost) {
    for (size_t size; *cost; cost += size + (cost[size] != '\0')) {
        size = strspn(cost, "abcdefghijklmnopqrstuvwxyz");
        if (notation_is_wordlike(cost, size))
            return true;
    }
    return false;
}

/* 4GG, which as characters is five G. */
static bool is_manalike(const char *cost) {
    const char *letters = cost + strspn(cost, "0123456789");
    size_t size = 0;
    while (isalpha((unsigned char)letters[size]))
        size++;
    return letters > cost && size > 1 && !letters[size] && *letters != 'x';
}

static cost_status_t read_characters(cost_reader_t *reader, const notation_t *notation,
                                     const char *cost, fmpq *counts) {
    if (is_all_capitals(cost))
        return read_capitals(reader, cost, counts);
    if (reader->asked != NOTATION_ANY)
        return read_tokens(reader, notation, cost, counts);
    if (notation_votes_is_foreign(&reader->votes, cost)) {
        reader->fault.size = 0;
        buffer_add_text(&reader->fault,
                        "is in words, while most costs have a letter for each unit");
        return COST_BAD;
    }
    cost_status_t status = read_tokens(reader, notation, cost, counts);
    if (status == COST_OK && !reader->wordlike.size && has_lower_word(cost))
        buffer_add_text(&reader->wordlike, cost);
    if (status == COST_OK && !reader->manalike.size && is_manalike(cost))
        buffer_add_text(&reader->manalike, cost);
    return status;
}

cost_status_t cost_read(cost_reader_t *reader, const char *cost, fmpq *counts) {
    reader->suits_mana = false;
    if (strlen(cost) > LIMIT_SPICE_COST_BYTES) {
        reader->fault.size = 0;
        buffer_printf(&reader->fault, "is longer than the %s bytes that a cost may have",
                      grouped(LIMIT_SPICE_COST_BYTES).text);
        return COST_BAD;
    }
    if (reader->lead_of_counts > 0 && reader->asked == NOTATION_ANY && is_counts(cost))
        return read_counts(reader, cost, counts);
    bool was_wrapped;
    const char *plain = make_plain(reader, cost, &was_wrapped);
    if (plain != cost && !reader->barred.size && strchr(plain, '|'))
        buffer_add_text(&reader->barred, cost);
    if (notation_is_free(plain))
        return COST_OK;
    if (strcasecmp(plain, "TBD") == 0 || strcasecmp(plain, "TODO") == 0)
        return fail(reader, "and no cost yet", (token_t){.text = plain, .size = strlen(plain)});
    notation_t notation = cost_notation(reader);
    return notation.kind == NOTATION_MANA    ? read_mana(reader, plain, counts)
           : notation.kind == NOTATION_WORDS ? read_tokens(reader, &notation, plain, counts)
                                             : read_characters(reader, &notation, plain, counts);
}

void cost_reader_free(cost_reader_t *reader) {
    buffer_free(&reader->fault);
    buffer_free(&reader->plain);
    buffer_free(&reader->first_words);
    buffer_free(&reader->plural);
    buffer_free(&reader->wordlike);
    buffer_free(&reader->manalike);
    buffer_free(&reader->barred);
}
