#include "archive/backup/keep.h"

#include <sys/stat.h>

#include "archive/backup/receipt.h"
#include "store/stored.h"

/* One item on its way. */
typedef struct keeping {
    const wa_keeper *keeper;
    const wa_item *item;
    webarc_task *task;
    wa_file original, old_copy; /* each is closed if there is none */
    int64_t length;             /* that is wanted */
    wa_kept old, new;
    wa_buf next; /* the new copy's path */
} keeping;

static void keeping_free(keeping *k)
{
    wa_file_close(&k->original);
    wa_file_close(&k->old_copy);
    wa_buf_free(&k->next);
}

static webarc_status check_old_copy(const keeping *k)
{
    int64_t size;
    WA_TRY(wa_file_size(&size, &k->old_copy));
    if (size != k->old.copy.length)
        return wa_fail(WEBARC_ERR_DAMAGED, "%s has another length than it had", k->old_copy.path);
    return k->keeper->rereads ? wa_fingerprint_check(k->old_copy.path, &k->old.copy, k->task)
                              : WEBARC_OK;
}

static webarc_status find_old_copy(keeping *k)
{
    const wa_keeper *keeper = k->keeper;
    webarc_status status = wa_manifest_find(&k->old, keeper->vault->db, k->item->path);
    if (status == WEBARC_OK)
        status = wa_vault_open_copy(&k->old_copy, keeper->vault, k->item->path, &k->old, k->task);
    if (status == WEBARC_OK)
        status = check_old_copy(k);
    if (status != WEBARC_ERR_DAMAGED)
        return wa_end_is_ok(status);
    wa_store_log(keeper->verifier->store, WEBARC_LOG_LEVEL_WARNING, "%s, and is copied again",
                 webarc_error_message());
    wa_file_close(&k->old_copy);
    return WEBARC_OK;
}

static webarc_status open_original(keeping *k)
{
    struct stat facts;
    webarc_status status =
        wa_warc_file_open(&k->original, k->keeper->verifier->store->path, k->item->path);
    if (status == WEBARC_OK && fstat(k->original.fd, &facts) != 0)
        status = wa_fail_errno("cannot read %s", k->original.path);
    if (status != WEBARC_OK)
        return status == WEBARC_ERR_IO ? WEBARC_ERR_DAMAGED : status;
    k->new.modified = facts.st_mtim.tv_sec *INT64_C(1000000000) + facts.st_mtim.tv_nsec;
    k->length = k->item->length == WEBARC_NONE ? facts.st_size : k->item->length;
    return WEBARC_OK;
}

/* WEBARC_END if the original is not what the old copy is. It is read only if it was touched. */
static webarc_status take_old_if_same(keeping *k)
{
    if (!wa_file_is_open(&k->old_copy) || !k->old.is_sound || k->old.copy.length != k->length)
        return WEBARC_END;
    k->new.copy = k->old.copy;
    if (k->new.modified != k->old.modified)
        WA_TRY(wa_fingerprint_take(&k->new.copy, &k->original, k->length, k->task));
    k->new.is_sound = wa_fingerprint_equal(&k->new.copy, &k->old.copy);
    return k->new.is_sound ? WEBARC_OK : WEBARC_END;
}

static webarc_status make_new_copy(keeping *k, const wa_file *head, const wa_file *tail)
{
    webarc_store place = {.path = k->keeper->vault->files.data, .db = k->keeper->draft};
    WA_TRY(
        wa_splice_write(&k->new.copy, k->next.data, (wa_splice){head, tail, k->length}, k->task));
    WA_TRY(wa_item_check(k->item, &place, &k->new.copy, k->old.is_sound ? &k->old.copy : NULL,
                         k->task));
    k->new.is_sound = true;
    return WEBARC_OK;
}

/* WEBARC_END unless a backup that was cut short has left a sound copy of the original as it is. */
static webarc_status take_up_copy(keeping *k)
{
    wa_kept made;
    struct stat facts;
    WA_TRY(wa_receipt_read(&made, k->keeper->vault, k->item->path));
    if (made.modified != k->new.modified || made.copy.length != k->length ||
        stat(k->next.data, &facts) != 0 || facts.st_size != k->length)
        return WEBARC_END;
    webarc_status status =
        k->keeper->rereads ? wa_fingerprint_check(k->next.data, &made.copy, k->task) : WEBARC_OK;
    WA_TRY(status == WEBARC_ERR_DAMAGED ? WEBARC_END : status);
    k->new = made;
    return WEBARC_OK;
}

static webarc_status drop_leftovers(const keeping *k)
{
    WA_TRY(wa_receipt_remove(k->keeper->vault, k->item->path));
    return wa_path_remove(k->next.data);
}

static webarc_status copy_original(keeping *k)
{
    webarc_status opened = open_original(k);
    webarc_status status = opened == WEBARC_OK ? take_up_copy(k) : WEBARC_END;
    if (status != WEBARC_END)
        return status;
    WA_TRY(drop_leftovers(k));
    WA_TRY(opened);
    if ((status = take_old_if_same(k)) != WEBARC_END)
        return status;
    WA_TRY(make_new_copy(k, &k->original, NULL));
    return k->old.copy.length > 0 ? WEBARC_OK
                                  : wa_receipt_write(k->keeper->vault, k->item->path, &k->new);
}

/* Of a damaged original, only what the old copy lacks is taken. WEBARC_END if there is nothing. */
static webarc_status make_do(keeping *k)
{
    bool can_grow = k->item->kind == WA_ITEM_RECORDS || k->item->kind == WA_ITEM_GROWING;
    k->new.modified = 0;
    if (!wa_file_is_open(&k->old_copy))
        return wa_path_exists(k->next.data) ? WEBARC_OK : WEBARC_END;
    if (can_grow && wa_file_is_open(&k->original) && k->length > k->old.copy.length) {
        webarc_status status = make_new_copy(k, &k->old_copy, &k->original);
        if (status != WEBARC_ERR_DAMAGED || k->new.copy.length > k->old.copy.length)
            return status == WEBARC_ERR_DAMAGED ? WEBARC_OK : status;
    }
    k->new.copy = k->old.copy;
    k->new.is_sound = k->old.is_sound && k->old.copy.length >= k->item->length;
    return wa_path_remove(k->next.data);
}

static webarc_status make_do_and_report(keeping *k)
{
    wa_failure fault = wa_failure_saved();
    webarc_status status = make_do(k);
    WA_TRY(wa_end_is_ok(status));
    wa_message_set("%s; the backup has %s sound copy", fault.message, k->new.is_sound ? "a" : "no");
    wa_verifier_report(k->keeper->verifier, k->item->path, WEBARC_NONE, NULL);
    return status;
}

webarc_status wa_keep_item(const wa_keeper *keeper, const wa_item *item)
{
    WA_AUTO(keeping_free) keeping k = {keeper, item, keeper->verifier->task};
    webarc_status status = wa_manifest_find(&(wa_kept){0}, keeper->draft, item->path);
    if (status != WEBARC_END)
        return status;
    WA_TRY(wa_item_next_path(&k.next, keeper->vault->files.data, item));
    WA_TRY(find_old_copy(&k));
    if ((status = copy_original(&k)) == WEBARC_ERR_DAMAGED)
        status = make_do_and_report(&k);
    return status == WEBARC_OK ? wa_manifest_add(keeper->draft, item->path, &k.new)
                               : wa_end_is_ok(status);
}
