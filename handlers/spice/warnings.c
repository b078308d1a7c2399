/* Warnings about the fit: what it leaves open, why, what the default floor costs, and what it
 * leaves out. */
#include "base/count.h"
#include "handlers/spice/views.h"
#include "solvers/spice/collinear.h"
#include "solvers/spice/limits.h"

typedef struct {
    const char *names[LIMIT_SPICE_TERMS];
    size_t count;
} roll_t;

/* Starts a warning with the names, between two pieces of a sentence. */
static notice_t *warn(warnings_t *warnings, const char *code, const char *before,
                      const roll_t *roll, const char *after) {
    notice_t *notice = warnings_add(warnings, code, "%s", before);
    phrase_add_list(&notice->reason, roll->names, roll->count, "and");
    buffer_add_text(&notice->reason, after);
    return notice;
}

static void warn_of_open_values(const spice_answer_t *answer, warnings_t *warnings) {
    roll_t open = {0};
    for (size_t term = 0; term < spice_term_count(answer->request); term++)
        if (!spice_span_is_point(answer->solution.spans + term))
            open.names[open.count++] = answer->request->names[term];
    if (open.count)
        warn(
            warnings, "not_unique", "Other fits are just as good: ", &open,
            open.count == 1
                ? " is open, and may lie anywhere in its span."
                : " are open. Each may lie anywhere in its span, though not in every combination.");
}

static void warn_of_collinear_terms(const spice_answer_t *answer, warnings_t *warnings) {
    size_t count = spice_term_count(answer->request), groups[LIMIT_SPICE_TERMS];
    spice_find_collinear(&answer->request->terms.deck, groups);
    roll_t unused = {0};
    buffer_t told = {0};
    size_t group_count = 0;
    bool open = false;
    for (size_t first = 0; first < count; first++) {
        roll_t group = {0};
        bool is_open = false;
        for (size_t term = first; term < count; term++) {
            if (groups[term] != first)
                continue;
            group.names[group.count++] = answer->request->names[term];
            is_open |= !spice_span_is_point(answer->solution.spans + term);
        }
        if (group.count == 1)
            unused.names[unused.count++] = group.names[0];
        if (group.count <= 1)
            continue;
        open |= is_open;
        buffer_add_text(&told, group_count ? ", nor " : "");
        phrase_add_list(&told, group.names, group.count, "and");
        buffer_add_text(&told, group_count++ ? "" : " apart");
    }
    if (group_count)
        warnings_add(warnings, "cannot_tell_apart",
                     "The cards cannot tell %s: a change in one can be made up by the rest on "
                     "every card. %s",
                     buffer_text(&told),
                     open ? "Add cards that mix them differently, or fix one of the values."
                          : "Only the constraints settle them.");
    buffer_free(&told);
    if (unused.count)
        warn(warnings, "unused_resource", "No card has any ", &unused,
             unused.count == 1 ? ", so the cards say nothing of its value."
                               : ", so the cards say nothing of their values.");
}

static void warn_of_floors(const spice_answer_t *answer, warnings_t *warnings) {
    const spice_solution_t *solution = &answer->solution;
    roll_t held = {0};
    for (size_t term = 0; term < spice_term_count(answer->request); term++)
        if (solution->held_up[term])
            held.names[held.count++] = answer->request->names[term];
    if (!held.count)
        return;
    notice_t *notice =
        warn(warnings, "held_by_floor", "The default floor holds ", &held, " up at 0.");
    buffer_t *reason = &notice->reason;
    buffer_printf(reason, " Going below it would bring the %s from ",
                  spice_error_name(answer->request));
    spice_add_number(reason,
                     spice_error_under(&solution->errors, answer->request->rules.objective));
    buffer_add_text(reason, " down to ");
    spice_add_number(reason, solution->unfloored);
    buffer_add_char(reason, '.');
    notice_fix(notice, json_pack("{sb}", "negative", true), "Allow values below 0");
}

/* An upgrade turns one cube into the next better. */
static void warn_of_upgrades(const spice_answer_t *answer, warnings_t *warnings) {
    static const char *const cubes[] = {"Y", "R", "G", "B"};
    buffer_t *reason =
        &warnings_add(
             warnings, "upgrades_left_out",
             "Century's two upgrade cards, of 2 and of 3 upgrades, are not among these "
             "trades, since their player chooses the cubes. At these values an upgrade gains ")
             ->reason;
    fmpq_t gain;
    fmpq_init(gain);
    for (size_t cube = 1, from, to; cube < COUNT_OF(cubes); cube++) {
        spice_cards_find_term(&answer->request->cards, cubes[cube - 1], &from);
        spice_cards_find_term(&answer->request->cards, cubes[cube], &to);
        fmpq_sub(gain, answer->solution.values + to, answer->solution.values + from);
        spice_add_number(reason, gain);
        buffer_printf(reason, " from %s to %s%s", cubes[cube - 1], cubes[cube],
                      cube == 1   ? ", "
                      : cube == 2 ? " and "
                                  : ".");
    }
    fmpq_clear(gain);
}

void spice_warn(const spice_answer_t *answer, warnings_t *warnings) {
    warn_of_open_values(answer, warnings);
    warn_of_collinear_terms(answer, warnings);
    warn_of_floors(answer, warnings);
    spice_warn_of_missing_tags(answer->request, warnings);
    if (json_is_string(answer->request->options.trades))
        warn_of_upgrades(answer, warnings);
    if (answer->discovered)
        spice_discovered_warn(answer->discovered, answer->request, warnings);
}
