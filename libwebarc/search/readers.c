#include "search/readers.h"

#include "base/clock.h"
#include "base/gzip.h"
#include "base/task.h"
#include "base/thread.h"
#include "change/rules.h"
#include "search/analyzer.h"
#include "search/page_text.h"

enum {
    MOST_THREADS = 4 /* besides the one that writes; more would only wait for it */
};

typedef struct reader {
    wa_readers *all;
    pthread_t thread;
    webarc_store *store;
    wa_cleaning cleaning;
    wa_analyzer analyzer;
    wa_gzip *gzip;
} reader;

struct wa_readers {
    reader callers, readers[MOST_THREADS];
    int threads;
    wa_channel asked, done;
    wa_quota room;
    webarc_task *stop; /* ends an extraction */
};

WA_DEFINE_AUTO(wa_readers, wa_readers_free)

size_t wa_reading_weight(const wa_reading *reading)
{
    return reading->packed_body.len + reading->lexemes.words.len + reading->lexemes.bag.len;
}

static webarc_status identify(wa_reading *out, const wa_page_text *text)
{
    WA_AUTO(wa_hasher_free) wa_hasher hasher = {0};
    wa_hasher_add(&hasher, wa_buf_str(&text->title));
    wa_hasher_add(&hasher, WA_STR("\n"));
    wa_hasher_add(&hasher, wa_buf_str(&text->body));
    out->size = text->title.len + text->body.len;
    return wa_hasher_finish(&out->digest, &hasher);
}

static webarc_status analyze(wa_reading *out, wa_analyzer *analyzer, const wa_page_text *text)
{
    wa_lexemes *lexemes = &out->lexemes;
    wa_buf_add_text(&lexemes->bag, WA_LEXEME_OF_ALL " ");
    WA_TRY(
        wa_analyze_text(lexemes, analyzer, wa_buf_str(&text->body), wa_buf_str(&text->language)));
    out->stemmings = analyzer->stemmings;
    if (!wa_str_starts(wa_buf_str(&text->body), wa_buf_str(&text->title)))
        WA_TRY(wa_analyze_field(lexemes, analyzer, wa_buf_str(&text->title), NULL));
    return wa_analyze_field(lexemes, analyzer, wa_buf_str(&text->title), "title");
}

static webarc_status pack(wa_buf *out, wa_gzip *gzip, wa_str body)
{
    wa_spool packed = {.memory_limit = SIZE_MAX};
    wa_gzip_begin(gzip, &packed);
    wa_gzip_foresee(gzip, body);
    webarc_status status = wa_gzip_end(gzip, body);
    *out = packed.memory;
    return status;
}

static webarc_status prepare(wa_reading *out, reader *self, webarc_task *task)
{
    WA_PAGE_TEXT(text);
    WA_TRY(wa_task_poll(task));
    WA_TRY(wa_page_text_of(&text, self->store, out->capture_id, &self->cleaning, task));
    WA_TRY(identify(out, &text));
    WA_TRY(analyze(out, &self->analyzer, &text));
    wa_buf_add(&out->title, wa_buf_str(&text.title));
    WA_TRY(wa_buf_status(&out->title));
    return pack(&out->packed_body, self->gzip, wa_buf_str(&text.body));
}

static void read_capture(reader *self, wa_reading *reading, webarc_task *task)
{
    reading->status = prepare(reading, self, task);
    if (reading->status != WEBARC_OK && reading->status != WEBARC_END)
        reading->complaint = strdup(webarc_error_message());
    wa_quota_give(&self->all->room, -(int64_t)wa_reading_weight(reading));
}

/* It waits for room before it takes a capture, so the one that is awaited never waits for any. */
static void *work(void *argument)
{
    reader *self = argument;
    wa_readers *all = self->all;
    /* Writing is the most work that only one can do. */
    wa_thread_give_way();
    for (;;) {
        wa_quota_take(&all->room, 0);
        wa_node *errand = wa_channel_receive(&all->asked, INT64_MAX);
        if (!errand || wa_task_poll(all->stop) != WEBARC_OK)
            return NULL;
        read_capture(self, WA_CONTAINER(errand, wa_reading, errand), all->stop);
        wa_channel_send(&all->done, errand);
    }
}

