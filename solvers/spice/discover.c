#include "solvers/spice/discover.h"

#include <stdlib.h>

#include <flint/fmpq_vec.h>

#include "base/allowance.h"
#include "base/memory.h"
#include "solvers/spice/workbench_limits.h"

/* A finding's columns. */
typedef struct {
    spice_bonuses_t made;
    spice_term_set_t terms; /* none, once it is dropped */
} adopted_t;

static double work_allowed(const spice_discovery_t *question) {
    return (double)allowance_work(LIMIT_SPICE_DISCOVERY_WORK) - question->other_work;
}

/* Where no company of bonuses has to be taken apart. */
static double round_work(const spice_search_t *search) {
    const spice_deck_t *deck = &search->question->terms->deck;
    size_t listed = search->candidates.bulk_count + search->candidates.pair_count;
    size_t fits = listed / SPICE_COMPANY + SPICE_COMPANY + search->question->tag_set_count;
    return (double)fits * spice_trial_work(deck, deck->term_count + SPICE_COMPANY);
}

static bool may_go_on(const spice_search_t *search, const fmpq_t error) {
    size_t term_count = search->trial.deck.term_count + 1;
    return !fmpq_is_zero(error) && term_count <= search->question->most_terms &&
           spice_evidence_has_room(&search->evidence, term_count);
}

/* Takes the rival in the rule's place, if rounding then explains more than `most` cards and the
 * rival passes on its own. */
static void try_rival(spice_search_t *search, spice_rule_t rival, const fmpq *before, slong *most,
                      spice_rule_t *rule, fmpq *after) {
    spice_bonuses_t made;
    spice_term_set_t terms = spice_rule_terms(search->question, &rival, &made);
    slong count = spice_evidence_rounded_with(&search->evidence, terms, &search->work_left);
    if (count > *most && spice_evidence_confirms(&search->evidence, terms, &search->work_left)) {
        fmpq *error = _fmpq_vec_init(1);
        spice_trial_push(&search->trial, terms);
        spice_trial_fit(&search->trial, error);
        spice_trial_pop(&search->trial, terms.count);
        if (spice_evidence_score(&search->evidence, before, error, terms.count) > 0) {
            *most = count;
            *rule = rival;
            fmpq_swap(after, error);
        }
        _fmpq_vec_clear(error, 1);
    }
    spice_bonuses_free(&made);
}

/* Rounding that leans one way acts as a small base, and moves the bulk of least error by a unit. */
static void settle_bulk(spice_search_t *search, const fmpq *before, spice_rule_t *rule,
                        fmpq *after) {
    spice_bonuses_t made;
    slong most = spice_evidence_rounded_with(
        &search->evidence, spice_rule_terms(search->question, rule, &made), &search->work_left);
    spice_bonuses_free(&made);
    if (!most)
        return;
    most++; /* one card more is no evidence */
    int64_t beyond = rule->bonus.number;
    for (int64_t near = beyond - 1; near <= beyond + 1 && near <= LIMIT_SPICE_BULK; near += 2) {
        spice_bonus_t bonus = {.kind = SPICE_BULK, .number = near}, base = {.kind = SPICE_BASE};
        try_rival(search, (spice_rule_t){.bonus = near > 1 ? bonus : base}, before, &most, rule,
                  after);
    }
}

/* Tags that every card has hold a base, and a bulk that most cards reach nearly does. Either can
 * beat a true base by chance, so it must pay for the search with what it gains over one. */
static void prefer_base(spice_search_t *search, const fmpq *before, spice_rule_t *rule,
                        fmpq *after) {
    const spice_rule_t base = {.bonus.kind = SPICE_BASE};
    const spice_deck_t *deck = &search->trial.deck;
    size_t more_terms = rule->tags ? rule->tags->count - 1 : 0;
    spice_bonuses_t made;
    spice_term_set_t terms = spice_rule_terms(search->question, &base, &made);
    fmpq *error = _fmpq_vec_init(1);
    spice_trial_push(&search->trial, terms);
    spice_trial_fit(&search->trial, error);
    search->work_left -= spice_trial_work(deck, deck->term_count);
    spice_trial_pop(&search->trial, terms.count);
    if (terms.count && spice_evidence_score(&search->evidence, before, error, terms.count) > 0 &&
        spice_evidence_score(&search->evidence, error, after, more_terms) <= 0 &&
        spice_evidence_confirms(&search->evidence, terms, &search->work_left)) {
        *rule = base;
        fmpq_swap(after, error);
    }
    _fmpq_vec_clear(error, 1);
    spice_bonuses_free(&made);
}

