#include "handlers/spice/cards/notation.h"

#include <ctype.h>
#include <strings.h>

#include <unictype.h>

#include "base/count.h"
#include "handlers/spice/cards/spelling.h"

enum {
    ZERO_WIDTH_JOINER = 0x200D,
    TIMES_SIGN = 0xD7,
    LONGEST_JOINING = 6, /* bytes in a word for "and" or "or" */
};

const char *const notation_names[] = {"characters", "words", "mana", NULL};

const char *notation_skip_wide_unit(const char *at) {
    ucs4_t character;
    at = spelling_next(at, &character);
    for (bool joined = false; *at & 0x80; joined = character == ZERO_WIDTH_JOINER) {
        const char *next = spelling_next(at, &character);
        if (!joined && character != ZERO_WIDTH_JOINER &&
            !uc_is_general_category_withtable(character, UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_Sk))
            break;
        at = next;
    }
    return at;
}

static bool starts_word(const char *at) {
    return notation_is_unit(spelling_first(at)) &&
           notation_is_unit(spelling_first(notation_skip_unit(at)));
}

/* A word that is run on to its count ends at the next count, as in 2wood1clay, but not 2res1. */
static const char *skip_word(const char *at, bool is_run_on) {
    for (;;) {
        bool inner_mark = (*at == '.' || *at == '-' || *at == '\'' || *at == ':') &&
                          notation_is_unit(spelling_first(at + 1));
        size_t digits = spelling_is_digit(*at) ? strspn(at, "0123456789") : 0;
        if (notation_is_unit(spelling_first(at)))
            at = notation_skip_unit(at);
        else if (digits && !(is_run_on && starts_word(at + digits)))
            at += digits;
        else if (inner_mark || *at == '_')
            at++;
        else
            return at;
    }
}

static bool starts_count(const char *at) {
    at += *at == '-';
    return spelling_is_digit(at[*at == '.']);
}

const char *notation_skip_count(const char *at) {
    if (!starts_count(at))
        return at;
    at += *at == '-';
    while (spelling_is_digit(*at) ||
           ((*at == '.' || *at == ',' || *at == '/') && spelling_is_digit(at[1])))
        at++;
    return at;
}

/* Whether a joining word, with a space on either side, is at `at`, which is not the cost's start.
 * The English one counts in any case; `others`, which are more like names, only in lower case. */
static inline bool is_joining(const char *at, const char *english, const char *others) {
    if (at[-1] != ' ')
        return false;
    size_t size = 0;
    while (size < LONGEST_JOINING && (unsigned char)at[size] >= 'A')
        size++;
    return at[size] == ' ' && ((size == strlen(english) && strncasecmp(at, english, size) == 0) ||
                               spelling_is_among(at, size, others));
}

static bool is_and(const notation_t *notation, const char *at) {
    return is_joining(at, "and",
                      notation->kind == NOTATION_WORDS ? "plus|und|et|y|e|i|och|og|и|" : "");
}

/* "or" is also French for gold, and offers no choice in "2 or + 1 bois" or "2 or et 1 bois". */
static bool is_or(const notation_t *notation, const char *at) {
    if (notation->kind != NOTATION_WORDS || !is_joining(at, "or", "oder|ou|o|lub|eller|или|"))
        return false;
    const char *next = strchr(at, ' ') + 1;
    return *next != '+' && *next != '&' && !is_and(notation, next);
}

/* An x is a resource unless it stands between a count and a name. */
static bool is_times(const notation_t *notation, token_t last, const char *at) {
    if (*at != 'x' && (*at != 'X' || notation->kind != NOTATION_WORDS))
        return false;
    const char *next = at + 1 + (at[1] == ' ');
    ucs4_t after = spelling_first(next);
    if (last.kind == TOKEN_COUNT)
        return notation_is_unit(after) &&
               (!notation_is_lower(after) || (notation->kind == NOTATION_WORDS && at[1] == ' '));
    return last.kind == TOKEN_NAME && starts_count(next) &&
           (notation->kind == NOTATION_WORDS || uc_is_upper(spelling_first(last.text)));
}