static webarc_status equip(reader *self, wa_readers *all, const webarc_settings *rules)
{
    self->all = all;
    WA_TRY(wa_gzip_new(&self->gzip));
    wa_gzip_set_haste(self->gzip, true);
    return wa_rules_compile(&self->cleaning, rules);
}

static webarc_status start_threads(wa_readers *all, const webarc_store *store,
                                   const webarc_settings *rules)
{
    int cores = wa_core_count(), count = WA_MIN(cores, MOST_THREADS);
    WA_TRY(webarc_task_new(&all->stop));
    for (reader *next = all->readers; all->threads < count; next++, all->threads++) {
        WA_TRY(equip(next, all, rules));
        WA_TRY(wa_store_attach_again(&next->store, store));
        WA_TRY(wa_thread_start(&next->thread, work, next));
    }
    return WEBARC_OK;
}

webarc_status wa_readers_new(wa_readers **out, webarc_store *store, const webarc_settings *rules,
                             bool has_threads)
{
    WA_AUTO(wa_readers_free_p) wa_readers *all = calloc(1, sizeof *all);
    if (!all)
        return wa_no_memory();
    wa_channel_init(&all->asked);
    wa_channel_init(&all->done);
    wa_quota_init(&all->room, WA_READ_AHEAD_BYTES);
    if (has_threads && wa_core_count() > 1) {
        WA_TRY(start_threads(all, store, rules));
    } else {
        all->callers.store = wa_store_keep(store);
        WA_TRY(equip(&all->callers, all, rules));
    }
    *out = WA_TAKE(all);
    return WEBARC_OK;
}

static void reader_free(reader *self)
{
    webarc_store_free(self->store);
    wa_cleaning_free(&self->cleaning);
    wa_analyzer_free(&self->analyzer);
    wa_gzip_free(self->gzip);
}

void wa_readers_free(wa_readers *readers)
{
    if (!readers)
        return;
    webarc_task_cancel(readers->stop);
    wa_channel_close(&readers->asked);
    wa_quota_give(&readers->room, INT64_MAX / 2);
    for (int i = 0; i < readers->threads; i++)
        pthread_join(readers->readers[i].thread, NULL);
    reader_free(&readers->callers);
    for (int i = 0; i < MOST_THREADS; i++)
        reader_free(&readers->readers[i]);
    wa_channel_destroy(&readers->asked);
    wa_channel_destroy(&readers->done);
    wa_quota_destroy(&readers->room);
    webarc_task_free(readers->stop);
    free(readers);
}

void wa_readers_ask(wa_readers *readers, wa_reading *reading)
{
    wa_channel_send(&readers->asked, &reading->errand);
}

/* Gives a reading that is done, or NULL when the time is up. */
static wa_node *next_done(wa_readers *all, webarc_task *task, int64_t until_us)
{
    if (all->threads > 0)
        return wa_channel_receive(&all->done, until_us);
    wa_node *errand = wa_channel_receive(&all->asked, 0);
    read_capture(&all->callers, WA_CONTAINER(errand, wa_reading, errand), task);
    return errand;
}

webarc_status wa_readers_await(wa_readers *readers, wa_reading *reading, webarc_task *task)
{
    int64_t until_us = wa_clock_us() + INT64_C(1000) * WA_PROGRESS_INTERVAL_MS;
    while (!reading->is_done && wa_clock_us() < until_us) {
        wa_node *errand = next_done(readers, task, until_us);
        if (errand)
            WA_CONTAINER(errand, wa_reading, errand)->is_done = true;
    }
    return reading->is_done ? WEBARC_OK : WEBARC_END;
}

void wa_readers_drop(wa_readers *readers, wa_reading *reading)
{
    if (readers && reading->is_wanted)
        wa_quota_give(&readers->room, (int64_t)wa_reading_weight(reading));
    free(reading->complaint);
    wa_buf_free(&reading->title);
    wa_buf_free(&reading->packed_body);
    wa_lexemes_free(&reading->lexemes);
    free(reading);
}
