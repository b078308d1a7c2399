#include "handlers/spice/sheet/options.h"

#include "handlers/spice/cards/limits.h"
#include "handlers/spice/sheet/formats/dialect.h"
#include "handlers/spice/sheet/formats/limits.h"
#include "solvers/spice/limits.h"

const char *const sheet_decimal_names[] = {"point", "comma", NULL};
static const char *const blank_points_names[] = {"zero", "skip", NULL};

/* Type:Minion. A value may hold commas and colons, so each takes a pair of its own. */
static json_t *condition_from_text(char *text) {
    const char *column = strsep(&text, ":");
    return text ? json_pack("{s[s]}", column, text) : NULL;
}

#define IN(member) FIELD_IN(sheet_options_t, member)
#define TEXT(label) FIELD_ITEM(label, .type = FIELD_STRING)

static const field_t columns_fields[] = {
    {"points", "The column of points", IN(columns.points)},
    {"cost", "The column of costs", IN(columns.cost)},
    {"name", "The column of names", IN(columns.name)},
    {"weight", "The column of weights", IN(columns.weight)},
    {"resources", "The list of resources", IN(columns.resources), .limit = LIMIT_SPICE_TERMS,
     .list = TEXT("Resource #")},
    {"parts", "The list of a cost's parts", IN(columns.parts), .list = TEXT("Part #")},
    {"ignore", "The list of ignored columns", IN(columns.ignore), .list = TEXT("Ignored column #")},
    {"rewards", "The rewards", IN(columns.rewards), .map = TEXT("The resource that @ pays"),
     .example = "Gold gained:Gold, with each column once"},
    {"tags", "The list of tag columns", IN(columns.tags), .limit = LIMIT_SPICE_TERMS,
     .list = TEXT("Tag column #")},
    {0},
};

const field_t sheet_fields[] = {
    {"table", "The table", IN(table)},
    {"sheet", "The list of sheets", IN(sheet), .min = 1, .limit = LIMIT_SPICE_SHEETS_JOINED,
     .list = TEXT("Sheet #"), .or_one = true},
    {"columns", "The columns' roles", .members = columns_fields, .is_bare = true},
    {"where", "The filter", IN(where), .from_text = condition_from_text, .example = "Type:Minion",
     .map = FIELD_ITEM("The filter on @", FIELD_JSON, .or_one = true,
                       .list = FIELD_ITEM("The filter on @", .type = FIELD_JSON))},
    {"skip_bad_rows", "Whether to skip bad rows", IN(skip_bad_rows)},
    {"blank_points", "What blank points mean", IN(blank_points), .choices = blank_points_names},
    {"preview", "Whether to preview", IN(preview)},
    {"decimal", "The decimal mark", IN(decimal), .choices = sheet_decimal_names},
    {"separator", "The separator", IN(separator), .choices = dialect_names},
    {"header_line", "The header's line", IN(header_line)},
    {0},
};

const limit_t sheet_limits[] = {
    {"name_bytes", .value = LIMIT_SPICE_NAME_BYTES},
    {"cost_bytes", .value = LIMIT_SPICE_COST_BYTES},
    {"cards", .value = LIMIT_SPICE_CARDS},
    {"cells", .value = LIMIT_SPICE_CELLS},
    {"denominator_digits", .value = LIMIT_SPICE_DENOMINATOR_DIGITS},
    {"denominator_digits_times_cards", .value = LIMIT_SPICE_DENOMINATOR_DIGITS_TIMES_CARDS},
    {"denominator_digits_always", .value = LIMIT_SPICE_DENOMINATOR_DIGITS_ALWAYS},
    {"table_rows", .value = LIMIT_SPICE_TABLE_ROWS},
    {"table_columns", .value = LIMIT_SPICE_TABLE_COLUMNS},
    {"table_cells", .value = LIMIT_SPICE_TABLE_CELLS},
    {"where_values", .value = LIMIT_SPICE_WHERE_VALUES},
    {"sheets", .value = LIMIT_SPICE_SHEETS},
    {"sheets_joined", .value = LIMIT_SPICE_SHEETS_JOINED},
    {"unpacked_bytes", .value = LIMIT_SPICE_UNPACKED_BYTES},
    {"sheet_text_bytes", .value = LIMIT_SPICE_BOOK_TEXT_BYTES},
    {"xml_parser_bytes", .value = LIMIT_SPICE_XML_PARSER_BYTES},
    {0},
};
