/* Rows and columns that a spreadsheet works out from the others, found by their arithmetic.
 *
 * A derived column is a linear combination of other columns. The reduced echelon form of a sample
 * of the cards proposes the combination, and it is then checked exactly on every card. Most decks
 * are cleared at once, by the full rank of that sample modulo a prime. */
#include <stdlib.h>

#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>
#include <flint/nmod_mat.h>

#include "handlers/spice/cards/builder.h"
#include "handlers/spice/sheet/notices.h"
#include "solvers/spice/limits.h"

enum {
    /* In a smaller deck, one card may well be the sum of the rest. */
    CARDS_TO_SUSPECT_A_TOTAL = 4,
    CARDS_TO_DROP_A_TOTAL = 7,
    SAMPLE_CARDS_PER_COLUMN = 4,
    SAMPLE_CARDS = 32,
    PRIME = 1000000007,
};

static bool ends_in_sum(const spice_column_t *column, size_t cards) {
    fmpz_t sum;
    fmpz_init(sum);
    _fmpz_vec_sum(sum, column->cells, (slong)cards - 1);
    bool equal = fmpz_equal(sum, &column->cells[cards - 1]);
    fmpz_clear(sum);
    return equal;
}

/* A sheet may total its points alone, so an empty count does not clear the row. */
static void check_last_row(const reading_t *reading, spice_cards_t *cards) {
    spice_deck_t *deck = &cards->deck;
    size_t count = deck->card_count, last = count - 1;
    if (count < CARDS_TO_SUSPECT_A_TOTAL || fmpz_is_zero(&deck->points.cells[last]) ||
        !ends_in_sum(&deck->points, count))
        return;
    size_t sums = 0, zeros = 0;
    for (size_t i = 0; i < cards->resource_count; i++) {
        sums += ends_in_sum(&deck->terms[i], count);
        zeros += fmpz_is_zero(&deck->terms[i].cells[last]) != 0;
    }
    if (sums < cards->resource_count && zeros < cards->resource_count)
        return;
    bool nameless = cards->card_names && cards->card_names[0] && !cards->card_names[last];
    bool drop = nameless || count >= CARDS_TO_DROP_A_TOTAL;
    warnings_add(reading->warnings, "totals_row", "Line %s is the sum of the cards above it, %s",
                 line_of(reading, &reading->grid.rows[reading->card_rows[last]]).text,
                 drop ? "and was left out as a row of totals."
                      : "but was kept. If it is a row of totals, delete it.");
    if (!drop)
        return;
    for (size_t i = 0; i < deck->term_count; i++)
        fmpz_zero(&deck->terms[i].cells[last]);
    fmpz_zero(&deck->points.cells[last]);
    if (deck->weights.cells)
        fmpz_zero(&deck->weights.cells[last]);
    deck->card_count--;
}

/* Suspects come last, so that it is they that are expressed in the others. */
typedef struct {
    column_t *columns[LIMIT_SPICE_TERMS + 1];
    const spice_column_t *numbers[LIMIT_SPICE_TERMS + 1];
    slong count;
    size_t cards;
    bool derived[LIMIT_SPICE_TERMS + 1];
} lineup_t;

static bool is_suspect(const column_t *column) {
    return column->role == ROLE_RESOURCE && !column->adds_to_twin &&
           (column->meaning == MEANS_DERIVED_LIKE || column->meaning == MEANS_DERIVED);
}

static void line_up(lineup_t *lineup, const reading_t *reading, const spice_deck_t *deck) {
    column_t *end = reading->columns + reading->column_count;
    size_t suspects = 0;
    for (column_t *column = reading->columns; column < end; column++) {
        suspects += is_suspect(column);
        if (column->role == ROLE_RESOURCE && !column->adds_to_twin && !is_suspect(column))
            lineup->columns[lineup->count++] = column;
    }
    if (suspects && lineup->count)
        lineup->columns[lineup->count++] =
            &reading->columns[reading_column_for(reading, ROLE_POINTS)];
    for (column_t *column = reading->columns; column < end; column++)
        if (is_suspect(column))
            lineup->columns[lineup->count++] = column;
    for (slong i = 0; i < lineup->count; i++)
        lineup->numbers[i] = lineup->columns[i]->role == ROLE_POINTS
                                 ? &deck->points
                                 : &deck->terms[lineup->columns[i]->term];
    lineup->cards = deck->card_count;
}

