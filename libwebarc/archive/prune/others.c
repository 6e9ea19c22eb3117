#include "archive/prune/others.h"

#include "base/task.h"
#include "format/warc_fields.h"
#include "format/warc_walk.h"
#include "store/erasure.h"
#include "store/stored.h"

webarc_status wa_others_open(wa_others *others)
{
    const char *root = others->pruner->store->path;
    webarc_status status = wa_warc_file_open(&others->file, root, others->plan->path.data);
    bool is_given_up = status == WEBARC_ERR_DAMAGED && others->plan->is_forced;
    return is_given_up ? wa_file_open(&others->file, root, WA_FILE_TEMPORARY) : status;
}

void wa_others_close(wa_others *others)
{
    wa_file_close(&others->file);
}

/* The notes name each coding in which the store has had the bytes. */
static webarc_status has_erased_bytes(bool *out, wa_warc_reader *record, const char *root)
{
    WA_BUF(head);
    wa_digest digest;
    WA_TRY(wa_warc_read_head(&head, record));
    int64_t size;
    WA_TRY(wa_digest_of_stream(&digest, &size, &record->reader, NULL));
    return size > 0 ? wa_is_erased(out, root, &digest) : WEBARC_OK;
}

/* A request holds nothing of a payload, so an erasure leaves it. */
static webarc_status judge(bool *drops, const wa_others *others, wa_warc_walk *walk)
{
    wa_warc_reader *record = &walk->record;
    bool erases = others->pruner->erases;
    bool is_request = wa_warc_is(record, "request");
    *drops = !(erases && is_request) &&
             wa_plan_drops(others->plan, wa_warc_field(record, "WARC-Target-URI"));
    if (erases && !is_request && !*drops)
        WA_TRY(has_erased_bytes(drops, record, others->pruner->store->path));
    return wa_warc_walk_finish(walk);
}

typedef struct stretch {
    int64_t start;
    bool drops;
} stretch;

static webarc_status end_stretch(wa_others *others, stretch *s, int64_t end)
{
    stretch ended = *s;
    *s = (stretch){end};
    return ended.drops || !others->keep ? WEBARC_OK : others->keep(others, ended.start, end);
}

/* WEBARC_END if there is no further record. */
static webarc_status sift_next(wa_others *others, stretch *s, wa_warc_walk *walk, int64_t end)
{
    webarc_status status = wa_warc_walk_next(walk, end);
    WA_TRY(status == WEBARC_ERR_DAMAGED ? WEBARC_OK : status);
    WA_TRY(end_stretch(others, s, walk->start));
    if (status == WEBARC_OK)
        status = judge(&s->drops, others, walk);
    others->dropped += s->drops;
    if (status == WEBARC_ERR_DAMAGED &&
        (s->drops || others->plan->is_imported || others->plan->is_forced))
        return wa_warc_walk_seek(walk, s->start + 1, end);
    return status;
}

webarc_status wa_others_sift(wa_others *others, const wa_plan_entry *before,
                             const wa_plan_entry *after)
{
    stretch s = {before ? before->start + before->length : 0,
                 before && before->fate != WA_FATE_STAYS};
    int64_t end = after ? after->start : others->plan->length;
    WA_AUTO(wa_warc_walk_close) wa_warc_walk walk = {0};
    WA_TRY(wa_warc_walk_open(&walk, &others->file, s.start, end));
    webarc_status status;
    while ((status = sift_next(others, &s, &walk, end)) == WEBARC_OK)
        WA_TRY(wa_task_tick(others->pruner->task));
    WA_TRY(wa_end_is_ok(status));
    return end_stretch(others, &s, end);
}

webarc_status wa_others_have_erased(bool *out, const wa_plan *plan, const wa_pruner *pruner)
{
    WA_AUTO(wa_others_close) wa_others others = {plan, pruner};
    const wa_plan_entry *before = NULL;
    WA_TRY(wa_others_open(&others));
    WA_EACH_ENTRY(entry, plan)
    {
        WA_TRY(wa_others_sift(&others, before, entry));
        before = entry;
    }
    WA_TRY(wa_others_sift(&others, before, NULL));
    *out = others.dropped > 0;
    return WEBARC_OK;
}
