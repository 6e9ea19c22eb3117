/* Giving the files in a folder their rows, and their records theirs. */
#include <fnmatch.h>

#include "archive/backup/bytes.h"
#include "archive/import/enter.h"
#include "archive/prune/chores.h"
#include "archive/reindex/steps.h"
#include "format/warc_walk.h"
#include "store/output.h"
#include "store/stored.h"

typedef struct entry {
    const wa_folder *folder;
    webarc_store *store;
    bool is_reindexed; /* its snapshot, so that no row can be trusted to be there */
    const char *name;
    wa_file_row row;
    wa_buf whole_path;
} entry;

static void entry_free(entry *e)
{
    wa_buf_free(&e->row.path);
    wa_buf_free(&e->whole_path);
}

static bool matches(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

bool wa_name_is_imported(const char *name)
{
    return matches(name, "?(kept+([0-9])-)@(" WA_IMPORTED_PREFIX "|" WA_ORIGINAL_PREFIX ")*");
}

static webarc_status find_end(int64_t *out, const wa_file *file)
{
    WA_AUTO(wa_warc_walk_close) wa_warc_walk walk = {0};
    *out = 0;
    WA_TRY(wa_warc_walk_open(&walk, file, 0, INT64_MAX));
    for (webarc_status status; (status = wa_warc_walk_next(&walk, INT64_MAX)) != WEBARC_END;) {
        if (status == WEBARC_OK && (status = wa_warc_walk_finish(&walk)) == WEBARC_OK)
            *out = walk.start + walk.length;
        WA_TRY(wa_warc_walk_pass_damage(&walk, status));
    }
    return WEBARC_OK;
}

/* The last file of a crawl that was killed may end within a record, which was never committed. */
static webarc_status close_file(const entry *e)
{
    WA_FILE(file);
    int64_t end;
    WA_TRY(wa_warc_file_open(&file, e->store->path, e->row.path.data));
    if (!wa_str_ends(wa_str_of(file.path), WA_STR(WA_OPEN_SUFFIX)))
        return WEBARC_OK;
    WA_FILE(to_cut);
    WA_TRY(find_end(&end, &file));
    WA_TRY(wa_file_open(&to_cut, file.path, WA_FILE_CHANGE));
    WA_TRY(wa_file_cut(&to_cut, end));
    return wa_path_rename(file.path, e->whole_path.data);
}

/* What the description says of an imported file holds, so that damage since then stays damage. */
static webarc_status measure_imported(wa_fingerprint *out, const entry *e, const wa_file *file)
{
    const json_t *files = json_object_get(e->folder->description, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *name, *digest;
        json_int_t length;
        if (json_unpack(json_array_get(files, i), "{s:s, s:I, s:s}", "name", &name, "length",
                        &length, "digest", &digest) == 0 &&
            strcmp(name, e->name) == 0 && wa_digest_parse(&out->digest, wa_str_of(digest))) {
            out->length = length;
            return WEBARC_OK;
        }
    }
    return wa_fingerprint_take(out, file, INT64_MAX, e->folder->verifier->task);
}

static webarc_status save_row(entry *e)
{
    WA_FILE(file);
    wa_fingerprint all;
    bool has_digest = wa_name_is_imported(e->name);
    WA_TRY(close_file(e));
    WA_TRY(wa_warc_file_open(&file, e->store->path, e->row.path.data));
    WA_TRY(has_digest ? measure_imported(&all, e, &file) : wa_file_size(&all.length, &file));
    e->row.length = all.length;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, e->store->db));
    WA_TRY(wa_db_int(&e->row.id, e->store->db,
                     e->row.id ? "UPDATE file SET length = ?3, digest = ?4, closed = 1"
                                 " WHERE snapshot_id = ?1 AND path = ?2 RETURNING id"
                               : "INSERT INTO file (snapshot_id, path, length, digest, closed)"
                                 " VALUES (?1, ?2, ?3, ?4, 1) RETURNING id",
                     WA_ARGS(wa_int(e->folder->snapshot_id), wa_text(e->row.path.data),
                             wa_int(all.length),
                             has_digest ? wa_blob(wa_digest_str(&all.digest)) : wa_null())));
    return wa_transaction_commit(&transaction);
}

/* WEBARC_END for a file that a prune was to remove when it was killed. */
static webarc_status check_is_wanted(const entry *e)
{
    int64_t chores;
    WA_TRY(wa_db_int(&chores, e->store->db, "SELECT count(*) FROM chore WHERE path = ?1",
                     WA_ARGS(wa_text(e->row.path.data))));
    return chores > 0 ? WEBARC_END : wa_reindex_check_not_replaced(e->folder, e->row.path.data);
}

static webarc_status find_row(entry *e)
{
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, e->store->db,
                    "SELECT id, length, closed FROM file WHERE snapshot_id = ?1 AND path = ?2",
                    WA_ARGS(wa_int(e->folder->snapshot_id), wa_text(e->row.path.data)));
    if (status != WEBARC_OK)
        return status == WEBARC_END ? check_is_wanted(e) : status;
    e->row.id = wa_rows_int(&rows, 0);
    e->row.length = wa_rows_int(&rows, 1);
    e->row.closed = wa_rows_int(&rows, 2) != 0;
    return WEBARC_OK;
}

static webarc_status enter_records(const entry *e)
{
    wa_verifier *verifier = e->folder->verifier;
    if (wa_file_is_original(e->row.path.data))
        return WEBARC_OK;
    if (!e->is_reindexed && !wa_name_is_imported(e->name))
        return wa_reindex_mend(e->folder, &e->row);
    return wa_enter_file(
        &(wa_entering){e->store, NULL, verifier->task, verifier->on_problem, verifier->context},
        e->row.id);
}

static webarc_status enter(const wa_folder *folder, const char *name, bool is_reindexed)
{
    WA_AUTO(entry_free) entry e = {folder, folder->verifier->store, is_reindexed, name};
    WA_TRY(wa_store_path(&e.row.path, folder->path.data, name, NULL));
    if (matches(name, "*" WA_OPEN_SUFFIX))
        wa_buf_set_len(&e.row.path, e.row.path.len - strlen(WA_OPEN_SUFFIX));
    WA_TRY(wa_store_path(&e.whole_path, e.store->path, e.row.path.data, NULL));
    WA_TRY(find_row(&e));
    if (!e.row.closed)
        WA_TRY(save_row(&e));
    return enter_records(&e);
}

/* What was pruned may have come back from a backup, and the description must then say so. */
static webarc_status count_captures(const wa_folder *folder)
{
    wa_db *db = folder->verifier->store->db;
    const json_t *described = json_object_get(folder->description, "captures");
    int64_t captures;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_int(&captures, db,
                     "UPDATE snapshot SET captures = (SELECT count(*) FROM capture"
                     " WHERE snapshot_id = ?1) WHERE id = ?1 RETURNING captures",
                     WA_ARGS(wa_int(folder->snapshot_id))));
    if (wa_folder_time(folder, "pruned") != WEBARC_NONE && captures > json_integer_value(described))
        WA_TRY(wa_chore_describe(db, folder->snapshot_id));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_reindex_files(const wa_folder *folder, bool is_reindexed)
{
    webarc_store *store = folder->verifier->store;
    WA_NAMES(files);
    WA_TRY(wa_names_list(&files, store->path, folder->path.data, WA_ARCHIVE_FILES));
    for (size_t i = 0; i < files.count; i++) {
        webarc_status status = enter(folder, files.items[i], is_reindexed);
        WA_TRY(wa_folder_tolerate(folder, files.items[i], wa_end_is_ok(status)));
    }
    return count_captures(folder);
}
