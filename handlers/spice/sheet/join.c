/* Several sheets as one list. Columns are matched by name, and a last one names each card's sheet.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/sheet/notices.h"

enum {
    /* Sheets that are alike bring the same warnings, so a few tell enough. */
    MOST_SHEETS_WARNED_OF = 3
};

typedef struct {
    const column_t *columns[LIMIT_SPICE_TABLE_COLUMNS];
    size_t count;
} layout_t;

/* Sets where each of the part's columns goes. The second of a name goes to the second such. */
static bool place_columns(layout_t *layout, const reading_t *part, size_t *places) {
    bool taken[LIMIT_SPICE_TABLE_COLUMNS] = {false};
    for (size_t i = 0; i < part->column_count; i++) {
        size_t place = 0;
        while (place < layout->count &&
               (taken[place] || strcmp(layout->columns[place]->key, part->columns[i].key) != 0))
            place++;
        if (place == LIMIT_SPICE_TABLE_COLUMNS - 1)
            return false;
        if (place == layout->count)
            layout->columns[layout->count++] = &part->columns[i];
        taken[place] = true;
        places[i] = place;
    }
    return true;
}

typedef struct {
    book_t room; /* counts the cells against the limits */
    book_sheet_t sheet;
    layout_t layout;
} joined_t;

static void set_cell(joined_t *joined, size_t column, const char *text) {
    book_set_cell(&joined->room, &joined->sheet, column, text, strlen(text));
}

static void add_header(joined_t *joined) {
    const char *last = "sheet";
    for (size_t i = 0; i < joined->layout.count; i++) {
        const column_t *column = joined->layout.columns[i];
        set_cell(joined, i, *column->key ? column->name : "");
        last = strcmp(column->key, "sheet") == 0 ? "from sheet" : last;
    }
    set_cell(joined, joined->layout.count, last);
    book_end_row(&joined->room, &joined->sheet, 0, 1);
}

static void add_rows(joined_t *joined, const reading_t *part, const grid_row_t *rows,
                     size_t count) {
    size_t places[LIMIT_SPICE_TABLE_COLUMNS];
    place_columns(&joined->layout, part, places);
    for (size_t row = 0; row < count && !joined->sheet.fault.code; row++) {
        for (size_t i = 0; i < rows[row].count && i < part->column_count; i++)
            set_cell(joined, places[i], grid_cell(&part->grid, &rows[row], i));
        set_cell(joined, joined->layout.count, part->sheet->name);
        book_end_row(&joined->room, &joined->sheet, rows[row].line, 1);
    }
}

static bool join_parts(reading_t *reading, reading_t *parts, size_t count, problem_t *problem) {
    joined_t joined = {.sheet = {.name = parts->sheet->name}};
    size_t places[LIMIT_SPICE_TABLE_COLUMNS], asides = 0;
    for (size_t i = 0; i < count; i++)
        if (!place_columns(&joined.layout, &parts[i], places))
            return problem_over_limit(problem, PATH_KEY(NULL, "sheet"), LIMIT_SPICE_TABLE_COLUMNS,
                                      "Together the sheets may have at most %s columns.",
                                      grouped(LIMIT_SPICE_TABLE_COLUMNS).text);
    add_header(&joined);
    for (size_t i = 0; i < count; i++)
        add_rows(&joined, &parts[i], parts[i].grid.rows, parts[i].grid.row_count);
    for (size_t i = 0; i < count; asides += parts[i++].aside_count)
        add_rows(&joined, &parts[i], parts[i].asides, parts[i].aside_count);
    bool valid = header_read(reading, &joined.sheet, problem);
    reading->sheet = NULL;
    reading->header_line = parts->header_line;
    if (!valid)
        return false;
    reading->columns[joined.layout.count].meaning = MEANS_SHEET;
    grid_t *grid = &reading->grid;
    grid->row_count -= asides;
    for (size_t i = 0; i < asides; i++)
        reading_set_aside(reading, &grid->rows[grid->row_count + i]);
    return true;
}

bool join_sheets(reading_t *reading, const size_t *sheets, size_t count, problem_t *problem) {
    reading_t *parts = memory_zeroed(count, sizeof *parts);
    json_t *names = json_array(), *times_warned = json_object();
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        book_sheet_t *sheet = &reading->book->sheets[sheets[i]];
        warnings_t warnings = {0};
        parts[i] = *reading;
        parts[i].warnings = &warnings;
        json_array_append_new(names, json_string(sheet->name));
        if ((valid = header_read(&parts[i], sheet, problem)))
            rows_sift(&parts[i]);
        for (size_t j = 0; j < warnings.count; j++) {
            const char *code = warnings.items[j].code;
            json_int_t times = json_integer_value(json_object_get(times_warned, code));
            json_object_set_new(times_warned, code, json_integer(times + 1));
            if (times < MOST_SHEETS_WARNED_OF)
                notices_adopt(reading->warnings, code, &warnings.items[j].notice);
            else if (times == MOST_SHEETS_WARNED_OF)
                warnings_add(reading->warnings, code, "Further sheets have the like.");
        }
        warnings_free(&warnings);
    }
    valid = valid && join_parts(reading, parts, count, problem);
    reading->sheets_read = names;
    for (size_t i = 0; i < count; i++)
        reading_clear(&parts[i]);
    free(parts);
    json_decref(times_warned);
    return valid;
}
