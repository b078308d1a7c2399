#include "handlers/spice/tags.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "handlers/request/fields.h"
#include "handlers/request/rational.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/cards/spelling.h"
#include "solvers/spice/limits.h"

enum {
    MOST_WORDS = 12,             /* in a name that is looked for within a cost */
    LONGEST_TAGGED_COST = 20000, /* room for every term by its longest name */
};

static const char separators[] = " +,;[]";

static const char *key_of(spice_tags_t *tags, const char *name, size_t size) {
    spelling_of(&tags->key, name, size, SPELLING_KEY);
    size_t kept = 0;
    for (size_t i = 0; i < tags->key.size; i++)
        if (!strchr(" :()", tags->key.data[i]))
            tags->key.data[kept++] = tags->key.data[i];
    tags->key.size = kept;
    return buffer_text(&tags->key);
}

static void add_alias(spice_tags_t *tags, const char *name, size_t term, bool is_short) {
    const char *key = key_of(tags, name, strlen(name));
    tags->aliases[tags->count++] =
        (struct tag_alias){memory_copy_text(key, strlen(key)), term, is_short};
}

bool spice_tags_share_column(const spice_cards_t *cards, size_t a, size_t b) {
    const char *left = cards->tag_columns[a], *right = cards->tag_columns[b];
    return left && right ? strcmp(left, right) == 0 : left == right;
}

spice_tags_t spice_tags_new(const spice_cards_t *cards) {
    size_t count = cards->deck.term_count;
    spice_tags_t tags = {.cards = cards, .aliases = memory_alloc(3 * count, sizeof *tags.aliases)};
    for (size_t term = 0; term < count; term++)
        add_alias(&tags, cards->term_names[term], term, false);
    for (size_t tag = cards->resource_count; tag < count; tag++) {
        const char *column = cards->tag_columns[tag], *name = cards->term_names[tag];
        if (!column)
            continue;
        const char *colon = strchr(name + strnlen(name, strlen(column)), ':');
        add_alias(&tags, colon ? colon + 1 : name, tag, true);
        size_t siblings = 0;
        for (size_t other = cards->resource_count; other < count; other++)
            siblings += other != tag && spice_tags_share_column(cards, tag, other);
        if (!siblings)
            add_alias(&tags, column, tag, true);
    }
    return tags;
}

void spice_tags_free(spice_tags_t *tags) {
    for (size_t i = 0; i < tags->count; i++)
        free(tags->aliases[i].key);
    free(tags->aliases);
    buffer_free(&tags->key);
}

/* The terms that a name may mean. */
typedef struct {
    size_t terms[2 * LIMIT_SPICE_TERMS];
    size_t count;
} meanings_t;

/* Within a cost, a count or a times sign is not taken for a tag's word. */
static void look_up(spice_tags_t *tags, const char *name, size_t size, bool in_cost,
                    meanings_t *meanings) {
    const char *key = key_of(tags, name, size);
    bool may_be_short = !in_cost || key[strspn(key, "0123456789./-x*")];
    meanings->count = 0;
    for (const struct tag_alias *alias = tags->aliases; alias < tags->aliases + tags->count;
         alias++) {
        if (strcmp(key, alias->key) != 0 || (alias->is_short && !may_be_short))
            continue;
        if (!meanings->count || meanings->terms[meanings->count - 1] != alias->term)
            meanings->terms[meanings->count++] = alias->term;
        if (!alias->is_short)
            return;
    }
}

/* Spelt exactly, a name means its own term even if another differs only by a space. */
static void look_up_whole(spice_tags_t *tags, const char *name, meanings_t *meanings) {
    meanings->count = spice_cards_find_term(tags->cards, name, meanings->terms);
    if (!meanings->count)
        look_up(tags, name, strlen(name), false, meanings);
}

static bool means_tag(const spice_tags_t *tags, const meanings_t *meanings) {
    return meanings->count && meanings->terms[0] >= tags->cards->resource_count;
}

