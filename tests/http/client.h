/* A plain HTTP client over loopback sockets, so that tests control every byte. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    int status; /* 0 if the connection ended first */
    char head[2048];
    char body[16384]; /* its start, if it is longer */
    size_t body_size;
} reply_t;

int client_connect(int port);
void client_send(int socket, const char *format, ...) PRINTF_LIKE(2);
/* False if the other side has closed. */
bool client_send_bytes(int socket, const void *bytes, size_t size);
/* Connects and sends a whole POST, leaving its response to be read. */
int client_start_post(int port, const char *path, const char *body);

/* Reads one response. */
reply_t client_read(int socket);
/* The same, and closes the socket. */
reply_t client_finish(int socket);
/* Reads to the end of the connection, closes it, and returns how many bytes there were. */
size_t client_drain(int socket);

reply_t client_get(int port, const char *path);
reply_t client_post(int port, const char *path, const char *body);
/* Sends exactly this text. */
reply_t client_ask(int port, const char *request);

/* Each of these takes the response by value, so that a call can be passed straight in. */
void assert_answer(reply_t response, int status, const char *part_of_body);
void assert_problem(reply_t response, int status, const char *code);
/* `line` is such as "Retry-After: 1". */
void assert_header(reply_t response, const char *line);
