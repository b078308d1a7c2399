#include "handlers/spice/input/input.h"

#include <stdlib.h>

#include "base/count.h"
#include "base/memory.h"
#include "handlers/body.h"
#include "handlers/fields.h"
#include "handlers/spice/input/builder.h"
#include "handlers/spice/input/cards.h"
#include "handlers/spice/input/cost.h"
#include "handlers/spice/input/query.h"
#include "handlers/spice/input/spelling.h"
#include "handlers/spice/table/decode.h"
#include "handlers/spice/table/table.h"

json_t *spice_request_parse(const request_t *request, spice_source_t *source, problem_t *problem) {
    char first = decode_first_character(request->body, request->body_size);
    if (first == '{')
        return body_parse_request(request, problem);
    if (!first) {
        problem_set(problem, PROBLEM_MALFORMED, NULL,
                    "The body is empty. Send a JSON object, or a card list with "
                    "curl --data-binary @cards.csv.");
        return NULL;
    }
    struct spice_file *file = source->file = memory_zeroed(1, sizeof *file);
    file->request = request;
    if (first == '[') {
        file->rows = body_parse(request->body, request->body_size, problem);
        if (!file->rows)
            return NULL;
    }
    return query_parse(request->query, problem);
}

void spice_source_free(spice_source_t *source) {
    if (source->file)
        json_decref(source->file->rows);
    free(source->file);
    source->file = NULL;
}

static bool check_source(const spice_source_t *source, problem_t *problem) {
    bool is_table = source->table || source->file;
    int given = !!source->cards + !!source->deck + is_table;
    if (given != 1)
        return problem_invalid(problem,
                               PATH_KEY(NULL, is_table ? "table"
                                              : given  ? "deck"
                                                       : "cards"),
                               "Give exactly one of \"cards\", \"deck\" and \"table\", such as "
                               "{\"deck\": \"century\"}.");
    const struct {
        const char *name;
        bool given;
    } table_options[] = {
        {"columns", source->columns},         {"where", source->where},
        {"decimal", source->decimal},         {"separator", source->separator},
        {"header_line", source->header_line}, {"skip_bad_rows", source->skip_bad_rows},
        {"preview", source->preview},
    };
    for (size_t i = 0; !is_table && i < COUNT_OF(table_options); i++)
        if (table_options[i].given)
            return problem_invalid(problem, PATH_KEY(NULL, table_options[i].name),
                                   "%s applies only to a table. Leave it out, or give \"table\".",
                                   table_options[i].name);
    return true;
}

bool spice_input_read(spice_input_t *input, const spice_source_t *source, problem_t *problem) {
    input->terms = memory_zeroed(1, sizeof *input->terms);
    input->term_names = input->terms->names;
    if (!check_source(source, problem))
        return false;
    if (source->cards)
        return cards_read_list(input, source->cards, problem);
    if (source->deck)
        return cards_read_deck(input, source->deck, problem);
    return table_read(input, source, problem);
}

void spice_input_free(spice_input_t *input) {
    spice_deck_t *deck = &input->deck;
    for (size_t i = 0; i < deck->term_count; i++)
        builder_free_column(&deck->terms[i], deck->card_count);
    builder_free_column(&deck->points, deck->card_count);
    free(deck->terms);
    if (input->terms)
        terms_free(input->terms);
    free(input->terms);
    free(input->card_names);
    free(input->card_lines);
    spice_warnings_free(&input->warnings);
    table_free(input->reading);
    *input = (spice_input_t){0};
}

bool spice_input_find_term(const spice_input_t *input, const char *name, size_t *term) {
    *term = terms_find(input->terms, name, strlen(name));
    return *term != TERMS_NONE;
}

static bool has_long_names(const spice_input_t *input) {
    for (size_t i = 0; i < input->resource_count; i++) {
        ucs4_t first;
        if (*spelling_next(input->term_names[i], &first))
            return true;
    }
    return false;
}

static bool read_known_cost(const spice_input_t *input, json_t *cost, bool words, const path_t *at,
                            fmpq *counts, problem_t *problem) {
    cost_reader_t reader = {.terms = input->terms, .closed = true, .known = input->resource_count};
    for (size_t i = 0; i < input->resource_count; i++)
        fmpq_zero(&counts[i]);
    if (json_is_string(cost))
        cost_observe(&reader, json_string_value(cost));
    reader.notation.words = words;
    bool valid = cost_read_json(&reader, cost, at, counts, problem);
    cost_reader_free(&reader);
    return valid;
}

/* The resources are known by now, so they tell the notation: "wood" is a word if there is wood. */
bool spice_input_read_cost(const spice_input_t *input, json_t *cost, const path_t *at, fmpq *counts,
                           problem_t *problem) {
    bool words = has_long_names(input);
    problem_t ignored = {0};
    bool valid = read_known_cost(input, cost, words, at, counts, &ignored) ||
                 (words && read_known_cost(input, cost, false, at, counts, &ignored));
    problem_free(&ignored);
    return valid || read_known_cost(input, cost, words, at, counts, problem);
}