static void add_rules(spice_search_t *search, spice_findings_t *findings, adopted_t *adopted) {
    fmpq_t error, after;
    fmpq_init(error);
    fmpq_init(after);
    spice_trial_fit(&search->trial, error);
    spice_rule_t rule;
    while (may_go_on(search, error) && spice_round_run(search, error, &rule, after) &&
           search->work_left >= 0) {
        if (rule.bonus.kind == SPICE_BULK && !fmpq_is_zero(after))
            settle_bulk(search, error, &rule, after);
        if ((rule.tags || rule.bonus.kind == SPICE_BULK) && !fmpq_is_zero(after))
            prefer_base(search, error, &rule, after);
        adopted_t *columns = adopted + findings->count;
        columns->terms = spice_rule_terms(search->question, &rule, &columns->made);
        spice_trial_push(&search->trial, columns->terms);
        spice_evidence_adopt(&search->evidence, columns->terms);
        findings->list[findings->count++].rule = rule;
        fmpq_swap(error, after);
    }
    findings->cut_short = search->work_left < 0;
    findings->work = work_allowed(search->question) - search->work_left;
    fmpq_clear(error);
    fmpq_clear(after);
}

/* With the first `count` rules, but for those dropped. */
static void fit_adopted(spice_search_t *search, const adopted_t *adopted, size_t count,
                        fmpq_t error) {
    spice_trial_t *trial = &search->trial;
    spice_trial_pop(trial, trial->deck.term_count - search->question->terms->deck.term_count);
    for (size_t i = 0; i < count; i++)
        spice_trial_push(trial, adopted[i].terms);
    spice_trial_fit(trial, error);
}

/* A rule that was only a stand-in for two later ones no longer pays its way. */
static void drop_needless(spice_search_t *search, adopted_t *adopted, size_t count) {
    fmpq_t with, without;
    fmpq_init(with);
    fmpq_init(without);
    for (size_t i = 0; i + 1 < count; i++) {
        spice_term_set_t terms = adopted[i].terms;
        fit_adopted(search, adopted, count, with);
        adopted[i].terms.count = 0;
        fit_adopted(search, adopted, count, without);
        if (spice_evidence_score(&search->evidence, without, with, terms.count) > 0)
            adopted[i].terms = terms;
    }
    fmpq_clear(with);
    fmpq_clear(without);
}

/* Under the worst error, a rule that the cards support may still do nothing for the fit. */
static void drop_idle(spice_search_t *search, adopted_t *adopted, size_t count) {
    fmpq_t with, without;
    fmpq_init(with);
    fmpq_init(without);
    fit_adopted(search, adopted, count, with);
    for (size_t i = count; i-- > 0;) {
        spice_term_set_t terms = adopted[i].terms;
        adopted[i].terms.count = 0;
        fit_adopted(search, adopted, count, without);
        if (!fmpq_equal(without, with))
            adopted[i].terms = terms;
    }
    fmpq_clear(with);
    fmpq_clear(without);
}

static void list_kept(spice_search_t *search, spice_findings_t *findings,
                      const adopted_t *adopted) {
    size_t count = findings->count;
    findings->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!adopted[i].terms.count)
            continue;
        spice_finding_t *finding = findings->list + findings->count++;
        finding->rule = findings->list[i].rule;
        fmpq_init(finding->error_before);
        fmpq_init(finding->error_after);
        fit_adopted(search, adopted, i, finding->error_before);
        fit_adopted(search, adopted, i + 1, finding->error_after);
        finding->term_count = search->trial.deck.term_count;
    }
}

static void run(spice_search_t *search, spice_findings_t *findings) {
    const spice_discovery_t *question = search->question;
    const spice_deck_t *deck = &question->terms->deck;
    size_t most_terms = FLINT_MAX(question->most_terms, deck->term_count);
    spice_trial_init(&search->trial, deck, question->rules, most_terms + SPICE_COMPANY + 1);
    spice_evidence_init(&search->evidence, &search->trial, question->tag_sets,
                        question->tag_set_count,
                        search->candidates.count + (double)question->tag_set_count);
    findings->list = memory_alloc(most_terms, sizeof *findings->list);
    adopted_t *adopted = memory_alloc(most_terms, sizeof *adopted);

    bool is_worst = question->rules->objective == SPICE_MAX;
    if (is_worst)
        search->trial.deck.weights = search->evidence.trial.deck.weights;
    search->trial.rules.objective = SPICE_SUM;
    add_rules(search, findings, adopted);
    size_t count = findings->count;
    drop_needless(search, adopted, count);
    search->trial.rules.objective = question->rules->objective;
    if (is_worst)
        drop_idle(search, adopted, count);
    list_kept(search, findings, adopted);

    for (size_t i = 0; i < count; i++)
        spice_bonuses_free(&adopted[i].made);
    free(adopted);
    spice_evidence_clear(&search->evidence);
    spice_trial_clear(&search->trial);
}

bool spice_discover(spice_findings_t *findings, const spice_discovery_t *question) {
    *findings = (spice_findings_t){0};
    spice_search_t search = {.question = question, .work_left = work_allowed(question)};
    spice_candidates_init(&search.candidates, &question->terms->deck,
                          question->terms->resource_count);
    bool affordable = 2 * round_work(&search) <= search.work_left;
    if (affordable)
        run(&search, findings);
    spice_candidates_clear(&search.candidates);
    return affordable;
}

void spice_findings_clear(spice_findings_t *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        fmpq_clear(findings->list[i].error_before);
        fmpq_clear(findings->list[i].error_after);
    }
    free(findings->list);
}
