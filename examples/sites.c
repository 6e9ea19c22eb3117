/* Adds the sites of a spreadsheet to a collection, and harvests those that are due. Run it again
 * whenever the spreadsheet changes, or from cron.
 *
 *     sites STORE FILE COLLECTION
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

#include "check.h"

static void tell_of_row(const webarc_import_entry *entry, void *context)
{
    (void)context;
    if (entry->effect == WEBARC_IMPORT_EFFECT_ADDED)
        printf("added %s\n", entry->site);
    else if (entry->effect == WEBARC_IMPORT_EFFECT_SKIPPED)
        fprintf(stderr, "line %" PRId64 ": %s\n", entry->line, entry->detail);
}

static void import_sites(webarc_store *store, const char *path, const char *collection)
{
    webarc_directory *directory;
    webarc_settings *settings;

    check(webarc_directory_open(&directory, path, NULL, NULL, NULL));
    check(webarc_settings_new(&settings));
    check(webarc_settings_set(settings, "collection", collection));
    check(webarc_directory_import(directory, store, settings, 0, tell_of_row, NULL, NULL));

    webarc_settings_free(settings);
    webarc_directory_free(directory);
}

static void list_sites(webarc_store *store, const char *collection)
{
    webarc_query *query;
    webarc_cursor *cursor;
    const webarc_site *site;

    check(webarc_query_new(&query, WEBARC_KIND_SITE));
    check(webarc_query_where_text(query, WEBARC_SITE_COLLECTIONS, WEBARC_EQ, collection));
    check(webarc_query_sort(query, WEBARC_SITE_NAME, WEBARC_ASCENDING));
    check(webarc_query_run(&cursor, store, query));
    while (check(webarc_site_next(&site, cursor)))
        printf("%s: %" PRId64 " snapshots\n", site->name, site->snapshots);

    webarc_cursor_free(cursor);
    webarc_query_free(query);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: sites STORE FILE COLLECTION\n", stderr);
        return 2;
    }
    webarc_store *store;
    check(webarc_store_open(&store, argv[1], WEBARC_OPEN_CREATE));
    import_sites(store, argv[2], argv[3]);
    check(webarc_store_run(store, argv[3], NULL, 8, WEBARC_RUN_ONCE, NULL));
    list_sites(store, argv[3]);

    webarc_store_free(store);
    return EXIT_SUCCESS;
}
