/* The bonuses that a request asks for, and the names of all its terms. */
#include <stdlib.h>

#include "base/count.h"
#include "base/memory.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/cards/limits.h"
#include "handlers/spice/request.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/workbench_limits.h"

/* Those with a colon go on after it. */
static const char *const kinds[] = {[SPICE_BASE] = "base",
                                    [SPICE_VARIETY] = "variety",
                                    [SPICE_LARGEST] = "largest",
                                    [SPICE_BULK] = "bulk:",
                                    [SPICE_PAIR] = "pair:"};

static const path_t at_bonuses = {.key = "bonuses"};

/* Room for one more than any fit may have. */
typedef struct {
    spice_bonus_t list[LIMIT_SPICE_TERMS + 1];
    size_t pluses[LIMIT_SPICE_TERMS + 1]; /* where a pair's two names meet in its text */
    size_t count;
} asked_t;

void spice_bonus_spell(buffer_t *out, const spice_bonus_t *bonus, char *const *names) {
    buffer_add_text(out, kinds[bonus->kind]);
    if (bonus->kind == SPICE_BULK)
        buffer_add_integer(out, bonus->number);
    if (bonus->kind == SPICE_PAIR)
        buffer_printf(out, "%s+%s", names[bonus->first], names[bonus->second]);
}

static bool read_bulk(const char *digits, const path_t *at, spice_bonus_t *bonus,
                      problem_t *problem) {
    bool is_number = *digits && !digits[strspn(digits, "0123456789")];
    bonus->number = is_number ? strtoll(digits, NULL, 10) : 0;
    if (bonus->number < 1)
        return problem_invalid(problem, at,
                               "A bonus for bulk needs the whole number of units, from 1, beyond "
                               "which it counts, as in \"bulk:6\".");
    return bonus->number <= LIMIT_SPICE_BULK ||
           problem_over_limit(problem, at, LIMIT_SPICE_BULK, "Bulk may start at %s units at most.",
                              grouped(LIMIT_SPICE_BULK).text);
}

static bool find_resource(const spice_cards_t *cards, const char *text, size_t size,
                          size_t *resource) {
    char *name = memory_copy_text(text, size);
    bool found = spice_cards_find_term(cards, name, resource) && *resource < cards->resource_count;
    free(name);
    return found;
}

/* A name may hold a plus sign, and a query turns the one between them into a space. */
static const char *split_pair(const spice_cards_t *cards, const char *names, spice_bonus_t *bonus) {
    for (const char *sign = "+ "; *sign && strlen(names) <= 3 * LIMIT_SPICE_NAME_BYTES; sign++)
        for (const char *plus = names; (plus = strchr(plus, *sign)); plus++)
            if (find_resource(cards, names, (size_t)(plus - names), &bonus->first) &&
                find_resource(cards, plus + 1, strlen(plus + 1), &bonus->second))
                return plus;
    return NULL;
}

static bool refuse_pair(const spice_cards_t *cards, const char *names, const path_t *at,
                        problem_t *problem) {
    const char *plus = strchr(names, '+');
    size_t size = plus ? (size_t)(plus - names) : 0, resource;
    if (!size || !plus[1] || strchr(plus + 1, '+') ||
        (find_resource(cards, names, size, &resource) &&
         find_resource(cards, plus + 1, strlen(plus + 1), &resource)))
        return problem_invalid(problem, at,
                               "A bonus for a pair needs two different resources, as in "
                               "\"pair:wood+clay\".");
    char *first = memory_copy_text(names, size);
    suggest_refuse(problem, at, "resource",
                   find_resource(cards, names, size, &resource) ? plus + 1 : first,
                   (const char *const *)cards->term_names, cards->resource_count);
    free(first);
    return false;
}

static bool read_bonus(const spice_request_t *request, const char *text, const path_t *at,
                       asked_t *asked, problem_t *problem) {
    spice_bonus_t *bonus = asked->list + asked->count;
    for (bonus->kind = SPICE_BASE; bonus->kind <= SPICE_PAIR; bonus->kind++) {
        size_t size = strcspn(kinds[bonus->kind], ":");
        if (strncmp(text, kinds[bonus->kind], size) != 0 ||
            (text[size] && text[size] != kinds[bonus->kind][size]))
            continue;
        const char *rest = text + size + (text[size] != '\0');
        if (bonus->kind != SPICE_PAIR)
            return bonus->kind != SPICE_BULK || read_bulk(rest, at, bonus, problem);
        const char *plus = split_pair(&request->cards, rest, bonus);
        if (!plus || bonus->first == bonus->second)
            return refuse_pair(&request->cards, rest, at, problem);
        asked->pluses[asked->count] = (size_t)(plus - text);
        return true;
    }
    return problem_invalid(problem, at,
                           "Bonus %zu must be \"base\", \"variety\", \"largest\", or like "
                           "\"bulk:6\" or \"pair:wood+clay\", not %s.",
                           at->index + 1, quoted(text).text);
}

