/* Which notation a list of costs is in: the one that most of them need. */
#pragma once

#include "handlers/spice/cards/notation.h"

/* {0} is empty. */
typedef struct {
    size_t needing[NOTATION_ANY + 1]; /* how many costs need each notation */
    bool counts_follow, spaces_part;
    bool letters[256]; /* hashed: those of the costs that need no words */
} notation_votes_t;

/* These take a cost in SPELLING_PLAIN. */

/* Counts a cost, and returns the notation that it needs. */
notation_kind_t notation_votes_add(notation_votes_t *votes, const char *cost, bool was_wrapped);
notation_t notation_votes_winner(const notation_votes_t *votes, notation_kind_t asked);
/* Whether a cost in a list of characters needs words, and has a letter that is no resource of the
 * other costs: "Promo", but not "Yrg". */
bool notation_votes_is_foreign(const notation_votes_t *votes, const char *cost);
/* "wood" and "ORE" have a vowel, and letters out of order; "yyrg" and "aabc" have not both. */
bool notation_is_wordlike(const char *letters, size_t size);
