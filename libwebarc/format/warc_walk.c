#include "format/warc_walk.h"

#include "format/arc.h"
#include "format/words.h"

enum {
    LONGEST_HEADER_TRIED = 16 * 1024, /* so that trying at every line cannot take long */
    TELLING_BYTES = 8
};

#define GZIP_MAGIC WA_STR("\x1F\x8B\x08")

webarc_status wa_warc_walk_open(wa_warc_walk *walk, const wa_file *file, int64_t start, int64_t end)
{
    *walk = (wa_warc_walk){.start = start, .in = wa_file_read(file, start, end)};
    WA_AUTO(wa_file_reader_free)
    wa_file_reader in = wa_file_read(file, start, WA_MIN(end, start + TELLING_BYTES));
    wa_str first = {0};
    WA_TRY(wa_end_is_ok(wa_read(&in.reader, &first)));
    walk->is_gzip = wa_str_starts(first, GZIP_MAGIC);
    return WEBARC_OK;
}

void wa_warc_walk_close(wa_warc_walk *walk)
{
    wa_warc_close(&walk->record);
    wa_file_reader_free(&walk->in);
}

void wa_warc_walk_move(wa_warc_walk *walk, int64_t offset)
{
    wa_unread(&walk->in.reader, (wa_str){0});
    walk->in.offset = offset;
}

/* Line breaks part uncompressed records, and tapes pad a file with zeroes. */
static webarc_status skip_filling(wa_reader *in)
{
    wa_str chunk = {0};
    while (chunk.len == 0) {
        WA_TRY(wa_read(in, &chunk));
        while (chunk.len > 0 && (chunk.data[0] == '\0' || wa_is_space(chunk.data[0])))
            chunk = wa_str_from(chunk, 1);
    }
    wa_unread(in, chunk);
    return WEBARC_OK;
}

webarc_status wa_warc_walk_next(wa_warc_walk *walk, int64_t limit)
{
    wa_warc_close(&walk->record);
    webarc_status status = skip_filling(&walk->in.reader);
    walk->start = wa_file_reader_tell(&walk->in);
    WA_TRY(status);
    return walk->start < limit ? wa_warc_open_any(&walk->record, &walk->in.reader) : WEBARC_END;
}

/* WEBARC_END if no record starts there. */
static webarc_status try_at(const wa_warc_walk *walk, int64_t offset)
{
    WA_AUTO(wa_file_reader_free)
    wa_file_reader in =
        wa_file_read(walk->in.file, offset, WA_MIN(walk->in.end, offset + LONGEST_HEADER_TRIED));
    WA_AUTO(wa_warc_close) wa_warc_reader record = {0};
    webarc_status status = wa_warc_open_any(&record, &in.reader);
    return status == WEBARC_ERR_DAMAGED ? WEBARC_END : status;
}

/* As far as `rest` goes. Where a record was cut, the next need not start a line. */
static bool may_start_record(const wa_warc_walk *walk, wa_str rest, bool starts_line)
{
    wa_str magic = walk->is_gzip ? GZIP_MAGIC : WA_STR("WARC/");
    if (rest.data[0] == magic.data[0] && wa_str_starts(magic, wa_str_first(rest, magic.len)))
        return true;
    if (walk->is_gzip || !starts_line)
        return false;
    WA_BUF(header);
    size_t length = wa_str_find(rest, '\n');
    return length == rest.len || wa_arc_add_header(&header, wa_str_first(rest, length));
}

static webarc_status find_record(int64_t *out, const wa_warc_walk *walk, int64_t offset,
                                 int64_t limit)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(walk->in.file, offset, limit);
    bool starts_line = false;
    wa_str chunk;
    webarc_status status;
    for (*out = offset; (status = wa_read(&in.reader, &chunk)) == WEBARC_OK;) {
        for (; chunk.len > 0; chunk = wa_str_from(chunk, 1), ++*out) {
            if (may_start_record(walk, chunk, starts_line) &&
                (status = try_at(walk, *out)) != WEBARC_END)
                return status;
            starts_line = chunk.data[0] == '\n';
        }
    }
    *out = limit;
    return wa_end_is_ok(status);
}

webarc_status wa_warc_walk_seek(wa_warc_walk *walk, int64_t offset, int64_t limit)
{
    wa_failure message = wa_failure_saved();
    int64_t found;
    WA_TRY(find_record(&found, walk, offset, WA_MIN(limit, walk->in.end)));
    wa_warc_walk_move(walk, found);
    wa_failure_restore(&message);
    return WEBARC_OK;
}

webarc_status wa_warc_walk_pass_damage(wa_warc_walk *walk, webarc_status status)
{
    return status == WEBARC_ERR_DAMAGED ? wa_warc_walk_seek(walk, walk->start + 1, INT64_MAX)
                                        : status;
}

webarc_status wa_warc_walk_finish(wa_warc_walk *walk)
{
    wa_warc_reader *record = &walk->record;
    WA_TRY(wa_read_through(&record->reader));
    int64_t end = wa_file_reader_tell(&walk->in);
    walk->length = end - walk->start;
    if (!record->flaw)
        return WEBARC_OK;
    /* Only the line breaks are missing. */
    if (!record->member && record->remaining == 0 && try_at(walk, end) == WEBARC_OK) {
        record->flaw = NULL;
        return WEBARC_OK;
    }
    WA_TRY(wa_warc_walk_seek(walk, walk->start + 1, walk->in.end));
    return walk->in.offset < end ? wa_fail(WEBARC_ERR_DAMAGED, "%s", record->flaw) : WEBARC_OK;
}
