/* Fuzzes the workbook readers. An input is an archive or, if it starts with a form feed, the parts
 * to be zipped into one, since hardly any change to packed XML gets past its checksum. */
#include <stdlib.h>

#include <unistr.h>

#include "handlers/spice/sheet/formats/workbook.h"
#include "tests/handlers/spice/sheet/zipped.h"

static void check_text(const char *text) {
    if (u8_check((const uint8_t *)text, strlen(text)))
        abort();
}

/* The rest of the reader relies on cells that are trimmed UTF-8, in rows that are not blank. */
static void check_sheet(const book_sheet_t *sheet) {
    const grid_t *grid = &sheet->grid;
    check_text(sheet->name);
    for (size_t i = 0; i < grid->row_count; i++)
        if (!grid->rows[i].line || !grid_row_width(grid, &grid->rows[i]))
            abort();
    for (size_t i = 0; i < grid->cell_count; i++) {
        check_text(grid->text.data + grid->starts[i]);
        if (grid->text.data[grid->starts[i]] == ' ')
            abort();
    }
}

static void read_workbook(const char *bytes, size_t size) {
    book_t book = {0};
    problem_t problem = {0};
    bool valid = workbook_read(&book, bytes, size, &problem);
    if (valid == (problem.code != PROBLEM_NONE))
        abort();
    for (size_t i = 0; valid && i < book.count; i++)
        check_sheet(&book.sheets[i]);
    book_free(&book);
    problem_free(&problem);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size && *data == '\f') {
        buffer_t archive = zipped((const char *)data, size, ZIP_CM_STORE);
        read_workbook(archive.data, archive.size);
        buffer_free(&archive);
    } else {
        read_workbook((const char *)data, size);
    }
    return 0;
}
