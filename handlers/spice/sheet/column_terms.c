#include "handlers/spice/sheet/column_terms.h"

#include <flint/fmpq_vec.h>

#include "handlers/request/suggest.h"
#include "handlers/spice/cards/cost.h"
#include "handlers/spice/cards/spelling.h"
#include "solvers/spice/limits.h"

enum {
    CARDS_TO_SUSPECT_A_SLIP = 12
};

static bool add_columns(reading_t *reading, terms_t *terms, problem_t *problem) {
    for (size_t i = 0; i < reading->column_count; i++) {
        column_t *column = &reading->columns[i];
        if (column->role != ROLE_RESOURCE)
            continue;
        size_t known = terms->count;
        column->term = terms_add(terms, column->name, strlen(column->name));
        if (column->term == TERMS_NONE)
            return terms_refuse_more(terms, reading->at, "Ignore some of the columns.", problem);
        if (column->term < known)
            return problem_in_table(problem, reading->at, reading->header_line, column->name,
                                    "Two columns give the resource %s. Rename or ignore one.",
                                    quoted(terms->names[column->term]).text);
    }
    return true;
}

/* Adds every resource that the cost column names. Faults in it are reported later, row by row. */
static void add_costs(const reading_t *reading, terms_t *terms, notation_t notation) {
    size_t column = reading_column_for(reading, ROLE_COST);
    cost_reader_t reader = {.terms = terms, .notation = notation};
    fmpq *counts = _fmpq_vec_init(LIMIT_SPICE_TERMS);
    for (size_t i = 0; column != NO_COLUMN && i < reading->grid.row_count; i++) {
        cost_read(&reader, grid_cell(&reading->grid, &reading->grid.rows[i], column), counts);
        for (size_t term = 0; term < terms->count; term++)
            fmpq_zero(&counts[term]);
    }
    _fmpq_vec_clear(counts, LIMIT_SPICE_TERMS);
    cost_reader_free(&reader);
}

static bool aim_reward(const reading_t *reading, column_t *reward, terms_t *known, terms_t *terms,
                       problem_t *problem) {
    const char *name = reward->reward_to;
    int position = *name == '#' ? number_small(name + 1) : -1;
    if (position > 0 && (size_t)position <= reading->column_count)
        name = reading->columns[position - 1].name;
    size_t term = terms_find(known, name, strlen(name));
    if (term == TERMS_NONE)
        return suggest_refuse(
            problem, PATH_KEY(PATH_KEY(PATH_KEY(NULL, "columns"), "rewards"), reward->name),
            "resource", name, (const char *const *)known->names, known->count);
    reward->term = terms_add(terms, known->names[term], strlen(known->names[term]));
    return true;
}

bool column_terms_add_resources(reading_t *reading, terms_t *terms, notation_t notation,
                                problem_t *problem) {
    bool valid = add_columns(reading, terms, problem);
    if (!valid || reading_column_for(reading, ROLE_REWARD) == NO_COLUMN)
        return valid;
    terms_t known = {0};
    add_columns(reading, &known, problem);
    add_costs(reading, &known, notation);
    for (size_t i = 0; valid && i < reading->column_count; i++)
        if (reading->columns[i].role == ROLE_REWARD)
            valid = aim_reward(reading, &reading->columns[i], &known, terms, problem);
    terms_free(&known);
    return valid;
}

typedef struct {
    const spice_cards_t *cards;
    builder_t *builder;
    buffer_t words, name;
} tagger_t;

static bool tag_card(tagger_t *tagger, size_t card, const column_t *column, const char *cell,
                     problem_t *problem) {
    const path_t *at = PATH_KEY(PATH_KEY(NULL, "columns"), "tags");
    spelling_of(&tagger->words, cell, strlen(cell), SPELLING_SHOWN);
    for (char *mark = tagger->words.data; (mark = strstr(mark, "、"));)
        memset(mark, ',', strlen("、"));
    for (char *rest = tagger->words.data; rest;) {
        char *word = strsep(&rest, ",");
        word += *word == ' ';
        size_t size = strlen(word);
        size -= size && word[size - 1] == ' ';
        if (!size || (size == 1 && *word == '-'))
            continue;
        tagger->name.size = 0;
        buffer_add_text(&tagger->name, column->name);
        buffer_add_text(&tagger->name, ": ");
        buffer_add(&tagger->name, word, size);
        size_t term =
            terms_add(tagger->cards->terms, buffer_text(&tagger->name), tagger->name.size);
        if (term == TERMS_NONE)
            return terms_refuse_more(tagger->cards->terms, at,
                                     "Each word in a column of tags is one; use fewer.", problem);
        if (term < tagger->cards->resource_count)
            return problem_invalid(problem, at,
                                   "The tag %s has the name of a resource. Rename one.",
                                   quoted(tagger->name.data).text);
        if (!builder_widen(tagger->builder, problem))
            return false;
        tagger->builder->columns[term].column.cells[card] = 1;
    }
    return true;
}

bool column_terms_add_tags(const reading_t *reading, const spice_cards_t *cards, builder_t *builder,
                           problem_t *problem) {
    tagger_t tagger = {.cards = cards, .builder = builder};
    bool valid = true;
    for (size_t i = 0; valid && i < reading->column_count; i++) {
        const column_t *column = &reading->columns[i];
        for (size_t card = 0; valid && column->role == ROLE_TAG && card < builder->card_count;
             card++) {
            const grid_row_t *row = &reading->grid.rows[reading->card_rows[card]];
            valid = tag_card(&tagger, card, column, grid_cell(&reading->grid, row, i), problem);
        }
    }
    buffer_free(&tagger.words);
    buffer_free(&tagger.name);
    return valid;
}

void column_terms_warn_of_rare(const reading_t *reading, const spice_cards_t *cards) {
    const spice_deck_t *deck = &cards->deck;
    if (!reading->notation || deck->card_count < CARDS_TO_SUSPECT_A_SLIP)
        return;
    for (size_t term = 0; term < cards->resource_count; term++) {
        size_t uses = 0, user = 0;
        for (size_t card = 0; card < deck->card_count && uses < 2; card++) {
            if (!fmpz_is_zero(&deck->terms[term].cells[card])) {
                uses++;
                user = card;
            }
        }
        if (uses == 1) {
            warnings_add(reading->warnings, "rare_resource",
                         "Only the card on line %s has the resource %s. Check its cost for a slip.",
                         grouped(cards->card_lines[user]).text,
                         quoted(cards->term_names[term]).text);
            return;
        }
    }
}
