/* Harvests a site, lists what it got, and reads the start page back.
 *
 *     harvest STORE URL
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

#include "check.h"

static void show_progress(webarc_task *task, void *context)
{
    (void)context;
    fprintf(stderr, "%" PRId64 " captured, %" PRId64 " waiting\r",
            webarc_task_figure(task, WEBARC_FIGURE_DONE),
            webarc_task_figure(task, WEBARC_FIGURE_WAITING));
}

static void run_watched(webarc_crawl *crawl)
{
    webarc_task *task;

    check(webarc_task_new(&task));
    check(webarc_task_on_progress(task, show_progress, NULL));
    check(webarc_crawl_run(crawl, task));
    webarc_task_free(task);
}

static webarc_snapshot *harvest(webarc_store *store, const char *url)
{
    webarc_settings *settings;
    webarc_site *site;
    webarc_crawl *crawl;
    webarc_snapshot *snapshot;

    check(webarc_settings_new(&settings));
    check(webarc_settings_set(settings, "depth", "1"));
    check(webarc_settings_set(settings, "offsite", "none"));
    check(webarc_site_ensure(&site, store, url, settings));
    check(webarc_crawl_new(&crawl, store, site, NULL));
    run_watched(crawl);
    check(webarc_crawl_snapshot(&snapshot, crawl));

    webarc_crawl_free(crawl);
    webarc_row_free(site);
    webarc_settings_free(settings);
    return snapshot;
}

static void list_captures(webarc_store *store, const webarc_snapshot *snapshot)
{
    webarc_query *query;
    webarc_cursor *cursor;
    const webarc_capture *capture;

    check(webarc_query_new(&query, WEBARC_KIND_CAPTURE));
    check(webarc_query_where_text(query, WEBARC_CAPTURE_SITE, WEBARC_EQ, snapshot->site));
    check(webarc_query_where_int(query, WEBARC_CAPTURE_SNAPSHOT, WEBARC_EQ, snapshot->number));
    check(webarc_query_run(&cursor, store, query));
    while (check(webarc_capture_next(&capture, cursor)))
        printf("%" PRId64 " %8" PRId64 " %s\n", capture->status, capture->size, capture->url);

    webarc_cursor_free(cursor);
    webarc_query_free(query);
}

static void print_page(webarc_store *store, const char *url)
{
    webarc_capture *capture;
    webarc_body *body;
    char buffer[8192];
    size_t count;

    check(webarc_capture_find(&capture, store, url, NULL, WEBARC_NONE));
    check(webarc_body_open(&body, store, capture->id, WEBARC_PART_CONTENT));
    while (check(webarc_body_read(&count, body, buffer, sizeof buffer)))
        fwrite(buffer, 1, count, stdout);

    webarc_body_free(body);
    webarc_row_free(capture);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: harvest STORE URL\n", stderr);
        return 2;
    }
    webarc_store *store;
    check(webarc_store_open(&store, argv[1], WEBARC_OPEN_CREATE));
    webarc_snapshot *snapshot = harvest(store, argv[2]);
    list_captures(store, snapshot);
    print_page(store, argv[2]);

    webarc_row_free(snapshot);
    webarc_store_free(store);
    return EXIT_SUCCESS;
}