static void take_sample(fmpz_mat_t sample, const lineup_t *lineup) {
    size_t rows = SAMPLE_CARDS + SAMPLE_CARDS_PER_COLUMN * (size_t)lineup->count;
    rows = rows < lineup->cards ? rows : lineup->cards;
    fmpz_mat_init(sample, (slong)rows, lineup->count);
    for (size_t row = 0; row < rows; row++)
        for (slong i = 0; i < lineup->count; i++)
            fmpz_set(fmpz_mat_entry(sample, (slong)row, i),
                     &lineup->numbers[i]->cells[row * lineup->cards / rows]);
}

static slong modular_rank(const fmpz_mat_t sample) {
    nmod_mat_t residues;
    nmod_mat_init(residues, fmpz_mat_nrows(sample), fmpz_mat_ncols(sample), PRIME);
    fmpz_mat_get_nmod_mat(residues, sample);
    slong rank = nmod_mat_rank(residues);
    nmod_mat_clear(residues);
    return rank;
}

/* `scale` times a column without a pivot is the sum of its entries times the pivots' columns. */
typedef struct {
    fmpz_mat_t form;
    fmpz_t scale;
    slong pivots[LIMIT_SPICE_TERMS + 1];
    slong rank; /* pivots met so far */
} echelon_t;

static bool holds_throughout(const lineup_t *lineup, const echelon_t *echelon, slong column) {
    fmpz_t rest;
    fmpz_init(rest);
    for (size_t card = 0; card < lineup->cards && fmpz_is_zero(rest); card++) {
        fmpz_mul(rest, echelon->scale, &lineup->numbers[column]->cells[card]);
        for (slong i = 0; i < echelon->rank; i++)
            fmpz_submul(rest, fmpz_mat_entry(echelon->form, i, column),
                        &lineup->numbers[echelon->pivots[i]]->cells[card]);
    }
    bool holds = fmpz_is_zero(rest);
    fmpz_clear(rest);
    return holds;
}

/* In a deck that fits perfectly, every resource follows from the points and the other resources.
 * A net figure differs in that it takes the points just once. */
static bool takes_once(const lineup_t *lineup, const echelon_t *echelon, slong pivot,
                       slong column) {
    fmpz_t taken, whole;
    fmpz_init(taken);
    fmpz_init(whole);
    fmpz_mul(taken, fmpz_mat_entry(echelon->form, pivot, column),
             lineup->numbers[echelon->pivots[pivot]]->denominator);
    fmpz_mul(whole, echelon->scale, lineup->numbers[column]->denominator);
    bool once = fmpz_cmpabs(taken, whole) == 0;
    fmpz_clear(taken);
    fmpz_clear(whole);
    return once;
}

