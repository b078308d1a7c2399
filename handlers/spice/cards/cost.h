/* Reading a cost, as a string or a JSON object, into a count for each resource. */
#pragma once

#include <flint/fmpq.h>
#include <jansson.h>

#include "handlers/answer/warnings.h"
#include "handlers/spice/cards/notation_votes.h"
#include "handlers/spice/cards/terms.h"

#define COST_BETWEEN_COUNTS " ,;/|[]()"

typedef enum {
    COST_OK,
    COST_BAD,      /* `fault` completes a sentence that starts with the cost */
    COST_UNKNOWN,  /* `fault` is a name that a closed reader does not know */
    COST_TOO_MANY, /* resources */
} cost_status_t;

/* Start with {.terms = ..., .asked = ...}, and release with cost_reader_free(). */
typedef struct {
    terms_t *terms;
    notation_kind_t asked;
    /* If set, a list whose costs are mostly counts alone, as in [2, 0, 1], has the resources
     * group.1, group.2 and so on. */
    const char *group;
    int64_t lead_of_counts; /* of such costs, over the others */
    bool closed;            /* no term may be added, and only the first `known` may be named */
    size_t known;
    notation_votes_t votes;
    buffer_t fault;
    bool suits_mana; /* the fault is a bare number, which mana allows */
    buffer_t plain;
    buffer_t first_words; /* the first cost that needs words */
    buffer_t plural;      /* a word that was taken for another's singular or plural */
    buffer_t wordlike;    /* a cost read as characters that looks like a word */
    buffer_t manalike;    /* one that looks like mana */
    buffer_t barred;      /* one with a |, which could also offer a choice */
} cost_reader_t;

/* Call with every cost of a list, before reading any. */
void cost_observe(cost_reader_t *reader, const char *cost);

static inline notation_t cost_notation(const cost_reader_t *reader) {
    return notation_votes_winner(&reader->votes, reader->asked);
}

/* Adds to `counts`, which has room for every term. A failure may leave part of the cost added. */
cost_status_t cost_read(cost_reader_t *reader, const char *cost, fmpq *counts);
/* `label` is what a reason calls the cost, as in a field table. */
bool cost_read_json(cost_reader_t *reader, json_t *cost, const path_t *at, const char *label,
                    fmpq *counts, problem_t *problem);
/* Finds a resource, or adds it. With `any_number`, gem and gems are one. */
cost_status_t cost_find_term(cost_reader_t *reader, const char *name, size_t size, bool any_number,
                             size_t *term);

/* Offers to read the costs in another notation. */
bool cost_offer_notation(notice_t *notice, notation_kind_t kind);
/* After a whole list: warns where its notation may have been mistaken. */
void cost_warn(cost_reader_t *reader, warnings_t *warnings);
void cost_reader_free(cost_reader_t *reader);
