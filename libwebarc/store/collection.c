#include "base/argument.h"
#include "store/audited.h"
#include "store/campaign_settings.h"
#include "store/membership.h"
#include "store/record_stamp.h"
#include "store/site_sweep.h"

/* Either may be NULL. */
typedef struct route {
    const char *source, *target;
} route;

static webarc_status select_named(wa_row **out, webarc_store *store, const char *name)
{
    webarc_status status =
        wa_row_select(out, store, WEBARC_KIND_COLLECTION, "k.name = ?1", WA_ARGS(wa_text(name)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no collection \"%s\"", name);
    return status;
}

webarc_status webarc_collection_find(webarc_collection **out, webarc_store *store, const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_ROW(row);
    WA_TRY(select_named(&row, store, name));
    *out = WA_ROW_GIVE(row, collection);
    return WEBARC_OK;
}

static webarc_status add(wa_buf *clean, webarc_store *store, const char *name)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "add a collection"));
    WA_TRY(wa_collection_name_clean(clean, name));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(wa_collection_add(store->db, clean->data));
    if (wa_db_changes(store->db) > 0)
        WA_TRY(wa_audit(store->db, &store->actor, "collection add", clean->data, NULL));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_collection_ensure(webarc_collection **out, webarc_store *store,
                                       const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_BUF(clean);
    WA_TRY(add(&clean, store, name));
    return webarc_collection_find(out, store, clean.data);
}

static webarc_status move_site(webarc_store *store, int64_t site_id, const void *context)
{
    const route *way = context;
    WA_SETTINGS(site);
    WA_TRY(wa_site_load(&site, store, site_id));
    if (way->source ? !wa_settings_drop(site, WA_SET_COLLECTION, way->source)
                    : wa_settings_have(site, WA_SET_COLLECTION, way->target))
        return WEBARC_END;
    if (way->target)
        WA_TRY(wa_settings_append(site, WA_SET_COLLECTION, way->target));
    WA_TRY(wa_site_save(store, site_id, site));
    const char *name = wa_settings_text(site, WA_SET_NAME);
    if (way->source)
        WA_TRY(wa_audit(store->db, &store->actor, "collection remove", way->source, name));
    return way->target ? wa_audit(store->db, &store->actor, "collection add", way->target, name)
                       : WEBARC_OK;
}

static webarc_status move(int64_t *count, webarc_store *store, route way, const webarc_query *query,
                          webarc_task *task)
{
    WA_ROW(source);
    WA_BUF(target);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "change a collection"));
    if (way.source)
        WA_TRY(select_named(&source, store, way.source));
    if (way.target)
        WA_TRY(add(&target, store, way.target));
    way.target = target.data;
    if (wa_str_equal(wa_str_of(way.source), wa_str_of(way.target)))
        return wa_fail(WEBARC_ERR_INVALID, "the sites would end where they are");
    return wa_site_sweep(count, store, query, move_site, &way, task);
}

webarc_status webarc_collection_move(int64_t *out, webarc_store *store, const char *source,
                                     const char *target, const webarc_query *query,
                                     webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(source);
    WA_NEED_TEXT_OR_NULL(target);
    return move(out, store, (route){source, target}, query, task);
}

static webarc_status move_records_and_campaigns(webarc_store *store, route way)
{
    WA_BUF(heir);
    WA_TRANSACTION(transaction);
    WA_TRY(way.target ? wa_collection_name_clean(&heir, way.target) : WEBARC_OK);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "change a collection"));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(wa_records_leave_collection(store->db, way.source, heir.data));
    WA_TRY(wa_campaigns_leave_collection(store->db, way.source, heir.data));
    return wa_transaction_commit(&transaction);
}

static webarc_status move_members(webarc_store *store, route way, webarc_task *task)
{
    webarc_query *members;
    int64_t count;
    WA_TRY(webarc_query_new(&members, WEBARC_KIND_SITE));
    webarc_status status =
        webarc_query_where_text(members, WEBARC_SITE_COLLECTIONS, WEBARC_EQ, way.source);
    if (status == WEBARC_OK)
        status = move(&count, store, way, members, task);
    webarc_query_free(members);
    return status == WEBARC_OK ? move_records_and_campaigns(store, way) : status;
}

webarc_status webarc_collection_dissolve(webarc_store *store, const char *name, const char *heir,
                                         webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED_TEXT_OR_NULL(heir);
    WA_TRY(move_members(store, (route){name, heir}, task));
    webarc_status status =
        wa_audited_run(store, (wa_deed){"collection dissolve", name},
                       "DELETE FROM collection WHERE name = ?1 AND NOT EXISTS"
                       " (SELECT 1 FROM membership m WHERE m.collection_id = collection.id)",
                       WA_ARGS(wa_text(name)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_BUSY, "the collection \"%s\" was changed meanwhile", name);
    return status;
}
