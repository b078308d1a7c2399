#include "handlers/spice/sheet/parts.h"

#include <strings.h>

#include "handlers/spice/sheet/survey.h"

static bool is_name(const column_t *column) {
    unsigned words = vocabulary_of_part(column->name);
    return column->kinds[CELL_TEXT] > column->kinds[CELL_NUMBER] ||
           (words & (PART_THING | PART_KIND) && !(words & (PART_AMOUNT | PART_ENDS_IN_COST)));
}

void parts_plan(parts_t *parts, const reading_t *reading) {
    *parts = (parts_t){.reading = reading};
    for (size_t i = 0; i < reading->column_count; i++)
        if (reading->columns[i].role == ROLE_PART)
            columns_add(is_name(&reading->columns[i]) ? &parts->names : &parts->amounts, i);
    if (!parts->names.count) {
        parts->names = parts->amounts;
        parts->amounts.count = 0;
    }
    for (size_t i = 0; i < parts->names.count; i++)
        parts->has_ids[i] = survey_is_whole_numbers(reading, parts->names.items[i]);
}

/* icons/wood.png, as a card maker's sheet has it, is wood. */
static const char *name_in(const char *cell, size_t size, buffer_t *name) {
    const char *dot = memrchr(cell, '.', size), *start = cell;
    if (dot && cell + size - dot == 4 &&
        (strncasecmp(dot, ".png", 4) == 0 || strncasecmp(dot, ".svg", 4) == 0 ||
         strncasecmp(dot, ".jpg", 4) == 0)) {
        for (start = dot; start > cell && !strchr("/\\", start[-1]);)
            start--;
        size = (size_t)(dot - start);
    }
    name->size = 0;
    buffer_add(name, start, size);
    return buffer_text(name);
}

/* How many of the columns a row reaches: a short row under a wide header must stay cheap. */
static size_t count_in(const grid_row_t *row, const columns_t *columns) {
    size_t count = 0;
    while (count < columns->count && columns->items[count] < row->count)
        count++;
    return count;
}

void parts_observe(const parts_t *parts, cost_reader_t *costs) {
    const grid_t *grid = &parts->reading->grid;
    buffer_t name = {0};
    for (const grid_row_t *row = grid->rows; row < grid->rows + grid->row_count; row++) {
        for (size_t i = 0, count = count_in(row, &parts->names); i < count; i++) {
            const char *cell = grid_cell(grid, row, parts->names.items[i]);
            if (*cell && !parts->has_ids[i])
                cost_observe(costs, name_in(cell, strlen(cell), &name));
        }
    }
    buffer_free(&name);
    /* Here a lone "ore" is a word, where in a whole cost it is three letters. */
    costs->votes.needing[NOTATION_WORDS] += costs->votes.needing[NOTATION_ANY] + 1;
}

static cost_status_t read_ids(cost_reader_t *costs, const char *cell, fmpq *counts) {
    cost_status_t status = COST_OK;
    for (size_t size, term; status == COST_OK && *(cell += strspn(cell, COST_BETWEEN_COUNTS));
         cell += size) {
        char name[16];
        size = strspn(cell, "0123456789");
        if (!size || size > 9) {
            costs->fault.size = 0;
            buffer_add_text(&costs->fault, "is not a resource's number, as those above it are");
            return COST_BAD;
        }
        snprintf(name, sizeof name, "id%.*s", (int)size, cell);
        if ((status = cost_find_term(costs, name, strlen(name), false, &term)) == COST_OK)
            fmpq_add_si(&counts[term], &counts[term], 1);
    }
    return status;
}

static cost_status_t blame(parts_t *parts, size_t column, const char *complaint,
                           cost_reader_t *costs) {
    parts->column = column;
    costs->fault.size = 0;
    buffer_add_text(&costs->fault, complaint ? complaint : "");
    return COST_BAD;
}

static cost_status_t read_part(parts_t *parts, cost_reader_t *costs, amounts_t *amounts,
                               const grid_row_t *row, size_t place, const char *name,
                               fmpq *counts) {
    size_t column =
        amounts && place < parts->amounts.count ? parts->amounts.items[place] : NO_COLUMN;
    const char *cell = grid_cell(&parts->reading->grid, row, column);
    bool is_ids = place < parts->names.count && parts->has_ids[place];
    bool is_named = is_ids ? *name : !notation_is_free(name);
    if (!*cell)
        return is_ids ? read_ids(costs, name, counts) : cost_read(costs, name, counts);
    if (notation_is_free(cell))
        return COST_OK;
    fmpq amount = {0, 1}, units[LIMIT_SPICE_TERMS];
    for (size_t i = 0; i < LIMIT_SPICE_TERMS; i++)
        fmpq_init(&units[i]);
    cost_status_t status = COST_OK;
    if (amounts_read(amounts, row, column, &amount) != AMOUNT_READ)
        status = blame(parts, column, amounts->complaint, costs);
    else if (is_named)
        status = is_ids ? read_ids(costs, name, units) : cost_read(costs, name, units);
    else if (!fmpq_is_zero(&amount))
        status = blame(parts, column, "is an amount with no resource named for it", costs);
    for (size_t i = 0; i < costs->terms->count; i++) {
        if (!fmpq_is_zero(&units[i]))
            fmpq_addmul(&counts[i], &units[i], &amount);
        fmpq_clear(&units[i]);
    }
    fmpq_clear(&amount);
    return status;
}

cost_status_t parts_read(parts_t *parts, cost_reader_t *costs, amounts_t *amounts,
                         const grid_row_t *row, fmpq *counts) {
    size_t names = count_in(row, &parts->names), counted = count_in(row, &parts->amounts);
    size_t count = names > counted ? names : counted;
    /* One list of names, [wood, clay], may serve all the amounts. */
    bool is_listed = parts->names.count == 1 && parts->amounts.count > 1;
    const char *cell = "";
    buffer_t name = {0};
    cost_status_t status = COST_OK;
    for (size_t i = 0; status == COST_OK && (i < count || *cell); i++) {
        if (i < names)
            cell = grid_cell(&parts->reading->grid, row, parts->column = parts->names.items[i]);
        cell += is_listed ? strspn(cell, "[], ") : 0;
        size_t size = strcspn(cell, is_listed ? ",]" : "");
        status = read_part(parts, costs, amounts, row, i, name_in(cell, size, &name), counts);
        cell += size;
    }
    buffer_free(&name);
    return status;
}
