#include "handlers/spice/sheet/formats/xlsx_styles.h"

#include <stdlib.h>

#include "base/count.h"
#include "base/memory.h"

enum {
    FORMAT_IDS = 1 << 16,
    ELAPSED_HOURS = 46,
};

typedef struct {
    buffer_t *shows;
    char *format_shows;
} styles_t;

/* Date letters count outside quotes and brackets, except in elapsed time such as [h]. */
static char shows_of(const char *code) {
    for (const char *at = code; *at; at++) {
        if (strchr("ymdhsYMDHS", *at))
            return SHOWS_DATE;
        if (*at == '[' && at[1] != ']' && at[1 + strspn(at + 1, "hmsHMS")] == ']')
            return SHOWS_DURATION;
        if (*at == '"' || *at == '[')
            at = strchr(at + 1, *at == '"' ? '"' : ']');
        else if (strchr("\\_*", *at) && at[1])
            at++;
        if (!at)
            break;
    }
    return SHOWS_NUMBER;
}

static void open_in_styles(xml_reader_t *reader, const char *name, const char **attributes) {
    styles_t *styles = reader->context;
    size_t format = xml_count(xml_attribute(attributes, "numFmtId"), 0);
    if (reader->depth == 2 && !xml_is(name, "numFmts") && !xml_is(name, "cellXfs"))
        xml_skip(reader);
    else if (xml_is(name, "numFmt") && format < FORMAT_IDS)
        styles->format_shows[format] = shows_of(xml_attribute(attributes, "formatCode"));
    else if (xml_is(name, "xf"))
        buffer_add_char(styles->shows, styles->format_shows[format < FORMAT_IDS ? format : 0]);
}

bool xlsx_styles_read(buffer_t *shows, archive_t *archive, const char *part) {
    /* The formats that every workbook has without listing them, East Asian and Thai included. */
    static const size_t dates[][2] = {{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}};
    styles_t styles = {shows, memory_zeroed(FORMAT_IDS, 1)};
    for (size_t i = 0; i < COUNT_OF(dates); i++)
        for (size_t format = dates[i][0]; format <= dates[i][1]; format++)
            styles.format_shows[format] = format == ELAPSED_HOURS ? SHOWS_DURATION : SHOWS_DATE;
    bool valid = archive_parse(archive, part, &(xml_reader_t){open_in_styles, .context = &styles});
    free(styles.format_shows);
    return valid;
}
