/* The options that add or name terms: bonuses, bounds, order and guess. */
#include <stdlib.h>
#include <strings.h>

#include <flint/fmpq_vec.h>

#include "base/count.h"
#include "base/memory.h"
#include "handlers/exact.h"
#include "handlers/fields.h"
#include "handlers/names.h"
#include "handlers/spice/input/limits.h"
#include "handlers/spice/study.h"
#include "solvers/spice/limits.h"

enum {
    BONUS_BASE,
    BONUS_VARIETY,
    BONUS_KINDS
};

static const char *const bonus_kinds[] = {"base", "variety", NULL};

static void name_terms(spice_study_t *study) {
    const spice_bonuses_t *terms = &study->terms;
    size_t first_variety = terms->given_count + terms->has_base;
    study->names = memory_alloc(spice_term_count(study), sizeof *study->names);
    for (size_t term = 0; term < spice_term_count(study); term++) {
        buffer_t name = {0};
        if (term < terms->given_count)
            buffer_add_text(&name, study->input.term_names[term]);
        else if (term < first_variety)
            buffer_add_text(&name, bonus_kinds[BONUS_BASE]);
        else
            buffer_printf(&name, "variety_%zu", terms->varieties[term - first_variety]);
        study->names[term] = buffer_text(&name);
    }
}

static bool read_bonuses(spice_study_t *study, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "bonuses");
    bool wanted[BONUS_KINDS] = {false};
    size_t index;
    json_t *item;
    json_array_foreach (study->options.bonuses, index, item) {
        int kind;
        const field_t field = {.choice = &kind, .choices = bonus_kinds};
        if (!field_read(item, PATH_INDEX(at, index), &field, problem))
            return false;
        if (wanted[kind])
            return problem_invalid(problem, PATH_INDEX(at, index),
                                   "bonuses lists \"%s\" twice. List it once.", bonus_kinds[kind]);
        wanted[kind] = true;
    }
    spice_bonuses_init(&study->terms, &study->input.deck, study->input.resource_count,
                       wanted[BONUS_BASE], wanted[BONUS_VARIETY]);
    name_terms(study);
    size_t count = spice_term_count(study);
    if (count > LIMIT_SPICE_TERMS)
        return problem_over_limit(problem, at, LIMIT_SPICE_TERMS,
                                  "With these bonuses there are %zu terms, and a fit may have at "
                                  "most %d. Leave out a bonus or some resources.",
                                  count, LIMIT_SPICE_TERMS);
    if (count * study->input.deck.card_count > LIMIT_SPICE_CELLS)
        return problem_over_limit(problem, at, LIMIT_SPICE_CELLS,
                                  "With these bonuses there are %zu terms, and cards times terms "
                                  "may be at most %s. Leave out a bonus or some cards.",
                                  count, grouped(LIMIT_SPICE_CELLS).text);
    return true;
}

/* Letter case is ignored, unless it is all that tells a bonus from a resource. */
static bool find_term(const spice_study_t *study, const char *name, const path_t *at, size_t *term,
                      problem_t *problem) {
    size_t count = spice_term_count(study), bonus = study->terms.given_count;
    while (bonus < count && strcasecmp(name, study->names[bonus]) != 0)
        bonus++;
    bool given = spice_input_find_term(&study->input, name, term);
    if (given && bonus < count && strcmp(study->names[*term], study->names[bonus]) == 0)
        return problem_invalid(problem, at,
                               "%s is both a resource and a bonus. Rename the resource.",
                               quoted(name).text);
    if (bonus < count && (!given || strcmp(name, study->names[bonus]) == 0))
        *term = bonus;
    return given || bonus < count ||
           names_refuse_unknown(problem, at, "resource", name, (const char *const *)study->names,
                                count);
}

/* As find_term(), for an option that may name each term once. */
static bool claim_term(const spice_study_t *study, const char *name, const path_t *at, bool *named,
                       size_t *term, problem_t *problem) {
    if (!find_term(study, name, at, term, problem))
        return false;
    if (named[*term])
        return problem_invalid(problem, at, "%s names %s twice. Name it once.",
                               path_name(at->parent).text, quoted(study->names[*term]).text);
    return named[*term] = true;
}

static bool read_bounds(spice_study_t *study, problem_t *problem) {
    const path_t *list = PATH_KEY(NULL, "bounds");
    bool named[LIMIT_SPICE_TERMS] = {false};
    const char *name;
    json_t *value;
    json_object_foreach (study->options.bounds, name, value) {
        size_t term;
        if (!claim_term(study, name, PATH_KEY(list, name), named, &term, problem))
            return false;
        spice_span_t *bounds = study->rules.bounds + term;
        const field_t fields[] = {
            {"min", .rational = bounds->min, .given = &bounds->has_min},
            {"max", .rational = bounds->max, .given = &bounds->has_max},
        };
        if (!json_is_null(value) &&
            !fields_read(value, PATH_KEY(list, name), fields, COUNT_OF(fields), problem))
            return false;
    }
    for (size_t term = 0; term < study->input.resource_count; term++) {
        study->floored[term] = !study->options.negative && !study->rules.bounds[term].has_min;
        study->rules.bounds[term].has_min |= study->floored[term];
    }
    return true;
}

