#include "search/indexing.h"

#include <webarc/search.h>

#include "base/argument.h"
#include "base/task.h"
#include "search/index_file.h"
#include "search/pages.h"
#include "search/record_index.h"

enum {
    MOST_TRIES = 3 /* when a rebuild replaces the index under a writer */
};

static webarc_status fill(const wa_indexing *job)
{
    WA_TRY(wa_index_pages(job));
    return job->site_id ? WEBARC_OK : wa_index_records(job->index, job->task);
}

static webarc_status update(webarc_store *store, wa_indexing job)
{
    WA_INDEX(index, store, WA_INDEX_LIVE);
    job.index = &index;
    webarc_status status = WEBARC_ERR_VERSION;
    for (int tries = 0; status == WEBARC_ERR_VERSION && tries < MOST_TRIES; tries++) {
        WA_TRY(wa_index_make(&index));
        status = fill(&job);
    }
    return status;
}

void wa_index_site(webarc_store *store, int64_t site_id, const webarc_settings *settings,
                   webarc_task *task)
{
    if (wa_settings_is(settings, WA_SET_INDEX, "later"))
        return;
    WA_AUTO(wa_failure_restore) wa_failure message = wa_failure_saved();
    WA_ACT_FOR_STORE(&store->actor);
    if (update(store, (wa_indexing){.task = task, .site_id = site_id}) != WEBARC_OK)
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING,
                     "the search index is not up to date, until `webarc index` is run: %s",
                     webarc_error_message());
}

webarc_status wa_index_all_sites(webarc_store *store, webarc_task *task)
{
    WA_SETTINGS(settings);
    WA_TRY(wa_store_settings(&settings, store->db));
    wa_index_site(store, 0, settings, task);
    return wa_task_poll(task);
}

static webarc_status reopen(webarc_store *store, int64_t snapshot_id)
{
    WA_INDEX(index, store, WA_INDEX_LIVE);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_index_open(&index));
    WA_TRY(wa_index_begin_writing(&transaction, &index));
    WA_TRY(
        wa_index_post(&index, "DELETE FROM #snapshot WHERE id = ?1", WA_ARGS(wa_int(snapshot_id))));
    return wa_transaction_commit(&transaction);
}

void wa_index_reopen(webarc_store *store, int64_t snapshot_id)
{
    WA_AUTO(wa_failure_restore) wa_failure message = wa_failure_saved();
    webarc_status status = reopen(store, snapshot_id);
    if (status != WEBARC_OK && status != WEBARC_END && status != WEBARC_ERR_VERSION)
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING,
                     "the search index may lack some pages, until it is rebuilt: %s",
                     webarc_error_message());
}

static webarc_status take_lock(wa_lock *lock, webarc_store *store)
{
    webarc_status status = wa_store_lock(lock, store, WA_LOCK_REBUILDING, 0);
    return status == WEBARC_ERR_BUSY ? wa_fail(status, "the search index is being rebuilt already")
                                     : status;
}

static webarc_status finish_draft(wa_index *draft, wa_indexing job)
{
    job.index = draft;
    WA_TRY(fill(&job));
    return wa_index_adopt_draft(draft);
}

static webarc_status rebuild_beside(webarc_store *store, wa_indexing job)
{
    WA_INDEX(draft, store, WA_INDEX_DRAFT);
    WA_TRY(wa_index_begin_draft(&draft));
    return finish_draft(&draft, job);
}

/* Nothing can be found in a damaged file anyway. */
static webarc_status rebuild(webarc_store *store, wa_indexing job)
{
    WA_LOCK(lock);
    WA_TRY(take_lock(&lock, store));
    webarc_status status = rebuild_beside(store, job);
    if (status != WEBARC_ERR_DAMAGED || wa_db_is_remote(store->db))
        return status;
    WA_TRY(wa_index_file_remove(store));
    return rebuild_beside(store, job);
}

/* WEBARC_END if there is none, or another process is at it. */
static webarc_status resume_rebuild(webarc_store *store, wa_indexing job)
{
    WA_INDEX(draft, store, WA_INDEX_DRAFT);
    WA_LOCK(lock);
    webarc_status status = wa_index_open(&draft);
    if (status != WEBARC_ERR_VERSION)
        WA_TRY(status);
    status = take_lock(&lock, store);
    WA_TRY(status == WEBARC_ERR_BUSY ? WEBARC_END : status);
    WA_TRY(wa_index_make(&draft));
    return finish_draft(&draft, job);
}

webarc_status wa_index_rebuild(webarc_store *store, webarc_task *task)
{
    WA_TRY(rebuild(store, (wa_indexing){.task = task}));
    return update(store, (wa_indexing){.task = task});
}

webarc_status webarc_index_run(webarc_store *store, webarc_index_mode mode, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_RANGE(mode, WEBARC_INDEX_MODE_UPDATE, WEBARC_INDEX_MODE_REBUILD);
    WA_TRY(wa_actor_may(&store->actor, "write the search index"));
    if (wa_db_is_read_only(store->db))
        return wa_fail(WEBARC_ERR_IO, "cannot write the search index: the store is read-only");
    wa_task_begin(task);
    wa_indexing job = {.task = task, .counts = true};
    webarc_status status =
        mode == WEBARC_INDEX_MODE_REBUILD ? rebuild(store, job) : resume_rebuild(store, job);
    WA_TRY(wa_end_is_ok(status));
    /* After a rebuild this adds what harvests have put into the old index meanwhile. */
    job.retries = status == WEBARC_END;
    return update(store, job);
}

webarc_status webarc_index_backlog(int64_t *out, webarc_store *store)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "look at the search index"));
    WA_INDEX(index, store, WA_INDEX_LIVE);
    webarc_status status = wa_index_open(&index);
    if (status != WEBARC_END && status != WEBARC_ERR_VERSION)
        WA_TRY(status);
    return wa_index_backlog(out, store, status == WEBARC_OK ? &index : NULL);
}
