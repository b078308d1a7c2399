/* Quotes and trades. To the solver both are offers: counts of terms whose worth is wanted. */
#include <flint/fmpq_vec.h>

#include "handlers/spice/cards/century.h"
#include "handlers/spice/request.h"
#include "handlers/spice/tags.h"

typedef struct {
    json_t *give, *get;
} trade_t;

static const field_t trade_fields[] = {
    {"give", "What trade # gives", FIELD_IN(trade_t, give)},
    {"get", "What trade # gets", FIELD_IN(trade_t, get)},
    {0},
};

const field_t spice_trade_field = {NULL, "Trade #", .members = trade_fields};

/* The offers, and then a design's tags. */
static slong offers_length(const spice_request_t *request) {
    return (slong)((request->quote_count + request->trade_count + 1) * spice_term_count(request));
}

/* One over, since FLINT refuses an empty vector. */
static slong gives_length(const spice_request_t *request) {
    return (slong)(request->trade_count * spice_term_count(request)) + 1;
}

/* A new reference to the list of trades, which is empty if there are none. */
static json_t *list_trades(json_t *trades, const path_t *at, problem_t *problem) {
    if (!trades || json_is_array(trades))
        return trades ? json_incref(trades) : json_array();
    const field_t built_in = {NULL, "Trades that are not a list", FIELD_CHOICE,
                              .choices = century_names};
    return field_read(trades, at, &built_in, &(int){0}, problem) ? century_trades() : NULL;
}

static bool read_quotes(spice_request_t *request, spice_tags_t *tags, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "quotes");
    size_t index;
    json_t *cost;
    json_array_foreach (request->options.quotes, index, cost) {
        fmpq *counts = request->offers + index * spice_term_count(request);
        problem_t fault = {0};
        if (spice_tags_read_cost(tags, cost, PATH_INDEX(at, index), "Quote #", counts, &fault))
            spice_bonuses_award(&request->terms, counts);
        if (!problem_gather(problem, &fault))
            break;
    }
    return problem->code == PROBLEM_NONE;
}

static bool read_design_tags(spice_request_t *request, spice_tags_t *tags, problem_t *problem) {
    const path_t *at = PATH_KEY(PATH_KEY(NULL, "design"), "tags");
    fmpq *counts = request->offers + (size_t)offers_length(request) - spice_term_count(request);
    request->brief.tags = counts;
    size_t index;
    json_t *name;
    json_array_foreach (request->options.design.tags, index, name) {
        problem_t fault = {0};
        spice_tags_read_name(tags, json_string_value(name), PATH_INDEX(at, index), counts, &fault);
        if (!problem_gather(problem, &fault))
            break;
    }
    return problem->code == PROBLEM_NONE;
}

/* A side that is left out is nothing. */
static bool read_side(const spice_request_t *request, json_t *cost, const path_t *at,
                      const field_t *side, fmpq *counts, problem_t *problem) {
    return !cost || spice_cards_read_cost(&request->cards, cost, PATH_KEY(at, side->name),
                                          side->label, counts, problem);
}

static bool read_trade(spice_request_t *request, json_t *item, const path_t *at,
                       problem_t *problem) {
    trade_t trade = {0};
    if (!field_read(item, at, &spice_trade_field, &trade, problem))
        return false;
    if (!trade.give && !trade.get)
        return problem_invalid(problem, at, "Trade %zu must give or get something.", at->index + 1);
    size_t count = spice_term_count(request);
    fmpq *gives = request->gives + at->index * count, *gets = request->gets + at->index * count;
    fmpq *gains = request->offers + (request->quote_count + at->index) * count;
    if (!read_side(request, trade.give, at, &trade_fields[0], gives, problem) ||
        !read_side(request, trade.get, at, &trade_fields[1], gets, problem))
        return false;
    for (size_t resource = 0; resource < request->cards.resource_count; resource++)
        fmpq_sub(gains + resource, gets + resource, gives + resource);
    return true;
}

static bool read_trades(spice_request_t *request, json_t *trades, const path_t *at,
                        problem_t *problem) {
    size_t index;
    json_t *trade;
    json_array_foreach (trades, index, trade) {
        problem_t fault = {0};
        read_trade(request, trade, PATH_INDEX(at, index), &fault);
        if (!problem_gather(problem, &fault))
            break;
    }
    if (problem->code == PROBLEM_NONE || !json_is_string(request->options.trades))
        return problem->code == PROBLEM_NONE;
    /* The faults are in a list that the request does not hold. */
    problem_free(problem);
    problem_invalid(problem, at,
                    "Century's merchant cards trade Y, R, G and B, and these cards do not have all "
                    "four. List your own trades.");
    return problem_fix(problem, path_patch(at, json_null()), "Do without the trades");
}

bool spice_offers_read(spice_request_t *request, problem_t *problem) {
    const path_t *at = PATH_KEY(NULL, "trades");
    json_t *trades = list_trades(request->options.trades, at, problem);
    if (!trades)
        return false;
    request->quote_count = json_array_size(request->options.quotes);
    request->trade_count = json_array_size(trades);
    request->offers = _fmpq_vec_init(offers_length(request));
    request->gives = _fmpq_vec_init(gives_length(request));
    request->gets = _fmpq_vec_init(gives_length(request));
    spice_tags_t tags = spice_tags_new(&request->cards);
    bool read = read_quotes(request, &tags, problem) && read_design_tags(request, &tags, problem) &&
                read_trades(request, trades, at, problem);
    spice_tags_free(&tags);
    json_decref(trades);
    return read;
}

void spice_offers_free(spice_request_t *request) {
    if (!request->offers)
        return;
    _fmpq_vec_clear(request->offers, offers_length(request));
    _fmpq_vec_clear(request->gives, gives_length(request));
    _fmpq_vec_clear(request->gets, gives_length(request));
}
