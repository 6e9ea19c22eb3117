#include "store/files_lock.h"
#include "store/fixture.h"

TestSuite(files_lock, WITH_STORE);

static void give_up(webarc_task *task, void *context)
{
    (void)context;
    webarc_task_cancel(task);
}

Test(files_lock, a_check_waits_for_a_prune_until_it_is_cancelled)
{
    WA_AUTO(webarc_store_free_p) webarc_store *other = NULL;
    WA_LOCK(of_prune);
    webarc_task *task;
    MUST(webarc_store_connect(&other, store->path, store->address, 0));
    MUST(webarc_task_new(&task));
    MUST(webarc_task_on_progress(task, give_up, NULL));
    MUST(wa_files_take(&of_prune, store, NULL));
    cr_expect_eq(webarc_store_verify(other, NULL, 0, NULL, NULL, task), WEBARC_ERR_CANCELLED);
    webarc_task_free(task);
    wa_lock_release(&of_prune);
    MUST(webarc_store_verify(other, NULL, 0, NULL, NULL, NULL));
}

Test(files_lock, a_handle_never_waits_for_itself)
{
    WA_LOCK(of_prune);
    MUST(wa_files_take(&of_prune, store, NULL));
    EXPECT_FAILURE(webarc_store_verify(store, NULL, 0, NULL, NULL, NULL), WEBARC_ERR_BUSY,
                   "a handle of its own");
}
