#include "crawl/batch.h"

#include "base/clock.h"
#include "crawl/settle.h"

enum {
    MOST_JOBS = 256,
    MOST_LINK_BYTES = 2 << 20,
    LONGEST_WAIT_US = 100 * 1000,
    LONGEST_POLITE_WAIT_US = 1000 * 1000
};

static wa_ledger *ledger_of(const wa_batch *batch)
{
    return batch->dispatcher->frontier->ledger;
}

wa_job *wa_batch_twin_of(const wa_job *job)
{
    if (!wa_job_has_capture(job) || job->capture.storage != WEBARC_STORAGE_STORED)
        return NULL;
    return wa_map_get(&job->brief->depot->uncommitted, wa_digest_str(&job->payload.digest));
}

/* WEBARC_END if the bytes are new. */
static webarc_status find_payload(wa_job *job, wa_db *db)
{
    wa_job *twin = wa_batch_twin_of(job);
    if (twin) {
        job->capture.payload = &twin->payload;
        return WEBARC_OK;
    }
    if (*wa_depot_stamp(job->brief->depot, &job->payload.digest) <= job->commits_seen)
        return WEBARC_END;
    wa_payload earlier;
    WA_TRY(wa_earlier_payload(&earlier, &job->arena, &(wa_foresight){db}, &job->payload.digest));
    if (earlier.id == job->damaged_payload_id)
        return WEBARC_END;
    job->payload = earlier;
    return WEBARC_OK;
}

/* The same bytes may have been stored since the worker looked. */
static webarc_status deduplicate(wa_job *job, wa_db *db, wa_gzip *gzip)
{
    webarc_status status = find_payload(job, db);
    if (status == WEBARC_END)
        return wa_map_put(&job->brief->depot->uncommitted, wa_digest_str(&job->payload.digest),
                          job);
    WA_TRY(status);
    job->capture.storage = WEBARC_STORAGE_DUPLICATE;
    return wa_job_write_records(job, gzip);
}

static webarc_status append(wa_batch *batch, wa_job *job, wa_gzip *gzip)
{
    wa_output *output = &ledger_of(batch)->output;
    if (wa_job_may_refer(job))
        WA_TRY(deduplicate(job, output->store->db, gzip));
    WA_TRY(
        wa_output_append(&job->capture.start, &batch->stored_bytes, output, gzip, &job->records));
    job->capture.file_id = output->file_id;
    wa_job_shed(job);
    return WEBARC_OK;
}

webarc_status wa_batch_add(wa_batch *batch, wa_job *job, wa_gzip *gzip)
{
    if (batch->jobs.count == 0)
        batch->began_us = wa_clock_us();
    wa_queue_push(&batch->jobs, &job->fetch.node);
    batch->link_bytes += job->links.spool.size;
    return wa_job_has_capture(job) ? append(batch, job, gzip) : WEBARC_OK;
}

/* A crawl that asks its one host slowly loses no time by committing seldom. */
static int64_t longest_wait(const wa_dispatcher *dispatcher)
{
    bool is_polite = dispatcher->busy_lanes == 1 && dispatcher->brief->client.least_delay_ms > 0;
    return is_polite ? LONGEST_POLITE_WAIT_US : LONGEST_WAIT_US;
}

int64_t wa_batch_due(const wa_batch *batch)
{
    if (batch->jobs.count == 0)
        return INT64_MAX;
    bool is_all = (int64_t)batch->jobs.count == batch->dispatcher->jobs;
    bool is_full = batch->jobs.count >= MOST_JOBS || batch->link_bytes >= MOST_LINK_BYTES ||
                   wa_output_is_full(&ledger_of(batch)->output);
    return is_all || is_full ? 0 : batch->began_us + longest_wait(batch->dispatcher);
}

static webarc_status check_payload(const wa_job *job, wa_db *db)
{
    const wa_payload *payload = job->capture.payload;
    bool is_erased;
    WA_TRY(wa_job_look_for_erasure(&is_erased, job));
    if (is_erased)
        return WEBARC_END;
    int64_t id;
    if (job->capture.storage == WEBARC_STORAGE_STORED || !payload->id)
        return WEBARC_OK;
    return wa_db_int(&id, db, "SELECT id FROM payload WHERE id = ?1 AND warc_id = ?2",
                     WA_ARGS(wa_int(payload->id), wa_text(payload->record.id)));
}

/* WEBARC_END if one was pruned or erased since a worker looked. Most crawls meet no prune. */
static webarc_status check_payloads(const wa_batch *batch)
{
    const wa_ledger *ledger = ledger_of(batch);
    wa_db *db = ledger->output.store->db;
    int64_t removals = ledger->removals;
    if (batch->stored_bytes > 0)
        WA_TRY(wa_ledger_count_removals(&removals, db));
    WA_EACH_JOB (job, &batch->jobs)
        if (removals != ledger->removals && wa_job_has_capture(job))
            WA_TRY(check_payload(job, db));
    return WEBARC_OK;
}

webarc_status wa_batch_enter(wa_batch *batch)
{
    wa_frontier *frontier = batch->dispatcher->frontier;
    wa_ledger *ledger = frontier->ledger;
    WA_TRY(wa_output_sync(&ledger->output));
    WA_TRY(wa_ledger_begin(ledger));
    WA_TRY(wa_jobs_offer_links(&batch->jobs, frontier));
    WA_TRY(check_payloads(batch));
    WA_TRY(wa_jobs_settle(&batch->jobs, frontier));
    ledger->figures.stored_bytes += batch->stored_bytes;
    return wa_output_commit(&ledger->output);
}

webarc_status wa_batch_start_afresh(wa_queue *fetches, wa_batch *batch)
{
    wa_ledger *ledger = ledger_of(batch);
    wa_queue others = {0};
    WA_TRY(wa_ledger_commit(ledger));
    WA_TRY(wa_output_rotate(&ledger->output));
    for (wa_job *job; (job = wa_job_of(wa_queue_pop(&batch->jobs)));) {
        bool has_capture = wa_job_has_capture(job);
        if (wa_batch_twin_of(job) == job)
            wa_map_remove(&job->brief->depot->uncommitted, wa_digest_str(&job->payload.digest));
        if (has_capture)
            wa_job_start_afresh(job);
        wa_queue_push(has_capture ? fetches : &others, &job->fetch.node);
    }
    batch->jobs = others;
    batch->stored_bytes = 0;
    return WEBARC_OK;
}

void wa_batch_drop(wa_batch *batch)
{
    for (wa_job *job; (job = wa_job_of(wa_queue_pop(&batch->jobs)));) {
        wa_depot *depot = job->brief->depot;
        if (wa_batch_twin_of(job) == job) {
            wa_map_remove(&depot->uncommitted, wa_digest_str(&job->payload.digest));
            *wa_depot_stamp(depot, &job->payload.digest) = depot->commits + 1;
        }
        wa_dispatcher_take_back(batch->dispatcher, job);
    }
    *batch = (wa_batch){batch->dispatcher};
}