/* The dash in "Wood - 2", unlike the minus in "Wood - 2 Clay". */
static bool is_leader(token_t last, const char *at) {
    return *at == '-' && last.kind == TOKEN_NAME && at[-1] == ' ' && at[1] == ' ' &&
           spelling_is_digit(at[2]) && strchr(",;", *notation_skip_count(at + 2));
}

static const char *skip_name(const notation_t *notation, token_t name, bool is_run_on) {
    if (notation->kind != NOTATION_WORDS)
        return notation_skip_unit(name.text);
    const char *end = skip_word(name.text, is_run_on);
    while (!notation->spaces_part && *end == ' ' && notation_is_unit(spelling_first(end + 1)) &&
           !is_and(notation, end + 1) && !is_or(notation, end + 1) &&
           !is_times(notation, name, end + 1))
        end = skip_word(end + 1, false);
    return end;
}

token_t notation_next(const notation_t *notation, token_t last) {
    const char *at = last.text + last.size;
    at += *at == ' ';
    ucs4_t character;
    const char *end = spelling_next(at, &character);
    token_t token = {TOKEN_STRAY, at, 0};
    /* A lone letter joins only after a name: in "2 y + 1 wood" it is a resource. */
    bool may_join = last.kind == TOKEN_NAME || (last.size && character && *end != ' ');
    if (!character) {
        token.kind = TOKEN_END;
        end = at;
    } else if (starts_count(at)) {
        token.kind = TOKEN_COUNT;
        end = notation_skip_count(at);
    } else if (may_join && is_and(notation, at)) {
        token.kind = TOKEN_BREAK;
        end = strchr(at, ' ');
    } else if (character == '/' || (may_join && is_or(notation, at))) {
        token.kind = TOKEN_CHOICE;
    } else if (is_times(notation, last, at) || character == TIMES_SIGN || character == '*' ||
               character == ':' || character == '=' || (character == '(' && starts_count(end)) ||
               is_leader(last, at)) {
        token.kind = TOKEN_TIMES;
    } else if (notation_is_unit(character)) {
        token.kind = TOKEN_NAME;
        end = skip_name(notation, token, last.kind == TOKEN_COUNT && at[-1] != ' ');
    } else if (strchr(",;+&|", *at) || character == U'、' || character == U'・' ||
               (character == ')' && last.kind == TOKEN_COUNT) ||
               (last.kind == TOKEN_NAME &&
                (character == '.' ? !*end : *at == '-' && at[-1] != ' '))) {
        token.kind = TOKEN_BREAK;
    }
    token.size = (size_t)(end - at);
    return token;
}

bool notation_is_free(const char *cost) {
    static const char *const words[] = {"0", "free", "none", "nothing", "なし", "無料"};
    if (!cost[strspn(cost, "-")])
        return true;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if ((cost[0] | 0x20) == (words[i][0] | 0x20) && strcasecmp(cost, words[i]) == 0)
            return true;
    return false;
}

/* Braces hold either one symbol of mana, or names and counts with marks between them. */
static bool has_worded_braces(const char *cost) {
    const char *inside = strchr(cost, '{');
    return inside && (inside[1] == '}' || strcspn(inside, ":=\"',; ") < strcspn(inside, "}"));
}

/* Where the icon that opens at `at` closes, or NULL. Card makers write <wood>, :wood: or (W), and
 * after a count also [wood] or {wood}. 2{G} is mana. */
static char *icon_end(const char *cost, char *at) {
    const char *last = at > cost ? at - 1 - (at[-1] == ' ' && at > cost + 1) : ";";
    size_t letters = 0;
    while (isalpha((unsigned char)at[1 + letters]))
        letters++;
    if (letters > (*at == '{' ? 2U : 0U) && strchr("[<{", *at) && spelling_is_digit(*last)) {
        char *close = at + 1 + strcspn(at + 1, "[]<>{}");
        return *close == *at + 2 ? close : NULL; /* its mate, for each of the three */
    }
    char mate = *at == '<' ? '>' : *at == '(' ? ')' : *at == ':' ? ':' : '\0';
    /* Not in Y<G>, nor in wood:2:ore:1. */
    bool stands_alone = *last == ';' || (*at == '<' && !isalpha((unsigned char)*last)) ||
                        (*at == ':' && spelling_is_digit(*last) && !isalpha((unsigned char)*cost));
    return mate && letters && stands_alone && at[1 + letters] == mate &&
                   (*at != '(' || letters == 1)
               ? at + 1 + letters
               : NULL;
}

