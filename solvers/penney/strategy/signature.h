/* Telling which races must come out alike.
 *
 * Between plain patterns, the chances under any score and length depend only on each pattern's own
 * chance, on where the patterns overlap, and on the chance of what sticks out past each overlap
 * (Guibas and Odlyzko; Goulden and Jackson). Those facts are a race's signature.
 *
 * A search meets the same opponents with millions of candidates, each of which begins much as the
 * one before. So what is known of that beginning is kept, and only the rest is matched again. */
#pragma once

#include "solvers/penney/catalog.h"
#include "solvers/penney/limits.h"
#include "solvers/penney/pattern.h"

typedef struct {
    /* 1 or a prime for each letter, the same for letters that are as likely. Their product stands
     * for the chance of a run of letters, exactly and in one word. */
    uint64_t codes[LIMIT_PENNEY_FACES];
    uint64_t *words;
    size_t size, capacity;

    uint8_t *previous;  /* the last candidate; NULL before the first */
    uint32_t *progress; /* of each opponent, after each start of that candidate */
    size_t reach;       /* the longest start of it that lies anywhere in an opponent */
    uint64_t leads;     /* numbers what the opponents' ends do for it */
    penney_catalog_t known_leads;
} penney_signer_t;

/* If the letters have c different chances, c to the power of the length of a pair or a candidate is
 * at most LIMIT_PENNEY_CANDIDATES, so that the codes cannot overflow. */
void penney_signer_init(penney_signer_t *signer, const penney_game_t *game);
void penney_signer_free(penney_signer_t *signer);

/* Whether the signature of this race settles its chances. */
bool penney_signature_decides(const penney_game_t *game, penney_lineup_t lineup);

/* These leave the signature in `words` and `size`. */
void penney_sign_pair(penney_signer_t *signer, const penney_pattern_t *pair);
/* The opponents, and the candidate's length, are the same in every call. */
void penney_sign_candidate(penney_signer_t *signer, penney_lineup_t opponents,
                           const penney_pattern_t *candidate);
