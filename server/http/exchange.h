/* A connection, and the one request that it carries at a time. */
#pragma once

#include "server/http/head.h"
#include "server/pool/job.h"

typedef enum {
    PHASE_WAITING,   /* for a request line */
    PHASE_HEAD,      /* reading the headers */
    PHASE_UPLOAD,    /* reading the body */
    PHASE_SOLVING,   /* the job is the pool's */
    PHASE_SOLVED,    /* the job is back, and its answer not yet queued */
    PHASE_DOWNLOAD,  /* sending the answer */
    PHASE_LINGERING, /* refused in mid-request; reading on, so that no reset destroys the refusal */
    PHASE_CLOSING,   /* shut down, which libmicrohttpd will notice */
} phase_t;

typedef struct {
    int64_t began_at; /* 0 between requests */
    head_t head;
    bool is_late; /* it began during the drain, which does not wait for it */
    buffer_t body;
    size_t body_claim;
    size_t bytes_in; /* kept or not */
    job_t job;
    bool is_suspended;

    problem_t problem; /* once set, the rest of the body is discarded */
    content_t content;
    unsigned status; /* 0 until a reply is sent */
} exchange_t;

typedef struct client {
    struct MHD_Connection *connection;
    int socket;
    address_t peer;
    char peer_text[INET6_ADDRSTRLEN];
    bool is_surplus;       /* beyond the limit on connections */
    bool is_reused;        /* it has had an answer */
    int64_t bytes_counted; /* in its requests so far; -1 after one in chunks */
    phase_t phase;
    int64_t phase_began_at;
    exchange_t exchange;
    LIST_ENTRY(client) link;
} client_t;

void client_enter(client_t *client, phase_t phase);

/* Logs and counts the request, if there is one, and releases what it holds. */
void client_end_exchange(client_t *client, bool client_left);

/* The body is no longer needed. */
void exchange_drop_body(exchange_t *exchange);

/* Keeps a piece of the body, or sets the problem. */
void exchange_take_body(exchange_t *exchange, const char *bytes, size_t size,
                        const settings_t *settings);

/* Gives the question a tag, if it is all in the URL. True if the client has that answer already. */
bool exchange_tag_question(exchange_t *exchange);

/* Turns the job's outcome into the exchange's content or problem. */
void exchange_take_answer(exchange_t *exchange);
