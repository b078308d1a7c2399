#include "handlers/answer/dump.h"
#include "handlers/penney/table/answer.h"

static json_t *pattern_json(const table_answer_t *answer, size_t rank) {
    return penney_pattern_json(&answer->survey->rules, &answer->table.patterns[rank]);
}

static void dump_matrix(buffer_t *out, const void *table, size_t count) {
    for (size_t row = 0; row < count; row++) {
        buffer_add_char(dump_item(out), '[');
        for (size_t column = 0; column < count; column++) {
            if (row == column)
                buffer_add_text(dump_item(out), "null");
            else
                exact_dump(dump_item(out), penney_table_wins(table, row, column));
        }
        buffer_add_char(out, ']');
    }
}

static json_t *reply_json(const table_answer_t *answer, size_t rank) {
    const penney_table_t *table = &answer->table;
    size_t reply = table->replies[rank];
    const fmpq *wins = penney_table_wins(table, reply, rank);
    /* clang-format off */
    return json_pack("{so so so so so so*}",
        "pattern", pattern_json(answer, rank),
        "reply", pattern_json(answer, reply),
        "reply_wins", exact_json(wins),
        "draw", exact_json(answer->draws + rank),
        "reply_odds", penney_odds_json(wins, penney_table_wins(table, rank, reply)),
        "waiting_time", penney_wait_json(answer->waits, rank));
    /* clang-format on */
}

static json_t *cycle_json(const table_answer_t *answer) {
    json_t *cycle = json_array();
    size_t rank = answer->cycle_start;
    do {
        json_array_append_new(cycle, pattern_json(answer, rank));
        rank = answer->table.replies[rank];
    } while (rank != answer->cycle_start);
    return cycle;
}

static json_t *equilibrium_json(const table_answer_t *answer) {
    json_t *mix = json_array();
    for (size_t rank = 0; rank < answer->table.count; rank++)
        if (!fmpq_is_zero(answer->shares + rank))
            json_array_append_new(
                mix, json_pack("{soso}", "pattern", pattern_json(answer, rank), "share",
                               exact_json_decimal(exact_digits_of(answer->shares + rank))));
    return mix;
}

json_t *table_json(const void *solved) {
    const table_answer_t *answer = solved;
    json_t *patterns = json_array(), *replies = json_array();
    for (size_t rank = 0; rank < answer->table.count; rank++) {
        json_array_append_new(patterns, pattern_json(answer, rank));
        json_array_append_new(replies, reply_json(answer, rank));
    }
    /* clang-format off */
    return penney_answer_json(&answer->survey->rules, json_pack("{sI so so so so so* so*}",
        "length", answer->survey->length,
        "patterns", patterns,
        "matrix", dump_later(dump_matrix, &answer->table, answer->table.count),
        "replies", replies,
        "cycle", cycle_json(answer),
        "equilibrium", answer->shares ? equilibrium_json(answer) : NULL,
        "equilibrium_rounded", answer->shares ? json_boolean(answer->rounded) : NULL));
    /* clang-format on */
}
