/* A file that a prune wrote is spare when the one that it was made from is beside it. But that one
 * may be damaged, or a backup's copy from when it still grew. What it lacks is saved first. */
#include "archive/backup/bytes.h"
#include "archive/prune/successor.h"
#include "archive/reindex/steps.h"
#include "base/map.h"
#include "base/task.h"
#include "format/warc_fields.h"
#include "format/warc_walk.h"
#include "store/stored.h"

enum {
    DIGITS_IN_NAME = 16
};

typedef struct salvage {
    const wa_folder *folder;
    webarc_store *store;
    wa_buf spare, source; /* whole paths */
    bool has_stand_ins;   /* the spare, in place of copies */
    wa_map readable;      /* the source's records */
    wa_successor saved;
} salvage;

static void salvage_free(salvage *s)
{
    wa_buf_free(&s->spare);
    wa_buf_free(&s->source);
    wa_map_clear(&s->readable, NULL);
    wa_successor_free(&s->saved);
}

/* Gets a record that is sound, with a key that its copies and its stand-in share. */
typedef webarc_status (*record_fn)(salvage *s, wa_str key, const wa_warc_walk *walk);

/* Nothing else would show damage to a record that is not compressed. */
static webarc_status add_block_digest(wa_buf *key, wa_warc_reader *record)
{
    wa_digest digest;
    WA_TRY(wa_digest_of_stream(&digest, NULL, &record->reader, NULL));
    wa_buf_add(key, wa_digest_str(&digest));
    return WEBARC_OK;
}

/* ARC records have no ids. */
static webarc_status read_record(salvage *s, wa_warc_walk *walk, record_fn visit)
{
    WA_BUF(key);
    wa_buf_add(&key, wa_warc_field(&walk->record, "WARC-Record-ID"));
    wa_buf_add(&key, wa_warc_field(&walk->record, "WARC-Target-URI"));
    wa_buf_add(&key, wa_warc_field(&walk->record, "WARC-Date"));
    if (!s->has_stand_ins)
        WA_TRY(add_block_digest(&key, &walk->record));
    WA_TRY(wa_buf_status(&key));
    WA_TRY(wa_warc_walk_finish(walk));
    return walk->record.flaw ? WEBARC_OK : visit(s, wa_buf_str(&key), walk);
}

static webarc_status each_record(salvage *s, const char *path, record_fn visit)
{
    WA_FILE(file);
    WA_AUTO(wa_warc_walk_close) wa_warc_walk walk = {0};
    WA_TRY(wa_file_open(&file, path, WA_FILE_READ));
    WA_TRY(wa_warc_walk_open(&walk, &file, 0, INT64_MAX));
    for (webarc_status status; (status = wa_warc_walk_next(&walk, INT64_MAX)) != WEBARC_END;) {
        if (status == WEBARC_OK)
            status = read_record(s, &walk, visit);
        WA_TRY(wa_warc_walk_pass_damage(&walk, status));
        WA_TRY(wa_task_tick(s->folder->verifier->task));
    }
    return WEBARC_OK;
}

static webarc_status note_readable(salvage *s, wa_str key, const wa_warc_walk *walk)
{
    (void)walk;
    return wa_end_is_ok(wa_map_include(&s->readable, key));
}

/* A file of stand-ins has a warcinfo of its own. */
static webarc_status save_if_lacking(salvage *s, wa_str key, const wa_warc_walk *walk)
{
    if (wa_map_get(&s->readable, key) || wa_warc_is(&walk->record, "warcinfo"))
        return WEBARC_OK;
    WA_AUTO(wa_file_reader_free)
    wa_file_reader in = wa_file_read(walk->in.file, walk->start, walk->start + walk->length);
    wa_reader parting = wa_reader_of(walk->record.member ? WA_STR("") : WA_STR("\r\n\r\n"));
    WA_TRY(wa_successor_add(&s->saved, s->store->path, &in.reader));
    return wa_successor_add(&s->saved, s->store->path, &parting);
}

