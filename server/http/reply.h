/* Sending an exchange's problem, or else its content, with the headers that go with it. */
#pragma once

#include "server/http/exchange.h"

/* Once the whole request has been read. False if the connection must be dropped. */
bool reply_send(client_t *client, bool then_close, const settings_t *settings);

/* Sends the problem in mid-request, where libmicrohttpd cannot, and ends the connection. */
void reply_cut_short(client_t *client, const settings_t *settings);
