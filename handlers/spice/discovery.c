#include "handlers/spice/discovery.h"

#include <assert.h>
#include <stdlib.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "handlers/spice/cards/limits.h"
#include "solvers/spice/limits.h"
#include "solvers/spice/repairs.h"
#include "solvers/spice/workbench_limits.h"

static void ask_for_bonus(json_t *set, const spice_request_t *request, const char *rule) {
    json_t *given = request->options.bonuses;
    if (!json_object_get(set, "bonuses"))
        json_object_set_new(set, "bonuses", given ? json_copy(given) : json_array());
    json_array_append_new(json_object_get(set, "bonuses"), json_string(rule));
}

/* The candidate's patch knows nothing of columns that were found before it. */
static void ask_for_tags(json_t *set, const sheet_candidate_t *candidate) {
    json_t *patch = json_deep_copy(candidate->patch);
    json_t *earlier = json_object_get(json_object_get(set, "columns"), "tags");
    json_t *tags = json_object_get(json_object_get(patch, "columns"), "tags"), *column;
    size_t index;
    if (!earlier)
        json_object_update(set, patch);
    json_array_foreach (earlier ? tags : NULL, index, column)
        if (!field_lists(earlier, json_string_value(column)))
            json_array_append(earlier, column);
    json_decref(patch);
}

/* The option that allows the fit fewest terms. */
typedef struct {
    const char *option;
    size_t terms;
} room_t;

static room_t room_in(const spice_request_t *request) {
    if (request->step)
        return (room_t){"step", LIMIT_SPICE_STEP_TERMS};
    return request->tolerance ? (room_t){"tolerance", LIMIT_SPICE_TOLERANCE_TERMS}
                              : (room_t){NULL, LIMIT_SPICE_TERMS};
}

static void describe(spice_discovered_t *discovered, const spice_request_t *request,
                     const spice_discovery_t *question, const sheet_candidate_t *candidates,
                     json_t *fields) {
    discovered->rules = json_array();
    discovered->sets = json_array();
    json_t *set = json_object();
    for (size_t i = 0; i < discovered->findings.count; i++) {
        const spice_rule_t *rule = &discovered->findings.list[i].rule;
        buffer_t name = {0};
        if (rule->tags) {
            assert(candidates);
            const sheet_candidate_t *candidate = candidates + (rule->tags - question->tag_sets);
            buffer_printf(&name, "tags:%s", candidate->column);
            ask_for_tags(set, candidate);
        } else {
            spice_bonus_spell(&name, &rule->bonus, request->names);
            ask_for_bonus(set, request, buffer_text(&name));
        }
        json_array_append_new(discovered->rules, json_string(buffer_text(&name)));
        json_array_append_new(discovered->sets, json_deep_copy(set));
        buffer_free(&name);
        discovered->taken += discovered->findings.list[i].term_count <= room_in(request).terms;
    }
    json_decref(set);
    /* Only `columns` is patched within, so the rest, with all the cards, can be shared. */
    discovered->fields = json_copy(fields);
    if (json_object_get(fields, "columns"))
        json_object_set_new(discovered->fields, "columns",
                            json_copy(json_object_get(fields, "columns")));
    if (discovered->taken)
        json_object_update_recursive(discovered->fields,
                                     json_array_get(discovered->sets, discovered->taken - 1));
}

bool spice_discovered_find(spice_discovered_t *discovered, const spice_request_t *request,
                           json_t *fields, problem_t *problem) {
    sheet_candidate_t *candidates = NULL;
    size_t count =
        request->sheet ? sheet_candidates(request->sheet, &request->cards, &candidates) : 0;
    spice_term_set_t *tag_sets = memory_alloc(count, sizeof *tag_sets);
    for (size_t i = 0; i < count; i++)
        tag_sets[i] = (spice_term_set_t){candidates[i].tags, candidates[i].count};
    const spice_discovery_t question = {
        &request->terms,
        &request->rules,
        tag_sets,
        count,
        FLINT_MIN(LIMIT_SPICE_TERMS, LIMIT_SPICE_CELLS / request->cards.deck.card_count),
        spice_repairs_work(&request->terms, request->options.repairs ? request->listed_count : 0)};
    bool affordable = spice_discover(&discovered->findings, &question);
    if (affordable)
        describe(discovered, request, &question, candidates, fields);
    free(tag_sets);
    sheet_candidates_free(candidates, count);
    if (affordable)
        return true;
    const path_t *at = PATH_KEY(NULL, "discover");
    problem_over_limit(problem, at, allowance_work(LIMIT_SPICE_DISCOVERY_WORK),
                       "Looking for rules in %s cards of %zu resources would take too long. Look "
                       "in a part of the deck, or with fewer resources or columns%s.",
                       grouped((int64_t)request->cards.deck.card_count).text,
                       request->cards.resource_count,
                       request->options.repairs ? ", or ask for the repairs afterwards" : "");
    return problem_fix(problem, path_patch(at, json_false()), "Fit without looking for rules");
}

void spice_discovered_warn(const spice_discovered_t *discovered, const spice_request_t *request,
                           warnings_t *warnings) {
    static const char code[] = "discovery_cut_short";
    if (discovered->findings.cut_short)
        warnings_add(warnings, code,
                     "The search for rules ran out of time, so there may be more than it found. "
                     "With fewer cards or resources it would finish.");
    const char *names[LIMIT_SPICE_TERMS];
    size_t count = discovered->findings.count - discovered->taken;
    if (!count)
        return;
    for (size_t i = 0; i < count; i++)
        names[i] = json_string_value(json_array_get(discovered->rules, discovered->taken + i));
    room_t room = room_in(request);
    notice_t *notice = warnings_add(
        warnings, code,
        "With a %s there may be at most %zu resources, tags and bonuses in all, so the fit leaves "
        "out %s that the cards support: ",
        room.option, room.terms, count == 1 ? "a rule" : "rules");
    phrase_add_list(&notice->reason, names, count, "and");
    buffer_add_char(&notice->reason, '.');
    notice_fix(notice, json_pack("{sn}", room.option), "Do without a %s", room.option);
}

void spice_discovered_free(spice_discovered_t *discovered) {
    spice_findings_clear(&discovered->findings);
    json_decref(discovered->rules);
    json_decref(discovered->sets);
    json_decref(discovered->fields);
}
