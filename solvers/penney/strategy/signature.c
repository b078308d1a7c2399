#include "solvers/penney/strategy/signature.h"

#include <stdlib.h>
#include <string.h>

#include <flint/ulong_extras.h>

#include "base/memory.h"

void penney_signer_init(penney_signer_t *signer, const penney_game_t *game) {
    *signer = (penney_signer_t){0};
    ulong code = 1;
    for (size_t letter = 0; letter < game->letters; letter++) {
        /* In a deck, a run's chance depends on its colours even if they start level. */
        size_t twin = game->kind == PENNEY_DECK ? letter : penney_first_twin(game, letter);
        if (letter && twin == letter)
            code = n_nextprime(code, true);
        signer->codes[letter] = twin == letter ? code : signer->codes[twin];
    }
}

void penney_signer_free(penney_signer_t *signer) {
    free(signer->words);
    free(signer->previous);
    free(signer->progress);
    penney_catalog_free(&signer->known_leads);
}

/* Where a tie does not end the game, it also matters just where one pattern lies in another. */
bool penney_signature_decides(const penney_game_t *game, penney_lineup_t lineup) {
    bool decides = penney_overlaps_decide(game, lineup);
    for (size_t i = 1; game->ties != PENNEY_TIES_DRAW && !game->separate && i < lineup.players; i++)
        decides &= lineup.patterns[i].length == lineup.patterns[0].length;
    return decides;
}

static void begin(penney_signer_t *signer, size_t most_words) {
    signer->size = 0;
    if (most_words > signer->capacity)
        signer->words =
            memory_grow(signer->words, &signer->capacity, most_words, sizeof *signer->words);
}

/* Each overlap from the longest down to 0, with the code of what sticks out past it. */
static void sign_overlaps(penney_signer_t *signer, const penney_pattern_t *later, size_t longest) {
    uint64_t code = 1, *word = signer->words + signer->size;
    for (size_t k = longest, at = later->length;; k = later->borders[k]) {
        while (at > k)
            code *= signer->codes[later->symbols[--at]];
        *word++ = k;
        *word++ = code;
        if (!k)
            break;
    }
    signer->size = (size_t)(word - signer->words);
}

static void sign_itself(penney_signer_t *signer, const penney_pattern_t *pattern) {
    sign_overlaps(signer, pattern, pattern->borders[pattern->length]);
}

void penney_sign_pair(penney_signer_t *signer, const penney_pattern_t *pair) {
    begin(signer, 8 * (pair->length + 1));
    for (size_t later = 0; later < 2; later++) {
        sign_itself(signer, &pair[later]);
        sign_overlaps(signer, &pair[later], penney_overlap(&pair[1 - later], &pair[later]).length);
    }
}

/* Progress is twice the symbols that are matched, plus 1 if the whole was matched earlier. */
static inline uint32_t progress_after(const penney_pattern_t *pattern, uint32_t progress,
                                      uint8_t symbol) {
    uint32_t matched = progress / 2, inside = progress % 2 | (matched == pattern->length);
    while (matched && (matched == pattern->length || pattern->symbols[matched] != symbol))
        matched = pattern->borders[matched];
    return 2 * (matched + (pattern->symbols[matched] == symbol)) + inside;
}

/* What sticks out past these overlaps needs no code: the opponent's end and the candidate's own
 * code tell it. */
static void find_leads(penney_signer_t *signer, penney_lineup_t opponents,
                       const penney_pattern_t *candidate) {
    signer->reach = 0;
    for (size_t i = 0; i < opponents.players; i++) {
        uint32_t progress = 0;
        for (size_t k = 0; k < opponents.patterns[i].length; k++) {
            progress = progress_after(candidate, progress, opponents.patterns[i].symbols[k]);
            signer->reach = FLINT_MAX(signer->reach, progress / 2);
        }
        signer->words[i] = progress;
    }
    signer->leads = penney_catalog_number(&signer->known_leads, signer->words, opponents.players);
}

void penney_sign_candidate(penney_signer_t *signer, penney_lineup_t opponents,
                           const penney_pattern_t *candidate) {
    size_t length = candidate->length, count = opponents.players, same = 0;
    begin(signer, count + 2 * length + 3);
    if (!signer->previous) {
        signer->previous = memory_alloc(length, 1);
        signer->progress = memory_zeroed((length + 1) * count, sizeof *signer->progress);
    } else {
        while (same < length && signer->previous[same] == candidate->symbols[same])
            same++;
    }
    if (same <= signer->reach)
        find_leads(signer, opponents, candidate);

    uint32_t *progress = signer->progress + same * count;
    for (size_t k = same; k < length; k++, progress += count) {
        uint8_t symbol = signer->previous[k] = candidate->symbols[k];
        for (size_t i = 0; i < count; i++)
            progress[count + i] = progress_after(&opponents.patterns[i], progress[i], symbol);
    }
    signer->size = (count + 1) / 2;
    signer->words[signer->size - 1] = 0;
    memcpy(signer->words, progress, count * sizeof *progress);
    signer->words[signer->size++] = signer->leads;
    sign_itself(signer, candidate);
}
