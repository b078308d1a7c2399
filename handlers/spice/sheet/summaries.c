/* A row is a suspect by its label, or by a number that no card near it could have. Only suspects
 * cost a pass over the cards, and the less a label tells, the better the numbers must agree. */
#include "handlers/spice/sheet/summaries.h"

#include <ctype.h>

enum {
    MOST_AT_AN_END = 3,
    NEIGHBOURS = 20,
    ROWS_TO_ADD_UP_FREELY = 2000, /* past these, a long name alone is not worth the passes */
    WORDS_IN_A_NOTE = 5,
    /* In a smaller deck, one card may well be the sum of the rest. */
    CARDS_TO_SUSPECT = 3,
    CARDS_TO_TRUST_NUMBERS = 6,
    /* So wide a row may also hold counts, or figures that are out of date. */
    NUMBERS_TO_ALLOW_MISSES = 6,
    /* A sum of fractions is given up at this size of its denominator, which no total has. */
    LONGEST_SUM_BITS = 512,
    /* Past these, a mean shows only how a spreadsheet rounds. */
    MOST_PLACES = 10,
};

typedef enum {
    SIGN_NONE,
    SIGN_NUMBERS, /* named like a card, but too large, or a fraction among whole numbers */
    SIGN_NOTE,    /* no name where the cards have one, or a remark in its place */
    SIGN_LABEL,   /* Total or Average, and nothing more */
} sign_t;

/* Some cards, by which a row is judged. */
typedef struct {
    const reading_t *reading;
    const grid_row_t *rows;
    size_t count;
} near_t;

static bool is_amount(const column_t *column) {
    return column->meaning != MEANS_ID && column->meaning != MEANS_NAME &&
           column->meaning != MEANS_LABEL;
}

/* The first column in which most rows nearby have text. */
static size_t find_names(const near_t *near, bool *are_capitalised) {
    const reading_t *reading = near->reading;
    for (size_t column = 0; column < reading->column_count; column++) {
        meaning_t meaning = reading->columns[column].meaning;
        size_t texts = 0, capitals = 0;
        for (const grid_row_t *other = near->rows; other < near->rows + near->count; other++) {
            const char *cell = grid_cell(&reading->grid, other, column);
            texts += number_kind(cell) == CELL_TEXT;
            capitals += isupper((unsigned char)*cell);
        }
        *are_capitalised = 4 * capitals >= 3 * near->count;
        if (4 * texts >= 3 * near->count && meaning != MEANS_COST && meaning != MEANS_COST_LIKE &&
            reading->named_width > 2)
            return column;
    }
    return NO_COLUMN;
}

static bool is_note(const char *label, bool among_capitals) {
    size_t words = 1;
    for (const char *at = label; (at = strchr(at, ' ')); at++)
        words++;
    return words >= WORDS_IN_A_NOTE || vocabulary_speaks_of_summary(label) ||
           strchr(":>=", label[strlen(label) - 1]) ||
           (among_capitals && (islower((unsigned char)*label) || ispunct((unsigned char)*label)));
}

static sign_t sign_of_label(const near_t *near, const grid_row_t *row) {
    const grid_t *grid = &near->reading->grid;
    bool are_capitalised = false;
    size_t names = find_names(near, &are_capitalised);
    for (size_t column = 0; column < row->count && column <= names; column++) {
        const char *label = grid_cell(grid, row, column);
        if (number_kind(label) != CELL_TEXT)
            continue;
        summary_t summary = vocabulary_summary(label);
        return summary == SUMMARY_TOTAL || summary == SUMMARY_STATISTIC                ? SIGN_LABEL
               : column < names && names != NO_COLUMN && !*grid_cell(grid, row, names) ? SIGN_NOTE
               : is_note(label, column == names && are_capitalised)                    ? SIGN_NOTE
                                                                                       : SIGN_NONE;
    }
    return names == NO_COLUMN ? SIGN_NONE : SIGN_NOTE;
}

typedef struct {
    fmpq sum;
    size_t filled;
    bool has_fractions;
} tally_t;