/* Warns if the column is derived. Columns that are merely proportional are the fit's concern. */
static bool report(const reading_t *reading, const lineup_t *lineup, const echelon_t *echelon,
                   slong index) {
    const column_t *column = lineup->columns[index];
    const char *sources[LIMIT_SPICE_TERMS + 1];
    size_t count = 0;
    for (slong i = 0; i < echelon->rank; i++) {
        const column_t *source = lineup->columns[echelon->pivots[i]];
        if (fmpz_is_zero(fmpz_mat_entry(echelon->form, i, index)))
            continue;
        if (source->role == ROLE_POINTS && !takes_once(lineup, echelon, i, index))
            return false;
        sources[count++] = source->name;
    }
    /* With no card to spare, any column is such a combination. */
    size_t spare = lineup->cards - (size_t)echelon->rank, needed = is_suspect(column) ? 1 : 2;
    if (column->role == ROLE_POINTS || count < needed || spare < needed ||
        !holds_throughout(lineup, echelon, index))
        return false;
    if (is_suspect(column) && !column->chosen)
        return true; /* all such are dropped, and warned of together */
    notice_t *notice = warnings_add(reading->warnings, "derived_column",
                                    "On every card, %s follows from ", quoted(column->name).text);
    phrase_add_list(&notice->reason, sources, count, "and");
    buffer_add_text(&notice->reason,
                    ". If one of these is only worked out from the rest, ignore it.");
    if (!column->chosen)
        columns_offer(notice, reading, ONE_COLUMN(column - reading->columns), ROLE_IGNORED);
    return true;
}

static void find_derived(const reading_t *reading, lineup_t *lineup, const fmpz_mat_t sample) {
    echelon_t echelon = {.rank = 0};
    fmpz_mat_init(echelon.form, fmpz_mat_nrows(sample), lineup->count);
    fmpz_init(echelon.scale);
    slong rank = fmpz_mat_rref(echelon.form, echelon.scale, sample);
    bool warned = false; /* one warning of an unsuspected column is enough, and bounds the work */
    for (slong i = 0; i < lineup->count; i++) {
        if (echelon.rank < rank && !fmpz_is_zero(fmpz_mat_entry(echelon.form, echelon.rank, i)))
            echelon.pivots[echelon.rank++] = i;
        else if (!warned || (is_suspect(lineup->columns[i]) && !lineup->columns[i]->chosen))
            warned |= lineup->derived[i] = report(reading, lineup, &echelon, i);
    }
    fmpz_mat_clear(echelon.form);
    fmpz_clear(echelon.scale);
}

static void drop_column(reading_t *reading, spice_cards_t *cards, column_t *column) {
    spice_deck_t *deck = &cards->deck;
    size_t term = column->term;
    column->role = ROLE_IGNORED;
    builder_free_column(&deck->terms[term], deck->card_count);
    memmove(deck->terms + term, deck->terms + term + 1,
            (--deck->term_count - term) * sizeof *deck->terms);
    memmove(cards->tag_columns + term, cards->tag_columns + term + 1,
            (deck->term_count - term) * sizeof *cards->tag_columns);
    terms_remove(cards->terms, term);
    cards->resource_count--;
    for (size_t i = 0; i < reading->column_count; i++) {
        column_t *other = &reading->columns[i];
        other->role = other->adds_to_twin && other->term == term ? ROLE_IGNORED : other->role;
        other->term -= other->term > term;
    }
}

void derived_check(reading_t *reading, spice_cards_t *cards) {
    check_last_row(reading, cards);
    lineup_t lineup = {0};
    line_up(&lineup, reading, &cards->deck);
    if (lineup.count < 2)
        return;
    fmpz_mat_t sample;
    take_sample(sample, &lineup);
    if (modular_rank(sample) < lineup.count)
        find_derived(reading, &lineup, sample);
    fmpz_mat_clear(sample);
    columns_t dropped = {0}, kept = {0};
    for (slong i = 0; i < lineup.count; i++) {
        column_t *column = lineup.columns[i];
        if (!is_suspect(column) || column->chosen)
            continue;
        columns_add(lineup.derived[i] ? &dropped : &kept, (size_t)(column - reading->columns));
        if (lineup.derived[i])
            drop_column(reading, cards, column);
    }
    columns_offer_each(columns_warn(&dropped, reading, "derived_column",
                                    "ignored, for following from other columns on every card."),
                       reading, &dropped, ROLE_RESOURCE);
    columns_offer_each(columns_warn(&kept, reading, "derived_column",
                                    "counted among the resources, though the name suggests a "
                                    "figure that is worked out from others."),
                       reading, &kept, ROLE_IGNORED);
}
