/* Reindexing only adds and mends, so all that people typed stays. A revisit's original may lie in
 * any site's folder: all records are entered before any snapshot is concluded. */
#include "archive/reindex/reindex.h"

#include <webarc/backup.h>

#include "archive/import/revisit.h"
#include "archive/open.h"
#include "archive/prune/erase.h"
#include "archive/reindex/steps.h"
#include "base/argument.h"
#include "base/task.h"
#include "search/indexing.h"
#include "store/audited.h"
#include "store/files_lock.h"

/* A snapshot that is paused is as its rows say. */
static webarc_status enter_folder(wa_verifier *verifier, int64_t site_id, const char *site_folder,
                                  const char *name)
{
    WA_AUTO(wa_folder_close) wa_folder folder = {verifier, site_id};
    int64_t is_reindexed;
    WA_TRY(wa_folder_open(&folder, site_folder, name));
    WA_TRY(wa_reindex_snapshot(&folder));
    WA_TRY(wa_db_int(&is_reindexed, verifier->store->db,
                     "SELECT is_reindexed FROM snapshot"
                     " WHERE id = ?1 AND state NOT IN ('running', 'paused')",
                     WA_ARGS(wa_int(folder.snapshot_id))));
    WA_TRY(wa_reindex_spares(&folder));
    WA_TRY(wa_reindex_files(&folder, is_reindexed != 0));
    return is_reindexed ? wa_reindex_decisions(&folder) : WEBARC_OK;
}

static webarc_status pass_over_if_busy(wa_verifier *verifier, const char *site_folder,
                                       webarc_status status)
{
    if (status != WEBARC_ERR_BUSY)
        return status;
    wa_message_set("the site is being harvested, and was passed over");
    wa_verifier_report(verifier, site_folder, WEBARC_NONE, NULL);
    return WEBARC_OK;
}

/* Its row comes before those of its snapshots, and no crawl may begin between them. */
static webarc_status add_site(int64_t *id, wa_verifier *verifier, const char *site_folder,
                              const wa_names *folders)
{
    if (folders->count > 0)
        WA_TRY(wa_db_run(verifier->store->db, "UPDATE store SET must_reindex = 1", NULL));
    return wa_reindex_site(id, verifier, site_folder, folders);
}

/* It takes the site's lock and no lease, which would cut files back to what the rows say. */
static webarc_status enter_site(wa_verifier *verifier, const char *site_folder)
{
    webarc_store *store = verifier->store;
    WA_NAMES(folders);
    WA_LOCK(site);
    WA_LOCK(documents);
    int64_t id;
    WA_TRY(wa_names_list(&folders, store->path, site_folder, WA_SNAPSHOT_FOLDERS));
    webarc_status status = wa_db_int(&id, store->db, "SELECT id FROM site WHERE folder = ?1",
                                     WA_ARGS(wa_text(site_folder)));
    WA_TRY(status == WEBARC_END ? add_site(&id, verifier, site_folder, &folders) : status);
    WA_TRY(wa_store_lock(&site, store, WA_LOCK_SITE, id));
    WA_TRY(wa_store_lock(&documents, store, WA_LOCK_DOCUMENTS, id));
    for (size_t i = 0; i < folders.count; i++)
        WA_TRY(wa_end_is_ok(enter_folder(verifier, id, site_folder, folders.items[i])));
    return WEBARC_OK;
}

static webarc_status visit_site(wa_verifier *verifier, const char *site_folder)
{
    return pass_over_if_busy(verifier, site_folder,
                             wa_end_is_ok(enter_site(verifier, site_folder)));
}

/* Visits those within a folder that are named in hexadecimal, as sites and their groups are. */
static webarc_status visit_each(wa_verifier *verifier, const char *folder,
                                webarc_status (*visit)(wa_verifier *, const char *))
{
    WA_NAMES(names);
    WA_BUF(path);
    WA_TRY(wa_names_list(&names, verifier->store->path, folder, "+([0-9a-f])"));
    for (size_t i = 0; i < names.count; i++) {
        WA_TRY(wa_task_tick(verifier->task));
        WA_TRY(wa_store_path(&path, folder, names.items[i], NULL));
        WA_TRY(visit(verifier, path.data));
    }
    return WEBARC_OK;
}

static webarc_status visit_group(wa_verifier *verifier, const char *folder)
{
    return visit_each(verifier, folder, visit_site);
}

/* Revisits that were given up on before may have their originals now. */
static webarc_status resolve_revisits(wa_verifier *verifier)
{
    WA_TRY(wa_db_run_in_turn(verifier->store->db, "UPDATE revisit SET is_due = 1 WHERE is_due = 0",
                             NULL));
    return wa_revisits_resolve(&(wa_entering){verifier->store, .task = verifier->task}, 0);
}

static webarc_status conclude_next_site(wa_verifier *verifier, int64_t *id)
{
    WA_ROWS(rows);
    WA_BUF(folder);
    WA_TRY(wa_db_query(&rows, verifier->store->db,
                       "SELECT s.id, s.folder FROM site s WHERE s.id > ?1 AND EXISTS (SELECT 1"
                       " FROM snapshot WHERE site_id = s.id AND (is_reindexed = 1 OR number = -1))"
                       " ORDER BY s.id LIMIT 1",
                       WA_ARGS(wa_int(*id))));
    *id = wa_rows_int(&rows, 0);
    wa_buf_add(&folder, wa_rows_str(&rows, 1));
    wa_rows_close(&rows);
    WA_TRY(wa_buf_status(&folder));
    return wa_end_is_ok(
        pass_over_if_busy(verifier, folder.data, wa_reindex_conclude(verifier, *id)));
}

webarc_status wa_reindex(wa_verifier *verifier)
{
    WA_LOCK(files);
    WA_LOCK(alone);
    WA_TRY(wa_mending_take(&alone, verifier->store));
    WA_TRY(wa_files_share(&files, verifier->store, verifier->task));
    WA_TRY(wa_audit_alone(verifier->store, (wa_deed){"reindex"}));
    WA_TRY(visit_each(verifier, "sites", visit_group));
    WA_TRY(resolve_revisits(verifier));
    WA_TRY(wa_db_run(verifier->store->db, "UPDATE store SET must_reindex = 0", NULL));
    webarc_status status = WEBARC_OK;
    for (int64_t site_id = 0; status == WEBARC_OK;)
        status = conclude_next_site(verifier, &site_id);
    return wa_end_is_ok(status);
}

webarc_status webarc_store_reindex(webarc_store *store, webarc_problem_fn on_problem, void *context,
                                   webarc_task *task)
{
    WA_NEED(store);
    WA_TRY(wa_actor_may(&store->actor, "reindex the store"));
    WA_AUTO(webarc_store_free_p) webarc_store *kept = wa_store_keep(store);
    wa_task_begin(task);
    wa_store_repair(kept);
    WA_TRY(wa_reindex(&(wa_verifier){kept, task, on_problem, context}));
    wa_store_repair(kept); /* an import whose revisits were resolved is finished again */
    WA_TRY(wa_erase_again(kept, task));
    return wa_index_all_sites(kept, task);
}
