/* The limits of a file of several sheets, each with its reason. */
#pragma once

/* The parts of a workbook that are read, together. Their XML takes a few seconds to parse. */
#define LIMIT_SPICE_UNPACKED_BYTES 268435456
/* Text in the cells of all sheets, where a shared string or a repeated cell counts each time. */
#define LIMIT_SPICE_BOOK_TEXT_BYTES 134217728
/* Each is listed in the answer, and may be tried for cards. */
#define LIMIT_SPICE_SHEETS 1000
/* Sheets that are read as one list. Every path in a JSON file may be compared with each. */
#define LIMIT_SPICE_SHEETS_JOINED 100
/* What the XML parser may hold: open elements, their names, and one tag. A real part needs a
 * quarter of it, nearly all for the block being parsed. */
#define LIMIT_SPICE_XML_PARSER_BYTES 4194304
