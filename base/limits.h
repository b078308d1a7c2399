/* The limits that hold on every route, each with its reason. A puzzle keeps its own in a limits.h
 * of its folder. GET /limits reports them all. */
#pragma once

/* ---- Any request ---- */

/* A parsed value takes up to 200 bytes, so this bounds a parsed body at about 200 MB. */
#define LIMIT_JSON_VALUES 1000000
/* No request nests deeper than 4, and the parser recurses. */
#define LIMIT_JSON_DEPTH 32
/* In a form. Each takes a search of the field table; a long list takes commas. */
#define LIMIT_QUERY_PAIRS 20000
/* In a rational's numerator or denominator. Exact arithmetic costs more with every digit. */
#define LIMIT_RATIONAL_DIGITS 20

/* ---- The service. Operators set the rest: see server/config/settings.c ---- */

/* A solve that uses this much CPU time is long, and needs one of the few long slots. Everyday
 * requests take a hundredth of it. */
#define LIMIT_QUICK_SOLVE_MS 15
/* Bodies and answers up to this size may use the buffers' reserve, and travel in batches. */
#define LIMIT_SMALL_BYTES 16384
/* A connection's own memory, which the request line and headers must fit in. */
#define LIMIT_HEAD_BYTES 32768
/* In a GET. It leaves half of that memory to the headers, and nginx is set to pass as much. */
#define LIMIT_QUERY_BYTES 16000
/* How long a transfer may make no real progress. A client that is alive needs far less. */
#define LIMIT_STALL_MS 5000
/* Past that grace, an upload must average this. A dial-up modem would nearly do. */
#define LIMIT_SLOWEST_UPLOAD_BYTES_PER_SECOND 8192
/* Longer than the 60 s for which proxies keep a connection, so that they close it first. */
#define LIMIT_IDLE_MS 75000
/* Connections accepted beyond the setting, only to be told `busy` or to check health. */
#define LIMIT_SURPLUS_CONNECTIONS 64
/* Room for a UUID or a trace header's value, and no room to bloat the log. */
#define LIMIT_REQUEST_ID_BYTES 128
/* Log lines held for a slow reader, about 5,000 of them. Further ones are dropped and counted. */
#define LIMIT_LOG_BACKLOG_BYTES 1048576