static bool check_clear(const spice_tags_t *tags, phrase_t name, const meanings_t *meanings,
                        const path_t *at, problem_t *problem) {
    if (meanings->count == 1)
        return true;
    const char *names[2 * LIMIT_SPICE_TERMS];
    for (size_t i = 0; i < meanings->count; i++)
        names[i] = tags->cards->term_names[meanings->terms[i]];
    buffer_t list = {0};
    phrase_add_list(&list, names, meanings->count, "or");
    problem_invalid(problem, at, "%s could be %s. Write it in full.", name.text,
                    buffer_text(&list));
    buffer_free(&list);
    return false;
}

bool spice_tags_read_name(spice_tags_t *tags, const char *name, const path_t *at, fmpq *counts,
                          problem_t *problem) {
    const spice_cards_t *cards = tags->cards;
    meanings_t meanings;
    look_up_whole(tags, name, &meanings);
    if (!means_tag(tags, &meanings))
        return suggest_refuse(problem, at, "tag", name,
                              (const char *const *)cards->term_names + cards->resource_count,
                              cards->deck.term_count - cards->resource_count);
    fmpq_one(counts + meanings.terms[0]);
    return check_clear(tags, quoted(name), &meanings, at, problem);
}

/* Whether a member such as "Level": 3 gives a column and one of its words. */
static bool look_up_word(spice_tags_t *tags, const char *column, const json_t *word,
                         meanings_t *meanings) {
    if (!(json_is_string(word) || json_is_number(word)) ||
        spice_cards_find_term(tags->cards, column, meanings->terms))
        return false;
    buffer_t name = {0};
    buffer_printf(&name, "%s: ", column);
    if (json_is_string(word))
        buffer_add_text(&name, json_string_value(word));
    else
        buffer_printf(&name, "%.15g", json_number_value(word));
    look_up_whole(tags, buffer_text(&name), meanings);
    buffer_free(&name);
    return means_tag(tags, meanings);
}

/* Takes the tags out of `rest`, a copy of the object. */
static bool take_from_object(spice_tags_t *tags, json_t *cost, json_t *rest, const path_t *at,
                             fmpq *counts, problem_t *problem) {
    static const field_t count_field = {NULL, "The count of @", .type = FIELD_RATIONAL};
    const char *name;
    json_t *count;
    json_object_foreach (cost, name, count) {
        meanings_t meanings;
        if (look_up_word(tags, name, count, &meanings))
            count = json_true();
        else
            look_up_whole(tags, name, &meanings);
        if (!means_tag(tags, &meanings))
            continue;
        const path_t *here = PATH_NAME(at, name);
        if (!check_clear(tags, quoted(name), &meanings, here, problem))
            return false;
        if (json_is_boolean(count))
            fmpq_set_si(counts + meanings.terms[0], json_is_true(count), 1);
        else if (!json_is_null(count) &&
                 !field_read(count, here, &count_field, counts + meanings.terms[0], problem))
            return false;
        json_object_del(rest, name);
    }
    return true;
}

/* The size of the longest run of words at `text` that is a term's name, or 0. A number that stands
 * alone after a plus or a bracket, as in "7 Black + 3", can count nothing, so it may be one. */
static size_t match_words(spice_tags_t *tags, const char *text, bool is_set_off,
                          meanings_t *meanings) {
    size_t ends[MOST_WORDS], words = 0;
    for (size_t end = 0; text[end] && words < MOST_WORDS;) {
        ends[words++] = end += strcspn(text + end, separators);
        end += strspn(text + end, separators);
    }
    for (meanings->count = 0; words-- > 0;) {
        const char *next = text + ends[words] + strspn(text + ends[words], " ");
        bool stands_alone = is_set_off && (!*next || strchr("+]", *next));
        look_up(tags, text, ends[words], !stands_alone, meanings);
        if (meanings->count)
            return ends[words];
    }
    return 0;
}

