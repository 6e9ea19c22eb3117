#include "archive/prune/kept.h"

#include <inttypes.h>

#include "archive/prune/others.h"
#include "base/task.h"
#include "store/capture.h"

enum {
    BYTES_PER_TICK = 16 << 20
};

typedef struct copying {
    wa_others others;
    wa_successor *out;
} copying;

static void copying_close(copying *c)
{
    wa_others_close(&c->others);
}

/* A lost record keeps a place of its own, where reading and verifying find it damaged. */
static webarc_status stand_in(const wa_others *from, wa_successor *out, int64_t lost)
{
    static const char zeroes[4096];
    if (lost > 0 && !from->plan->is_forced)
        return wa_fail(WEBARC_ERR_DAMAGED, "the file is cut short");
    for (; lost > 0; lost -= (int64_t)sizeof zeroes) {
        wa_reader bytes = wa_reader_of((wa_str){zeroes, WA_MIN((size_t)lost, sizeof zeroes)});
        WA_TRY(wa_successor_add(out, from->pruner->store->path, &bytes));
    }
    return WEBARC_OK;
}

static webarc_status copy_range(wa_others *from, int64_t start, int64_t end)
{
    wa_successor *out = WA_CONTAINER(from, copying, others)->out;
    for (int64_t at = start; at < end; at += BYTES_PER_TICK) {
        WA_AUTO(wa_file_reader_free)
        wa_file_reader in = wa_file_read(&from->file, at, WA_MIN(end, at + BYTES_PER_TICK));
        WA_TRY(wa_task_tick(from->pruner->task));
        WA_TRY(wa_successor_add(out, from->pruner->store->path, &in.reader));
        WA_TRY(stand_in(from, out, in.end - in.offset));
    }
    return WEBARC_OK;
}

/* A revisit has no checksum but that of its gzip member. */
static webarc_status check_capture(const wa_others *from, const wa_plan_entry *entry)
{
    const char *root = from->pruner->store->path;
    wa_place place = {from->plan->path.data, entry->start, entry->length};
    if (entry->payload_id)
        return wa_payload_check(&(wa_payload){.checksum = entry->checksum, .place = place}, root);
    WA_AUTO(wa_stored_close) wa_stored stored = {0};
    WA_TRY(wa_stored_open_block(&stored, root, &place));
    WA_TRY(wa_read_through(&stored.record.reader));
    return stored.record.flaw ? wa_fail(WEBARC_ERR_DAMAGED, "%s", stored.record.flaw) : WEBARC_OK;
}

static webarc_status copy_capture(copying *c, wa_plan_entry *entry)
{
    if (!c->others.plan->is_imported && !c->others.plan->is_forced)
        WA_TRY(wa_context(check_capture(&c->others, entry), "offset %" PRId64, entry->start));
    entry->new_start = c->out->length;
    entry->new_length = entry->length;
    return copy_range(&c->others, entry->start, entry->start + entry->length);
}

/* The new file's digest would vouch for any damage. */
static webarc_status check_as_imported(const wa_others *from)
{
    WA_AUTO(wa_file_reader_free)
    wa_file_reader in = wa_file_read(&from->file, 0, from->plan->length);
    wa_digest digest;
    WA_TRY(wa_digest_of_stream(&digest, NULL, &in.reader, from->pruner->task));
    return wa_digest_equal(&digest, &from->plan->digest)
               ? WEBARC_OK
               : wa_fail(WEBARC_ERR_DAMAGED, "it is not as it was imported");
}

webarc_status wa_kept_write(wa_successor *out, const wa_plan *plan, const wa_pruner *pruner)
{
    if (plan->counts[WA_FATE_STAYS] == 0 && !pruner->erases)
        return WEBARC_OK;
    WA_AUTO(copying_close) copying c = {{plan, pruner, .keep = copy_range}, out};
    const wa_plan_entry *before = NULL;
    out->is_hashed = plan->is_imported;
    WA_TRY(wa_others_open(&c.others));
    if (plan->is_imported && !plan->is_forced)
        WA_TRY(check_as_imported(&c.others));
    WA_EACH_ENTRY(entry, plan)
    {
        WA_TRY(wa_others_sift(&c.others, before, entry));
        if (entry->fate == WA_FATE_STAYS)
            WA_TRY(copy_capture(&c, entry));
        before = entry;
    }
    WA_TRY(wa_others_sift(&c.others, before, NULL));
    return wa_successor_sync(out, pruner->store->path);
}
