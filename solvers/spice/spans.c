#include "solvers/spice/spans.h"

#include <math.h>

#include <flint/fmpq_vec.h>

#include "solvers/spice/batch.h"
#include "solvers/spice/tie_break.h"
#include "solvers/spice/tolerance.h"
#include "solvers/spice/work.h"

/* The offers that are advised take this share of the work that is left, so that other offers than
 * those in the sample are admitted too. */
static const double ADVICE = 0.6;
/* Work that was admitted may overrun by this share before it is given up. */
static const double GRACE = 0.1;

/* A term's min is fewer pivots from the next term's min than from its own max. */
enum {
    MINS,
    MAXES,
    TERM_RANGES,
    OFFER_SPANS,
    QUOTE_RANGES,
    BATCH_COUNT,
    FIRST_OF_OFFERS = OFFER_SPANS
};

enum {
    MOST_PROGRAMS = 4
};

typedef struct {
    const spice_question_t *question;
    spice_solution_t *solution;
    size_t term_count;
    spice_fit_t *fit;
    spice_stepped_t *stepped;
    spice_tolerance_t tolerance;       /* if the question has one */
    lp_t *programs[MOST_PROGRAMS + 1]; /* all of theirs, then NULL */
    bool *open;
    double allowance; /* for all that the programs do, their first fits too */
    bool unproved;    /* whether a search among the multiples gave up */
    spice_batch_t batches[BATCH_COUNT];
} survey_t;

static double work_so_far(const survey_t *survey) {
    double work = 0;
    for (lp_t *const *lp = survey->programs; *lp; lp++)
        work += lp_effort(*lp).work;
    return work;
}

/* Less what was done once and for all, which says nothing of the next job. */
static double recurring_work(const survey_t *survey) {
    double work = 0;
    for (lp_t *const *lp = survey->programs; *lp; lp++)
        work += lp_effort(*lp).work - lp_effort(*lp).lasting_work;
    return work;
}

static double work_left(const survey_t *survey) {
    return survey->allowance - work_so_far(survey);
}

/* Below 0, some program may have given up. */
static double work_left_with_grace(const survey_t *survey) {
    return work_left(survey) + GRACE * survey->allowance;
}

/* No sample can foretell every job, so each is cut short if it takes all that is left. */
static double start_job(survey_t *survey) {
    lp_limit_work(survey->fit->program.lp, work_left_with_grace(survey));
    if (survey->question->tolerance)
        lp_limit_work(survey->tolerance.program.lp, work_left_with_grace(survey));
    return recurring_work(survey);
}

static const fmpq *offer_at(const survey_t *survey, size_t offer) {
    return survey->question->offers + offer * survey->term_count;
}

/* ---- The jobs ---- */

static void span_stepped(survey_t *survey, spice_span_t *span) {
    spice_stepped_allow(survey->stepped, work_left(survey));
    survey->unproved = survey->unproved || !spice_stepped_span(survey->stepped, span);
}

static double find_min(void *context, size_t term) {
    survey_t *survey = context;
    double before = start_job(survey);
    spice_span_t *span = survey->solution->spans + term;
    spice_program_term(&survey->fit->program, term);
    span->has_min = spice_fit_least(survey->fit, span->min);
    return recurring_work(survey) - before;
}

static double find_max(void *context, size_t term) {
    survey_t *survey = context;
    double before = start_job(survey);
    spice_span_t *span = survey->solution->spans + term;
    spice_program_term(&survey->fit->program, term);
    spice_program_negate(&survey->fit->program);
    span->has_max = spice_fit_least(survey->fit, span->max);
    fmpq_neg(span->max, span->max);
    return recurring_work(survey) - before;
}

