/* The rows that cannot be read. All are gathered, so that one refusal tells of them all and its
 * fixes can say how many rows they would drop. */
#pragma once

#include "handlers/spice/sheet/notices.h"

/* {0} is empty. */
typedef struct {
    lines_t blank; /* rows whose only fault is to have no points */
    lines_t bad;

    /* Of the first bad cell. */
    size_t column;
    size_t in_column; /* how many bad cells share it */
    buffer_t complaint;
    bool suits_mana;
    size_t spared; /* cards whose nulls were read as 0, which skip_bad_rows would leave out too */
} faults_t;

/* `complaint` completes a sentence that starts with the cell. */
void faults_add(faults_t *faults, const grid_row_t *row, size_t column, const char *complaint,
                bool suits_mana);

/* Refuses the faults, unless the request skips them and some of the other rows are cards. */
bool faults_settle(faults_t *faults, const reading_t *reading, size_t cards, problem_t *problem);
