/* threads STORE URL URL: two crawls and a reader share one store, each on a thread of its own. */
#include <pthread.h>
#include <stdatomic.h>

#include "host.h"

static const char *path;
static atomic_int crawls_left = 2;

static void *crawl_twice(void *url)
{
    MUST(host_harvest(path, url));
    MUST(host_harvest(path, url));
    crawls_left--;
    return NULL;
}

static void on_problem(const webarc_problem *problem, void *context)
{
    (void)context;
    fprintf(stderr, "%s: %s\n", problem->file, problem->message);
}

static size_t read_store(void)
{
    webarc_store *store;
    size_t size = 0;
    MUST(webarc_store_open(&store, path, WEBARC_OPEN_CREATE));
    MUST(host_read_all(&size, store));
    MUST(webarc_store_verify(store, NULL, 0, on_problem, NULL, NULL));
    webarc_store_free(store);
    return size;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 4);
    path = argv[1];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        REQUIRE(pthread_create(&threads[i], NULL, crawl_twice, argv[2 + i]) == 0);
    while (crawls_left > 0)
        read_store();
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    printf("%zu\n", read_store());
    return 0;
}
