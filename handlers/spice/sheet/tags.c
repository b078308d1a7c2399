#include "handlers/spice/sheet/tags.h"

#include <stdlib.h>

#include "base/memory.h"
#include "handlers/spice/cards/spelling.h"
#include "handlers/spice/sheet/notices.h"
#include "handlers/spice/sheet/sheet.h"
#include "handlers/spice/sheet/survey.h"

enum {
    FEW_VALUES = 16
};

/* Steps through the tags of one card after another. Start with {reading, column}. */
typedef struct {
    const reading_t *reading;
    size_t column, next_card;
    buffer_t words, name;
    char *rest;
} tagger_t;

static void open_card(tagger_t *tagger) {
    const grid_t *grid = &tagger->reading->grid;
    const char *cell = grid_cell(grid, &grid->rows[tagger->reading->card_rows[tagger->next_card++]],
                                 tagger->column);
    size_t size = strlen(cell);
    size_t bracket = *cell == '[' && strchr(cell, ']') == cell + size - 1; /* a list, in JSON */
    spelling_of(&tagger->words, cell + bracket, size - 2 * bracket, SPELLING_SHOWN);
    for (char *mark = tagger->words.data; (mark = strstr(mark, "、"));)
        memset(mark, ',', strlen("、"));
    tagger->rest = tagger->words.data;
}

/* The name of the next tag, which is on the card before `next_card`. NULL after the last. */
static const char *next_tag(tagger_t *tagger, size_t card_count) {
    while (tagger->rest || tagger->next_card < card_count) {
        if (!tagger->rest)
            open_card(tagger);
        char *word = strsep(&tagger->rest, ",");
        word += *word == ' ';
        size_t size = strlen(word);
        size -= size && word[size - 1] == ' ';
        if (!size || (size == 1 && *word == '-'))
            continue;
        tagger->name.size = 0;
        buffer_add_text(&tagger->name, tagger->reading->columns[tagger->column].name);
        buffer_add_text(&tagger->name, ": ");
        buffer_add(&tagger->name, word, size);
        return buffer_text(&tagger->name);
    }
    return NULL;
}

static void tagger_free(tagger_t *tagger) {
    buffer_free(&tagger->words);
    buffer_free(&tagger->name);
}

bool tags_add(const reading_t *reading, spice_cards_t *cards, builder_t *builder,
              problem_t *problem) {
    const path_t *at = PATH_KEY(PATH_KEY(NULL, "columns"), "tags");
    bool valid = true;
    for (size_t i = 0; valid && i < reading->column_count; i++) {
        if (reading->columns[i].role != ROLE_TAG)
            continue;
        tagger_t tagger = {.reading = reading, .column = i};
        for (const char *name; valid && (name = next_tag(&tagger, builder->card_count));) {
            size_t term = builder_tag(builder, cards->resource_count, tagger.next_card - 1, name,
                                      at, problem);
            if ((valid = term != TERMS_NONE))
                cards->tag_columns[term] = reading->columns[i].name;
        }
        tagger_free(&tagger);
    }
    return valid;
}

static void candidate_free(sheet_candidate_t *candidate) {
    for (size_t i = 0; i < candidate->count; i++)
        free(candidate->tags[i].cells);
    free(candidate->tags);
    json_decref(candidate->patch);
}

/* False unless the column has few values, which tell some cards from others. */
static bool fill_candidate(sheet_candidate_t *candidate, tagger_t *tagger, size_t card_count) {
    terms_t names = {0};
    size_t marks = 0, term = 0;
    candidate->tags = memory_zeroed(FEW_VALUES, sizeof *candidate->tags);
    for (const char *name; (name = next_tag(tagger, card_count));) {
        term = terms_add(&names, name, strlen(name));
        if (term >= FEW_VALUES)
            break;
        if (term == candidate->count)
            candidate->tags[candidate->count++] =
                (spice_column_t){memory_zeroed(card_count, sizeof(fmpz)), {1}};
        marks += !candidate->tags[term].cells[tagger->next_card - 1];
        candidate->tags[term].cells[tagger->next_card - 1] = 1;
    }
    terms_free(&names);
    return term < FEW_VALUES && 2 * candidate->count <= card_count &&
           marks < candidate->count * card_count;
}

size_t sheet_candidates(const sheet_t *sheet, const spice_cards_t *cards,
                        sheet_candidate_t **candidates) {
    size_t count = 0;
    *candidates = memory_alloc(sheet->column_count, sizeof **candidates);
    for (size_t i = 0; i < sheet->column_count; i++) {
        const column_t *column = &sheet->columns[i];
        /* A total or a ratio of points would explain them by themselves. */
        if (!column->passed_over || column->meaning == MEANS_DERIVED ||
            (survey_is_numeric(column) && column->meaning == MEANS_POINTS_LIKE))
            continue;
        sheet_candidate_t candidate = {.column = column->name};
        tagger_t tagger = {.reading = sheet, .column = i};
        if (fill_candidate(&candidate, &tagger, cards->deck.card_count) &&
            (candidate.patch = columns_patch(sheet, ONE_COLUMN(i), ROLE_TAG)))
            (*candidates)[count++] = candidate;
        else
            candidate_free(&candidate);
        tagger_free(&tagger);
    }
    return count;
}

void sheet_candidates_free(sheet_candidate_t *candidates, size_t count) {
    for (size_t i = 0; i < count; i++)
        candidate_free(&candidates[i]);
    free(candidates);
}
