/* A report as Markdown, with GitHub's pipe tables. Users' text cannot make a cell, a link or HTML.
 */
#include <ctype.h>
#include <strings.h>

#include "handlers/answer/layout.h"
#include "handlers/answer/phrase.h"

static bool is_in_word(const char *start, const char *at) {
    return at > start && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
}

/* Beside the plain marks, whatever would make a bare address a link. */
static bool needs_backslash(const char *start, const char *at) {
    return strchr("\\`*[]|~#$@", *at) || (*at == '_' && !is_in_word(start, at)) ||
           strncmp(at, "://", 3) == 0 ||
           (*at == '.' && at - start >= 3 && strncasecmp(at - 3, "www", 3) == 0);
}

static void escape(buffer_t *out, const char *text, size_t size) {
    buffer_t plain = {0};
    phrase_add_escaped(&plain, text, size, "");
    for (const char *start = buffer_text(&plain), *at = start; *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&') {
            buffer_add_text(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
            continue;
        }
        if (needs_backslash(start, at))
            buffer_add_char(out, '\\');
        buffer_add_char(out, *at);
    }
    buffer_free(&plain);
}

/* At the start of a line, spaces would make code, and "- " or "1. " a list. */
static void add_prose(buffer_t *out, const char *text, size_t size) {
    for (; size && *text == ' '; size--)
        text++;
    size_t digits = 0;
    while (digits < size && isdigit((unsigned char)text[digits]))
        digits++;
    bool ends_word = digits + 1 >= size || text[digits + 1] == ' ';
    buffer_add(out, text, digits);
    if (digits < size && strchr(!digits ? "-+=" : ends_word ? ".)" : "", text[digits]))
        buffer_add_char(out, '\\');
    escape(out, text + digits, size - digits);
}

static void print_line(buffer_t *out, block_t last, block_t kind, const char *text, size_t size) {
    if (kind == BLOCK_LINE && last == kind) {
        out->size--;
        buffer_add_text(out, "  \n"); /* keeps the line's end */
    } else if (last != BLOCK_NONE && (kind != BLOCK_DISPLAY || last != kind)) {
        buffer_add_char(out, '\n');
    }
    if (kind == BLOCK_DISPLAY) {
        buffer_add_text(out, "    ");
        phrase_add_escaped(out, text, size, "");
    } else {
        buffer_add_text(out, kind == BLOCK_TITLE ? "## " : "");
        add_prose(out, text, size);
    }
    buffer_add_char(out, '\n');
}

static void print_table(buffer_t *out, block_t last, const table_t *table) {
    buffer_add_text(out, last == BLOCK_NONE ? "" : "\n");
    layout_print(out, &(layout_t){"| ", " | ", " |", true}, table);
}

const renderer_t markdown_renderer = {escape, print_line, print_table};
