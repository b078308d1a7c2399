#include "handlers/spice/sheet/cells/number.h"

#include <ctype.h>
#include <stdlib.h>

#include <flint/ulong_extras.h>
#include <unictype.h>

#include "handlers/spice/cards/spelling.h"

enum {
    MOST_SHORT_DIGITS = FLINT_BITS == 64 ? 18 : 9
};

/* Copies the cell with each character in ASCII, any currency as $, and letters in lower case. */
static bool to_ascii(const char *cell, char *ascii) {
    for (size_t size = 0; *cell; size++) {
        ucs4_t character;
        cell = spelling_next(cell, &character);
        if (character >= 0x80) {
            if (character == U'円' ||
                uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Sc))
                character = '$';
            character = spelling_is_blank(character) ? ' ' : spelling_narrowed(character);
        }
        if (character >= 0x80 || size == NUMBER_LONGEST)
            return false;
        *ascii++ = (char)(character - 'A' < 26 ? character | 0x20 : character);
    }
    *ascii = '\0';
    return true;
}

static const char *skip_currency(const char *at) {
    while (*at == '$' || *at == ' ')
        at++;
    return at;
}

static const char *skip_digits(const char *at) {
    while (spelling_is_digit(*at))
        at++;
    return at;
}

static decimal_t mark_of(char byte) {
    return byte == '.' ? DECIMAL_POINT : byte == ',' ? DECIMAL_COMMA : DECIMAL_UNKNOWN;
}

static char *copy(char *to, const char *start, const char *end) {
    while (start < end)
        *to++ = *start++;
    return to;
}

/* Copies the digits, groups and decimal places at `at`. Returns their end, or NULL. */
static const char *scan_digits(const char *at, char **to, numeral_t *numeral) {
    const char *end = skip_digits(at);
    bool has_whole = end > at, may_group = has_whole && end - at <= 3 && *at != '0';
    char group = *end;
    *to = copy(*to, at, end);

    size_t groups = 0;
    if (may_group && (mark_of(group) || group == ' ' || group == '\''))
        for (at = end; *at == group && skip_digits(at + 1) == at + 4; at += 4)
            groups++;
    if (groups == 1 && mark_of(group) && !mark_of(*at)) {
        numeral->doubtful = *at == 'e' ? DECIMAL_UNKNOWN : mark_of(group);
        groups = 0;
    }
    for (size_t i = 0; i < groups; i++, end += 4)
        *to = copy(*to, end + 1, end + 4);
    if (groups && mark_of(group))
        numeral->shows = DECIMAL_BOTH ^ mark_of(group);
    if (!mark_of(*end))
        return has_whole ? end : NULL;

    at = end + 1;
    bool has_places = spelling_is_digit(*at);
    if ((groups && *end == group) ||
        (*end == ',' ? !has_whole || !has_places : !has_whole && !has_places))
        return NULL;
    if (has_places && !numeral->doubtful)
        numeral->shows = mark_of(*end);
    *(*to)++ = '.';
    end = skip_digits(at);
    *to = copy(*to, at, end);
    return end;
}

/* The end of an exponent, a denominator or a percent sign at `at`, if there is one. */
static const char *skip_tail(const char *at) {
    const char *digits = at + 1 + (*at == 'e' && (at[1] == '-' || at[1] == '+'));
    if ((*at == 'e' || *at == '/') && spelling_is_digit(*digits))
        return skip_digits(digits);
    const char *sign = at + (*at == ' ');
    return *sign == '%' ? sign + 1 : at;
}

static bool scan_numeral(const char *at, numeral_t *numeral) {
    char *to = numeral->plain;
    at = skip_currency(at);
    if (*at == '-')
        *to++ = '-';
    at = skip_currency(at + (*at == '-' || *at == '+'));
    at = scan_digits(at, &to, numeral);
    if (!at)
        return false;
    const char *end = skip_tail(at);
    *copy(to, at, end) = '\0';
    return !*skip_currency(end);
}

static bool is_missing(const char *ascii) {
    size_t size = strlen(ascii);
    return !ascii[strspn(ascii, "?*")] ||
           (*ascii == '#' && (ascii[size - 1] == '!' || ascii[size - 1] == '?')) ||
           (size <= strlen("infinity") &&
            spelling_is_among(ascii, size, "n/a|#n/a|na|nan|none|null|tbd|x|inf|infinity|"));
}