/* Returns whether there were any. A <br> parts two items. */
static bool unmark_icons(char *cost) {
    bool found = false;
    for (char *at = cost, *close; (at = strpbrk(at, "[<{:(")); at++) {
        if (strncasecmp(at, "<br", 3) == 0 && at[3 + strspn(at + 3, " /")] == '>') {
            memset(at, ';', 4 + strspn(at + 3, " /"));
        } else if ((close = icon_end(cost, at))) {
            *at = ' ';
            *(at = close) = ';';
            found = true;
        }
    }
    return found;
}

/* $4 is 4 of $. In "$3 P1", where counts follow their letters, it is so already. */
static void turn_dollars(char *cost) {
    char *at = strchr(cost, '$');
    for (const char *letter = cost; at && *letter; letter++)
        if (isalpha((unsigned char)*letter) && spelling_is_digit(letter[1]))
            return;
    for (; at; at = strchr(at + 1, '$')) {
        if (at > cost && spelling_is_digit(at[-1]))
            continue;
        size_t size = (size_t)(notation_skip_count(at + 1) - (at + 1));
        memmove(at, at + 1, size);
        *(at += size) = '$';
    }
}

/* The size of a key such as "amount": or "type":, or 0. {"type": 2} counts a resource so called. */
static size_t record_key_size(const char *at) {
    size_t size = *at == '"' || *at == '\'' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    if (!size || at[1 + size] != *at || at[2 + size] != ':')
        return 0;
    bool has_text = at[3 + size + (at[3 + size] == ' ')] == *at;
    return spelling_is_among(at + 1, size, "amount|count|quantity|qty|") ||
                   (has_text && spelling_is_among(at + 1, size, "type|name|resource|kind|"))
               ? size + 3
               : 0;
}

/* Makes each item of [{"type": "wood", "amount": 2}] or [('wood', 2)] a name and a count. */
static void join_records(char *cost) {
    bool is_record = false;
    for (char *at = cost + 1; *at; at++) {
        size_t size = record_key_size(at);
        if (size) {
            memset(at, ' ', size);
            is_record = true;
        } else if (*at == '(' && (at[1] == '"' || at[1] == '\'')) {
            *at = ' ';
            is_record = true;
        } else if (is_record && strchr(",)}", *at)) {
            is_record = *at == ',';
            *at = is_record ? ' ' : ';';
        }
    }
}

bool notation_unwrap(buffer_t *cost) {
    char *text = buffer_text(cost), *to = text;
    bool has_icons = unmark_icons(text);
    turn_dollars(text);
    if (*text != '[' && *text != '{' && !has_icons)
        return false;
    bool in_words = has_icons || !strchr(text, '{') || has_worded_braces(text);
    if (*text == '[' || *text == '{')
        join_records(text);
    for (const char *at = text; *at; at++) {
        char last = to > text ? to[-1] : ';', byte = *at == '=' ? ':' : *at;
        bool is_decimal = byte == ',' && spelling_is_digit(last) && spelling_is_digit(at[1]);
        if (!is_decimal && strchr(in_words ? ",[]{}" : ",[]", byte))
            byte = ';';
        if (last == ':' && (strncmp(at, "null", 4) == 0 || strncmp(at, "None", 4) == 0)) {
            byte = '0';
            at += 3;
        }
        bool is_quote =
            byte == '"' ||
            (byte == '\'' && !(isalpha((unsigned char)last) && isalpha((unsigned char)at[1])));
        if (!is_quote && !(byte == ' ' && strchr(";: ", last)) && !(byte == ';' && last == ';'))
            *to++ = byte;
    }
    while (to > text && strchr("; ", to[-1]))
        to--;
    cost->size = (size_t)(to - text);
    buffer_text(cost);
    return in_words;
}
