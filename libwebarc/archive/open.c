#include "archive/open.h"

#include "archive/finish.h"
#include "archive/prune/chores.h"
#include "archive/publishing/publish.h"
#include "base/argument.h"
#include "store/recovery.h"
#include "store/worker.h"

static webarc_status repair_site(webarc_store *store, int64_t site_id)
{
    WA_AUTO(wa_lease_release) wa_lease lease = {0};
    WA_TRY(wa_lease_try(&lease, store, site_id));
    return wa_finish_the_rest(&lease, store, NULL);
}

void wa_store_repair(webarc_store *store)
{
    int64_t site_id = 0;
    wa_workers_bury(store);
    wa_chores_catch_up(store);
    while (wa_db_int(&site_id, store->db,
                     "SELECT site_id FROM snapshot WHERE site_id > ?1"
                     " AND (state = 'running' OR finishing IS NOT NULL) AND NOT EXISTS"
                     " (SELECT 1 FROM visit v WHERE v.site_id = snapshot.site_id"
                     "  AND v.worker_token IS NOT NULL) ORDER BY site_id LIMIT 1",
                     WA_ARGS(wa_int(site_id))) == WEBARC_OK)
        repair_site(store, site_id);
}

webarc_status webarc_store_connect(webarc_store **out, const char *path, const char *database,
                                   unsigned flags)
{
    WA_NEED_OUT(out);
    WA_NEED(path);
    WA_NEED_THAT(path, path[0], "is empty");
    WA_NEED_BITS(flags, WEBARC_OPEN_CREATE | WEBARC_OPEN_RECOVER);
    WA_NEED_TEXT_OR_NULL(database);
    const char *address = database ? database : secure_getenv("WEBARC_DATABASE");
    address = address && address[0] ? address : NULL;
    if (flags & WEBARC_OPEN_RECOVER)
        WA_TRY(wa_database_recover(path, address));
    WA_TRY(wa_store_attach(out, path, address, flags & WEBARC_OPEN_CREATE));
    if (wa_db_is_read_only((*out)->db))
        return WEBARC_OK;
    (*out)->on_change = wa_publish_after_change;
    wa_store_repair(*out);
    return WEBARC_OK;
}

webarc_status webarc_store_open(webarc_store **out, const char *path, unsigned flags)
{
    return webarc_store_connect(out, path, NULL, flags);
}
