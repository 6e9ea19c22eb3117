/* Making a snapshot's row from its snapshot.json. A crawl that had not ended cannot be resumed,
 * since its frontier was in the database alone, and so becomes a partial snapshot. */
#include "store/snapshot.h"

#include <sys/stat.h>

#include "archive/reindex/steps.h"
#include "store/kinds.h"

#define CUT_SHORT "it had not ended when its rows were lost"

typedef enum form {
    AS_TEXT,
    AS_NUMBER,
    AS_HUNDREDTHS,
    AS_TIME,
    AS_JSON
} form;

/* clang-format off */
static const struct member {
    const char *name;
    form form;
    const char *column; /* if that has another name */
} members[] = {
    {"started", AS_TIME}, {"seeds", AS_JSON}, {"settings", AS_JSON}, {"imported", AS_JSON},
    /* From here on they hold only for one that has ended. */
    {"ended", AS_TIME}, {"state", AS_TEXT}, {"reason", AS_TEXT}, {"verdict", AS_TEXT},
    {"pruned", AS_TIME}, {"baseline", AS_NUMBER, "baseline_number"},
    {"changed_percent", AS_HUNDREDTHS, "changed_hundredths"},
    {"lost_percent", AS_HUNDREDTHS, "lost_hundredths"},
    {"added", AS_NUMBER}, {"modified", AS_NUMBER}, {"moved", AS_NUMBER}, {"removed", AS_NUMBER},
    {"duplicates", AS_NUMBER}, {"not_modified", AS_NUMBER},
    {"failures", AS_NUMBER}, {"waiting", AS_NUMBER}, {"bytes", AS_NUMBER},
    {"received_bytes", AS_NUMBER}, {"spared_bytes", AS_NUMBER}, {"stored_bytes", AS_NUMBER},
    {"statuses", AS_JSON}, {"media_types", AS_JSON}, {"refused", AS_JSON}, {"traps", AS_JSON},
    {"title", AS_TEXT}, {"meta", AS_JSON},
};
/* clang-format on */

static bool has_ended(const wa_folder *folder)
{
    static const char *const endings[] = {"complete", "partial", "failed", NULL};
    const char *verdict = wa_folder_text(folder, "verdict");
    return wa_folder_time(folder, "ended") != WEBARC_NONE &&
           wa_str_index(wa_str_of(wa_folder_text(folder, "state")), endings) >= 0 &&
           (!verdict || wa_str_index(wa_str_of(verdict), wa_verdict_names) >= 0);
}

/* NULL if the description has none of that form. JSON is written to `text`. */
static wa_value value_of(wa_buf *text, const wa_folder *folder, const struct member *member)
{
    const json_t *json = json_object_get(folder->description, member->name);
    switch (member->form) {
    case AS_TEXT:
        return wa_text(json_string_value(json));
    case AS_NUMBER:
        return json_is_integer(json) ? wa_int(json_integer_value(json)) : wa_null();
    case AS_HUNDREDTHS:
        return json_is_number(json) && json_number_value(json) >= 0 &&
                       json_number_value(json) <= 100
                   ? wa_int((int64_t)(json_number_value(json) * 100 + 0.5))
                   : wa_null();
    case AS_TIME:
        return wa_positive(wa_folder_time(folder, member->name));
    default:
        if (json_is_object(json) || json_array_size(json) > 0)
            wa_json_write(text, json, JSON_COMPACT); /* which remembers a failure */
        return wa_span(wa_buf_str(text));
    }
}

static webarc_status take_over(const wa_folder *folder, const struct member *member)
{
    WA_BUF(text);
    WA_BUF(sql);
    wa_value value = value_of(&text, folder, member);
    wa_buf_printf(&sql, "UPDATE snapshot SET %s = ?2 WHERE id = ?1",
                  member->column ? member->column : member->name);
    WA_TRY(wa_buf_status(&text));
    WA_TRY(wa_buf_status(&sql));
    if (value.type == WA_VALUE_NULL)
        return WEBARC_OK;
    return wa_db_post(folder->verifier->store->db, sql.data,
                      WA_ARGS(wa_int(folder->snapshot_id), value));
}