static bool read_order(spice_study_t *study, problem_t *problem) {
    const path_t *list = PATH_KEY(NULL, "order");
    bool named[LIMIT_SPICE_TERMS] = {false};
    size_t index;
    json_t *item;
    json_array_foreach (study->options.order, index, item) {
        const char *name;
        size_t term;
        if (!field_read(item, PATH_INDEX(list, index), &(field_t){.string = &name}, problem) ||
            !claim_term(study, name, PATH_INDEX(list, index), named, &term, problem))
            return false;
        study->rules.order[study->rules.order_count++] = term;
    }
    return true;
}

static bool read_guess(spice_study_t *study, problem_t *problem) {
    if (!study->options.guess)
        return true;
    const path_t *list = PATH_KEY(NULL, "guess");
    study->guess = _fmpq_vec_init((slong)spice_term_count(study));
    bool named[LIMIT_SPICE_TERMS] = {false};
    const char *name;
    json_t *value;
    json_object_foreach (study->options.guess, name, value) {
        size_t term;
        const path_t *at = PATH_KEY(list, name);
        if (!json_is_null(value) &&
            !(claim_term(study, name, at, named, &term, problem) &&
              field_read(value, at, &(field_t){.rational = study->guess + term}, problem)))
            return false;
    }
    const char *missing[LIMIT_SPICE_TERMS];
    size_t missing_count = 0;
    for (size_t term = 0; term < spice_term_count(study); term++)
        if (!named[term])
            missing[missing_count++] = study->names[term];
    if (!missing_count)
        return true;
    problem_invalid(problem, list, "guess needs a value for every resource and bonus. Add ");
    names_add_list(&problem->detail, missing, missing_count, "and");
    buffer_add_char(&problem->detail, '.');
    return false;
}

/* The key of a term in bounds, where the request may have spelt its name another way. */
static const char *key_in_bounds(const spice_study_t *study, size_t wanted, problem_t *problem) {
    const char *name;
    json_t *value;
    size_t term;
    json_object_foreach (study->options.bounds, name, value)
        if (find_term(study, name, NULL, &term, problem) && term == wanted)
            break;
    return name;
}

static bool check_conflict(const spice_study_t *study, problem_t *problem) {
    spice_conflict_t conflict;
    if (!spice_rules_conflict(&study->rules, &conflict))
        return true;
    phrase_t low = quoted(study->names[conflict.low]), high = quoted(study->names[conflict.high]);
    bool floor = study->floored[conflict.low], ordered = conflict.low != conflict.high;
    const path_t *bounds = PATH_KEY(NULL, "bounds");
    const path_t *own_bounds = PATH_KEY(bounds, key_in_bounds(study, conflict.high, problem));
    problem_set(problem, PROBLEM_INFEASIBLE, ordered ? PATH_KEY(NULL, "order") : own_bounds,
                "No values keep all of these: %s is at least ", low.text);
    buffer_t *detail = &problem->detail;
    exact_add_fraction(detail, study->rules.bounds[conflict.low].min);
    buffer_printf(detail, " (%s); ", floor ? "the default floor" : "its min in bounds");
    if (ordered)
        buffer_printf(detail, "%s is at least %s (order); ", high.text, low.text);
    buffer_printf(detail, "%s is at most ", high.text);
    exact_add_fraction(detail, study->rules.bounds[conflict.high].max);
    buffer_printf(detail, " (its max in bounds). Loosen one of them%s.",
                  floor ? ", or set negative to true" : "");
    return false;
}

bool spice_options_read(spice_study_t *study, problem_t *problem) {
    if (!read_bonuses(study, problem))
        return false;
    size_t count = spice_term_count(study);
    study->rules = (spice_rules_t){.objective = (spice_objective_t)study->options.objective,
                                   .term_count = count,
                                   .bounds = spice_spans_new(count),
                                   .order = memory_alloc(count, sizeof(size_t))};
    study->floored = memory_zeroed(count, sizeof(bool));
    return read_bounds(study, problem) && read_order(study, problem) &&
           read_guess(study, problem) && check_conflict(study, problem);
}

void spice_options_free(spice_study_t *study) {
    size_t count = spice_term_count(study);
    for (size_t term = 0; term < count; term++)
        free(study->names[term]);
    free(study->names);
    spice_spans_free(study->rules.bounds, count);
    free(study->rules.order);
    free(study->floored);
    if (study->guess)
        _fmpq_vec_clear(study->guess, (slong)count);
    spice_bonuses_free(&study->terms);
}
