#include "handlers/spice/cards/notation_votes.h"

#include <unicase.h>
#include <unictype.h>

#include "handlers/spice/cards/spelling.h"

enum {
    TIMES_SIGN = 0xD7
};

static ucs4_t folded(const char *at) {
    return *at & 0x80 ? uc_tolower(spelling_first(at)) : (ucs4_t)(*at | 0x20);
}

static bool is_vowel(char letter) {
    letter |= 0x20;
    return letter == 'a' || letter == 'e' || letter == 'i' || letter == 'o' || letter == 'u';
}

static bool has_vowel(const char *letters, size_t size) {
    while (size && !is_vowel(letters[size - 1]))
        size--;
    return size;
}

bool notation_is_wordlike(const char *letters, size_t size) {
    bool falls = false;
    for (size_t i = 1; i < size && !falls; i++)
        falls = (letters[i] | 0x20) < (letters[i - 1] | 0x20);
    return size >= 3 && falls && has_vowel(letters, size);
}

/* Whether a count and a space come before `word`, perhaps with an x between them. */
static bool follows_count(const char *cost, const char *word) {
    if (word == cost || *--word != ' ')
        return false;
    if (word > cost && (word[-1] == 'x' || word[-1] == '*'))
        word--;
    else if (word - cost >= 2 && spelling_first(word - 2) == TIMES_SIGN)
        word -= 2;
    word -= word > cost && word[-1] == ' ';
    return word > cost && spelling_is_digit(word[-1]);
}

/* What one cost shows. */
typedef struct {
    bool words, characters, spaces_part, counts_follow;
    size_t small_words; /* one could be letters by chance, but hardly two, or one with a count */
} signs_t;

/* Looks at the run of letters at `word`, and returns its end. */
static const char *look_at_letters(signs_t *signs, const char *cost, const char *word) {
    size_t letters = 0, lower = 0;
    const char *end = word;
    for (; notation_is_letter(spelling_first(end)); end = notation_skip_unit(end))
        lower += letters++ && notation_is_lower(spelling_first(end));
    size_t size = (size_t)(end - word);
    if (letters == 1) {
        signs->characters = true;
        return end;
    }
    bool is_ascii = size == letters, is_upper = uc_is_upper(spelling_first(word));
    bool doubled = folded(word) == folded(notation_skip_unit(word));
    bool unspeakable = is_ascii && !has_vowel(word, size);
    if (follows_count(cost, word) ||
        (is_upper && lower == letters - 1 && !(doubled && unspeakable)))
        signs->words = true;
    else if (doubled || unspeakable ||
             (is_ascii && is_upper && !lower && !notation_is_wordlike(word, size)))
        signs->characters = true;
    else if (is_ascii && (!is_upper || (!lower && size > 3)) && notation_is_wordlike(word, size))
        signs->small_words += *end == ':' || *end == '=' ? 2 : 1;
    signs->spaces_part |= *end == ' ' && strncmp(end + 1, word, size) == 0 &&
                          !notation_is_letter(spelling_first(end + 1 + size));
    return end;
}

static signs_t look_at(const char *cost) {
    signs_t signs = {0};
    size_t counts = 0;
    bool ends_in_count = false;
    for (const char *at = cost, *next; *at; at = next) {
        next = notation_skip_count(at);
        ends_in_count = next > at;
        counts += ends_in_count;
        if (ends_in_count)
            continue;
        if (*at == 'x' && counts && uc_is_upper(spelling_first(at + 1))) {
            next = at + 1; /* 2xClay */
        } else if (notation_is_letter(spelling_first(at))) {
            next = look_at_letters(&signs, cost, at);
        } else {
            signs.characters |= notation_is_unit(spelling_first(at));
            next = notation_skip_unit(at);
        }
    }
    signs.words |= signs.small_words > 1 && !signs.characters;
    /* One count at the end, as in YY2, is more likely a slip than a notation. */
    signs.counts_follow = ends_in_count && counts > 1 && notation_skip_count(cost) == cost;
    return signs;
}

/* Capitals alone, as in YYYGG, are most of a long list, and need no closer look. */
static bool add_capitals(notation_votes_t *votes, const char *cost, notation_kind_t *need) {
    size_t size = 0;
    while (cost[size] >= 'A' && cost[size] <= 'Z')
        size++;
    if (cost[size])
        return false;
    for (size_t i = 0; i < size; i++)
        votes->letters[cost[i] | 0x20] = true;
    if (cost[0] == cost[1] || !notation_is_wordlike(cost, size))
        *need = NOTATION_CHARACTERS;
    return true;
}

notation_kind_t notation_votes_add(notation_votes_t *votes, const char *cost, bool was_wrapped) {
    notation_kind_t need = NOTATION_ANY;
    if (notation_is_free(cost))
        return need;
    if (strchr(cost, '{')) {
        need = NOTATION_MANA;
    } else if (was_wrapped || !add_capitals(votes, cost, &need)) {
        signs_t signs = look_at(cost);
        votes->counts_follow |= signs.counts_follow && !signs.words;
        votes->spaces_part |= signs.spaces_part;
        need = was_wrapped || signs.words ? NOTATION_WORDS
               : signs.characters         ? NOTATION_CHARACTERS
                                          : NOTATION_ANY;
        for (const char *at = cost; need != NOTATION_WORDS && *at; at = notation_skip_unit(at))
            votes->letters[folded(at) % sizeof votes->letters] = true;
    }
    votes->needing[need]++;
    return need;
}

notation_t notation_votes_winner(const notation_votes_t *votes, notation_kind_t asked) {
    notation_kind_t most = NOTATION_CHARACTERS;
    for (notation_kind_t kind = NOTATION_WORDS; kind < NOTATION_ANY; kind++)
        if (votes->needing[kind] && votes->needing[kind] >= votes->needing[most])
            most = kind;
    return (notation_t){asked == NOTATION_ANY ? most : asked, votes->counts_follow,
                        votes->spaces_part};
}

bool notation_votes_is_foreign(const notation_votes_t *votes, const char *cost) {
    if (!votes->needing[NOTATION_WORDS])
        return false;
    for (const char *at = cost; *at; at = notation_skip_unit(at))
        if (notation_is_letter(spelling_first(at)) &&
            !votes->letters[folded(at) % sizeof votes->letters])
            return look_at(cost).words;
    return false;
}
