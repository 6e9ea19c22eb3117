/* Good arguments of every type, for the program that test_arguments.py writes from the headers. */
#ifndef TEST_HOSTS_ARGUMENTS_H
#define TEST_HOSTS_ARGUMENTS_H

#include "host.h"

/* Each is named after its type. */
static struct {
    webarc_store *webarc_store;
    webarc_settings *webarc_settings;
    webarc_site *webarc_site;
    webarc_crawl *webarc_crawl;
    webarc_task *webarc_task;
    webarc_query *webarc_query;
    webarc_cursor *webarc_cursor;
    webarc_body *webarc_body;
    webarc_dedup *webarc_dedup;
    webarc_diff *webarc_diff;
    webarc_record *webarc_record;
    webarc_directory *webarc_directory;
    webarc_feed *webarc_feed;
    webarc_dump *webarc_dump;
    webarc_request *webarc_request;
    webarc_response *webarc_response;
} good;

/* Any text will do as a list of URLs. */
static inline void make_good_directory(void)
{
    MUST(webarc_directory_open(&good.webarc_directory, __FILE__, (const char *[]){"1=url", NULL},
                               NULL, NULL));
}

static inline void make_good_arguments(const char *path, const char *url)
{
    MUST(host_harvest(path, url));
    MUST(webarc_store_open(&good.webarc_store, path, 0));
    MUST(webarc_settings_new(&good.webarc_settings));
    MUST(webarc_site_find(&good.webarc_site, good.webarc_store, url));
    MUST(webarc_crawl_new(&good.webarc_crawl, good.webarc_store, good.webarc_site, NULL));
    MUST(webarc_task_new(&good.webarc_task));
    MUST(webarc_query_new(&good.webarc_query, WEBARC_KIND_SITE));
    MUST(webarc_query_run(&good.webarc_cursor, good.webarc_store, good.webarc_query));
    MUST(webarc_body_open_log(&good.webarc_body, good.webarc_store, good.webarc_site->name, 1));
    MUST(webarc_record_new(&good.webarc_record));
    MUST(webarc_dedup_open(&good.webarc_dedup, NULL));
    MUST(webarc_diff_buffers(&good.webarc_diff, "", 0, "", 0, NULL, NULL, NULL));
    make_good_directory();
    MUST(webarc_feed_of_endpoint(&good.webarc_feed, url, NULL));
    MUST(webarc_dump_new(&good.webarc_dump, good.webarc_store, NULL, WEBARC_DUMP_FORMAT_JSON));
    MUST(webarc_request_new(&good.webarc_request, "GET", url, ""));
    MUST(webarc_store_answer(&good.webarc_response, good.webarc_store, WEBARC_PROTOCOL_SRU,
                             good.webarc_request));
}

#endif
