#include "handlers/spice/sheet/formats/decode.h"

#include <ctype.h>
#include <strings.h>

#include "base/count.h"
#include "handlers/request/charset.h"
#include "handlers/spice/cards/spelling.h"

/* How much of a file's start is enough to tell text from binary, and UTF-16 from the rest. */
enum {
    SAMPLE_SIZE = 4096
};

typedef struct {
    const char *name;
    const char *converter; /* iconv's name */
    const char *labels;    /* in Content-Type, in lower case and without punctuation */
} encoding_t;

/* As in browsers, Latin-1 and Shift_JIS mean the Windows supersets that are written under them. */
static const encoding_t encodings[] = {
    {"UTF-8", "UTF-8", "utf8|utf8sig|"},
    {"Windows-1252", "CP1252", "windows1252|cp1252|iso88591|latin1|usascii|ascii|"},
    {"Shift_JIS", "CP932", "shiftjis|sjis|xsjis|cp932|ms932|windows31j|"},
    {"UTF-16LE", "UTF-16LE", "utf16le|"},
    {"UTF-16BE", "UTF-16BE", "utf16be|"},
    {"Windows-1250", "CP1250", "windows1250|cp1250|"},
    {"Windows-1251", "CP1251", "windows1251|cp1251|"},
    {"ISO-8859-2", "ISO-8859-2", "iso88592|latin2|"},
    {"ISO-8859-15", "ISO-8859-15", "iso885915|latin9|"},
    {"Macintosh", "MACINTOSH", "macintosh|macroman|"},
    {"EUC-JP", "EUC-JP", "eucjp|"},
    {"EUC-KR", "CP949", "euckr|cp949|"},
    {"GB18030", "GB18030", "gb18030|gbk|gb2312|"},
    {"Big5", "BIG5", "big5|"},
};
enum {
    UTF_8,
    WINDOWS_1252,
    SHIFT_JIS,
    UTF_16LE,
    UTF_16BE
};

static bool refuse_format(const char *what, problem_t *problem) {
    return problem_set(problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                       "The file is %s. Save the card list as .xlsx, .ods or CSV, and send that.",
                       what);
}

