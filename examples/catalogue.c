/* Publishes the records of a file, which may be oai_dc XML, JSON, CSV or XLSX, and prints the whole
 * catalogue as MARCXML.
 *
 *     catalogue STORE FILE
 */
#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

#include "check.h"

static void publish_records(webarc_store *store, const char *path)
{
    webarc_feed *feed;

    check(webarc_feed_open(&feed, path, NULL, NULL, NULL));
    check(webarc_feed_import(feed, store, NULL, WEBARC_IMPORT_PUBLISH, NULL, NULL, NULL));
    webarc_feed_free(feed);
}

static void print_catalogue(webarc_store *store)
{
    webarc_dump *dump;
    const char *lines;

    check(webarc_dump_new(&dump, store, NULL, WEBARC_DUMP_FORMAT_MARCXML));
    while (check(webarc_dump_next(&lines, dump, NULL)))
        fputs(lines, stdout);
    webarc_dump_free(dump);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: catalogue STORE FILE\n", stderr);
        return 2;
    }
    webarc_store *store;
    check(webarc_store_open(&store, argv[1], WEBARC_OPEN_CREATE));
    publish_records(store, argv[2]);
    print_catalogue(store);

    webarc_store_free(store);
    return EXIT_SUCCESS;
}
