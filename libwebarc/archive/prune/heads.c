#include "archive/prune/heads.h"

#include "base/clock.h"
#include "base/task.h"
#include "store/capture.h"

typedef struct writer {
    wa_successor *out;
    const wa_plan *plan;
    const wa_pruner *pruner;
    wa_gzip *gzip;
} writer;

static void writer_free(writer *w)
{
    wa_gzip_free(w->gzip);
}

static webarc_status add_member(writer *w, const wa_spool *member)
{
    wa_reader bytes = wa_reader_of(wa_buf_str(&member->memory));
    return wa_successor_add(w->out, w->pruner->store->path, &bytes);
}

static webarc_status add(writer *w, const wa_warc_record *record)
{
    WA_AUTO(wa_spool_clear) wa_spool member = {.memory_limit = SIZE_MAX};
    WA_TRY(wa_warc_write(&member, w->gzip, record));
    return add_member(w, &member);
}

static webarc_status add_info(writer *w)
{
    WA_AUTO(wa_spool_clear) wa_spool member = {.memory_limit = SIZE_MAX};
    wa_str fields = w->pruner->erases ? WA_STR("description: captures whose bytes were erased\r\n")
                                      : WA_STR("description: captures whose bytes were pruned\r\n");
    WA_TRY(wa_warc_write_info(&member, w->gzip,
                              (wa_warc_record){.name.time = wa_now(), .head = fields}));
    return add_member(w, &member);
}

/* Damage must not keep bytes in the store that have to go. */
static webarc_status read_head(wa_buf *out, const writer *w, const wa_plan_entry *entry)
{
    WA_AUTO(wa_stored_close) wa_stored stored = {0};
    wa_place place = {w->plan->path.data, entry->start, entry->length};
    webarc_status status = wa_stored_open(&stored, w->pruner->store->path, &place);
    if (status != WEBARC_OK)
        return status == WEBARC_ERR_DAMAGED ? WEBARC_OK : status;
    wa_buf_add(out, wa_buf_str(&stored.head));
    return wa_buf_status(out);
}

static webarc_status add_revisit(writer *w, const wa_plan_entry *entry)
{
    WA_BUF(head);
    WA_ROWS(rows);
    wa_digest digest;
    WA_TRY(read_head(&head, w, entry));
    WA_TRY(wa_db_query(&rows, w->pruner->store->db,
                       "SELECT warc_id, coalesce(long_url, url), time, address, truncated, digest"
                       " FROM capture WHERE id = ?1",
                       WA_ARGS(wa_int(entry->capture_id))));
    if (!wa_rows_digest(&digest, &rows, 5))
        return wa_fail(WEBARC_ERR_DAMAGED, "a capture's row has no digest");
    wa_warc_name name = {wa_rows_str(&rows, 0).data, wa_rows_str(&rows, 1).data,
                         wa_rows_int(&rows, 2)};
    return add(w,
               &(wa_warc_record){WA_WARC_SAME_PAYLOAD, name, .address = wa_rows_str(&rows, 3).data,
                                 .truncated = wa_rows_str(&rows, 4).data, .payload_digest = &digest,
                                 .head = wa_buf_str(&head)});
}

webarc_status wa_heads_write(wa_successor *out, const wa_plan *plan, const wa_pruner *pruner)
{
    if (plan->counts[WA_FATE_HOLLOW] == 0)
        return WEBARC_OK;
    WA_AUTO(writer_free) writer w = {out, plan, pruner};
    WA_TRY(wa_gzip_new(&w.gzip));
    WA_TRY(add_info(&w));
    WA_EACH_ENTRY(entry, plan)
    {
        if (entry->fate != WA_FATE_HOLLOW)
            continue;
        WA_TRY(wa_task_tick(pruner->task));
        entry->new_start = out->length;
        WA_TRY(add_revisit(&w, entry));
        entry->new_length = out->length - entry->new_start;
    }
    return wa_successor_sync(out, pruner->store->path);
}
