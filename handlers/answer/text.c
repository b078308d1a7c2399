/* A report as aligned text, for terminals. */
#include "handlers/answer/layout.h"
#include "handlers/answer/phrase.h"

static void escape(buffer_t *out, const char *text, size_t size) {
    phrase_add_escaped(out, text, size, "");
}

/* A blank line parts two blocks, but a title sits on what it heads. */
static void part(buffer_t *out, block_t last, block_t kind) {
    bool continues = last == BLOCK_TITLE ? kind != last : kind == last && kind != BLOCK_TABLE;
    if (last != BLOCK_NONE && !continues)
        buffer_add_char(out, '\n');
}

static void print_line(buffer_t *out, block_t last, block_t kind, const char *text, size_t size) {
    part(out, last, kind);
    buffer_add_text(out, kind == BLOCK_DISPLAY && size ? "  " : "");
    escape(out, text, size);
    buffer_add_char(out, '\n');
}

static void print_table(buffer_t *out, block_t last, const table_t *table) {
    part(out, last, BLOCK_TABLE);
    layout_print(out, &(layout_t){"", "  ", "", false}, table);
}

const renderer_t text_renderer = {escape, print_line, print_table};
