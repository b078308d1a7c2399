/* Warnings about the fit: what it leaves open, why, and what the default floor costs. */
#include "handlers/exact.h"
#include "handlers/names.h"
#include "handlers/spice/study.h"
#include "solvers/spice/collinear.h"
#include "solvers/spice/limits.h"

enum {
    SHORT_FRACTION_BITS = 40, /* above and below the line together */
    SHOWN_DIGITS = 6,
};

typedef struct {
    const char *names[LIMIT_SPICE_TERMS];
    size_t count;
} roll_t;

/* Starts a warning with the names, between two pieces of a sentence. */
static buffer_t *warn(spice_study_t *study, const char *code, const char *before,
                      const roll_t *roll, const char *after) {
    buffer_t *detail = spice_warn(&study->input.warnings, code, "%s", before);
    names_add_list(detail, roll->names, roll->count, "and");
    buffer_add_text(detail, after);
    return detail;
}

static void warn_of_open_values(spice_study_t *study) {
    roll_t open = {0};
    for (size_t term = 0; term < spice_term_count(study); term++)
        if (!spice_span_is_point(study->solution.spans + term))
            open.names[open.count++] = study->names[term];
    if (open.count)
        warn(study, "not_unique", "Other fits are just as good: ", &open,
             open.count == 1 ? " may lie anywhere from its min to its max."
                             : " are open. Each may lie anywhere from its min to its max, though "
                               "not in every combination.");
}

static void warn_of_collinear_terms(spice_study_t *study) {
    size_t count = spice_term_count(study), groups[LIMIT_SPICE_TERMS];
    spice_find_collinear(&study->terms.deck, groups);
    roll_t unused = {0};
    for (size_t first = 0; first < count; first++) {
        roll_t group = {0};
        bool open = false;
        for (size_t term = first; term < count; term++) {
            if (groups[term] != first)
                continue;
            group.names[group.count++] = study->names[term];
            open |= !spice_span_is_point(study->solution.spans + term);
        }
        if (group.count == 1)
            unused.names[unused.count++] = group.names[0];
        if (group.count <= 1)
            continue;
        buffer_t *detail =
            warn(study, "cannot_tell_apart", "The cards cannot tell ", &group,
                 " apart: a change in one can be made up by the rest on every card.");
        buffer_add_text(detail,
                        open ? " Add cards that mix them differently, or fix a value with bounds."
                             : " Only the constraints settle them.");
    }
    if (unused.count)
        warn(study, "unused_resource", "No card has any ", &unused,
             unused.count == 1 ? ", so the cards say nothing of its value."
                               : ", so the cards say nothing of their values.");
}

static void add_error(buffer_t *detail, const fmpq_t error) {
    if (fmpz_bits(fmpq_numref(error)) + fmpz_bits(fmpq_denref(error)) <= SHORT_FRACTION_BITS) {
        exact_add_fraction(detail, error);
        return;
    }
    buffer_add_text(detail, "about ");
    exact_add_decimal(detail, fmpq_numref(error), fmpq_denref(error), SHOWN_DIGITS);
}

static void warn_of_floors(spice_study_t *study) {
    const spice_solution_t *solution = &study->solution;
    roll_t held = {0};
    for (size_t term = 0; term < spice_term_count(study); term++)
        if (solution->held_up[term])
            held.names[held.count++] = study->names[term];
    if (!held.count)
        return;
    buffer_t *detail = warn(study, "held_by_floor", "The default floor holds ", &held, " up at 0.");
    buffer_printf(detail, " Going below it would bring the %s from ", spice_error_name(study));
    add_error(detail, spice_error_under(&solution->errors, study->rules.objective));
    buffer_add_text(detail, " down to ");
    add_error(detail, solution->unfloored);
    buffer_add_text(detail, ". Set negative to true to allow values below 0.");
}

void spice_raise_doubts(spice_study_t *study) {
    warn_of_open_values(study);
    warn_of_collinear_terms(study);
    warn_of_floors(study);
}
