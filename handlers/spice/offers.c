/* Quotes and trades. To the solver both are offers: counts of terms whose worth is wanted. */
#include <flint/fmpq_vec.h>

#include "base/count.h"
#include "handlers/fields.h"
#include "handlers/spice/study.h"
#include "solvers/spice/limits.h"

/* Lengths are one over, since FLINT refuses an empty vector. */
static slong offers_length(const spice_study_t *study) {
    return (slong)((study->quote_count + study->trade_count) * spice_term_count(study)) + 1;
}

static slong gives_length(const spice_study_t *study) {
    return (slong)(study->trade_count * spice_term_count(study)) + 1;
}

/* A new reference to the list of trades, which is empty if there are none. */
static json_t *list_trades(json_t *trades, const path_t *at, problem_t *problem) {
    static const char *const built_in[] = {"century", NULL};
    int choice;
    if (!trades)
        return json_array();
    if (json_is_string(trades))
        return field_read(trades, at, &(field_t){.choice = &choice, .choices = built_in}, problem)
                   ? spice_century_trades()
                   : NULL;
    const field_t list = {.list = &trades, .limit = LIMIT_SPICE_OFFERS};
    return field_read(trades, at, &list, problem) ? json_incref(trades) : NULL;
}

static bool read_quotes(spice_study_t *study, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "quotes");
    size_t index;
    json_t *cost;
    json_array_foreach (study->options.quotes, index, cost) {
        fmpq *counts = study->offers + index * spice_term_count(study);
        if (!spice_input_read_cost(&study->input, cost, PATH_INDEX(at, index), counts, problem))
            return false;
        spice_bonuses_award(&study->terms, counts);
    }
    return true;
}

/* A side that is left out is nothing. */
static bool read_trade(spice_study_t *study, json_t *trade, const path_t *at, problem_t *problem) {
    json_t *give = NULL, *get = NULL;
    const field_t fields[] = {{"give", .any = &give}, {"get", .any = &get}};
    if (!fields_read(trade, at, fields, COUNT_OF(fields), problem))
        return false;
    if (!give && !get)
        return problem_invalid(problem, at, "%s needs \"give\", \"get\" or both.",
                               path_name(at).text);
    fmpq *gives = study->gives + at->index * spice_term_count(study);
    fmpq *gains = study->offers + (study->quote_count + at->index) * spice_term_count(study);
    const spice_input_t *input = &study->input;
    if ((give && !spice_input_read_cost(input, give, PATH_KEY(at, "give"), gives, problem)) ||
        (get && !spice_input_read_cost(input, get, PATH_KEY(at, "get"), gains, problem)))
        return false;
    for (size_t resource = 0; resource < input->resource_count; resource++)
        fmpq_sub(gains + resource, gains + resource, gives + resource);
    return true;
}

static bool read_trades(spice_study_t *study, json_t *trades, const path_t *at,
                        problem_t *problem) {
    bool built_in = json_is_string(study->options.trades);
    size_t index;
    json_t *trade;
    json_array_foreach (trades, index, trade) {
        if (read_trade(study, trade, PATH_INDEX(at, index), problem))
            continue;
        if (!built_in)
            return false;
        /* The fault is in a list that the request does not hold. */
        problem_free(problem);
        *problem = (problem_t){0};
        return problem_invalid(problem, at,
                               "Century's merchant cards trade Y, R, G and B, and these cards do "
                               "not have all four. Send a list of your own trades.");
    }
    return true;
}

bool spice_offers_read(spice_study_t *study, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "trades");
    json_t *trades = list_trades(study->options.trades, at, problem);
    if (!trades)
        return false;
    study->quote_count = json_array_size(study->options.quotes);
    study->trade_count = json_array_size(trades);
    study->offers = _fmpq_vec_init(offers_length(study));
    study->gives = _fmpq_vec_init(gives_length(study));
    bool read = read_quotes(study, problem) && read_trades(study, trades, at, problem);
    json_decref(trades);
    return read;
}

void spice_offers_free(spice_study_t *study) {
    if (!study->offers)
        return;
    _fmpq_vec_clear(study->offers, offers_length(study));
    _fmpq_vec_clear(study->gives, gives_length(study));
}

void spice_trade_gets(const spice_study_t *study, size_t trade, fmpq *counts) {
    const fmpq *gives = study->gives + trade * spice_term_count(study);
    const fmpq *gains = study->offers + (study->quote_count + trade) * spice_term_count(study);
    for (size_t resource = 0; resource < study->input.resource_count; resource++)
        fmpq_add(counts + resource, gains + resource, gives + resource);
}