static webarc_status fill_row(const wa_folder *folder, int64_t log_length)
{
    bool is_whole = has_ended(folder);
    WA_TRY(wa_db_post(folder->verifier->store->db,
                      "UPDATE snapshot SET is_reindexed = 1, epoch = epoch + 1, state = 'partial',"
                      " reason = ?2, log_length = ?3, finishing = NULL, run_settings = NULL,"
                      " cookies = NULL, waiting = 0 WHERE id = ?1",
                      WA_ARGS(wa_int(folder->snapshot_id), wa_text(is_whole ? NULL : CUT_SHORT),
                              wa_int(log_length))));
    for (size_t i = 0; i < WA_COUNT(members); i++) {
        if (!is_whole && strcmp(members[i].name, "ended") == 0)
            break;
        WA_TRY(take_over(folder, &members[i]));
    }
    return WEBARC_OK;
}

/* Without a description, it has the site's seeds and settings. */
static webarc_status add_row(wa_folder *folder)
{
    wa_db *db = folder->verifier->store->db;
    WA_TRY(wa_db_post(db, "UPDATE site SET snapshots = ?2 WHERE id = ?1 AND snapshots < ?2",
                      WA_ARGS(wa_int(folder->site_id), wa_int(folder->number))));
    bool has_deposits = folder->number == WA_DEPOSITS_NUMBER;
    return wa_db_int(&folder->snapshot_id, db,
                     "INSERT INTO snapshot (site_id, number, folder, started, ended, epoch, state,"
                     " seeds, settings) SELECT id, ?2, ?3, ?4, ?5, 0, 'deposits', seeds, settings"
                     " FROM site WHERE id = ?1 RETURNING id",
                     WA_ARGS(wa_int(folder->site_id), wa_int(folder->number),
                             wa_text(folder->path.data), wa_int(wa_db_now(db)),
                             has_deposits ? wa_int(wa_db_now(db)) : wa_null()));
}

/* A backup's row is so when the crawl went on after it was made. */
static webarc_status is_outgrown(bool *out, const wa_folder *folder, int64_t log_length)
{
    int64_t committed;
    webarc_status status =
        wa_db_int(&committed, folder->verifier->store->db,
                  "SELECT log_length FROM snapshot WHERE id = ?1 AND ended IS NULL AND number > 0",
                  WA_ARGS(wa_int(folder->snapshot_id)));
    *out = status == WEBARC_OK && (has_ended(folder) || log_length > committed);
    return wa_end_is_ok(status);
}

static webarc_status check_has_content(const wa_folder *folder)
{
    WA_NAMES(files);
    WA_TRY(
        wa_names_list(&files, folder->verifier->store->path, folder->path.data, WA_ARCHIVE_FILES));
    return folder->description || files.count > 0 ? WEBARC_OK : WEBARC_END;
}

webarc_status wa_reindex_snapshot(wa_folder *folder)
{
    webarc_store *store = folder->verifier->store;
    WA_BUF(log);
    struct stat facts;
    bool is_wanted = true;
    WA_TRY(wa_store_path(&log, store->path, folder->path.data, WA_LOG_NAME));
    int64_t log_length = stat(log.data, &facts) == 0 ? facts.st_size : 0;
    WA_TRY(folder->snapshot_id ? is_outgrown(&is_wanted, folder, log_length)
                               : check_has_content(folder));
    if (!is_wanted)
        return WEBARC_OK;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    if (!folder->snapshot_id)
        WA_TRY(add_row(folder));
    if (folder->number != WA_DEPOSITS_NUMBER)
        WA_TRY(fill_row(folder, log_length));
    return wa_transaction_commit(&transaction);
}
