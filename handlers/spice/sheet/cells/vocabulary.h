/* What the usual column names mean, in English, Japanese and the main European languages. */
#pragma once

#include <stdbool.h>

typedef enum {
    MEANS_NOTHING,
    MEANS_POINTS_LETTER, /* P, which could also be purple */
    MEANS_POINTS_LIKE,   /* Total VP, but also Hit points */
    MEANS_POINTS,
    MEANS_COST_LIKE, /* Gems, which could also be what the card yields */
    MEANS_COST,
    MEANS_NAME,
    MEANS_ID,
    MEANS_LABEL,        /* Level, Year, Notes */
    MEANS_COPIES,       /* Quantity */
    MEANS_DERIVED_LIKE, /* Net, which could also catch fish */
    MEANS_DERIVED,      /* Total, VP per coin */
    MEANS_SHEET,        /* never by its name: the column that joining sheets adds */
} meaning_t;

meaning_t vocabulary_meaning(const char *name);

typedef enum {
    SUMMARY_NONE,
    SUMMARY_STATISTIC, /* Average: it could name a card, unless the row comes last */
    SUMMARY_EXTREME,   /* Max or Count: even last it could name a card, unless it is set apart */
    SUMMARY_LIKE,      /* Total of all cards, but also Total War: only its numbers tell */
    SUMMARY_TOTAL,
} summary_t;

/* What the first cell of a row says of the row. */
summary_t vocabulary_summary(const char *label);

/* Whether any word of it says so, as in cost_wood, or "sum of the above". */
bool vocabulary_speaks_of_cost(const char *name);
bool vocabulary_speaks_of_money(const char *name);
bool vocabulary_speaks_of_worth(const char *name);
bool vocabulary_speaks_of_gain(const char *name);
bool vocabulary_speaks_of_record(const char *name); /* of the card's print or its playtests */
bool vocabulary_speaks_of_condition(const char *text);
bool vocabulary_speaks_of_summary(const char *label);

/* What the words of a name say of a cost in parts. */
enum {
    PART_COST = 1,
    PART_ENDS_IN_COST = 2, /* Resource cost, which is an amount */
    PART_THING = 4,        /* Resource, Material */
    PART_KIND = 8,         /* Type, Id */
    PART_COLOUR = 16,
    PART_AMOUNT = 32,
};

/* None for a name that speaks of a gain. */
unsigned vocabulary_of_part(const char *name);

/* Rewards or Effects. */
bool vocabulary_names_rewards(const char *name);

/* Whether all of it says that a row holds what each resource is worth. */
bool vocabulary_names_rates(const char *label);
