/* Verifying the signed agreements: each file that is there, and that each rule has its file. */
#include "base/file.h"
#include "base/task.h"
#include "store/verify.h"

webarc_status wa_agreement_check_name(const char *path, const wa_digest *digest)
{
    return wa_str_ends(wa_str_of(path), wa_str_of(wa_digest_digits(digest).text))
               ? WEBARC_OK
               : wa_fail(WEBARC_ERR_DAMAGED, "the agreement does not match its digest");
}

static webarc_status read_agreement(const char *path)
{
    WA_FILE(file);
    wa_digest digest;
    WA_TRY(wa_file_open(&file, path, WA_FILE_READ));
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(&file, 0, INT64_MAX);
    WA_TRY(wa_digest_of_stream(&digest, NULL, &in.reader, NULL));
    return wa_agreement_check_name(path, &digest);
}

static void report(wa_verifier *verifier, const char *path)
{
    wa_verifier_report(verifier, path + strlen(verifier->store->path) + 1, WEBARC_NONE, NULL);
}

static webarc_status check_file(const char *path, void *context)
{
    wa_verifier *verifier = context;
    bool is_draft = strchr(strrchr(path, '/'), '.') != NULL;
    webarc_status status = is_draft ? WEBARC_OK : read_agreement(path);
    if (status == WEBARC_ERR_MEMORY)
        return status;
    if (status != WEBARC_OK)
        report(verifier, path);
    return wa_task_tick(verifier->task);
}

static webarc_status check_next_rule(wa_verifier *verifier, int64_t *id)
{
    WA_ROWS(rows);
    WA_BUF(path);
    wa_digest digest = {0};
    WA_TRY(wa_db_query(&rows, verifier->store->db,
                       "SELECT r.id, r.file_digest, s.name FROM rights r"
                       " JOIN site s ON s.id = r.site_id"
                       " WHERE r.id > ?1 AND r.file_digest IS NOT NULL ORDER BY r.id LIMIT 1",
                       WA_ARGS(wa_int(*id))));
    *id = wa_rows_int(&rows, 0);
    wa_rows_digest(&digest, &rows, 1);
    WA_TRY(wa_store_path(&path, verifier->store->path, WA_AGREEMENTS_FOLDER,
                         wa_digest_digits(&digest).text));
    if (wa_path_exists(path.data))
        return WEBARC_OK;
    wa_message_set("the agreement of %s is missing", wa_rows_str(&rows, 2).data);
    wa_rows_close(&rows);
    report(verifier, path.data);
    return WEBARC_OK;
}

webarc_status wa_verify_agreements(wa_verifier *verifier)
{
    WA_BUF(folder);
    WA_TRY(wa_store_path(&folder, verifier->store->path, WA_AGREEMENTS_FOLDER, NULL));
    WA_TRY(wa_path_each(folder.data, check_file, verifier));
    int64_t id = 0;
    webarc_status status;
    while ((status = check_next_rule(verifier, &id)) == WEBARC_OK)
        WA_TRY(wa_task_tick(verifier->task));
    return wa_end_is_ok(status);
}