/* The name comes after a crawl's own, and from the bytes, so that a second try makes the same. */
static webarc_status adopt(salvage *s, const char *name)
{
    wa_digest digest;
    WA_TRY(wa_successor_sync(&s->saved, s->store->path));
    WA_TRY(wa_hasher_finish(&digest, &s->saved.hasher));
    wa_buf_printf(&s->saved.path, "%s/%s9-%.*s-%s", s->folder->path.data,
                  wa_name_is_imported(name) ? WA_IMPORTED_PREFIX : "", DIGITS_IN_NAME,
                  wa_digest_digits(&digest).text, name);
    WA_TRY(wa_buf_status(&s->saved.path));
    return wa_successor_adopt(&s->saved, s->store->path);
}

/* The stand-ins for another tool's records cannot be matched with them, and have no payloads. */
static webarc_status save_what_is_lacking(salvage *s, const char *name)
{
    WA_BUF(draft);
    if (wa_name_is_imported(name) != wa_name_is_imported(strrchr(s->source.data, '/') + 1))
        return WEBARC_OK;
    wa_buf_printf(&s->saved.draft, "%s/%s" WA_NEXT_SUFFIX, s->folder->path.data, name);
    WA_TRY(wa_buf_status(&s->saved.draft));
    WA_TRY(wa_store_path(&draft, s->store->path, s->saved.draft.data, NULL));
    WA_TRY(wa_path_remove(draft.data));
    s->has_stand_ins = wa_str_starts(wa_str_of(name), WA_STR(WA_HEADS_PREFIX));
    WA_TRY(each_record(s, s->source.data, note_readable));
    WA_TRY(each_record(s, s->spare.data, save_if_lacking));
    return s->saved.length > 0 ? adopt(s, name) : WEBARC_OK;
}

/* WEBARC_END if it is not spare. */
static webarc_status remove_if_spare(const wa_folder *folder, const char *name)
{
    webarc_store *store = folder->verifier->store;
    WA_AUTO(salvage_free) salvage s = {folder, store, .saved.is_hashed = true};
    int64_t rows;
    WA_TRY(wa_store_path(&s.spare, store->path, folder->path.data, name));
    WA_TRY(wa_successor_find_source(&s.source, s.spare.data));
    WA_TRY(wa_db_int(
        &rows, store->db, "SELECT count(*) FROM file WHERE snapshot_id = ?1 AND path = ?2",
        WA_ARGS(wa_int(folder->snapshot_id), wa_text(s.spare.data + strlen(store->path) + 1))));
    if (rows > 0)
        return WEBARC_END;
    WA_TRY(save_what_is_lacking(&s, name));
    return wa_path_remove(s.spare.data);
}

static webarc_status refuse_if_made_from(const char *root, const char *heir, const char *path)
{
    WA_BUF(whole);
    WA_BUF(source);
    WA_TRY(wa_store_path(&whole, root, heir, NULL));
    WA_TRY(wa_successor_find_source(&source, whole.data));
    if (strcmp(source.data + strlen(root) + 1, path) != 0 || !wa_path_exists(whole.data))
        return WEBARC_OK;
    return wa_fail(WEBARC_ERR_DAMAGED,
                   "a prune or an erasure replaced it by %s, so it was passed over; "
                   "take it out of the store",
                   strrchr(heir, '/') + 1);
}

webarc_status wa_reindex_check_not_replaced(const wa_folder *folder, const char *path)
{
    webarc_store *store = folder->verifier->store;
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, store->db, "SELECT path FROM file WHERE snapshot_id = ?1",
                    WA_ARGS(wa_int(folder->snapshot_id)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(wa_end_is_ok(refuse_if_made_from(store->path, wa_rows_str(&rows, 0).data, path)));
    return wa_end_is_ok(status);
}

webarc_status wa_reindex_spares(const wa_folder *folder)
{
    WA_NAMES(files);
    WA_TRY(
        wa_names_list(&files, folder->verifier->store->path, folder->path.data, WA_ARCHIVE_FILES));
    for (size_t i = 0; i < files.count; i++)
        WA_TRY(wa_end_is_ok(remove_if_spare(folder, files.items[i])));
    return WEBARC_OK;
}
