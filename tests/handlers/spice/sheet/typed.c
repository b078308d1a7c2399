#include "tests/handlers/spice/sheet/typed.h"

#include <iconv.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/count.h"
#include "handlers/request/fields.h"

#define PICK(random, list) ((list)[random_below(random, COUNT_OF(list))])

typedef struct {
    const char *legacy_charset;
    const char *words[TYPED_MOST_RESOURCES], *letters[TYPED_MOST_RESOURCES];
    const char *name, *cost, *points, *title;
    const char *card_names[4];
} language_t;

static const language_t languages[] = {
    {"CP1252",
     {"wood", "iron ore", "Clay", "silk"},
     {"Y", "R", "G", "B"},
     "Name",
     "Cost",
     "Victory Points",
     "Harbour cards, second draft",
     {"Hut", "Mill, large", "The \"Ox\"; an inn", "Twin\ntowers"}},
    {"CP1252",
     {"Bäume", "Öl", "blé", "Stein"},
     {"H", "Ö", "K", "S"},
     "KARTE",
     "Kosten",
     "Punkte",
     "Kartenübersicht",
     {"Mühle", "Café | bar", "L’été", "Straße\t2"}},
    {"CP932",
     {"木材", "石材", "小麦", "羊毛"},
     {"黄", "赤", "緑", "茶"},
     "名前",
     "コスト",
     "勝利点",
     "カード一覧表",
     {"小屋", "市場、大", "ソーダ工房", "能力,表"}},
};

typedef enum {
    COLUMN_ID,
    COLUMN_NAME,
    COLUMN_NOTES,
    COLUMN_POINTS,
    COLUMN_COST,
    COLUMN_RESOURCE, /* the first; the others follow it */
} column_t;

typedef enum {
    SHAPE_COLUMNS,
    SHAPE_LETTERS,
    SHAPE_COUNTED,
    SHAPE_WORDS,
    SHAPE_COUNT
} shape_t;

typedef struct {
    random_t *random;
    typed_t *sheet;
    const language_t *language;
    shape_t shape;
    unsigned columns[COLUMN_RESOURCE + TYPED_MOST_RESOURCES];
    size_t column_count;
    char separator, decimal;
    const char *line_end, *padding, *zero, *thousands;
    bool quote_all, trailing_separator;
    int64_t line;
    buffer_t cell;
} typist_t;

static bool one_in(typist_t *typist, uint64_t times) {
    return random_below(typist->random, times) == 0;
}

static void end_line(typist_t *typist) {
    buffer_add_text(&typist->sheet->text, typist->line_end);
    typist->line++;
}

/* Writes typist->cell, and empties it. */
static void put_cell(typist_t *typist, bool first) {
    buffer_t *out = &typist->sheet->text;
    const char *cell = buffer_text(&typist->cell);
    bool quoted = typist->quote_all || strchr(cell, typist->separator) || strpbrk(cell, "\"\n");
    if (!first)
        buffer_printf(out, "%c%s", typist->separator, typist->padding);
    buffer_add_text(out, quoted ? "\"" : "");
    for (; *cell; cell++) {
        buffer_add_repeated(out, *cell, *cell == '"' ? 2 : 1);
        typist->line += *cell == '\n';
    }
    buffer_add_text(out, quoted ? "\"" : "");
    typist->cell.size = 0;
}

static void type_points(typist_t *typist, const struct typed_card *card) {
    int64_t quarters = card->quarter_points;
    long whole = labs(quarters) / 4, hundredths = labs(quarters) % 4 * 25;
    buffer_add_text(&typist->cell, quarters < 0 ? "-" : "");
    if (whole >= 1000)
        buffer_printf(&typist->cell, "%ld%s%03ld", whole / 1000, typist->thousands, whole % 1000);
    else
        buffer_add_integer(&typist->cell, whole);
    /* The first card always shows the decimal mark, so that thousands can be told. */
    if (hundredths || card == typist->sheet->cards)
        buffer_printf(&typist->cell, "%c%02ld", typist->decimal, hundredths);
}

