/* What a fit aims at, and the constraints on its values. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <flint/fmpq.h>

typedef enum {
    SPICE_SUM, /* least total absolute error */
    SPICE_MAX, /* least worst error */
} spice_objective_t;

/* A closed interval, which may be endless either way. */
typedef struct {
    bool has_min, has_max;
    fmpq_t min, max;
} spice_span_t;

/* Each is endless both ways. */
spice_span_t *spice_spans_new(size_t count);
void spice_spans_free(spice_span_t *spans, size_t count);
void spice_span_copy(spice_span_t *copy, const spice_span_t *span);
bool spice_span_is_point(const spice_span_t *span);
bool spice_span_holds(const spice_span_t *span, const fmpq_t value);
bool spice_span_ends_at(const spice_span_t *span, const fmpq_t value);

typedef struct {
    spice_objective_t objective;
    size_t term_count;
    spice_span_t *bounds; /* for each term, with any floor as its min */
    size_t *order;        /* distinct terms, whose values never fall */
    size_t order_count;
} spice_rules_t;

/* One term's min is above another's max, though it may not exceed it: they are the same term, or
 * `low` comes first in the order. */
typedef struct {
    size_t low, high;
} spice_conflict_t;

/* False if some values keep all the rules. */
bool spice_rules_conflict(const spice_rules_t *rules, spice_conflict_t *conflict);
bool spice_rules_allow(const spice_rules_t *rules, const fmpq *values);
