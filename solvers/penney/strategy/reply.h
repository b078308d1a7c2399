/* The best reply: the pattern, as long as the first opponent's, with the highest chance to win.
 *
 * The candidates are counted, pruned (pruning.h), and sorted into groups, which gives the cost.
 * Then one race is solved for each group, and the members of the best groups are listed. */
#pragma once

#include "solvers/penney/cost.h"
#include "solvers/penney/pattern.h"

typedef enum {
    PENNEY_REPLY_FOUND,
    PENNEY_REPLY_NONE_LEFT, /* the opponents hold every pattern of that length */
    PENNEY_REPLY_TOO_MANY,  /* more than LIMIT_PENNEY_CANDIDATES */
    PENNEY_REPLY_TOO_COSTLY,
} penney_reply_status_t;

/* The best replies in symbol order: the one that plays, and those listed as equally good. */
typedef struct {
    size_t count;
    size_t length;
    uint8_t *symbols; /* end to end; release with free() */
} penney_replies_t;

penney_reply_status_t penney_best_replies(const penney_game_t *game, penney_lineup_t opponents,
                                          penney_budget_t *budget, penney_replies_t *replies);

/* The same, without the help of the theorem. */
penney_reply_status_t penney_search_replies(const penney_game_t *game, penney_lineup_t opponents,
                                            penney_budget_t *budget, penney_replies_t *replies);
