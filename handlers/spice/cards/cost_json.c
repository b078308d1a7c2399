/* A cost in a request: a string, or an object of counts. */
#include "handlers/request/fields.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/cards/cost.h"
#include "handlers/spice/cards/spelling.h"

static phrase_t name_of(const char *label, const path_t *at) {
    return field_label(&(field_t){.label = label}, at);
}

static bool refuse(cost_reader_t *reader, cost_status_t status, const path_t *at, const char *label,
                   problem_t *problem) {
    if (status == COST_TOO_MANY)
        return terms_refuse_more(reader->terms, at, "Merge or leave out the rarest.", problem);
    if (status == COST_UNKNOWN)
        return suggest_refuse(problem, at, "resource", buffer_text(&reader->fault),
                              (const char *const *)reader->terms->names, reader->known);
    problem_invalid(problem, at,
                    "%s %s. A cost reads like \"YYG\", \"2Y 1G\" or \"2 wood, 1 clay\".",
                    name_of(label, at).text, buffer_text(&reader->fault));
    return reader->suits_mana && cost_offer_notation(problem_notice(problem), NOTATION_MANA);
}

static bool read_object(cost_reader_t *reader, json_t *cost, const path_t *at, const char *label,
                        fmpq *counts, problem_t *problem) {
    bool named[LIMIT_SPICE_TERMS] = {false};
    const char *name;
    json_t *count;
    json_object_foreach (cost, name, count) {
        const path_t *here = PATH_NAME(at, name);
        if (json_is_null(count) || json_is_false(count))
            continue;
        if (!*spelling_of(&reader->plain, name, strlen(name), SPELLING_SHOWN))
            return problem_invalid(problem, here, "%s has a resource with no name.",
                                   name_of(label, at).text);
        size_t term;
        cost_status_t status = cost_find_term(reader, name, strlen(name), false, &term);
        if (status != COST_OK)
            return refuse(reader, status, here, label, problem);
        if (named[term])
            return problem_invalid(
                problem, here, "%s names %s twice; letter case does not tell resources apart.",
                name_of(label, at).text, quoted(reader->terms->names[term]).text);
        named[term] = true;
        if (!field_read(count, here, FIELD_ITEM("The count of @", .type = FIELD_RATIONAL),
                        counts + term, problem))
            return false;
    }
    return true;
}

bool cost_read_json(cost_reader_t *reader, json_t *cost, const path_t *at, const char *label,
                    fmpq *counts, problem_t *problem) {
    if (json_is_object(cost))
        return read_object(reader, cost, at, label, counts, problem);
    if (!json_is_string(cost))
        return problem_invalid(problem, at, "%s must read like \"YYG\" or \"2 wood, 1 clay\".",
                               name_of(label, at).text) ||
               problem_advise(problem, "Send a string, or an object such as {\"wood\": 2}.");
    cost_status_t status = cost_read(reader, json_string_value(cost), counts);
    return status == COST_OK || refuse(reader, status, at, label, problem);
}