static bool check_format(const char *bytes, size_t size, problem_t *problem) {
    static const char *const formats[][2] = {
        {"\x1F\x8B", "compressed with gzip"},
        {"%PDF-", "a PDF document"},
        {"<?xml", "an XML workbook or document"},
        {"<!doctype", "a web page"},
        {"<html", "a web page"},
        {"<table", "a web page"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t length = strlen(formats[i][0]);
        if (size >= length && strncasecmp(bytes, formats[i][0], length) == 0)
            return refuse_format(formats[i][1], problem);
    }
    return true;
}

/* Leaves *encoding alone unless Content-Type has a charset. */
static bool read_label(const char *content_type, const encoding_t **encoding, problem_t *problem) {
    const char *given = strcasestr(content_type, "charset=");
    if (!given)
        return true;
    given += strlen("charset=");
    char label[32];
    size_t size = 0, typed = strcspn(given, ";");
    for (size_t i = 0; i < typed && size < sizeof label; i++)
        if (isalnum((unsigned char)given[i]))
            label[size++] = (char)tolower((unsigned char)given[i]);
    if (spelling_is_among(label, size, "utf16|")) {
        if (*encoding != &encodings[UTF_16BE])
            *encoding = &encodings[UTF_16LE];
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        *encoding = &encodings[i];
        if (spelling_is_among(label, size, encodings[i].labels))
            return true;
    }
    problem_set(problem, PROBLEM_UNSUPPORTED_MEDIA_TYPE, NULL,
                "The encoding %s is not known here. Use one of", quoted_bytes(given, typed).text);
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        buffer_printf(&problem->notice.reason, " %s%c", encodings[i].name,
                      i + 1 < COUNT_OF(encodings) ? ',' : '.');
    return false;
}

/* UTF-16 without a mark shows in its digits and separators: every other byte is 0. */
static const encoding_t *unmarked_utf16(const char *bytes, size_t size) {
    size_t zeros[2] = {0}, sample = size < SAMPLE_SIZE ? size : SAMPLE_SIZE;
    for (size_t i = 0; i < sample; i++)
        zeros[i % 2] += !bytes[i];
    for (size_t side = 0; side < 2; side++)
        if (zeros[side] > sample / 8 && zeros[!side] < zeros[side] / 4)
            return &encodings[side ? UTF_16LE : UTF_16BE];
    return NULL;
}

static bool is_ascii_letter(ucs4_t character) {
    return (character | 0x20) - 'a' < 26;
}

/* Western text is often valid Shift_JIS too, but then its accents turn into lone characters amid
 * Latin letters, or into half-width kana, which so prove nothing. */
static bool reads_as_japanese(const char *text) {
    long votes = 0;
    ucs4_t before = 0, character, after;
    for (text = spelling_next(text, &character); character; before = character, character = after) {
        text = spelling_next(text, &after);
        if (character < 0x80)
            continue;
        bool half_width = character >= 0xFF61 && character <= 0xFF9F;
        bool amid_latin =
            before < 0x80 && after < 0x80 && (is_ascii_letter(before) || is_ascii_letter(after));
        votes += amid_latin ? -2 : !half_width;
    }
    return votes > 0;
}

static const encoding_t *guess_legacy(const char *bytes, size_t size) {
    buffer_t text = {0};
    bool japanese = charset_convert(encodings[SHIFT_JIS].converter, bytes, size, &text) &&
                    reads_as_japanese(buffer_text(&text));
    buffer_free(&text);
    return &encodings[japanese ? SHIFT_JIS : WINDOWS_1252];
}

/* The length of the start of `bytes` that is UTF-8. */
static size_t valid_utf8(const char *bytes, size_t size) {
    size_t ascii = 0;
    for (uint64_t word; ascii + sizeof word <= size; ascii += sizeof word) {
        memcpy(&word, bytes + ascii, sizeof word);
        if (word & 0x8080808080808080U)
            break;
    }
    const uint8_t *fault = u8_check((const uint8_t *)bytes + ascii, size - ascii);
    return fault ? (size_t)((const char *)fault - bytes) : size;
}

static bool convert(const encoding_t *encoding, const char *bytes, size_t size, buffer_t *text) {
    if (strcmp(encoding->name, "UTF-8") != 0)
        return charset_convert(encoding->converter, bytes, size, text);
    buffer_add(text, bytes, valid_utf8(bytes, size));
    return text->size == size;
}

static bool is_binary(const char *bytes, size_t size) {
    size_t controls = 0, sample = size < SAMPLE_SIZE ? size : SAMPLE_SIZE;
    for (size_t i = 0; i < sample; i++)
        controls += bytes[i] && (unsigned char)bytes[i] < ' ' && !strchr("\t\n\r\x1B", bytes[i]);
    return controls > 1 + sample / 32;
}

/* `before` holds what came before the fault, where that is known. */
static bool refuse_bytes(buffer_t *before, const char *encoding, problem_t *problem) {
    const char *text = buffer_text(before);
    int64_t line = 1;
    for (size_t i = 0; i < before->size; i++)
        line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    if (strcmp(encoding, "UTF-8") == 0)
        problem_in_table(problem, NULL, line, NULL,
                         "Line %s is not valid UTF-8. Save the file as that.", grouped(line).text);
    else
        problem_invalid(problem, NULL, "The file is not valid %s. Save it as UTF-8.", encoding);
    return problem_advise(
        problem, "Or name its encoding in Content-Type, such as text/csv; charset=shift_jis.");
}

bool decode_body(const request_t *request, buffer_t *text, const char **encoding,
                 warnings_t *warnings, problem_t *problem) {
    size_t mark;
    const char *marked = charset_from_mark(request->body, request->body_size, &mark);
    const char *bytes = request->body + mark;
    size_t size = request->body_size - mark;
    const encoding_t by_mark = {marked, marked, ""}, *chosen = marked ? &by_mark : NULL;
    if (!check_format(bytes, size, problem))
        return false;
    if (!chosen) {
        chosen = unmarked_utf16(bytes, size);
        if (!read_label(request->content_type, &chosen, problem))
            return false;
    }
    if (!chosen && is_binary(bytes, size))
        return refuse_format("binary data, not text", problem);
    if (!chosen && valid_utf8(bytes, size) < size) {
        chosen = guess_legacy(bytes, size);
        notice_advise(
            warnings_add(
                warnings, "encoding",
                "The file is not UTF-8, and was read as %s. If names look wrong, save it as UTF-8.",
                chosen->name),
            "Or give the charset in Content-Type.");
    }
    chosen = chosen ? chosen : &encodings[UTF_8];
    *encoding = chosen->name;
    if (!convert(chosen, bytes, size, text))
        return refuse_bytes(text, chosen->name, problem);
    /* Fixed-width exports pad with NULs. */
    char *end = buffer_text(text) + text->size;
    for (char *at = text->data; (at = memchr(at, '\0', (size_t)(end - at)));)
        *at = ' ';
    return true;
}
