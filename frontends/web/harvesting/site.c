#include "web/harvesting/site.h"

webarc_status web_put_site(webarc_site **out, web_call *call)
{
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_serial *serial = NULL;
    TRY(webarc_site_find(&site, call->store, web_part(call, "site")));
    webarc_status status = webarc_serial_find(&serial, call->store, site->name);
    TRY(status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status);
    TRY(web_put_row(call, "site", site));
    TRY(web_put_row(call, "serial", serial));
    if (out)
        *out = TAKE(site);
    return WEBARC_OK;
}

webarc_status web_put_snapshot(webarc_snapshot **out, webarc_site **site, web_call *call)
{
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    int64_t number;
    TRY(web_put_site(site, call));
    TRY(web_number(&number, call, NULL, web_part(call, "snapshot")));
    const char *name = web_json_get_text(json_object_get(call->data, "site"), "name");
    TRY(webarc_snapshot_find(&snapshot, call->store, name, number));
    TRY(web_put_row(call, "snapshot", snapshot));
    if (out)
        *out = TAKE(snapshot);
    return WEBARC_OK;
}

webarc_status web_put_rules(web_call *call)
{
    json_t *rules = json_object();
    const webarc_crawl_rule_info *rule;
    TRY(web_put(call, "rules", rules));
    for (size_t i = 0; (rule = webarc_crawl_rule_at(i)); i++)
        TRY(web_json_set(
            rules, rule->name,
            json_pack("{s:s, s:s?}", "meaning", rule->meaning, "setting", rule->setting)));
    return WEBARC_OK;
}

webarc_status web_put_first(web_call *call, const char *name, const web_listing *listing)
{
    web_listing one = *listing;
    one.limit = 1;
    TRY(web_list_plainly(call, name, &one));
    json_t *row = json_array_get(json_object_get(json_object_get(call->data, name), "rows"), 0);
    return web_put(call, name, row ? json_incref(row) : json_null());
}

webarc_status web_put_activity(web_call *call, int64_t most_crawls)
{
    const web_listing running = {WEBARC_KIND_SNAPSHOT,
                                 WEB_WHERE({WEBARC_SNAPSHOT_STATE, WEBARC_EQ, "running"}),
                                 "started", most_crawls};
    TRY(web_list_plainly(call, "running", &running));
    return web_list_plainly(call, "workers", &(web_listing){WEBARC_KIND_WORKER});
}

webarc_status web_notice_of(web_call *call, const char *key, const char *name)
{
    return web_notice(call, key, json_pack("{s:s?}", "name", name));
}

static json_t *describe_hunk(const webarc_hunk *hunk, size_t longest)
{
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:s?, s:s?}", "before", web_json_excerpt(hunk->before, longest),
        "gone", web_json_excerpt(hunk->gone, longest), "added",
        web_json_excerpt(hunk->added, longest), "after", web_json_excerpt(hunk->after, longest),
        "setting", hunk->setting, "rule", hunk->rule);
}

webarc_status web_add_hunks(json_t *object, webarc_diff *diff, size_t most, size_t longest)
{
    const webarc_diff_summary *sum;
    const webarc_hunk *hunk;
    json_t *hunks = json_array();
    TRY(web_json_set(object, "hunks", hunks));
    TRY(webarc_diff_summarize(&sum, diff));
    TRY(web_json_set(object, "summary",
                     json_pack("{s:b, s:b, s:I, s:I, s:I}", "differs", sum->differs, "by_words",
                               sum->by_words, "kept", (json_int_t)sum->kept_words, "gone",
                               (json_int_t)sum->gone_words, "added",
                               (json_int_t)sum->added_words)));
    webarc_status status;
    for (size_t i = 0; (status = webarc_diff_hunk_at(&hunk, diff, i)) == WEBARC_OK && i < most; i++)
        TRY(web_json_append(hunks, describe_hunk(hunk, longest)));
    TRY(end_is_ok(status));
    return web_json_set(object, "more_hunks", json_boolean(status == WEBARC_OK));
}