cell_kind_t number_scan(const char *cell, numeral_t *numeral) {
    char ascii[NUMBER_LONGEST + 1] = "";
    numeral->shows = numeral->doubtful = DECIMAL_UNKNOWN;
    if (!*cell)
        return CELL_EMPTY;
    if (!to_ascii(cell, ascii))
        return CELL_TEXT;
    if (scan_numeral(ascii, numeral))
        return CELL_NUMBER;
    numeral->shows = numeral->doubtful = DECIMAL_UNKNOWN;
    const char *dash = skip_currency(ascii);
    if (*dash == '-' && !*skip_currency(dash + strspn(dash, "-"))) {
        strcpy(numeral->plain, "0");
        return CELL_DASH;
    }
    return is_missing(ascii) ? CELL_MISSING : CELL_TEXT;
}

static inline bool scan_short(const char *cell, bool may_be_doubtful, short_numeral_t *numeral) {
    const char *start = cell + (*cell == '-'), *at = start, *mark = NULL;
    ulong digits = 0;
    for (; at - start <= MOST_SHORT_DIGITS; at++) {
        if (spelling_is_digit(*at))
            digits = 10 * digits + (ulong)(*at - '0');
        else if (!mark && at > start && mark_of(*at))
            mark = at;
        else
            break;
    }
    long places = mark ? at - mark - 1 : 0;
    bool doubtful = places == 3 && mark - start <= 3 && *start != '0';
    if (*at || at == start || at - start > MOST_SHORT_DIGITS || (mark && !places) ||
        (doubtful && !may_be_doubtful))
        return false;
    *numeral = (short_numeral_t){*cell == '-' ? -(slong)digits : (slong)digits, (unsigned)places,
                                 mark ? mark_of(*mark) : DECIMAL_UNKNOWN};
    return true;
}

bool number_scan_short(const char *cell, short_numeral_t *numeral) {
    return scan_short(cell, false, numeral);
}

/* Only twos and fives can cancel, so no gcd is needed. */
void number_short_value(short_numeral_t numeral, fmpq_t value) {
    slong above = numeral.digits, below = 1;
    unsigned twos = above ? (unsigned)__builtin_ctzl((ulong)above) : numeral.places;
    unsigned fives = numeral.places;
    twos = FLINT_MIN(twos, numeral.places);
    for (above >>= twos; fives && above % 5 == 0; fives--)
        above /= 5;
    while (fives--)
        below *= 5;
    fmpz_set_si(fmpq_numref(value), above);
    fmpz_set_si(fmpq_denref(value), below << (numeral.places - twos));
}

rational_status_t number_value(const numeral_t *numeral, decimal_t decimal, fmpq_t value) {
    rational_status_t status = RATIONAL_OK;
    short_numeral_t quick;
    if (scan_short(numeral->plain, true, &quick))
        number_short_value(quick, value);
    else
        status = rational_parse(value, numeral->plain, strlen(numeral->plain));
    if (numeral->doubtful && numeral->doubtful != decimal)
        fmpq_mul_ui(value, value, 1000);
    return status;
}

bool number_read(const char *cell, decimal_t decimal, fmpq_t value) {
    short_numeral_t quick;
    if (number_scan_short(cell, &quick)) {
        number_short_value(quick, value);
        return true;
    }
    numeral_t numeral;
    return number_scan(cell, &numeral) == CELL_NUMBER &&
           number_value(&numeral, decimal ? decimal : numeral.doubtful, value) == RATIONAL_OK;
}

cell_kind_t number_kind(const char *cell) {
    numeral_t numeral;
    return number_small(cell) >= 0 ? CELL_NUMBER : number_scan(cell, &numeral);
}

bool number_is_pair(const char *cell) {
    numeral_t numeral;
    if (number_scan(cell, &numeral) != CELL_NUMBER)
        return false;
    char *slash;
    ulong above = strtoul(numeral.plain + (*numeral.plain == '-'), &slash, 10);
    ulong below = *slash == '/' ? strtoul(slash + 1, NULL, 10) : UWORD_MAX;
    return above < UWORD_MAX && below < UWORD_MAX && below && n_gcd(above, below) > 1;
}

int number_of_tick(const char *cell) {
    char word[8];
    size_t size = 0;
    for (; cell[size] && size < sizeof word; size++)
        word[size] = (char)tolower((unsigned char)cell[size]);
    if (size == sizeof word)
        return -1;
    if (spelling_is_among(word, size, "x|y|yes|true|ja|wahr|oui|vrai|si|sí|sim|はい|") ||
        spelling_is_among(word, size, "✓|✔|✔️|☑|☑️|✅|☒|√|Ⓧ|●|•|○|〇|"))
        return 1;
    return spelling_is_among(word, size, "✗|✘|❌|☐|n|no|false|nein|falsch|non|faux|não|") ? 0 : -1;
}
