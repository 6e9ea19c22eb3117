#include "web/listener.h"

#include <errno.h>
#include <netdb.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/text.h"

enum {
    LONGEST_ADDRESS = 80,
    HIGHEST_PORT = 65535
};

static webarc_status refuse(const web_options *options, const char *where, webarc_status status,
                            const char *why)
{
    char message[512];
    snprintf(message, sizeof message, "cannot listen at \"%.100s\": %s", where, why);
    options->complain(message);
    return status;
}

static bool is_port(const char *text)
{
    return text_is_digits(text) && strtol(text, NULL, 10) <= HIGHEST_PORT;
}

/* No name is looked up, so what is exposed is just what was typed. A port alone is on loopback. */
static struct addrinfo *parse(const char *text)
{
    const char *colon = strrchr(text, ':');
    const char *port = colon ? colon + 1 : text;
    int length = colon ? (int)(colon - text) : 0;
    int brackets = length >= 2 && text[0] == '[' && text[length - 1] == ']';
    char host[LONGEST_ADDRESS];
    snprintf(host, sizeof host, "%.*s", length - 2 * brackets, text + brackets);
    bool is_loopback = !colon || strcmp(host, "localhost") == 0;
    struct addrinfo *found;
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                             .ai_family = brackets ? AF_INET6 : AF_INET,
                             .ai_socktype = SOCK_STREAM};
    if (!is_port(port) || getaddrinfo(is_loopback ? "127.0.0.1" : host, port, &hints, &found) != 0)
        return NULL;
    return found;
}

static bool describe(web_listener *listener, bool is_ipv6)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[LONGEST_ADDRESS], port[sizeof "65535"];
    if (getsockname(listener->socket, (struct sockaddr *)&bound, &size) != 0 ||
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    snprintf(listener->origin, sizeof listener->origin, is_ipv6 ? "http://[%s]:%s" : "http://%s:%s",
             host, port);
    return true;
}

/* Gives an errno, or 0. */
static int open_socket(web_listener *listener, const struct addrinfo *address)
{
    int fd = listener->socket = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return errno;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0 &&
        describe(listener, address->ai_family == AF_INET6))
        return 0;
    int error = errno;
    close(fd);
    return error;
}

webarc_status web_listen(web_listener *out, const char *where, const web_options *options)
{
    struct addrinfo *address = parse(where);
    if (!address)
        return refuse(options, where, WEBARC_ERR_INVALID,
                      "give an IP address and a port, such as 127.0.0.1:8080 or [::1]:8080");
    int error = open_socket(out, address);
    freeaddrinfo(address);
    return error ? refuse(options, where, WEBARC_ERR_IO, strerror(error)) : WEBARC_OK;
}
