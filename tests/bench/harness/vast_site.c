/* A site of any number of pages, each made when it is asked for: `vast-site PAGES`.
 *
 * Every page has a text of its own, links to a menu and to pages that are known already, and on
 * average 1.25 links that no page before it had. Those that lead past the last page are under
 * /private/, for the crawl to refuse, so that its last pages are as much work as its first.
 *
 * It prints its port, and then the monotonic clock at the first request and after each tenth. When
 * its input ends, it prints how many pages were asked for exactly once. */
#include <netinet/in.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum {
    MENU_LINKS = 8,
    KNOWN_LINKS = 4,
    PARAGRAPHS = 4,
    WORDS_PER_PARAGRAPH = 25,
    ROOM = 8192 /* for a request, or a page */
};

static uint64_t pages;
static atomic_uint *requests; /* for each page */
static _Atomic uint64_t served;

/* SplitMix64. */
static uint64_t draw(uint64_t *state)
{
    uint64_t x = *state += UINT64_C(0x9E3779B97F4A7C15);
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* Each of these writes at `out`, and gives the new end. */
static char *add_word(char *out, uint64_t bits, char after)
{
    for (int syllable = 0; syllable < 3; syllable++, bits >>= 6) {
        *out++ = "bdfghjklmnprstvz"[bits & 15];
        *out++ = "aeio"[bits >> 4 & 3];
    }
    *out++ = after;
    return out;
}

/* "/section/three-word-slug-NUMBER.html", whose order has nothing to do with the number's. */
static char *add_link(char *out, uint64_t page)
{
    uint64_t state = page;
    out = stpcpy(out, page < pages ? "<a href=\"/" : "<a href=\"/private/");
    if (page > 0) {
        out = add_word(out, draw(&state) % 40, '/');
        for (int i = 0; i < 3; i++)
            out = add_word(out, draw(&state), '-');
        out += sprintf(out, "%ju.html", (uintmax_t)page);
    }
    return stpcpy(out, "\">More</a>\n");
}

static uint64_t first_new_link(uint64_t page)
{
    return page > 0 ? MENU_LINKS + page + page / 4 : 1;
}

static char *add_page(char *out, uint64_t page)
{
    uint64_t state = ~page;
    out = stpcpy(add_word(stpcpy(out, "<!doctype html><title>"), draw(&state), ' '), "</title>\n");
    for (uint64_t i = 0; i < MENU_LINKS; i++)
        out = add_link(out, i);
    for (int i = 0; i < PARAGRAPHS * WORDS_PER_PARAGRAPH; i++)
        out = add_word(i % WORDS_PER_PARAGRAPH ? out : stpcpy(out, "\n<p>"), draw(&state), ' ');
    for (uint64_t i = first_new_link(page); i < first_new_link(page + 1); i++)
        out = add_link(out, i);
    for (int i = 0; i < KNOWN_LINKS; i++)
        out = add_link(out, draw(&state) % first_new_link(page));
    return out;
}

/* `pages` or more if there is no such page. */
static uint64_t page_asked_for(char *request)
{
    char *path = request + strlen("GET ");
    path[strcspn(path, " ")] = '\0';
    const char *dash = strrchr(path, '-');
    return dash ? strtoull(dash + 1, NULL, 10) : strcmp(path, "/") == 0 ? 0 : pages;
}

static void count(uint64_t page)
{
    struct timespec now;
    uint64_t before = served++;
    requests[page]++;
    if (before > 0 && (before + 1) * 10 / pages == before * 10 / pages)
        return;
    clock_gettime(CLOCK_MONOTONIC, &now);
    printf("%jd.%09ld\n", (intmax_t)now.tv_sec, now.tv_nsec);
}

static int answer(int connection, uint64_t page)
{
    char body[ROOM], whole[2 * ROOM];
    int size = page < pages ? (int)(add_page(body, page) - body) : 0;
    if (page < pages)
        count(page);
    size = snprintf(whole, sizeof whole,
                    "HTTP/1.1 %s\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n%.*s",
                    size > 0 ? "200 OK" : "404 Not Found", size, size, body);
    return send(connection, whole, (size_t)size, MSG_NOSIGNAL) == size;
}

static void *converse(void *argument)
{
    int connection = *(int *)argument;
    char request[ROOM] = "";
    size_t size = 0;
    for (ssize_t more; (more = read(connection, request + size, ROOM - 1 - size)) > 0;) {
        request[size += (size_t)more] = '\0';
        if (!strstr(request, "\r\n\r\n"))
            continue;
        if (!answer(connection, page_asked_for(request)))
            break;
        size = 0;
    }
    close(connection);
    free(argument);
    return NULL;
}

static void *take_calls(void *listener)
{
    for (;;) {
        pthread_t thread;
        int *connection = malloc(sizeof *connection);
        if (!connection || (*connection = accept(*(int *)listener, NULL, NULL)) < 0 ||
            pthread_create(&thread, NULL, converse, connection) != 0)
            abort();
        pthread_detach(thread);
    }
}

static int listen_on_loopback(void)
{
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0)
        abort();
    printf("%d\n", ntohs(address.sin_port));
    return listener;
}

int main(int argc, char **argv)
{
    static int listener;
    pthread_t thread;
    pages = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
    if (pages == 0 || !(requests = calloc(pages, sizeof *requests)))
        return EXIT_FAILURE;
    setvbuf(stdout, NULL, _IOLBF, 0);
    listener = listen_on_loopback();
    if (pthread_create(&thread, NULL, take_calls, &listener) != 0)
        return EXIT_FAILURE;
    while (getchar() != EOF)
        continue;
    uintmax_t once = 0;
    for (uint64_t page = 0; page < pages; page++)
        once += requests[page] == 1;
    printf("%ju\n", once);
    return EXIT_SUCCESS;
}
