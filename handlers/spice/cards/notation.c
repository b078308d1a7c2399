#include "handlers/spice/cards/notation.h"

#include <strings.h>

#include <unictype.h>

#include "base/count.h"
#include "handlers/spice/cards/spelling.h"

enum {
    ZERO_WIDTH_JOINER = 0x200D,
    TIMES_SIGN = 0xD7,
    LONGEST_JOINING = 6, /* bytes in a word for "and" or "or" */
};

static ucs4_t first_of(const char *text) {
    ucs4_t character;
    spelling_next(text, &character);
    return character;
}

static bool is_letter(ucs4_t character) {
    return character < 0x80 ? (character | 0x20) - 'a' < 26 : uc_is_property_alphabetic(character);
}

static bool is_lower(ucs4_t character) {
    return character < 0x80 ? character - 'a' < 26 : uc_is_lower(character);
}

/* Letters, pictures and currency signs can stand for a resource. */
static bool is_unit(ucs4_t character) {
    return is_letter(character) || character == '$' ||
           (character >= 0x80 &&
            uc_is_general_category_withtable(character, UC_CATEGORY_MASK_So | UC_CATEGORY_MASK_Sc));
}

/* Past one unit, with the accents, skin tones and joined pictures that belong to it. */
static const char *skip_unit(const char *at) {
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

static const char *skip_word(const char *at) {
    for (;;) {
        bool inner_mark = (*at == '.' || *at == '-' || *at == '\'') && is_unit(first_of(at + 1));
        if (is_unit(first_of(at)))
            at = skip_unit(at);
        else if (spelling_is_digit(*at) || inner_mark || *at == '_')
            at++;
        else
            return at;
    }
}

static bool starts_count(const char *at) {
    at += *at == '-';
    return spelling_is_digit(at[*at == '.']);
}

static const char *skip_count(const char *at) {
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
    return is_joining(at, "and", notation->words ? "plus|und|et|y|e|i|och|og|и|" : "");
}

/* "or" is also French for gold, and offers no choice in "2 or + 1 bois" or "2 or et 1 bois". */
static bool is_or(const notation_t *notation, const char *at) {
    if (!notation->words || !is_joining(at, "or", "oder|ou|o|lub|eller|или|"))
        return false;
    const char *next = strchr(at, ' ') + 1;
    return *next != '+' && *next != '&' && !is_and(notation, next);
}

/* An x is a resource unless it stands between a count and a name. */
static bool is_times(const notation_t *notation, token_t last, const char *at) {
    if (*at != 'x' && (*at != 'X' || !notation->words))
        return false;
    const char *next = at + 1 + (at[1] == ' ');
    ucs4_t after = first_of(next);
    if (last.kind == TOKEN_COUNT)
        return is_unit(after) && (!is_lower(after) || (notation->words && at[1] == ' '));
    return last.kind == TOKEN_NAME && starts_count(next) &&
           (notation->words || uc_is_upper(first_of(last.text)));
}

static const char *skip_name(const notation_t *notation, token_t name) {
    if (!notation->words)
        return skip_unit(name.text);
    const char *end = skip_word(name.text);
    while (!notation->spaces_part && *end == ' ' && is_unit(first_of(end + 1)) &&
           !is_and(notation, end + 1) && !is_or(notation, end + 1) &&
           !is_times(notation, name, end + 1))
        end = skip_word(end + 1);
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
        end = skip_count(at);
    } else if (may_join && is_and(notation, at)) {
        token.kind = TOKEN_BREAK;
        end = strchr(at, ' ');
    } else if (character == '/' || (may_join && is_or(notation, at))) {
        token.kind = TOKEN_CHOICE;
    } else if (is_times(notation, last, at) || character == TIMES_SIGN || character == '*' ||
               character == ':' || (character == '(' && starts_count(end))) {
        token.kind = TOKEN_TIMES;
    } else if (is_unit(character)) {
        token.kind = TOKEN_NAME;
        end = skip_name(notation, token);
    } else if (strchr(",;+&", *at) || character == U'、' || character == U'・' ||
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

/* Whether a count and a space come before `word`, perhaps with an x between them. */
static bool follows_count(const char *cost, const char *word) {
    if (word == cost || *--word != ' ')
        return false;
    if (word > cost && (word[-1] == 'x' || word[-1] == '*'))
        word--;
    else if (word - cost >= 2 && first_of(word - 2) == TIMES_SIGN)
        word -= 2;
    word -= word > cost && word[-1] == ' ';
    return word > cost && spelling_is_digit(word[-1]);
}

/* Looks at the run of letters at `word`, and returns its end. */
static const char *observe_word(notation_t *notation, const char *cost, const char *word) {
    size_t letters = 0, lower = 0;
    const char *end = word;
    for (; is_letter(first_of(end)); end = skip_unit(end))
        lower += letters++ && is_lower(first_of(end));
    if (letters < 2)
        return end;
    size_t size = (size_t)(end - word);
    bool capitalised = lower == letters - 1 && uc_is_upper(first_of(word));
    notation->words |= capitalised || follows_count(cost, word);
    notation->spaces_part |=
        *end == ' ' && strncmp(end + 1, word, size) == 0 && !is_letter(first_of(end + 1 + size));
    return end;
}

void notation_observe(notation_t *notation, const char *cost) {
    if (notation_is_free(cost))
        return;
    size_t counts = 0;
    bool ends_in_count = false;
    for (const char *at = cost; *at;) {
        ends_in_count = starts_count(at);
        counts += ends_in_count;
        if (ends_in_count)
            at = skip_count(at);
        else if (*at == 'x' && counts && uc_is_upper(first_of(at + 1)))
            at++; /* 2xClay */
        else
            at = is_letter(first_of(at)) ? observe_word(notation, cost, at) : skip_unit(at);
    }
    /* One count at the end, as in YY2, is more likely a slip than a notation. */
    notation->counts_follow |= ends_in_count && counts > 1 && !starts_count(cost);
}
