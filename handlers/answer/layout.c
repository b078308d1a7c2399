#include "handlers/answer/layout.h"

#include <stdlib.h>

#include <uniwidth.h>

#include "base/memory.h"

enum {
    /* A wider cell sticks out, rather than pad every other row to its width. */
    WIDEST_COLUMN = 60,
    SHORTEST_RULE = 3,
};

typedef struct {
    const char *text;
    size_t size;
    size_t width;
} cell_t;

/* Reads the cell that starts at *at, and moves past it. At a row's end it is empty. */
static cell_t next_cell(const char **at) {
    cell_t cell = {.text = *at + (**at == CELL_START)};
    unsigned char high_bits = 0;
    while ((unsigned char)cell.text[cell.size] >= ' ')
        high_bits |= (unsigned char)cell.text[cell.size++];
    cell.width = high_bits < 0x80
                     ? cell.size
                     : (size_t)u8_width((const uint8_t *)cell.text, cell.size, "UTF-8");
    *at = cell.text + cell.size;
    return cell;
}

static size_t *column_widths(const table_t *table, size_t least) {
    size_t *widths = memory_alloc(table->column_count, sizeof *widths);
    for (size_t column = 0; column < table->column_count; column++)
        widths[column] = least;
    for (const char *at = table->cells; *at; at++) {
        for (size_t column = 0; *at == CELL_START; column++) {
            size_t width = next_cell(&at).width;
            if (width > widths[column] && width <= WIDEST_COLUMN)
                widths[column] = width;
        }
    }
    return widths;
}

/* Returns where the next row starts. */
static const char *print_row(buffer_t *out, const layout_t *layout, const table_t *table,
                             const size_t *widths, const char *at) {
    size_t start = out->size;
    for (size_t column = 0; column < table->column_count; column++) {
        cell_t cell = next_cell(&at);
        size_t padding = widths[column] > cell.width ? widths[column] - cell.width : 0;
        bool right = table->align[column] == 'r';
        buffer_add_text(out, column ? layout->between : layout->open);
        buffer_add_repeated(out, ' ', right ? padding : 0);
        buffer_add(out, cell.text, cell.size);
        buffer_add_repeated(out, ' ', right ? 0 : padding);
    }
    buffer_add_text(out, layout->close);
    while (out->size > start && out->data[out->size - 1] == ' ')
        out->size--;
    buffer_add_char(out, '\n');
    return at + 1;
}

static void print_rule(buffer_t *out, const layout_t *layout, const table_t *table,
                       const size_t *widths) {
    for (size_t column = 0; column < table->column_count; column++) {
        buffer_add_text(out, column ? layout->between : layout->open);
        buffer_add_repeated(out, '-', widths[column] - 1);
        buffer_add_char(out, table->align[column] == 'r' ? ':' : '-');
    }
    buffer_printf(out, "%s\n", layout->close);
}

void layout_print(buffer_t *out, const layout_t *layout, const table_t *table) {
    size_t *widths = column_widths(table, layout->has_rule ? SHORTEST_RULE : 0);
    const char *at = strchr(table->cells, ROW_END) + 1;
    if (table->has_headings || layout->has_rule)
        print_row(out, layout, table, widths, table->cells);
    if (layout->has_rule)
        print_rule(out, layout, table, widths);
    while (*at)
        at = print_row(out, layout, table, widths, at);
    free(widths);
}
