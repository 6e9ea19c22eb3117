#include "publish/export/index.h"

#include <inttypes.h>

#include "base/gzip.h"
#include "base/task.h"

enum {
    BLOCK_SIZE = 256 * 1024 /* before compression */
};

webarc_status wa_export_index_begin(const wa_export *job)
{
    return wa_db_run(job->selection.db, "CREATE TEMP TABLE index_line (line TEXT)", NULL);
}

webarc_status wa_export_index_add(const wa_export *job, const wa_cdxj_entry *entry,
                                  wa_surt_dialect dialect)
{
    WA_BUF(line);
    WA_TRY(wa_cdxj_add(&line, entry, dialect));
    return wa_db_run(job->selection.db, "INSERT INTO index_line VALUES (?1)",
                     WA_ARGS(wa_span(wa_buf_str(&line))));
}

wa_cdxj_entry wa_export_index_entry(const webarc_capture *capture, bool is_revisit)
{
    return (wa_cdxj_entry){
        .url = capture->url,
        .time = capture->time,
        .mime = is_revisit ? WA_CDXJ_REVISIT : capture->media_type,
        .status = capture->status,
        .digest = capture->digest,
        .filename = capture->file,
        .offset = capture->offset,
        .length = capture->length,
    };
}

typedef webarc_status block_fn(wa_str lines, void *context);

static webarc_status each_block(const wa_export *job, block_fn *visit, void *context)
{
    WA_ROWS(rows);
    WA_BUF(block);
    webarc_status status =
        wa_db_query(&rows, job->selection.db, "SELECT line FROM index_line ORDER BY 1", NULL);
    while (status == WEBARC_OK) {
        wa_buf_clear(&block);
        for (; status == WEBARC_OK && block.len < BLOCK_SIZE; status = wa_rows_next(&rows))
            wa_buf_add(&block, wa_rows_str(&rows, 0));
        WA_TRY(wa_end_is_ok(status));
        WA_TRY(wa_buf_status(&block));
        WA_TRY(visit(wa_buf_str(&block), context));
        WA_TRY(wa_task_tick(job->task));
    }
    return wa_end_is_ok(status);
}

static webarc_status write_plain(wa_str lines, void *out)
{
    return wa_sink_add(out, lines);
}

webarc_status wa_export_index_write(const wa_export *job, wa_sink *out)
{
    return each_block(job, write_plain, out);
}

typedef struct block_writer {
    wa_gzip *gzip;
    wa_sink *out;
    wa_spool *summary;
} block_writer;

static webarc_status summarize(const block_writer *writer, wa_str lines, wa_str member)
{
    WA_BUF(line);
    wa_digest digest;
    wa_str key = wa_str_cut(&lines, ' '), time = wa_str_cut(&lines, ' ');
    WA_TRY(wa_digest_of(&digest, member));
    wa_buf_printf(&line,
                  "%.*s %.*s {\"offset\": %" PRId64 ", \"length\": %zu, \"digest\": \"%s\"}\n",
                  WA_STR_ARG(key), WA_STR_ARG(time), writer->out->size, member.len,
                  wa_digest_format(&digest).text);
    WA_TRY(wa_buf_status(&line));
    return wa_spool_add(writer->summary, wa_buf_str(&line));
}

static webarc_status write_member(wa_str lines, void *context)
{
    const block_writer *writer = context;
    WA_AUTO(wa_spool_clear) wa_spool member = {.memory_limit = SIZE_MAX};
    wa_gzip_begin(writer->gzip, &member);
    WA_TRY(wa_gzip_end(writer->gzip, lines));
    WA_TRY(summarize(writer, lines, wa_buf_str(&member.memory)));
    return wa_sink_add(writer->out, wa_buf_str(&member.memory));
}

webarc_status wa_export_index_write_blocks(const wa_export *job, wa_sink *out, wa_spool *summary)
{
    WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
    WA_TRY(wa_gzip_new(&gzip));
    return each_block(job, write_member, &(block_writer){gzip, out, summary});
}
