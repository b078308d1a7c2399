#include "solvers/spice/rules.h"

#include <stdlib.h>

#include "base/memory.h"

spice_span_t *spice_spans_new(size_t count) {
    spice_span_t *spans = memory_zeroed(count, sizeof *spans);
    for (size_t i = 0; i < count; i++) {
        fmpq_init(spans[i].min);
        fmpq_init(spans[i].max);
    }
    return spans;
}

void spice_spans_free(spice_span_t *spans, size_t count) {
    for (size_t i = 0; spans && i < count; i++) {
        fmpq_clear(spans[i].min);
        fmpq_clear(spans[i].max);
    }
    free(spans);
}

void spice_span_copy(spice_span_t *copy, const spice_span_t *span) {
    copy->has_min = span->has_min;
    copy->has_max = span->has_max;
    fmpq_set(copy->min, span->min);
    fmpq_set(copy->max, span->max);
}

bool spice_span_is_point(const spice_span_t *span) {
    return span->has_min && span->has_max && fmpq_equal(span->min, span->max);
}

bool spice_span_holds(const spice_span_t *span, const fmpq_t value) {
    return (!span->has_min || fmpq_cmp(span->min, value) <= 0) &&
           (!span->has_max || fmpq_cmp(value, span->max) <= 0);
}

bool spice_span_ends_at(const spice_span_t *span, const fmpq_t value) {
    return (span->has_min && fmpq_equal(span->min, value)) ||
           (span->has_max && fmpq_equal(span->max, value));
}

static bool clash(const spice_rules_t *rules, size_t low, size_t high, spice_conflict_t *conflict) {
    const spice_span_t *lower = rules->bounds + low, *higher = rules->bounds + high;
    *conflict = (spice_conflict_t){low, high};
    return lower->has_min && higher->has_max && fmpq_cmp(lower->min, higher->max) > 0;
}

/* Pairs suffice: without such a pair, give each ordered term the greatest min up to it. The closest
 * pair is reported, since it involves the least of the order. */
bool spice_rules_conflict(const spice_rules_t *rules, spice_conflict_t *conflict) {
    for (size_t term = 0; term < rules->term_count; term++)
        if (clash(rules, term, term, conflict))
            return true;
    for (size_t apart = 1; apart < rules->order_count; apart++)
        for (size_t i = 0; i + apart < rules->order_count; i++)
            if (clash(rules, rules->order[i], rules->order[i + apart], conflict))
                return true;
    return false;
}

bool spice_rules_allow(const spice_rules_t *rules, const fmpq *values) {
    for (size_t term = 0; term < rules->term_count; term++)
        if (!spice_span_holds(rules->bounds + term, values + term))
            return false;
    for (size_t i = 1; i < rules->order_count; i++)
        if (fmpq_cmp(values + rules->order[i - 1], values + rules->order[i]) > 0)
            return false;
    return true;
}
