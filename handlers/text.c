#include "handlers/text.h"

#include <stdlib.h>

#include <unistr.h>
#include <uniwidth.h>

#include "base/memory.h"

enum {
    COLUMN_GAP = 2,
    /* A wider cell sticks out, rather than pad every other row to its width. */
    WIDEST_COLUMN = 60,
};

bool text_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void add_escaped(buffer_t *out, const char *format, va_list arguments) {
    buffer_t raw = {0};
    buffer_vprintf(&raw, format, arguments);
    for (size_t at = 0; at < raw.size;) {
        ucs4_t character;
        size_t length = (size_t)u8_mbtouc(&character, (uint8_t *)raw.data + at, raw.size - at);
        if (text_is_control(character))
            buffer_printf(out, "\\u%04x", character);
        else if (character == 0xFFFD)
            buffer_add_text(out, "\uFFFD");
        else
            buffer_add(out, raw.data + at, length);
        at += length;
    }
    buffer_free(&raw);
}

void text_line(buffer_t *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_escaped(out, format, arguments);
    va_end(arguments);
    buffer_add_char(out, '\n');
}

void text_blank_line(buffer_t *out) {
    buffer_add_char(out, '\n');
}

buffer_t *text_number_cell(text_table_t *table) {
    buffer_add_char(&table->cells, '\t');
    return &table->cells;
}

void text_cell(text_table_t *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_escaped(text_number_cell(table), format, arguments);
    va_end(arguments);
}

void text_row_end(text_table_t *table) {
    buffer_add_char(&table->cells, '\n');
}

typedef struct {
    const char *text;
    size_t size;
    size_t width;
} cell_t;

/* Reads the cell whose tab is at *at, and moves past it. */
static cell_t next_cell(const char **at) {
    cell_t cell = {.text = *at + 1};
    unsigned char high_bits = 0;
    while ((unsigned char)cell.text[cell.size] >= ' ')
        high_bits |= (unsigned char)cell.text[cell.size++];
    cell.width = high_bits < 0x80
                     ? cell.size
                     : (size_t)u8_width((const uint8_t *)cell.text, cell.size, "UTF-8");
    *at = cell.text + cell.size;
    return cell;
}

static size_t *column_widths(const char *cells) {
    size_t capacity = 1, columns = 0;
    size_t *widths = memory_zeroed(capacity, sizeof *widths);
    for (const char *at = cells; *at; at += *at == '\n') {
        for (size_t column = 0; *at == '\t'; column++) {
            if (column == columns) {
                widths = memory_grow(widths, &capacity, ++columns, sizeof *widths);
                widths[column] = 0;
            }
            size_t width = next_cell(&at).width;
            if (width > widths[column] && width <= WIDEST_COLUMN)
                widths[column] = width;
        }
    }
    return widths;
}

void text_table_finish(text_table_t *table, buffer_t *out) {
    const char *at = buffer_text(&table->cells);
    size_t *widths = column_widths(at);
    size_t last_letter = strlen(table->alignment) - 1;
    for (; *at; at += *at == '\n') {
        size_t spaces = 0; /* owed, and paid only before more text, so no line ends in them */
        for (size_t column = 0; *at == '\t'; column++) {
            cell_t cell = next_cell(&at);
            size_t padding = widths[column] > cell.width ? widths[column] - cell.width : 0;
            bool right = table->alignment[column < last_letter ? column : last_letter] == 'r';
            spaces += right ? padding : 0;
            if (cell.size) {
                buffer_add_repeated(out, ' ', spaces);
                buffer_add(out, cell.text, cell.size);
                spaces = 0;
            }
            spaces += (right ? 0 : padding) + COLUMN_GAP;
        }
        buffer_add_char(out, '\n');
    }
    free(widths);
    buffer_free(&table->cells);
}
