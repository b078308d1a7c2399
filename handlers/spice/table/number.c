#include "handlers/spice/table/number.h"

#include <unictype.h>

#include "handlers/spice/input/spelling.h"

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
    char ascii[NUMBER_LONGEST + 1];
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

/* Plain decimals that fit a machine word skip the general parser, which is five times slower. */
static bool read_short(const char *plain, bool whole, fmpq_t value) {
    slong numerator = 0;
    ulong denominator = 1;
    bool past_point = false;
    int digits = 0;
    for (const char *at = plain + (*plain == '-'); *at; at++) {
        if (*at == '.') {
            past_point = !whole;
            continue;
        }
        if (!spelling_is_digit(*at) || ++digits > (FLINT_BITS == 64 ? 18 : 9))
            return false;
        numerator = 10 * numerator + (*at - '0');
        denominator *= past_point ? 10 : 1;
    }
    fmpq_set_si(value, *plain == '-' ? -numerator : numerator, denominator);
    return true;
}

rational_status_t number_value(const numeral_t *numeral, decimal_t decimal, fmpq_t value) {
    bool thousands = numeral->doubtful && numeral->doubtful != decimal;
    if (read_short(numeral->plain, thousands, value))
        return RATIONAL_OK;
    rational_status_t status = rational_parse(value, numeral->plain, strlen(numeral->plain));
    if (thousands)
        fmpq_mul_ui(value, value, 1000);
    return status;
}

bool number_read(const char *cell, fmpq_t value) {
    numeral_t numeral;
    return number_scan(cell, &numeral) == CELL_NUMBER &&
           number_value(&numeral, numeral.doubtful, value) == RATIONAL_OK;
}

cell_kind_t number_kind(const char *cell) {
    numeral_t numeral;
    return number_small(cell) >= 0 ? CELL_NUMBER : number_scan(cell, &numeral);
}