static void tally_rows(tally_t *tally, const reading_t *reading, const grid_row_t *rows,
                       size_t count, size_t column) {
    fmpq_t number;
    fmpq_init(number);
    for (size_t i = 0; i < count && fmpz_bits(fmpq_denref(&tally->sum)) < LONGEST_SUM_BITS; i++) {
        if (!number_read(grid_cell(&reading->grid, &rows[i], column), reading->decimal, number))
            continue;
        fmpq_add(&tally->sum, &tally->sum, number);
        tally->filled++;
        tally->has_fractions |= !fmpz_is_one(fmpq_denref(number));
    }
    fmpq_clear(number);
}

static bool has_odd_number(const near_t *near, const grid_row_t *row) {
    const reading_t *reading = near->reading;
    bool is_odd = false;
    fmpq_t own;
    fmpq_init(own);
    for (size_t column = 0; !is_odd && column < row->count && column < reading->column_count;
         column++) {
        if (!is_amount(&reading->columns[column]) ||
            !number_read(grid_cell(&reading->grid, row, column), reading->decimal, own))
            continue;
        tally_t tally = {.sum = {0, 1}};
        tally_rows(&tally, reading, near->rows, near->count, column);
        is_odd = tally.filled > 1 && ((fmpq_sgn(own) > 0 && fmpq_cmp(own, &tally.sum) >= 0) ||
                                      (!tally.has_fractions && !fmpz_is_one(fmpq_denref(own))));
        fmpq_clear(&tally.sum);
    }
    fmpq_clear(own);
    return is_odd;
}

static sign_t sign_of(const near_t *near, const grid_row_t *row) {
    sign_t sign = sign_of_label(near, row);
    if (sign == SIGN_LABEL || (sign && near->reading->grid.row_count <= ROWS_TO_ADD_UP_FREELY))
        return sign;
    return !has_odd_number(near, row) ? SIGN_NONE : sign ? sign : SIGN_NUMBERS;
}

/* Whether a cell is the mean of `count` rows, to the places that it shows. */
static bool is_mean(const char *cell, const fmpq_t own, const tally_t *tally, size_t count,
                    bool may_be_whole) {
    const char *mark = strpbrk(cell, ".,");
    size_t places = mark ? strspn(mark + 1, "0123456789") : 0;
    while (places && mark[places] == '0')
        places--;
    /* |own x count - sum| x 2 x 10^places <= count */
    fmpq_t gap;
    fmpq_init(gap);
    fmpq_mul_ui(gap, own, count);
    fmpq_sub(gap, gap, &tally->sum);
    fmpq_abs(gap, gap);
    fmpq_mul_2exp(gap, gap, 1);
    for (size_t i = 0; i < places && i < MOST_PLACES; i++)
        fmpq_mul_ui(gap, gap, 10);
    bool is_near = places || may_be_whole ? fmpq_cmp_ui(gap, count) <= 0 : fmpq_is_zero(gap);
    fmpq_clear(gap);
    return count && is_near;
}

typedef struct {
    size_t numbers, sums, means, matches; /* of its cells that are numbers other than 0 */
    bool has_lone_fraction;
} score_t;

static void score_cell(score_t *score, const reading_t *reading, const char *cell, sign_t sign,
                       const tally_t *tally, size_t cards) {
    fmpq_t own;
    fmpq_init(own);
    if (number_read(cell, reading->decimal, own) && !fmpq_is_zero(own) && tally->filled) {
        bool sums = fmpq_equal(own, &tally->sum);
        bool means = is_mean(cell, own, tally, cards, sign == SIGN_LABEL) ||
                     is_mean(cell, own, tally, tally->filled, sign == SIGN_LABEL);
        score->numbers++;
        score->sums += sums;
        score->means += means;
        score->matches += sums || means;
        score->has_lone_fraction |=
            means && !tally->has_fractions && !fmpz_is_one(fmpq_denref(own));
    }
    fmpq_clear(own);
}