static size_t find_asked(const asked_t *asked, const spice_bonus_t *bonus) {
    size_t index = 0;
    while (index < asked->count && !spice_bonus_same(asked->list + index, bonus))
        index++;
    return index;
}

/* The fix holds each bonus once, rightly spelt. There is none if any bonus is past mending. */
static bool read_list(const spice_request_t *request, asked_t *asked, problem_t *problem) {
    const json_t *bonuses = request->options.bonuses;
    json_t *mended = json_array();
    size_t index = 0;
    bool is_mendable = true, is_respelt = false, has_room = true;
    for (; has_room && index < FLINT_MIN(json_array_size(bonuses), COUNT_OF(asked->list));
         index++) {
        const path_t *at = PATH_INDEX(&at_bonuses, index);
        const char *text = json_string_value(json_array_get(bonuses, index));
        problem_t fault = {0};
        if (!read_bonus(request, text, at, asked, &fault)) {
            text = suggest_nearest(text, kinds, SPICE_LARGEST + 1);
            is_respelt = true;
            is_mendable &= text != NULL;
        } else if (find_asked(asked, asked->list + asked->count) < asked->count) {
            problem_invalid(&fault, at, "The bonus %s is listed twice.", quoted(text).text);
            text = NULL;
        } else {
            asked->count++;
        }
        if (text && !field_lists(mended, text))
            json_array_append_new(mended, json_string(text));
        has_room = problem_gather(problem, &fault);
    }
    if (problem->code != PROBLEM_NONE && is_mendable && index == json_array_size(bonuses))
        problem_fix(problem, path_patch(&at_bonuses, field_echo(mended)), "%s",
                    is_respelt ? "Mend the spelling" : "List each bonus once");
    json_decref(mended);
    return problem->code == PROBLEM_NONE;
}

static void name_terms(spice_request_t *request, const asked_t *asked) {
    const spice_bonuses_t *terms = &request->terms;
    request->names = memory_alloc(spice_term_count(request), sizeof *request->names);
    for (size_t term = 0; term < terms->given_count; term++)
        request->names[term] = memory_copy_text(request->cards.term_names[term],
                                                strlen(request->cards.term_names[term]));
    for (size_t i = 0; i < terms->count; i++) {
        const spice_bonus_t *bonus = terms->list + i;
        size_t index = find_asked(asked, bonus);
        buffer_t name = {0};
        buffer_add_text(&name, json_string_value(json_array_get(request->options.bonuses, index)));
        if (bonus->kind == SPICE_VARIETY)
            buffer_printf(&name, "_%d", (int)bonus->number);
        if (bonus->kind == SPICE_PAIR)
            buffer_text(&name)[asked->pluses[index]] = '+';
        request->names[terms->given_count + i] = buffer_text(&name);
    }
}

/* The answer lists tags and bonuses together, by name. */
static bool check_names(const spice_request_t *request, problem_t *problem) {
    const spice_bonuses_t *terms = &request->terms;
    for (size_t tag = terms->resource_count; tag < terms->given_count; tag++)
        for (size_t bonus = terms->given_count; bonus < spice_term_count(request); bonus++)
            if (strcmp(request->names[tag], request->names[bonus]) == 0)
                return problem_invalid(problem, &at_bonuses,
                                       "%s is both a tag and a bonus. Rename the tag.",
                                       quoted(request->names[tag]).text);
    return true;
}

bool spice_bonuses_read(spice_request_t *request, problem_t *problem) {
    asked_t asked = {0};
    if (!read_list(request, &asked, problem))
        return false;
    spice_bonuses_init(&request->terms, &request->cards.deck, request->cards.resource_count,
                       asked.list, asked.count);
    name_terms(request, &asked);
    size_t count =
        spice_term_count(request) + json_array_size(request->options.bonuses) - asked.count;
    if (count > LIMIT_SPICE_TERMS)
        problem_over_limit(problem, &at_bonuses, LIMIT_SPICE_TERMS,
                           "With these bonuses there are %zu terms, and a fit may have at most %d. "
                           "Leave out a bonus or some resources.",
                           count, LIMIT_SPICE_TERMS);
    else if (count * request->cards.deck.card_count > LIMIT_SPICE_CELLS)
        problem_over_limit(problem, &at_bonuses, LIMIT_SPICE_CELLS,
                           "With these bonuses there are %zu terms, and cards times terms may be "
                           "at most %s. Leave out a bonus or some cards.",
                           count, grouped(LIMIT_SPICE_CELLS).text);
    else
        return check_names(request, problem);
    return problem_fix(problem, path_patch(&at_bonuses, json_null()), "Do without the bonuses");
}
