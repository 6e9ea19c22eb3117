#include "publish/upload/manifest.h"

#include "base/digest.h"
#include "base/task.h"
#include "base/utf8.h"

#define HEADING "webarc-manifest 1"
#define LAST_LINE "end"

enum {
    LONGEST_NAME = 4096,
    LONGEST_LINE = LONGEST_NAME + 100
};

webarc_status wa_manifest_open(wa_manifest *manifest)
{
    WA_TRY(wa_db_open_private(&manifest->db));
    return wa_db_run(manifest->db,
                     "CREATE TEMP TABLE file (name TEXT PRIMARY KEY, listed, is_whole DEFAULT 0,"
                     " wanted) WITHOUT ROWID",
                     NULL);
}

void wa_manifest_close(wa_manifest *manifest)
{
    wa_db_close(WA_TAKE(manifest->db));
    wa_buf_free(&manifest->owner);
}

bool wa_manifest_takes(wa_str name)
{
    if (name.len == 0 || name.len > LONGEST_NAME || wa_str_ends(name, WA_STR("/")))
        return false;
    for (size_t i = 0; i < name.len; i++) {
        bool starts_part = i == 0 || name.data[i - 1] == '/';
        char c = name.data[i];
        if ((unsigned char)c < ' ' || c == '\\' || (starts_part && (c == '.' || c == '/')))
            return false;
    }
    return wa_utf8_is_valid(name);
}

typedef struct survey {
    wa_manifest *manifest;
    size_t root_length;
    webarc_task *task;
} survey;

static webarc_status want_file(const survey *s, const char *path, const char *name)
{
    if (!wa_manifest_takes(wa_str_of(name)))
        return wa_fail(WEBARC_ERR_INVALID, "\"%s\" is no name for a file on a server", name);
    WA_FILE(file);
    WA_TRY(wa_task_tick(s->task));
    WA_TRY(wa_file_open(&file, path, WA_FILE_READ));
    WA_AUTO(wa_file_reader_free) wa_file_reader bytes = wa_file_read(&file, 0, INT64_MAX);
    wa_digest digest;
    WA_TRY(wa_digest_of_stream(&digest, NULL, &bytes.reader, s->task));
    return wa_db_run(s->manifest->db, "INSERT INTO file (name, wanted) VALUES (?1, ?2)",
                     WA_ARGS(wa_text(name), wa_text(wa_digest_format(&digest).text)));
}

static webarc_status want_entry(const char *path, void *context)
{
    const survey *s = context;
    return wa_path_is_folder(path) ? wa_path_each(path, want_entry, context)
                                   : want_file(s, path, path + s->root_length + strlen("/"));
}

webarc_status wa_manifest_want(wa_manifest *manifest, const char *local, const char *name,
                               webarc_task *task)
{
    survey s = {manifest, strlen(local), task};
    return wa_path_is_folder(local) ? want_entry(local, &s) : want_file(&s, local, name);
}

static webarc_status damaged(void)
{
    return wa_fail(WEBARC_ERR_DAMAGED, "it is not a manifest that this release can read");
}

/* WEBARC_END unless there is a whole one. */
static webarc_status read_line(wa_buf *line, wa_reader *text)
{
    wa_buf_clear(line);
    for (wa_str chunk; line->len <= LONGEST_LINE;) {
        WA_TRY(wa_read_at_most(text, &chunk, 1));
        if (chunk.data[0] == '\n')
            return WEBARC_OK;
        wa_buf_add(line, chunk);
        WA_TRY(wa_buf_status(line));
    }
    return damaged();
}

static webarc_status enter(wa_manifest *manifest, wa_str line)
{
    wa_digest digest;
    wa_str mark = wa_str_cut(&line, ' ');
    bool is_whole = wa_str_is(mark, "=");
    if (!(is_whole || wa_str_is(mark, "?")) || !wa_digest_parse(&digest, wa_str_cut(&line, ' ')) ||
        !wa_manifest_takes(line))
        return damaged();
    return wa_db_run(
        manifest->db,
        "INSERT INTO file (name, listed, is_whole) VALUES (?1, ?2, ?3)"
        " ON CONFLICT (name) DO UPDATE SET listed = ?2, is_whole = ?3",
        WA_ARGS(wa_span(line), wa_text(wa_digest_format(&digest).text), wa_int(is_whole)));
}

webarc_status wa_manifest_read(wa_manifest *manifest, wa_reader *text)
{
    WA_BUF(line);
    WA_TRY(read_line(&line, text));
    if (!wa_str_starts(wa_buf_str(&line), WA_STR(HEADING " ")))
        return damaged();
    wa_buf_add_text(&manifest->owner, line.data + strlen(HEADING " "));
    for (;;) {
        WA_TRY(read_line(&line, text));
        if (wa_str_is(wa_buf_str(&line), LAST_LINE))
            return wa_buf_status(&manifest->owner);
        WA_TRY(enter(manifest, wa_buf_str(&line)));
    }
}

webarc_status wa_manifest_write(wa_spool *out, const wa_manifest *manifest)
{
    WA_ROWS(rows);
    WA_TRY(wa_spool_add(out, WA_STR(HEADING " ")));
    WA_TRY(wa_spool_add(out, wa_buf_str(&manifest->owner)));
    webarc_status status =
        wa_db_query(&rows, manifest->db,
                    "SELECT char(10) || iif(is_whole, '= ', '? ') || listed || ' ' || name"
                    " FROM file WHERE listed IS NOT NULL ORDER BY name",
                    NULL);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(wa_spool_add(out, wa_rows_str(&rows, 0)));
    WA_TRY(wa_end_is_ok(status));
    return wa_spool_add(out, WA_STR("\n" LAST_LINE "\n"));
}