static bool convinces(score_t score, sign_t sign, size_t cards) {
    if (!score.matches || cards < (sign == SIGN_LABEL ? 2 : CARDS_TO_SUSPECT))
        return false;
    if (sign == SIGN_LABEL || (sign == SIGN_NOTE && score.numbers >= NUMBERS_TO_ALLOW_MISSES))
        return 2 * score.matches >= score.numbers &&
               (sign == SIGN_LABEL || 2 * score.sums >= score.matches || score.has_lone_fraction);
    if (score.matches < score.numbers)
        return false;
    if (sign == SIGN_NOTE)
        return score.sums || score.has_lone_fraction || score.numbers > 2;
    return score.numbers > 1 && cards >= CARDS_TO_TRUST_NUMBERS &&
           (score.sums == score.numbers || score.has_lone_fraction);
}

/* Of a row against the `count` cards at `rows`. */
static score_t score_row(const reading_t *reading, const grid_row_t *row, sign_t sign,
                         const grid_row_t *rows, size_t count) {
    size_t cards = 0;
    for (size_t i = 0; i < count; i++)
        cards += grid_row_has_number(&reading->grid, &rows[i]);
    score_t score = {0};
    size_t width = row->count < reading->column_count ? row->count : reading->column_count;
    for (size_t column = 0; column < width; column++) {
        const char *cell = grid_cell(&reading->grid, row, column);
        if (!is_amount(&reading->columns[column]) || number_kind(cell) != CELL_NUMBER)
            continue;
        tally_t tally = {.sum = {0, 1}};
        tally_rows(&tally, reading, rows, count, column);
        score_cell(&score, reading, cell, sign, &tally, cards);
        fmpq_clear(&tally.sum);
        /* No row that starts so badly is convincing, and each column costs a pass. */
        if (score.numbers - score.matches > (sign == SIGN_NUMBERS ? 0 : score.matches + 3))
            break;
    }
    return score;
}

summaries_t summaries_find(const reading_t *reading, size_t first, size_t end) {
    const grid_row_t *rows = reading->grid.rows + first;
    size_t count = end - first, most[2] = {0, 0};
    sign_t signs[2][MOST_AT_AN_END];
    for (size_t side = 0; side < 2; side++) {
        while (most[side] < MOST_AT_AN_END && most[0] + most[1] + 2 < count) {
            size_t at = side ? count - 1 - most[1] : most[0], left = count - most[0] - most[1] - 1;
            near_t near = {reading, NULL, left < NEIGHBOURS ? left : NEIGHBOURS};
            near.rows = rows + most[0] + !side + (left - near.count) / 2;
            if (!(signs[side][most[side]] = sign_of(&near, &rows[at])))
                break;
            most[side]++;
        }
    }
    /* A suspect that is a card is part of the sums, so the most suspects are tried first. */
    summaries_t none = {0};
    for (size_t all = most[0] + most[1]; all > 0; all--) {
        for (size_t top = all > most[1] ? all - most[1] : 0; top <= most[0] && top <= all; top++) {
            bool holds = true;
            for (size_t i = 0; holds && i < all; i++) {
                sign_t sign = i < top ? signs[0][i] : signs[1][i - top];
                score_t score = score_row(reading, &rows[i < top ? i : count - 1 - (i - top)], sign,
                                          rows + top, count - all);
                holds = convinces(score, sign, count - all);
                none.is_doubtful |= all == 1 && top && count > CARDS_TO_SUSPECT &&
                                    score.numbers > 1 && score.sums == score.numbers;
            }
            if (holds)
                return (summaries_t){top, all - top, false};
        }
    }
    return none;
}

bool summaries_is_subtotal(const reading_t *reading, const grid_row_t *row, size_t first,
                           size_t end) {
    const grid_row_t *rows = reading->grid.rows + first;
    size_t count = end - first;
    score_t score = count < 2 ? (score_t){0} : score_row(reading, row, SIGN_NUMBERS, rows, count);
    return score.numbers > 1 && score.sums == score.numbers;
}