static double find_offer_span(void *context, size_t offer) {
    survey_t *survey = context;
    double before = start_job(survey);
    spice_span_t *span = survey->solution->spans + survey->term_count + offer;
    if (!survey->open[offer])
        return 0;
    if (survey->stepped) {
        spice_program_worth(&survey->stepped->program, offer_at(survey, offer));
        span_stepped(survey, span);
    } else {
        spice_program_worth(&survey->fit->program, offer_at(survey, offer));
        spice_fit_span(survey->fit, span);
    }
    return recurring_work(survey) - before;
}

static bool is_known(const survey_t *survey, size_t term) {
    return survey->stepped ||
           (term < survey->batches[MINS].done && term < survey->batches[MAXES].done);
}

/* A range grows from the span over the unstepped fits, which may be in hand. */
static double find_range(survey_t *survey, const fmpq *counts, size_t index, bool has_span) {
    double before = start_job(survey);
    spice_span_t *range = survey->solution->ranges + index;
    if (has_span && !survey->stepped) {
        spice_span_copy(range, survey->solution->spans + index);
    } else {
        spice_program_worth(&survey->fit->program, counts);
        spice_fit_span(survey->fit, range);
    }
    spice_tolerance_widen(&survey->tolerance, counts, range);
    return recurring_work(survey) - before;
}

static double find_term_range(void *context, size_t term) {
    survey_t *survey = context;
    fmpq *counts = _fmpq_vec_init((slong)survey->term_count);
    fmpq_one(counts + term);
    double work = find_range(survey, counts, term, is_known(survey, term));
    _fmpq_vec_clear(counts, (slong)survey->term_count);
    return work;
}

static double find_quote_range(void *context, size_t quote) {
    survey_t *survey = context;
    return find_range(survey, offer_at(survey, quote), survey->term_count + quote,
                      survey->open[quote] && quote < survey->batches[OFFER_SPANS].done);
}

/* ---- What they will take ---- */

static double still_to_do(const survey_t *survey, int first, int end) {
    double work = 0;
    for (int batch = first; batch < end; batch++)
        work += spice_batch_left(survey->batches + batch);
    return work;
}

static double work_left_for_offers(const survey_t *survey) {
    double program =
        (spice_batch_each(survey->batches + MINS) + spice_batch_each(survey->batches + MAXES)) / 2;
    return work_left(survey) - still_to_do(survey, 0, FIRST_OF_OFFERS) -
           spice_tie_programs(survey->fit->freedom) * program;
}

/* Marks the offers that have a term which may be open. Returns whether some term is sure to be. */
static bool mark_open_offers(survey_t *survey) {
    bool some_is_open = false;
    for (size_t offer = 0; offer < survey->question->offer_count; offer++)
        survey->open[offer] = false;
    for (size_t term = 0; term < survey->term_count; term++) {
        if (is_known(survey, term) && spice_span_is_point(survey->solution->spans + term))
            continue;
        some_is_open |= is_known(survey, term);
        for (size_t offer = 0; offer < survey->question->offer_count; offer++)
            survey->open[offer] |= !fmpq_is_zero(offer_at(survey, offer) + term);
    }
    return some_is_open;
}

static bool finish(survey_t *survey, int first, int end, double kept) {
    for (int batch = first; batch < end; batch++)
        if (!spice_batch_finish(survey->batches + batch, work_left_with_grace(survey) - kept))
            return false;
    return work_left_with_grace(survey) > 0;
}

static bool refuse(survey_t *survey) {
    double work = work_left_for_offers(survey), each = spice_offer_work(survey->question->deck);
    for (int batch = FIRST_OF_OFFERS; batch < BATCH_COUNT; batch++) {
        work += survey->batches[batch].spent;
        each += spice_batch_each(survey->batches + batch);
    }
    double advice = fmin(work / each, (double)survey->question->offer_count) * ADVICE;
    survey->solution->affordable_offers = (long)floor(survey->question->offer_count ? advice : -1);
    survey->solution->refusal = SPICE_TOO_OPEN;
    return false;
}

/* While the ranges seem too much by less than their sample can show, it is enlarged. The spans come
 * first then, since the ranges start from them. */
