/* Keeping a mirror of a site on an FTP, FTPS or SFTP server: see the setting `publish-to`. */
#ifndef WEBARC_PUBLISH_H
#define WEBARC_PUBLISH_H

#include <webarc/store.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Brings the published mirror of `site` up to date with its current copy and its rights. If
 * `site` is NULL it does so for each site whose upload has failed or for which anything has
 * changed, and asks no other server.
 *
 * Harvests do that by themselves, and so does each call that changes rights, blocks, the selection
 * of documents or a site's settings, before it returns. If the upload fails, such a call still
 * succeeds, and logs at WEBARC_LOG_LEVEL_ERROR. webarc_store_run tries again, and follows all else.
 *
 * Each upload ends in an event, "site-published" or "site-publishing-failed". With NULL a failure
 * is logged, and the other sites go on. `task`, which may be NULL, counts the sites whose server
 * was asked as done or as failed.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_DENIED below an editor; WEBARC_ERR_CANCELLED. With a site also
 * WEBARC_ERR_NOT_FOUND if it does not publish or has no copy, WEBARC_ERR_BUSY while it is being
 * published, WEBARC_ERR_CONFLICT if another site publishes there, and WEBARC_ERR_IO.
 * After WEBARC_ERR_DAMAGED or WEBARC_ERR_EXISTS all is done but for the files that are named.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_store_publish(webarc_store *store, const char *site,
                                              webarc_task *task);

#ifdef __cplusplus
}
#endif

#endif
