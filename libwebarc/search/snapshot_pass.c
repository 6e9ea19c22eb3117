#include "search/snapshot_pass.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/map.h"
#include "base/task.h"
#include "format/words.h"
#include "store/step.h"
#include "text/source.h"

enum {
    PAGE_SIZE = 1000,   /* captures that are listed at once */
    WORTH_THREADS = 32, /* captures to read */
    BATCH_SIZE = 2000,
    BATCH_BYTES = WA_READ_AHEAD_BYTES / 2, /* so the next is read while one is written */
    BATCH_US = 2 * 1000 * 1000
};

typedef struct pass {
    const wa_indexing *job;
    wa_index_progress progress;
    int64_t site_id;
    const webarc_settings *rules;
    wa_readers *readers;

    int64_t last_listed;
    bool is_all_listed;
    wa_map asked; /* the contents that are on their way, and some that have arrived */
    wa_queue waiting, batch;
    size_t batch_bytes;
    int64_t batch_began_us;
} pass;

static void drop_all(wa_queue *readings, wa_readers *readers)
{
    while (readings->count > 0)
        wa_readers_drop(readers, WA_QUEUE_POP(readings, wa_reading));
}

static void pass_free(pass *p)
{
    wa_readers_free(p->readers);
    drop_all(&p->waiting, NULL);
    drop_all(&p->batch, NULL);
    wa_map_clear(&p->asked, NULL);
}

static void count(const pass *p, webarc_figure figure, int64_t amount)
{
    wa_task_add(p->job->counts ? p->job->task : NULL, figure, amount);
}

static const char list_sql[] =
    "SELECT c.id, c.url, c.format, c.media_type, c.content_digest, c.charset,"
    " c.good = 1 AND c.redirect IS NULL AND c.content_digest IS NOT NULL,"
    " (SELECT step FROM decision d WHERE d.snapshot_id = c.snapshot_id AND d.url = c.url),"
    " (SELECT 1 FROM #capture k WHERE k.id = c.id),"
    " (SELECT 1 FROM #source o WHERE " WA_IS_ITS_SOURCE(
        "?3") ")"
              " FROM capture c WHERE c.snapshot_id = ?1 AND c.id > ?2 ORDER BY c.id LIMIT ?4";

enum column {
    ID,
    URL,
    FORMAT,
    MEDIA_TYPE,
    CONTENT_DIGEST,
    CHARSET,
    IS_WHOLE,
    STEP,
    IS_INDEXED,
    IS_KNOWN
};

/* Style sheets, scripts, feeds and sitemaps have text, but not for people. */
static bool is_for_reading(const wa_rows *rows)
{
    wa_str format = wa_rows_str(rows, FORMAT), media_type = wa_rows_str(rows, MEDIA_TYPE);
    bool is_deposit = wa_rows_value(rows, STEP).type == WA_VALUE_NULL;
    wa_step step = is_deposit ? WA_STEP_SEED : (wa_step)wa_rows_int(rows, STEP);
    if (!wa_rows_int(rows, IS_WHOLE) || !wa_format_may_have_text(format.data) ||
        step == WA_STEP_PREREQUISITE || wa_str_ends(wa_rows_str(rows, URL), WA_STR("/robots.txt")))
        return false;
    if (wa_source_is_html(format.data, media_type.data) ||
        !wa_words_have(WA_STR("txt xml other"), format))
        return true;
    if (wa_str_is(format, "xml"))
        return is_deposit;
    return step != WA_STEP_EMBED && step != WA_STEP_SITEMAP &&
           !wa_str_ends(media_type, WA_STR("/css")) && !wa_str_ends(media_type, WA_STR("script"));
}

static webarc_status place_of(int64_t *out, int64_t site_id, wa_str url)
{
    WA_AUTO(wa_hasher_free) wa_hasher hasher = {0};
    char site[sizeof "-9223372036854775808 "];
    wa_digest digest;
    snprintf(site, sizeof site, "%" PRId64 " ", site_id);
    wa_hasher_add(&hasher, wa_str_of(site));
    wa_hasher_add(&hasher, url);
    WA_TRY(wa_hasher_finish(&digest, &hasher));
    *out = 0;
    for (size_t i = 0; i < sizeof *out - 1; i++)
        *out = *out << CHAR_BIT | digest.bytes[i];
    return WEBARC_OK;
}

static webarc_status want_unless_asked(wa_reading *reading, pass *p, const wa_rows *rows)
{
    WA_BUF(content);
    wa_buf_add(&content, wa_rows_str(rows, CONTENT_DIGEST));
    wa_buf_add(&content, wa_rows_str(rows, CHARSET));
    WA_TRY(wa_buf_status(&content));
    webarc_status status = wa_map_include(&p->asked, wa_buf_str(&content));
    reading->is_wanted = status == WEBARC_OK;
    return wa_end_is_ok(status);
}

static webarc_status enqueue(pass *p, const wa_rows *rows)
{
    wa_reading *reading = calloc(1, sizeof *reading);
    if (!reading)
        return wa_no_memory();
    wa_queue_push(&p->waiting, &reading->node);
    count(p, WEBARC_FIGURE_WAITING, 1);
    reading->capture_id = wa_rows_int(rows, ID);
    reading->is_indexed = wa_rows_int(rows, IS_INDEXED) != 0;
    WA_TRY(place_of(&reading->place, p->site_id, wa_rows_str(rows, URL)));
    return wa_rows_int(rows, IS_KNOWN) ? WEBARC_OK : want_unless_asked(reading, p, rows);
}