static void type_cost(typist_t *typist, const struct typed_card *card) {
    static const char *const joints[] = {", ", " + ", " and ", " "}, *const times[] = {" ", "x "};
    for (size_t i = 0; i < typist->sheet->resource_count; i++) {
        const char *name = typist->sheet->resources[i];
        for (int64_t n = 0; typist->shape == SHAPE_LETTERS && n < card->counts[i]; n++)
            buffer_add_text(&typist->cell, name);
        if (typist->shape == SHAPE_LETTERS || !card->counts[i])
            continue;
        if (typist->cell.size && (typist->shape == SHAPE_WORDS || one_in(typist, 2)))
            buffer_add_text(&typist->cell, PICK(typist->random, joints));
        buffer_printf(&typist->cell, "%d%s%s", (int)card->counts[i],
                      typist->shape == SHAPE_WORDS ? PICK(typist->random, times) : "", name);
    }
}

static void type_card_cell(typist_t *typist, struct typed_card *card, unsigned column) {
    static const char *const notes[] = {"", "", "too strong?", "see rules; p. 4", "draw, discard"};
    if (column == COLUMN_ID)
        buffer_add_integer(&typist->cell, card - typist->sheet->cards + 1);
    else if (column == COLUMN_NAME)
        buffer_add_text(&typist->cell,
                        card->name = PICK(typist->random, typist->language->card_names));
    else if (column == COLUMN_NOTES)
        buffer_add_text(&typist->cell, PICK(typist->random, notes));
    else if (column == COLUMN_POINTS)
        type_points(typist, card);
    else if (column == COLUMN_COST)
        type_cost(typist, card);
    else if (card->counts[column - COLUMN_RESOURCE])
        buffer_add_integer(&typist->cell, card->counts[column - COLUMN_RESOURCE]);
    else
        buffer_add_text(&typist->cell, typist->zero);
}

static const char *heading(typist_t *typist, unsigned column) {
    static const char *const ids[] = {"", "#", "ID", "No."};
    const language_t *language = typist->language;
    const char *fixed[] = {PICK(typist->random, ids), language->name, "Notes", language->points,
                           language->cost};
    return column < COLUMN_RESOURCE ? fixed[column]
                                    : typist->sheet->resources[column - COLUMN_RESOURCE];
}

/* The header, for NULL. */
static void type_row(typist_t *typist, struct typed_card *card) {
    if (card)
        card->line = typist->line;
    for (size_t i = 0; i < typist->column_count; i++) {
        if (card)
            type_card_cell(typist, card, typist->columns[i]);
        else
            buffer_add_text(&typist->cell, heading(typist, typist->columns[i]));
        put_cell(typist, i == 0);
    }
    buffer_add_repeated(&typist->sheet->text, typist->separator, typist->trailing_separator);
    end_line(typist);
}

static void type_clutter(typist_t *typist) {
    static const char *const comments[] = {"# cheap, early cards", "#to do", "# 5\" tall; \"big"};
    while (one_in(typist, 6)) {
        if (one_in(typist, 2))
            buffer_add_text(&typist->sheet->text, PICK(typist->random, comments));
        else if (one_in(typist, 2))
            buffer_add_repeated(&typist->sheet->text, typist->separator, typist->column_count - 1);
        end_line(typist);
    }
}

static void add_column(typist_t *typist, unsigned column) {
    size_t place = random_below(typist->random, typist->column_count + 1);
    typist->columns[typist->column_count++] = typist->columns[place];
    typist->columns[place] = column;
}

static void choose_columns(typist_t *typist) {
    add_column(typist, COLUMN_POINTS);
    if (typist->shape != SHAPE_COLUMNS)
        add_column(typist, COLUMN_COST);
    for (unsigned i = 0; typist->shape == SHAPE_COLUMNS && i < typist->sheet->resource_count; i++)
        add_column(typist, COLUMN_RESOURCE + i);
    for (unsigned column = COLUMN_NAME; column <= COLUMN_NOTES; column++)
        if (one_in(typist, 2))
            add_column(typist, column);
    if (one_in(typist, 2)) {
        typist->columns[typist->column_count++] = typist->columns[0];
        typist->columns[0] = COLUMN_ID;
    }
}

