/* The limits of a list of cards, each with its reason. */
#pragma once

/* Bytes in the name of a resource or a tag. An answer repeats it for each card. */
#define LIMIT_SPICE_NAME_BYTES 200
/* In one cost. No spreadsheet's cell holds nearly as many, so longer text is refused unread. */
#define LIMIT_SPICE_COST_BYTES 1048576
/* An answer takes about 150 bytes for each card that it lists. */
#define LIMIT_SPICE_CARDS 500000
/* Cards times terms. The deck is dense, and the fit keeps several copies of it. */
#define LIMIT_SPICE_CELLS 4000000
/* In the common denominator of one column. Every cell of the column grows by that many digits. */
#define LIMIT_SPICE_DENOMINATOR_DIGITS 400
/* Those digits times the cards, so that only a small deck may have them all... */
#define LIMIT_SPICE_DENOMINATOR_DIGITS_TIMES_CARDS 8000
/* ...but a deck of any size may have this many, which holds three unrelated denominators. */
#define LIMIT_SPICE_DENOMINATOR_DIGITS_ALWAYS 60
/* Rows of a table that hold anything, before `where`. Each takes 24 bytes. */
#define LIMIT_SPICE_TABLE_ROWS 1000000
/* Columns of a table, ignored ones included. Their names are compared in pairs. */
#define LIMIT_SPICE_TABLE_COLUMNS 1000
/* Rows times columns of JSON rows, where absent keys take room too: what 16 MiB of CSV can hold. */
#define LIMIT_SPICE_TABLE_CELLS 16000000
/* Values in `where`. Each row is compared with them all. */
#define LIMIT_SPICE_WHERE_VALUES 100
