/* starve STORE URL N: harvests twice and reads back, while the library's Nth allocation fails.
 *
 * Prints how many it made, the bytes it read, the status and the message. The linker sends the
 * library's calls here, and jansson's count too, since the library checks those itself. */
#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#include <jansson.h>

#include "host.h"

static atomic_long made;
static long doomed;

static int must_fail(void)
{
    if (++made != doomed)
        return 0;
    errno = ENOMEM;
    return 1;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
#define WRAP(name, parameters, arguments)                    \
    void *__real_##name parameters;                          \
    void *__wrap_##name parameters                           \
    {                                                        \
        return must_fail() ? NULL : __real_##name arguments; \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(strdup, (const char *text), (text))
/* NOLINTEND(bugprone-reserved-identifier) */

static webarc_status explain(webarc_store *store, const char *url)
{
    webarc_decision *decision;
    char *text = NULL;
    webarc_status status = webarc_decision_find(&decision, store, url, NULL, WEBARC_NONE);
    if (status == WEBARC_OK)
        status = webarc_row_write(&text, decision, WEBARC_ROW_FORMAT_JSON);
    webarc_text_free(text);
    webarc_row_free(decision);
    return status;
}

static webarc_status work(size_t *size, const char *path, const char *url)
{
    webarc_store *store = NULL;
    webarc_status status = host_harvest(path, url);
    if (status == WEBARC_OK)
        status = host_harvest(path, url);
    if (status == WEBARC_OK)
        status = webarc_store_open(&store, path, 0);
    if (status == WEBARC_OK)
        status = host_read_all(size, store);
    if (status == WEBARC_OK)
        status = explain(store, url);
    if (status == WEBARC_OK)
        status = webarc_store_verify(store, NULL, 0, NULL, NULL, NULL);
    webarc_store_free(store);
    return status;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 4);
    doomed = strtol(argv[3], NULL, 10);
    json_set_alloc_funcs(malloc, free);
    size_t size = 0;
    webarc_status status = work(&size, argv[1], argv[2]);
    printf("%ld %zu %d %s\n", made, size, status, status ? webarc_error_message() : "-");
    return 0;
}
