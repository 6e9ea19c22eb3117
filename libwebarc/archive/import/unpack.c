#include "archive/import/unpack.h"

#include "base/gzip.h"
#include "base/task.h"
#include "format/warc_walk.h"

enum {
    RECORDS_CHECKED = 8,
    BYTES_CHECKED = 1024 * 1024
};

static webarc_status not_an_archive(void)
{
    return wa_fail(WEBARC_ERR_UNSUPPORTED, "it is not a WARC, ARC or WACZ file");
}

/* A first record that is damaged does not make it another kind of file. */
static webarc_status check_for_later_record(wa_warc_walk *walk)
{
    int64_t limit = WA_MIN(walk->in.end, walk->start + BYTES_CHECKED);
    if (!walk->is_gzip && !wa_str_starts(wa_buf_str(&walk->record.header), WA_STR("WARC/")))
        return not_an_archive();
    WA_TRY(wa_warc_walk_seek(walk, walk->start + 1, limit));
    return walk->in.offset < limit ? WEBARC_OK : not_an_archive();
}

/* A member that is only cut off would be no better for unpacking. */
static bool misfits_member(const wa_warc_reader *record)
{
    return record->flaw && record->member && !wa_decoder_is_cut(record->member);
}

/* WEBARC_END if the record and its member do not end together. The rest of a member may be all of
 * the file, so that is not read through. */
static webarc_status check_fit(wa_warc_walk *walk)
{
    wa_warc_reader *record = &walk->record;
    wa_str chunk;
    while (record->remaining > 0 && !record->ended)
        WA_TRY(wa_end_is_ok(wa_read(&record->reader, &chunk)));
    if (record->ended)
        return misfits_member(record) ? WEBARC_END : WEBARC_OK;
    WA_BUF(rest);
    WA_TRY(wa_read_into(record->bytes, &rest, WA_CHUNK_SIZE));
    return wa_str_trim(wa_buf_str(&rest)).len > 0 ? WEBARC_END : WEBARC_OK;
}

webarc_status wa_unpack_check(const wa_file *file, const wa_piece *piece)
{
    WA_AUTO(wa_warc_walk_close) wa_warc_walk walk = {0};
    WA_TRY(wa_warc_walk_open(&walk, file, piece->start, piece->end));
    webarc_status status = wa_warc_walk_next(&walk, INT64_MAX);
    if (status == WEBARC_END || status == WEBARC_ERR_DAMAGED)
        return check_for_later_record(&walk);
    for (int i = 0; status == WEBARC_OK && walk.record.member && i < RECORDS_CHECKED &&
                    (i == 0 || walk.record.remaining < BYTES_CHECKED);
         i++) {
        if ((status = check_fit(&walk)) == WEBARC_END)
            return status;
        if (status == WEBARC_OK)
            status = wa_warc_walk_next(&walk, INT64_MAX);
    }
    return status == WEBARC_ERR_DAMAGED ? WEBARC_OK : wa_end_is_ok(status);
}

static webarc_status pour(wa_reader *from, wa_workshop *shop)
{
    wa_str chunk;
    webarc_status status;
    while ((status = wa_read(from, &chunk)) == WEBARC_OK) {
        WA_TRY(wa_spool_add(&shop->scratch, chunk));
        WA_TRY(wa_task_tick(shop->entering.task));
    }
    return wa_end_is_ok(status);
}

webarc_status wa_unpack(wa_piece *piece, const wa_file *file, wa_codec codec, wa_input *input,
                        wa_workshop *shop)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(file, piece->start, piece->end);
    WA_AUTO(wa_decoder_free_p) wa_reader *decoded = NULL;
    WA_TRY(wa_decoder_new(&decoded, codec, &in.reader));
    int64_t origin = piece->start;
    piece->start = shop->scratch.size;
    webarc_status status = pour(decoded, shop);
    piece->end = shop->scratch.size;
    piece->is_made = true;
    if (status != WEBARC_ERR_DAMAGED)
        return status;
    input->problems++;
    wa_entering_report(&shop->entering,
                       (webarc_problem){input->path, wa_file_reader_tell(&in) - origin});
    return WEBARC_OK;
}

static webarc_status add_member(wa_gzip *gzip, wa_workshop *shop, int64_t start, int64_t end)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read_part(&shop->scratch, start, end);
    wa_str chunk;
    webarc_status status;
    wa_gzip_begin(gzip, &shop->scratch);
    while ((status = wa_read(&in.reader, &chunk)) == WEBARC_OK) {
        WA_TRY(wa_gzip_add(gzip, chunk));
        WA_TRY(wa_task_tick(shop->entering.task));
    }
    WA_TRY(wa_end_is_ok(status));
    return wa_gzip_end(gzip, WA_STR(""));
}

/* Leaves the walk at the start of the next record, or at its end. Damage stays in its member, and
 * is reported when that is read. */
static webarc_status pass_record(wa_warc_walk *walk)
{
    webarc_status status = wa_warc_walk_next(walk, INT64_MAX);
    if (status == WEBARC_OK)
        status = wa_warc_walk_finish(walk);
    WA_TRY(wa_end_is_ok(wa_warc_walk_pass_damage(walk, status)));
    return wa_end_is_ok(wa_warc_walk_next(walk, 0));
}

webarc_status wa_repack(wa_piece *piece, wa_workshop *shop)
{
    WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
    WA_AUTO(wa_warc_walk_close) wa_warc_walk walk = {0};
    WA_TRY(wa_gzip_new(&gzip));
    WA_TRY(wa_warc_walk_open(&walk, &shop->scratch.file, piece->start, piece->end));
    piece->start = shop->scratch.size;
    while (walk.start < piece->end) {
        int64_t start = walk.start;
        WA_TRY(pass_record(&walk));
        WA_TRY(add_member(gzip, shop, start, walk.start));
    }
    piece->end = shop->scratch.size;
    return WEBARC_OK;
}
