#include "handlers/spice/sheet/formats/stored.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "handlers/spice/sheet/cells/number.h"

enum {
    SHOWN_DIGITS = 15,
    SECONDS_A_DAY = 86400,
    DAYS_1900_TO_1970 = 25569,
    DAYS_1904_TO_1970 = 24107,
    LEAP_DAY_OF_1900 = 60, /* which never was, but is counted */
    LAST_DAY = 2958465,    /* of the year 9999 */
};

/* Never in the doubtful form of 1.234, which could be taken for thousands. */
static void add_decimal(buffer_t *out, const char *text) {
    numeral_t numeral;
    number_scan(text, &numeral);
    buffer_add_text(out, text);
    if (numeral.doubtful)
        buffer_add_char(out, '0');
}

static bool parse(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && !end[strspn(end, " \t\r\n")] && isfinite(*number);
}

bool stored_add_number(buffer_t *out, const char *number) {
    if (number_small(number) >= 0) {
        buffer_add_text(out, number);
        return true;
    }
    double value;
    char text[32];
    if (!parse(number, &value))
        return false;
    snprintf(text, sizeof text, "%.*g", SHOWN_DIGITS, value == 0 ? 0 : value);
    add_decimal(out, text);
    return true;
}

void stored_add_duration(buffer_t *out, const char *days) {
    double span;
    if (!parse(days, &span) || fabs(span) > LAST_DAY) {
        buffer_add_text(out, "#DATE!");
        return;
    }
    long long seconds = llround(fabs(span) * SECONDS_A_DAY);
    buffer_printf(out, "%s%02lld:%02lld:%02lld", span < 0 ? "-" : "", seconds / 3600,
                  seconds / 60 % 60, seconds % 60);
}

void stored_add_date(buffer_t *out, const char *days, bool from_1904) {
    double day;
    if (!parse(days, &day) || day < 0 || day > LAST_DAY) {
        buffer_add_text(out, "#DATE!");
        return;
    }
    if (day < 1) {
        stored_add_duration(out, days);
        return;
    }
    time_t epoch = from_1904 ? DAYS_1904_TO_1970 : DAYS_1900_TO_1970 - (day < LEAP_DAY_OF_1900);
    time_t seconds = (time_t)llround(day * SECONDS_A_DAY) - epoch * SECONDS_A_DAY;
    struct tm parts;
    gmtime_r(&seconds, &parts);
    char text[32];
    if (seconds % SECONDS_A_DAY)
        strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &parts);
    else
        strftime(text, sizeof text, "%Y-%m-%d", &parts);
    buffer_add_text(out, text);
}

void stored_add_iso_date(buffer_t *out, const char *date) {
    if (number_kind(date) == CELL_NUMBER)
        date = "#DATE!";
    for (; *date; date++)
        buffer_add_char(out, *date == 'T' ? ' ' : *date);
}

/* The shortest decimal that gives the same double. */
static void add_real(buffer_t *out, double number) {
    if (fabs(number) < 0x1p53 && number == floor(number)) {
        buffer_add_integer(out, (int64_t)number);
        return;
    }
    char text[RATIONAL_DOUBLE_BYTES];
    rational_spell_double(text, number);
    add_decimal(out, text);
}

void stored_add_json(buffer_t *out, const json_t *value) {
    if (json_is_string(value))
        buffer_add_text(out, json_string_value(value));
    else if (json_is_integer(value))
        buffer_add_integer(out, json_integer_value(value));
    else if (json_is_real(value))
        add_real(out, json_real_value(value));
    else if (json_is_boolean(value))
        buffer_add_text(out, json_is_true(value) ? "true" : "false");
}
