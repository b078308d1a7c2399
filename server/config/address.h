/* Clients' addresses, and which of them are proxies to be believed. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>

/* IPv4 is held as IPv4-mapped IPv6, so that one comparison serves both. */
typedef struct in6_addr address_t;

typedef struct {
    struct {
        address_t base;
        unsigned bits;
    } ranges[64];
    size_t count;
} networks_t;

/* "10.0.0.0/8, ::1". False if an item is neither an address nor a range, or there are too many. */
bool address_parse_networks(networks_t *networks, const char *list);

address_t address_of_socket(const struct sockaddr *socket_address);
void address_format(const address_t *address, char text[INET6_ADDRSTRLEN]);

/* Follows X-Forwarded-For back from `peer` for as long as each hop is a trusted proxy. */
address_t address_of_client(address_t peer, const char *forwarded_for, const networks_t *trusted);
