/* The operator's settings: a flag, else a PUZZLED_* variable, else a default to suit the machine.
 */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "server/config/address.h"
#include "server/config/machine.h"

typedef enum {
    COMMAND_SERVE,
    COMMAND_ASK,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_HEALTHCHECK,
} command_t;

typedef struct {
    command_t command;
    char **words; /* for COMMAND_ASK: the arguments that are no flags, and then NULL */
    const char *host;
    int64_t port;
    int64_t workers; /* long solves at once; as many processes again take quick ones */
    int64_t deadline_ms;
    int64_t memory_bytes; /* for each worker */
    int64_t queue;        /* long solves that may wait */
    int64_t body_bytes;
    int64_t buffer_bytes; /* of bodies and answers, over all connections */
    int64_t connections;
    int64_t transfer_ms;
    bool log;
    const char *cors_origins; /* separated by commas; "" for none */
    networks_t trusted_proxies;
} settings_t;

/* On false, `error` says why, in words that are not yet escaped. */
bool settings_read(settings_t *settings, int argc, char **argv, const machine_t *machine,
                   buffer_t *error);

void settings_help(buffer_t *out);
