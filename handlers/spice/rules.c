/* The options that name terms: bounds, order and guess. */
#include <ctype.h>
#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/memory.h"
#include "handlers/answer/exact.h"
#include "handlers/request/suggest.h"
#include "handlers/spice/request.h"
#include "solvers/spice/limits.h"

static const field_t span_fields[] = {
    {"min", "The least value of @", FIELD_IN(spice_span_t, min)},
    {"max", "The greatest value of @", FIELD_IN(spice_span_t, max)},
    {0},
};

const field_t spice_bounds_field = {NULL, "The bounds of @", .members = span_fields},
              spice_guess_field = {NULL, "The guess for @", .type = FIELD_RATIONAL};

/* A query turns the plus sign of a pair into a space. */
static bool spells_bonus(const char *name, const char *bonus) {
    for (; *bonus; name++, bonus++)
        if (tolower((unsigned char)*name) != tolower((unsigned char)*bonus) &&
            !(*name == ' ' && *bonus == '+'))
            return false;
    return !*name;
}

/* Letter case is ignored, unless it is all that tells a bonus from a resource. */
static bool find_term(const spice_request_t *request, const char *name, const path_t *at,
                      size_t *term, problem_t *problem) {
    size_t count = spice_term_count(request), bonus = request->terms.given_count;
    while (bonus < count && !spells_bonus(name, request->names[bonus]))
        bonus++;
    bool given = spice_cards_find_term(&request->cards, name, term);
    if (given && bonus < count && strcmp(request->names[*term], request->names[bonus]) == 0)
        return problem_invalid(problem, at,
                               "%s is both a resource and a bonus. Rename the resource.",
                               quoted(name).text);
    if (bonus < count && (!given || strcmp(name, request->names[bonus]) == 0))
        *term = bonus;
    return given || bonus < count ||
           suggest_refuse(problem, at, "resource", name, (const char *const *)request->names,
                          count);
}

/* As find_term(), for an option that may name each term once. */
static bool claim_term(const spice_request_t *request, const char *name, const path_t *at,
                       bool *named, size_t *term, problem_t *problem) {
    if (!find_term(request, name, at, term, problem))
        return false;
    if (named[*term])
        return problem_invalid(problem, at, "%s is named twice.",
                               quoted(request->names[*term]).text);
    return named[*term] = true;
}

static bool read_bounds(spice_request_t *request, problem_t *problem) {
    const path_t *list = PATH_KEY(NULL, "bounds");
    bool named[LIMIT_SPICE_TERMS] = {false};
    const char *name;
    json_t *value;
    json_object_foreach (request->options.bounds, name, value) {
        size_t term;
        problem_t fault = {0};
        if (claim_term(request, name, PATH_KEY(list, name), named, &term, &fault) &&
            !json_is_null(value)) {
            spice_span_t *bounds = request->rules.bounds + term;
            field_read(value, PATH_NAME(list, name), &spice_bounds_field, bounds, &fault);
            bounds->has_min = field_is_given(value, "min");
            bounds->has_max = field_is_given(value, "max");
        }
        if (!problem_gather(problem, &fault))
            break;
    }
    for (size_t term = 0; term < request->cards.resource_count; term++) {
        request->floored[term] = !request->options.negative && !request->rules.bounds[term].has_min;
        request->rules.bounds[term].has_min |= request->floored[term];
    }
    return problem->code == PROBLEM_NONE;
}

static bool read_order(spice_request_t *request, problem_t *problem) {
    const path_t *list = PATH_KEY(NULL, "order");
    bool named[LIMIT_SPICE_TERMS] = {false};
    size_t index;
    json_t *item;
    json_array_foreach (request->options.order, index, item) {
        size_t term;
        problem_t fault = {0};
        if (claim_term(request, json_string_value(item), PATH_INDEX(list, index), named, &term,
                       &fault))
            request->rules.order[request->rules.order_count++] = term;
        if (!problem_gather(problem, &fault))
            break;
    }
    return problem->code == PROBLEM_NONE;
}

static bool read_guess(spice_request_t *request, problem_t *problem) {
    if (!request->options.guess || spice_awaits_discovery(request))
        return true;
    const path_t *list = PATH_KEY(NULL, "guess");
    request->guess = _fmpq_vec_init((slong)spice_term_count(request));
    bool named[LIMIT_SPICE_TERMS] = {false};
    const char *name;
    json_t *value;
    json_object_foreach (request->options.guess, name, value) {
        size_t term;
        const path_t *at = PATH_NAME(list, name);
        problem_t fault = {0};
        if (!json_is_null(value) && claim_term(request, name, at, named, &term, &fault))
            field_read(value, at, &spice_guess_field, request->guess + term, &fault);
        if (!problem_gather(problem, &fault))
            break;
    }
    if (problem->code != PROBLEM_NONE)
        return false;
    const char *missing[LIMIT_SPICE_TERMS];
    size_t missing_count = 0;
    /* Nobody can guess at a bonus that is yet to be discovered, so it counts 0. */
    size_t needed =
        request->options.discover ? request->cards.resource_count : spice_term_count(request);
    for (size_t term = 0; term < needed; term++)
        if (!named[term])
            missing[missing_count++] = request->names[term];
    if (!missing_count)
        return true;
    problem_invalid(problem, list, "The guess needs a value for every resource and bonus. Add ");
    phrase_add_list(&problem->notice.reason, missing, missing_count, "and");
    buffer_add_char(&problem->notice.reason, '.');
    return false;
}

