/* The best reply: the pattern, as long as the first opponent's, with the highest chance to win.
 *
 * The candidates are passed three times: to group them and estimate the cost, to solve one race for
 * each group, and to list the members of the best groups.
 *
 * In a limited game a pattern wins no more often than it is expected to appear. So the likeliest
 * candidate is solved first, and those too rare to match it are passed over. On a loaded die that
 * is nearly all of them.
 *
 * In a long scored game the exact counts run to thousands of bits. There each candidate first gets
 * a ceiling on its chance, from short counts. The one with the highest is solved, and those whose
 * ceilings lie below its chance are passed over too. */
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
