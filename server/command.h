/* The binary as a command that answers one question, with the service's handlers and limits. */
#pragma once

#include "server/config/settings.h"

enum {
    EXIT_USAGE = 2
};

/* Asks settings->words, and returns the exit status: 0 with the answer on standard output, or 1
 * with the problem on standard error. On EXIT_USAGE it has printed nothing, and `error` says why,
 * in words that are not yet escaped. */
int command_ask(const settings_t *settings, buffer_t *error);
