/* One table of a report as CSV (RFC 4180), for spreadsheets. */
#include <csv.h>

#include "handlers/answer/phrase.h"
#include "handlers/answer/renderer.h"

/* Spreadsheets also obey the full-width signs, and some skip spaces first. A sign alone, or on a
 * plain number, computes nothing. */
static bool is_formula(const char *text) {
    static const char *const wide_signs[] = {"＝", "＋", "－", "＠", NULL};
    if (*text == '\t' || *text == '\r')
        return true;
    text += strspn(text, " \t\r\n");
    for (const char *const *sign = wide_signs; *sign; sign++)
        if (strncmp(text, *sign, strlen(*sign)) == 0)
            return true;
    if (*text == '+' || *text == '-')
        return text[1 + strspn(text + 1, "0123456789.")] != '\0';
    return *text == '=' || *text == '@';
}

static void escape(buffer_t *out, const char *text, size_t size) {
    size_t start = out->size;
    buffer_add_text(out, is_formula(text) ? "'" : "");
    phrase_add_escaped(out, text, size, "\t\r\n");
    /* Where spreadsheets split at semicolons or tabs, a formula could start after one. */
    if (!strpbrk(buffer_text(out) + start, ",\"\r\n;\t"))
        return;
    buffer_t plain = {0};
    buffer_add(&plain, out->data + start, out->size - start);
    out->size = start;
    size_t room = 2 * plain.size + 2;
    out->size += csv_write(buffer_room(out, room), room, plain.data, plain.size);
    buffer_free(&plain);
}

static void print_table(buffer_t *out, block_t last, const table_t *table) {
    (void)last;
    buffer_add_text(out, "\uFEFF"); /* without it, Excel misreads accents */
    size_t column = 0;
    for (const char *at = table->cells; *at; at++) {
        if (*at == ROW_END) {
            buffer_add_repeated(out, ',', table->column_count - (column ? column : 1));
            buffer_add_text(out, "\r\n");
            column = 0;
        } else if (*at != CELL_START) {
            buffer_add_char(out, *at);
        } else if (column++) {
            buffer_add_char(out, ',');
        }
    }
}

const renderer_t csv_renderer = {escape, NULL, print_table};
