#include "handlers/spice/cards/century.h"

#include <stdlib.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "handlers/spice/cards/builder.h"
#include "handlers/spice/cards/cost.h"

const char *const century_names[] = {"century", NULL};

/* A copy of the lines under the file's header, whose cells tabs part. Release with free(). */
static char *rows_of(const char *path) {
    const char *rows = strchr(embedded_find(path)->data, '\n') + 1;
    return memory_copy_text(rows, strlen(rows));
}

bool century_read(spice_cards_t *cards, problem_t *problem) {
    char *rows = rows_of("examples/century-point-cards.tsv");
    size_t count = 0;
    for (const char *end = rows; (end = strchr(end, '\n')); end++)
        count++;
    cost_reader_t costs = {.terms = cards->terms, .asked = NOTATION_CHARACTERS};
    builder_t builder;
    bool valid = builder_start(&builder, cards->terms, count, NULL, problem);
    for (char *rest = rows; valid && *rest;)
        valid = cost_read(&costs, strsep(&rest, "\t"), builder.counts) == COST_OK &&
                fmpz_set_str(fmpq_numref(builder.points), strsep(&rest, "\n"), 10) == 0 &&
                builder_add_card(&builder, problem);
    builder_finish(&builder, &cards->deck);
    cards->resource_count = cards->deck.term_count;
    cost_reader_free(&costs);
    free(rows);
    return valid;
}

json_t *century_trades(void) {
    char *rows = rows_of("examples/century-merchant-cards.tsv");
    json_t *trades = json_array();
    for (char *rest = rows; *rest;) {
        char *row = strsep(&rest, "\n");
        const char *give = strsep(&row, "\t"), *get = strsep(&row, "\t");
        if (get && *get)
            json_array_append_new(trades, json_pack("{ssss}", "give", give, "get", get));
    }
    free(rows);
    return trades;
}