static bool terms_are_affordable(survey_t *survey) {
    spice_batch_t *ranges = survey->batches + TERM_RANGES;
    while (work_left_for_offers(survey) < 0) {
        if (work_left_for_offers(survey) + spice_batch_doubt(ranges) < 0 ||
            !finish(survey, MINS, TERM_RANGES, 0))
            return false;
        spice_batch_run_next(ranges);
    }
    return true;
}

static bool run_batches(survey_t *survey) {
    double pricing =
        (double)survey->question->offer_count * spice_offer_work(survey->question->deck);
    for (int batch = 0; batch < FIRST_OF_OFFERS; batch++)
        spice_batch_sample(survey->batches + batch);
    if (!terms_are_affordable(survey))
        return refuse(survey);
    /* If the fit turns out to be unique, the offers' spans cost nothing. */
    if (!mark_open_offers(survey)) {
        if (!finish(survey, MINS, TERM_RANGES, 0))
            return refuse(survey);
        mark_open_offers(survey);
    }
    for (int batch = FIRST_OF_OFFERS; batch < BATCH_COUNT; batch++)
        spice_batch_sample(survey->batches + batch);
    if (still_to_do(survey, FIRST_OF_OFFERS, BATCH_COUNT) + pricing >
            work_left_for_offers(survey) ||
        !finish(survey, 0, BATCH_COUNT, pricing))
        return refuse(survey);
    survey->allowance -= pricing;
    survey->solution->unique = !mark_open_offers(survey);
    return true;
}

static void plan_batches(survey_t *survey) {
    const spice_question_t *question = survey->question;
    size_t terms = survey->term_count;
    const spice_batch_t batches[BATCH_COUNT] = {
        [MINS] = {.run = find_min, .count = survey->stepped ? 0 : terms},
        [MAXES] = {.run = find_max, .count = survey->stepped ? 0 : terms},
        [TERM_RANGES] = {.run = find_term_range, .count = question->tolerance ? terms : 0},
        [OFFER_SPANS] = {.run = find_offer_span, .count = question->offer_count},
        [QUOTE_RANGES] = {.run = find_quote_range,
                          .count = question->tolerance ? question->quote_count : 0},
    };
    for (int batch = 0; batch < BATCH_COUNT; batch++) {
        survey->batches[batch] = batches[batch];
        survey->batches[batch].context = survey;
    }
}

bool spice_find_spans(const spice_question_t *question, spice_fit_t *fit, spice_stepped_t *stepped,
                      double *work, spice_solution_t *solution, bool *open) {
    survey_t survey = {.question = question,
                       .solution = solution,
                       .term_count = question->deck->term_count,
                       .fit = fit,
                       .stepped = stepped,
                       .open = open,
                       .allowance = *work};
    lp_t **next = survey.programs;
    *next++ = fit->program.lp;
    if (stepped)
        *next++ = stepped->program.lp;
    if (question->tolerance) {
        spice_tolerance_init(&survey.tolerance, question->deck, question->rules,
                             question->tolerance, work_left_with_grace(&survey));
        *next++ = survey.tolerance.program.lp;
        *next = survey.tolerance.rules.lp;
    }
    if (!stepped)
        spice_fit_expect_spans(fit, survey.term_count + question->offer_count);
    for (size_t term = 0; stepped && term < survey.term_count; term++) {
        spice_program_term(&stepped->program, term);
        span_stepped(&survey, solution->spans + term);
    }
    plan_batches(&survey);
    bool terms_proved = !survey.unproved;
    bool found = terms_proved && run_batches(&survey) && (!survey.unproved || refuse(&survey));
    if (!terms_proved)
        solution->refusal = SPICE_STEP_UNPROVED;
    *work = work_left(&survey);
    lp_limit_work(fit->program.lp, INFINITY);
    if (question->tolerance)
        spice_tolerance_clear(&survey.tolerance);
    return found;
}