static void choose_dialect(typist_t *typist) {
    static const char separators[] = {',', ';', '\t'};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"}, *const zeros[] = {"0", "", "-"};
    typist->separator = PICK(typist->random, separators);
    typist->decimal = one_in(typist, 2) ? ',' : '.';
    const char *thousands[] = {"", " ", typist->decimal == ',' ? "." : ","};
    typist->thousands = PICK(typist->random, thousands);
    typist->line_end = PICK(typist->random, line_ends);
    typist->zero = PICK(typist->random, zeros);
    typist->padding = one_in(typist, 4) ? " " : "";
    typist->quote_all = one_in(typist, 4);
    typist->trailing_separator = one_in(typist, 4);
}

static void deal(typist_t *typist) {
    typed_t *sheet = typist->sheet;
    bool by_letter = typist->shape == SHAPE_LETTERS || typist->shape == SHAPE_COUNTED;
    sheet->card_count = (size_t)random_between(typist->random, 1, TYPED_MOST_CARDS);
    sheet->resource_count = (size_t)random_between(typist->random, 1, TYPED_MOST_RESOURCES);
    for (size_t i = 0; i < sheet->resource_count; i++)
        sheet->resources[i] = (by_letter ? typist->language->letters : typist->language->words)[i];
    for (size_t card = 0; card < sheet->card_count; card++) {
        /* The first card has some of everything, so that no column is empty. */
        for (size_t i = 0; i < sheet->resource_count; i++)
            sheet->cards[card].counts[i] = random_between(typist->random, card == 0, 4);
        sheet->cards[card].quarter_points =
            random_between(typist->random, -8, one_in(typist, 5) ? 40000 : 80);
    }
}

static void save(typist_t *typist) {
    const char *charsets[] = {"UTF-8", "UTF-16LE", "UTF-16BE", typist->language->legacy_charset};
    size_t choice = random_below(typist->random, COUNT_OF(charsets));
    buffer_t text = {0}, *bytes = &typist->sheet->bytes;
    bool marked = choice < 3 && (choice > 0 || one_in(typist, 2));
    buffer_printf(&text, "%s%s", marked ? "\uFEFF" : "", buffer_text(&typist->sheet->text));
    size_t left = text.size, room = 2 * left;
    char *from = text.data, *to = buffer_room(bytes, room);
    iconv_t converter = iconv_open(charsets[choice], "UTF-8");
    if (iconv(converter, &from, &left, &to, &room) == (size_t)-1)
        abort();
    iconv_close(converter);
    bytes->size = (size_t)(to - bytes->data);
    buffer_free(&text);
}

typed_t typed_random(random_t *random) {
    typed_t sheet = {0};
    typist_t typist = {.random = random, .sheet = &sheet, .line = 1};
    typist.language = &PICK(random, languages);
    typist.shape = (shape_t)random_below(random, SHAPE_COUNT);
    deal(&typist);
    choose_columns(&typist);
    choose_dialect(&typist);
    if (one_in(&typist, 8)) {
        buffer_printf(&sheet.text, "sep=%c", typist.separator);
        end_line(&typist);
    }
    if (one_in(&typist, 3)) {
        buffer_add_text(&sheet.text, typist.language->title);
        end_line(&typist);
    }
    type_clutter(&typist);
    type_row(&typist, NULL);
    for (size_t card = 0; card < sheet.card_count; card++) {
        type_clutter(&typist);
        type_row(&typist, &sheet.cards[card]);
    }
    if (one_in(&typist, 4))
        sheet.text.size -= strlen(typist.line_end);
    save(&typist);
    buffer_free(&typist.cell);
    return sheet;
}

void typed_free(typed_t *sheet) {
    buffer_free(&sheet->text);
    buffer_free(&sheet->bytes);
}
