/* Signed agreements. Each is a file in the store that is named after its digest. */
#include <sys/stat.h>

#include "access/audit.h"
#include "base/argument.h"
#include "base/digest.h"
#include "base/file.h"
#include "format/file_name.h"
#include "format/words.h"
#include "store/access/rule.h"
#include "store/body.h"
#include "store/verify.h"

enum {
    LARGEST_MIB = 64,
    LARGEST = LARGEST_MIB * 1024 * 1024
};

typedef struct signed_file {
    wa_buf name, bytes;
    wa_digest digest;
} signed_file;

static void signed_file_free(signed_file *file)
{
    wa_buf_free(&file->name);
    wa_buf_free(&file->bytes);
}

static webarc_status path_of(wa_buf *out, const webarc_store *store, const wa_digest *digest)
{
    return wa_store_path(out, store->path, WA_AGREEMENTS_FOLDER, wa_digest_digits(digest).text);
}

static webarc_status read_file(signed_file *out, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0 &&
        (!S_ISREG(facts.st_mode) || !wa_in_range(facts.st_size, 1, LARGEST)))
        return wa_fail(WEBARC_ERR_INVALID, "%s is not a regular file of 1 byte to %d MiB", path,
                       LARGEST_MIB);
    WA_TRY(wa_path_read(&out->bytes, path, LARGEST));
    wa_utf8_add_line(&out->name, wa_after_last(wa_str_of(path), '/'), WA_FILE_NAME_MAX);
    if (out->name.len == 0)
        wa_buf_add_text(&out->name, "agreement");
    WA_TRY(wa_buf_status(&out->name));
    return wa_digest_of(&out->digest, wa_buf_str(&out->bytes));
}

static webarc_status keep_file(const signed_file *file, const webarc_store *store)
{
    WA_BUF(path);
    WA_TRY(wa_store_make_folder(store, WA_AGREEMENTS_FOLDER));
    WA_TRY(path_of(&path, store, &file->digest));
    return wa_path_replace(path.data, wa_buf_str(&file->bytes));
}

/* The log keeps the digest, by which a file that was replaced can be found again. */
static webarc_status attach(webarc_store *store, const wa_rule_key *key, const signed_file *file)
{
    WA_BUF(detail);
    WA_TRANSACTION(transaction);
    bool has_file = file->name.len > 0;
    if (has_file)
        wa_buf_printf(&detail, "%s (%s)", file->name.data, wa_digest_format(&file->digest).text);
    WA_TRY(wa_buf_status(&detail));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(wa_rule_write(
        store->db, key,
        (wa_rule_change[]){
            {"file_name", wa_text(file->name.data)},
            {"file_digest", has_file ? wa_blob(wa_digest_str(&file->digest)) : wa_null()},
            {0}}));
    WA_TRY(wa_audit(store->db, &store->actor, "rights attach", key->name.data, detail.data));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_rights_attach_agreement(webarc_store *store, const char *site,
                                             const char *within, const char *path)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT_OR_NULL(within);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "record an agreement"));
    WA_RULE_KEY(key);
    WA_AUTO(signed_file_free) signed_file file = {0};
    WA_TRY(wa_rule_key_read(&key, store, site, within));
    if (path) {
        WA_TRY(read_file(&file, path));
        WA_TRY(keep_file(&file, store));
    }
    return attach(store, &key, &file);
}

static webarc_status find_digest(wa_digest *out, wa_db *db, const wa_rule_key *key)
{
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, db, "SELECT file_digest FROM rights WHERE " WA_IS_THE_RULE,
                    WA_ARGS(WA_RULE_ARGUMENTS(key)));
    WA_TRY(wa_end_is_ok(status));
    if (status == WEBARC_END || !wa_rows_digest(out, &rows, 0))
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no signed file for %s", key->name.data);
    return WEBARC_OK;
}

webarc_status webarc_body_open_agreement(webarc_body **out, webarc_store *store, const char *site,
                                         const char *within)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT_OR_NULL(within);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "read an agreement"));
    WA_RULE_KEY(key);
    WA_BUF(path);
    wa_digest digest;
    WA_TRY(wa_rule_key_read(&key, store, site, within));
    WA_TRY(find_digest(&digest, store->db, &key));
    WA_TRY(path_of(&path, store, &digest));
    return wa_body_open_file(out, path.data, &digest);
}