/* The key of a term in bounds, where the request may have spelt its name another way. */
static const char *key_in_bounds(const spice_request_t *request, size_t wanted,
                                 problem_t *problem) {
    const char *name;
    json_t *value;
    size_t term;
    json_object_foreach (request->options.bounds, name, value)
        if (find_term(request, name, NULL, &term, problem) && term == wanted)
            break;
    return name;
}

static void describe_conflict(const spice_request_t *request, spice_conflict_t conflict,
                              const path_t *own_bounds, problem_t *problem) {
    phrase_t low = quoted(request->names[conflict.low]),
             high = quoted(request->names[conflict.high]);
    bool ordered = conflict.low != conflict.high;
    problem_set(problem, PROBLEM_INFEASIBLE, ordered ? PATH_KEY(NULL, "order") : own_bounds,
                "No values keep all of these: %s is at least ", low.text);
    buffer_t *reason = &problem->notice.reason;
    exact_add_fraction(reason, request->rules.bounds[conflict.low].min);
    buffer_printf(reason, " (%s); ",
                  request->floored[conflict.low] ? "the default floor" : "its lower bound");
    if (ordered)
        buffer_printf(reason, "%s is at least %s (the order); ", high.text, low.text);
    buffer_printf(reason, "%s is at most ", high.text);
    exact_add_fraction(reason, request->rules.bounds[conflict.high].max);
    buffer_add_text(reason, " (its upper bound). Loosen one of them.");
}

/* The rules with bounds that may be switched off, in `spans`. Their numbers are only borrowed. */
static spice_rules_t borrow_rules(const spice_request_t *request, spice_span_t *spans) {
    spice_rules_t rules = request->rules;
    rules.bounds = memcpy(spans, rules.bounds, rules.term_count * sizeof *spans);
    return rules;
}

/* Each is offered only if it settles every conflict. */
static void offer_looser_rules(const spice_request_t *request, problem_t *problem) {
    spice_span_t spans[LIMIT_SPICE_TERMS];
    spice_conflict_t conflict;
    spice_rules_t unfloored = borrow_rules(request, spans), unordered = request->rules;
    for (size_t term = 0; term < unfloored.term_count; term++)
        spans[term].has_min &= !request->floored[term];
    if (!spice_rules_conflict(&unfloored, &conflict))
        problem_fix(problem, json_pack("{sb}", "negative", true), "Allow values below 0");
    unordered.order_count = 0;
    if (!spice_rules_conflict(&unordered, &conflict))
        problem_fix(problem, json_pack("{sn}", "order"), "Do without the order");
}

/* Dropping each upper bound that clashes brings the next conflict to light. */
static bool check_conflicts(const spice_request_t *request, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "bounds");
    spice_span_t spans[LIMIT_SPICE_TERMS];
    spice_rules_t rules = borrow_rules(request, spans);
    const char *names[LIMIT_SPICE_TERMS];
    size_t count = 0;
    json_t *dropped = json_object();
    bool has_room = true;
    for (spice_conflict_t conflict; spice_rules_conflict(&rules, &conflict); count++) {
        const char *key = key_in_bounds(request, conflict.high, problem);
        problem_t fault = {0};
        if (has_room)
            describe_conflict(request, conflict, PATH_KEY(at, key), &fault);
        has_room &= problem_gather(problem, &fault);
        spans[conflict.high].has_max = false;
        names[count] = request->names[conflict.high];
        json_object_set_new(dropped, key, json_pack("{sn}", "max"));
    }
    if (count) {
        offer_looser_rules(request, problem);
        buffer_t list = {0};
        phrase_add_list(&list, names, count, "and");
        problem_fix(problem, path_patch(at, json_incref(dropped)),
                    "Do without the upper bound%s of %s", plural((int64_t)count),
                    buffer_text(&list));
        buffer_free(&list);
    }
    json_decref(dropped);
    return !count;
}

bool spice_rules_read(spice_request_t *request, problem_t *problem) {
    size_t count = spice_term_count(request);
    request->rules = (spice_rules_t){.objective = (spice_objective_t)request->options.objective,
                                     .term_count = count,
                                     .bounds = spice_spans_new(count),
                                     .order = memory_alloc(count, sizeof(size_t))};
    request->floored = memory_zeroed(count, sizeof(bool));
    return read_bounds(request, problem) && read_order(request, problem) &&
           read_guess(request, problem) && check_conflicts(request, problem);
}

void spice_rules_free(spice_request_t *request) {
    size_t count = spice_term_count(request);
    spice_spans_free(request->rules.bounds, count);
    free(request->rules.order);
    free(request->floored);
    if (request->guess)
        _fmpq_vec_clear(request->guess, (slong)count);
}
