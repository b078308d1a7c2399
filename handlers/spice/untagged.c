/* Where every card has a tag from some column, such as its level, those tags carry a share of every
 * card's worth. A quote or a design that has none of them is priced like no card in the deck. */
#include "handlers/spice/answer.h"
#include "handlers/spice/tags.h"

enum {
    MOST_FIXES = 5,
};

/* The tags of one column. */
typedef struct {
    size_t terms[LIMIT_SPICE_TERMS];
    const char *names[LIMIT_SPICE_TERMS];
    size_t count;
} family_t;

/* Empty unless `first` is the first of its column. */
static family_t family_of(const spice_cards_t *cards, size_t first) {
    family_t family = {0};
    for (size_t tag = cards->resource_count; tag < cards->deck.term_count; tag++) {
        if (!spice_tags_share_column(cards, first, tag))
            continue;
        if (tag < first)
            break;
        family.terms[family.count] = tag;
        family.names[family.count++] = cards->term_names[tag];
    }
    return family;
}

static bool covers_deck(const family_t *family, const spice_deck_t *deck) {
    bool covered = true;
    for (size_t card = 0; covered && card < deck->card_count; card++) {
        covered = false;
        for (size_t i = 0; !covered && i < family->count; i++)
            covered = !fmpz_is_zero(deck->terms[family->terms[i]].cells + card);
    }
    return covered;
}

static bool lacks(const family_t *family, const fmpq *counts) {
    for (size_t i = 0; i < family->count; i++)
        if (!fmpq_is_zero(counts + family->terms[i]))
            return false;
    return true;
}

static void add_family(notice_t *notice, const family_t *family) {
    buffer_add_text(&notice->reason, " none of ");
    phrase_add_list(&notice->reason, family->names, family->count, "and");
    buffer_add_text(&notice->reason,
                    ", though every card has one. What they are worth is left out.");
}

/* The quotes, with this tag on each that lacks its family. NULL if they are too long for a fix. */
static json_t *tag_quotes(const spice_request_t *request, const family_t *family, size_t member) {
    json_t *quotes = field_echo(request->options.quotes);
    for (size_t quote = 0; quotes && quote < request->quote_count; quote++) {
        const fmpq *counts = request->offers + quote * spice_term_count(request);
        if (!lacks(family, counts))
            continue;
        json_t *cost = json_object();
        for (size_t term = 0; term < request->cards.deck.term_count; term++)
            if (!fmpq_is_zero(counts + term))
                json_object_set_new(cost, request->names[term], exact_json_fraction(counts + term));
        json_object_set_new(cost, family->names[member], json_string("1"));
        json_array_set_new(quotes, quote, cost);
    }
    return quotes ? json_pack("{so}", "quotes", quotes) : NULL;
}

/* The fixes are for the first family that is warned of; the next answer has those for the rest. */
static void warn_of_quotes(const spice_request_t *request, const family_t *family,
                           warnings_t *warnings) {
    size_t count = 0, first = 0;
    for (size_t quote = 0; quote < request->quote_count; quote++)
        if (lacks(family, request->offers + quote * spice_term_count(request)) && !count++)
            first = quote;
    if (!count)
        return;
    notice_t *notice = warnings_add(warnings, "untagged_quote", "Quote %zu", first + 1);
    if (count > 1)
        buffer_printf(&notice->reason, " and %s more", grouped((int64_t)count - 1).text);
    buffer_add_text(&notice->reason, count > 1 ? " have" : " has");
    add_family(notice, family);
    bool has_fixes = notice->fixes != NULL;
    for (size_t i = 0; !has_fixes && family->count <= MOST_FIXES && i < family->count; i++)
        notice_fix(notice, tag_quotes(request, family, i), "Quote with %s",
                   quoted(family->names[i]).text);
}

static void warn_of_design(const spice_request_t *request, const family_t *family,
                           warnings_t *warnings) {
    if (!request->brief.count || !lacks(family, request->brief.tags))
        return;
    notice_t *notice = warnings_add(warnings, "untagged_design", "The new card has");
    add_family(notice, family);
    bool has_fixes = notice->fixes != NULL;
    json_t *given = request->options.design.tags;
    for (size_t i = 0; !has_fixes && family->count <= MOST_FIXES && i < family->count; i++) {
        json_t *tags = given ? json_copy(given) : json_array();
        json_array_append_new(tags, json_string(family->names[i]));
        notice_fix(notice, json_pack("{s{so}}", "design", "tags", tags), "Design with %s",
                   quoted(family->names[i]).text);
    }
}

void spice_warn_of_missing_tags(const spice_request_t *request, warnings_t *warnings) {
    const spice_cards_t *cards = &request->cards;
    if (!request->quote_count && !request->brief.count)
        return;
    for (size_t tag = cards->resource_count; tag < cards->deck.term_count; tag++) {
        family_t family = family_of(cards, tag);
        if (family.count && covers_deck(&family, &cards->deck)) {
            warn_of_quotes(request, &family, warnings);
            warn_of_design(request, &family, warnings);
        }
    }
}