/* Past an "and" or a "with" that joins a tag to the cost, where it would be read as a name. */
static const char *skip_joining(spice_tags_t *tags, const char *text, bool is_first) {
    size_t size = !strncasecmp(text, "and ", 4) ? 4 : !strncasecmp(text, "with ", 5) ? 5 : 0;
    meanings_t meanings;
    if (!size || match_words(tags, text, false, &meanings))
        return text;
    const char *next = text + size + strspn(text + size, " ");
    match_words(tags, next, false, &meanings);
    return is_first || means_tag(tags, &meanings) ? next : text;
}

/* Whether a number at `start` is left over: nothing comes before it since the last separator, or
 * counts come before their names there, as in "3 gold 1". */
static bool is_spare(const char *text, size_t start) {
    size_t first = start;
    while (first && !strchr("+,;[]", text[first - 1]))
        first--;
    return first == start ||
           (text[start] == ' ' && isdigit((unsigned char)text[first + strspn(text + first, " ")]));
}

/* If `rest` ends in a spare number, that is the count of the tag that follows, and is taken off.
 * Otherwise the count is 1. */
static void take_count(buffer_t *rest, fmpq_t count) {
    size_t start = rest->size;
    while (start && strchr("0123456789./ ", rest->data[start - 1]))
        start--;
    if (is_spare(buffer_text(rest), start) &&
        rational_parse(count, buffer_text(rest) + start, rest->size - start) == RATIONAL_OK)
        rest->size = start;
    else
        fmpq_one(count);
}

/* Copies to `rest` all but the tags and the separators before them. */
static bool take_from_text(spice_tags_t *tags, const char *text, buffer_t *rest, const path_t *at,
                           fmpq *counts, problem_t *problem) {
    fmpq_t count;
    fmpq_init(count);
    bool valid = true;
    while (valid && *text) {
        size_t gap = strspn(text, separators);
        bool is_set_off = memchr(text, '+', gap) || memchr(text, '[', gap);
        buffer_add(rest, text, rest->size ? gap : 0);
        text = skip_joining(tags, text + gap, !rest->size);
        meanings_t meanings;
        size_t size = match_words(tags, text, is_set_off, &meanings);
        if (means_tag(tags, &meanings)) {
            valid = check_clear(tags, quoted_bytes(text, size), &meanings, at, problem);
            take_count(rest, count);
            fmpq_add(counts + meanings.terms[0], counts + meanings.terms[0], count);
            while (rest->size && strchr(separators, rest->data[rest->size - 1]))
                rest->size--;
            size += text[size] == ']';
        } else {
            size = size ? size : strcspn(text, separators);
            buffer_add(rest, text, size);
        }
        text += size;
    }
    fmpq_clear(count);
    return valid;
}

/* For a name that is no resource, and so may be a misspelt tag. */
static void advise_tags(const spice_cards_t *cards, problem_t *problem) {
    buffer_t list = {0};
    phrase_add_list(&list, (const char *const *)cards->term_names + cards->resource_count,
                    cards->deck.term_count - cards->resource_count, "or");
    problem_advise(problem, "It may also name a tag: %s.", buffer_text(&list));
    buffer_free(&list);
}

bool spice_tags_read_cost(spice_tags_t *tags, json_t *cost, const path_t *at, const char *label,
                          fmpq *counts, problem_t *problem) {
    const spice_cards_t *cards = tags->cards;
    bool has_tags = cards->deck.term_count > cards->resource_count, valid = true;
    json_t *rest = has_tags && json_is_object(cost) ? json_copy(cost) : NULL;
    if (rest) {
        valid = take_from_object(tags, cost, rest, at, counts, problem);
    } else if (has_tags && json_is_string(cost) &&
               json_string_length(cost) <= LONGEST_TAGGED_COST) {
        buffer_t text = {0};
        valid = take_from_text(tags, json_string_value(cost), &text, at, counts, problem);
        rest = json_string(buffer_text(&text));
        buffer_free(&text);
    }
    valid = valid && spice_cards_read_cost(cards, rest ? rest : cost, at, label, counts, problem);
    if (!valid && has_tags && problem->accepted)
        advise_tags(cards, problem);
    json_decref(rest);
    return valid;
}
