/* Where the notation of a list may have been mistaken, and the fix for each. */
#include "handlers/spice/cards/cost.h"
#include "handlers/spice/cards/spelling.h"

/* Such as YYG or 黄黄赤: its first character is doubled, as in hardly any word. */
static bool is_run_of_units(const char *name) {
    ucs4_t first, second = 0;
    const char *rest = spelling_next(name, &first);
    if (first)
        spelling_next(rest, &second);
    return first && first == second;
}

/* Such as "Wood Clay" or "wood-clay", where its first and last words are resources too. */
static bool is_two_resources(terms_t *terms, const char *name) {
    size_t size = strcspn(name, " -");
    const char *last = name + strlen(name);
    while (last > name && !strchr(" -", last[-1]))
        last--;
    return name[size] && ((strlen(last) == size && strncmp(name, last, size) == 0) ||
                          (terms_find(terms, name, size) != TERMS_NONE &&
                           terms_find(terms, last, strlen(last)) != TERMS_NONE));
}

bool cost_offer_notation(notice_t *notice, notation_kind_t kind) {
    static const char *const ways[] = {"a letter for each unit", "words",
                                       "mana, where a bare number is generic"};
    return notice_fix(notice, json_pack("{ss}", "notation", notation_names[kind]),
                      "Read the costs as %s", ways[kind]);
}

static void warn_of_joined(cost_reader_t *reader, warnings_t *warnings) {
    for (size_t i = 0; i < reader->terms->count; i++) {
        const char *name = reader->terms->names[i];
        if (!is_run_of_units(name) && !is_two_resources(reader->terms, name))
            continue;
        notice_t *notice =
            warnings_add(warnings, "notation",
                         "%s was read as one resource, because the cost %s is in words. If it is "
                         "several, put commas between them.",
                         quoted(name).text, quoted(buffer_text(&reader->first_words)).text);
        if (is_run_of_units(name))
            cost_offer_notation(notice, NOTATION_CHARACTERS);
        return;
    }
}

void cost_warn(cost_reader_t *reader, warnings_t *warnings) {
    if (reader->plural.size)
        warnings_add(warnings, "notation", "%s were read as one resource.",
                     buffer_text(&reader->plural));
    if (reader->barred.size)
        warnings_add(
            warnings, "notation",
            "In the cost %s, all the parts were added up. If the bar offers a choice, give "
            "each way to pay a card of its own.",
            quoted(buffer_text(&reader->barred)).text);
    if (reader->wordlike.size)
        cost_offer_notation(warnings_add(warnings, "notation",
                                         "The cost %s was read as a resource for each letter, "
                                         "though it looks like a word.",
                                         quoted(buffer_text(&reader->wordlike)).text),
                            NOTATION_WORDS);
    if (reader->manalike.size)
        cost_offer_notation(warnings_add(warnings, "notation",
                                         "In the cost %s, the number was read as the count of the "
                                         "first letter, though it may be generic mana.",
                                         quoted(buffer_text(&reader->manalike)).text),
                            NOTATION_MANA);
    if (reader->asked == NOTATION_ANY && cost_notation(reader).kind == NOTATION_WORDS)
        warn_of_joined(reader, warnings);
}