static webarc_status list_page(pass *p)
{
    WA_ROWS(rows);
    size_t listed = 0;
    if (p->asked.count > (size_t)10 * PAGE_SIZE)
        wa_map_clear(&p->asked, NULL);
    webarc_status status =
        wa_index_query(&rows, p->job->index, list_sql,
                       WA_ARGS(wa_int(p->progress.snapshot_id), wa_int(p->last_listed),
                               wa_int(p->progress.rules), wa_int(PAGE_SIZE)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows), listed++) {
        p->last_listed = wa_rows_int(&rows, ID);
        if (is_for_reading(&rows))
            WA_TRY(enqueue(p, &rows));
    }
    p->is_all_listed = listed < PAGE_SIZE;
    return wa_end_is_ok(status);
}

/* Hands out the wanted ones among `first` and those after it. */
static webarc_status hand_out(pass *p, wa_node *first)
{
    size_t wanted = 0;
    for (wa_node *node = first; node; node = node->next)
        wanted += WA_ITEM(node, wa_reading)->is_wanted;
    if (wanted > 0 && !p->readers)
        WA_TRY(wa_readers_new(&p->readers, p->job->index->store, p->rules,
                              wanted >= WORTH_THREADS || !p->is_all_listed));
    for (wa_node *node = first; node; node = node->next)
        if (WA_ITEM(node, wa_reading)->is_wanted)
            wa_readers_ask(p->readers, WA_ITEM(node, wa_reading));
    return WEBARC_OK;
}

static webarc_status top_up(pass *p)
{
    while (!p->is_all_listed && p->waiting.count < PAGE_SIZE) {
        wa_node *last = p->waiting.last;
        WA_TRY(list_page(p));
        WA_TRY(hand_out(p, last ? last->next : p->waiting.first));
    }
    return WEBARC_OK;
}

static webarc_status write_batch(pass *p)
{
    const wa_reading *next = WA_ITEM(p->waiting.first, wa_reading);
    int64_t new_texts = 0;
    p->progress.last_capture_id = next ? next->capture_id - 1 : p->last_listed;
    WA_TRY(wa_index_write_batch(&new_texts, p->job->index, &p->progress, &p->batch));
    count(p, WEBARC_FIGURE_DONE, (int64_t)p->batch.count);
    count(p, WEBARC_FIGURE_WAITING, -(int64_t)p->batch.count);
    count(p, WEBARC_FIGURE_STORED, new_texts);
    drop_all(&p->batch, p->readers);
    p->batch_bytes = 0;
    p->batch_began_us = wa_clock_us();
    return WEBARC_OK;
}

/* One damaged file must not keep the rest from being found. */
static webarc_status heed_outcome(pass *p, const wa_reading *reading)
{
    webarc_status status = reading->status;
    if (status == WEBARC_OK || status == WEBARC_END || status == WEBARC_ERR_UNSUPPORTED)
        return WEBARC_OK;
    if (!reading->complaint)
        return wa_no_memory();
    if (status != WEBARC_ERR_DAMAGED && status != WEBARC_ERR_IO)
        return wa_fail(status, "%s", reading->complaint);
    wa_store_log(p->job->index->store, WEBARC_LOG_LEVEL_WARNING, "not indexed: %s",
                 reading->complaint);
    p->progress.failures++;
    count(p, WEBARC_FIGURE_FAILED, 1);
    return WEBARC_OK;
}

/* WEBARC_END if it is not done yet. */
static webarc_status take_next(pass *p)
{
    wa_reading *reading = WA_ITEM(p->waiting.first, wa_reading);
    if (reading->is_wanted)
        WA_TRY(wa_readers_await(p->readers, reading, p->job->task));
    WA_TRY(heed_outcome(p, reading));
    wa_queue_push(&p->batch, wa_queue_pop(&p->waiting));
    p->batch_bytes += wa_reading_weight(reading);
    count(p, WEBARC_FIGURE_BYTES, (int64_t)reading->size);
    return WEBARC_OK;
}

static bool is_batch_due(const pass *p)
{
    return p->batch.count >= BATCH_SIZE || p->batch_bytes >= BATCH_BYTES ||
           (p->batch.count > 0 && wa_clock_us() - p->batch_began_us > BATCH_US);
}

webarc_status wa_index_snapshot(const wa_indexing *job, const wa_index_progress *progress,
                                int64_t site_id, const webarc_settings *rules)
{
    WA_AUTO(pass_free)
    pass p = {job,
              *progress,
              site_id,
              rules,
              .last_listed = progress->last_capture_id,
              .batch_began_us = wa_clock_us()};
    WA_TRY(top_up(&p));
    while (p.waiting.count > 0) {
        WA_TRY(wa_task_tick(job->task));
        WA_TRY(wa_end_is_ok(take_next(&p)));
        if (is_batch_due(&p))
            WA_TRY(write_batch(&p));
        WA_TRY(top_up(&p));
    }
    return write_batch(&p);
}
