#include "server/config/address.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum {
    IPV4_OFFSET = 12
};

static address_t from_ipv4(struct in_addr ipv4) {
    address_t address = {.s6_addr = {[10] = 0xFF, [11] = 0xFF}};
    memcpy(address.s6_addr + IPV4_OFFSET, &ipv4, sizeof ipv4);
    return address;
}

static bool parse(address_t *address, const char *text, size_t length) {
    char copy[INET6_ADDRSTRLEN];
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    if (length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    struct in_addr ipv4;
    if (inet_pton(AF_INET, copy, &ipv4) != 1)
        return inet_pton(AF_INET6, copy, address) == 1;
    *address = from_ipv4(ipv4);
    return true;
}

bool address_parse_networks(networks_t *networks, const char *list) {
    networks->count = 0;
    while (*(list += strspn(list, ", "))) {
        size_t length = strcspn(list, ", /");
        if (networks->count == sizeof networks->ranges / sizeof *networks->ranges ||
            !parse(&networks->ranges[networks->count].base, list, length))
            return false;
        unsigned long width = memchr(list, ':', length) ? 128 : 32, bits = width;
        list += length;
        if (*list == '/') {
            size_t digits = strspn(++list, "0123456789");
            bits = strtoul(list, NULL, 10);
            list += digits;
            if (!digits || bits > width || !strchr(", ", *list))
                return false;
        }
        networks->ranges[networks->count++].bits = (unsigned)(128 - width + bits);
    }
    return true;
}

static bool is_within(const address_t *address, const networks_t *networks) {
    for (size_t i = 0; i < networks->count; i++) {
        const uint8_t *base = networks->ranges[i].base.s6_addr;
        unsigned bytes = networks->ranges[i].bits / 8, bits = networks->ranges[i].bits % 8;
        if (memcmp(address->s6_addr, base, bytes) == 0 &&
            (!bits || (address->s6_addr[bytes] ^ base[bytes]) >> (8 - bits) == 0))
            return true;
    }
    return false;
}

address_t address_of_socket(const struct sockaddr *socket_address) {
    if (socket_address->sa_family == AF_INET)
        return from_ipv4(((const struct sockaddr_in *)socket_address)->sin_addr);
    return ((const struct sockaddr_in6 *)socket_address)->sin6_addr;
}

void address_format(const address_t *address, char text[INET6_ADDRSTRLEN]) {
    if (IN6_IS_ADDR_V4MAPPED(address))
        inet_ntop(AF_INET, address->s6_addr + IPV4_OFFSET, text, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, address, text, INET6_ADDRSTRLEN);
}

address_t address_of_client(address_t peer, const char *forwarded_for, const networks_t *trusted) {
    size_t end = strlen(forwarded_for);
    while (end && is_within(&peer, trusted)) {
        const char *comma = memrchr(forwarded_for, ',', end);
        size_t start = comma ? (size_t)(comma - forwarded_for) + 1 : 0;
        address_t hop;
        if (!parse(&hop, forwarded_for + start, end - start))
            break;
        peer = hop;
        end = start ? start - 1 : 0;
    }
    return peer;
}
