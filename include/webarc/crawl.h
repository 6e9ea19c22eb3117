/* A crawl: the session that harvests one site into one snapshot. */
#ifndef WEBARC_CRAWL_H
#define WEBARC_CRAWL_H

#include <webarc/capture.h>
#include <webarc/decision.h>
#include <webarc/site.h>
#include <webarc/snapshot.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** All the crawls of a process share one set of threads, and are polite to each host together. */
typedef struct webarc_crawl webarc_crawl;

/** Prepares a crawl of a site. `settings`, which may be NULL, hold for this run, over the site's;
 * those that are WEBARC_SETTING_OF_SITE are passed over. Nothing is stored yet.
 *
 * Ownership: free `*out` with webarc_crawl_free.
 * Errors: WEBARC_ERR_NOT_FOUND if the store has no site of that name.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_crawl_new(webarc_crawl **out, webarc_store *store,
                                          const webarc_site *site, const webarc_settings *settings);

/** Gets a capture that is safely in the store, so its body can be opened. */
typedef void (*webarc_capture_fn)(const webarc_capture *capture, void *context);

/** Sets the callback that gets each capture that a run makes, in order, or with NULL removes it. A
 * slow one does not hold the crawl back. Once the task is cancelled it is called no more.
 *
 * Ownership: `context` stays yours, and may be NULL.
 * Errors: only the common ones.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_crawl_on_capture(webarc_crawl *crawl, webarc_capture_fn callback,
                                                 void *context);

/** Gets a URL that the rules take. Returns nonzero to let it be fetched, and 0 to refuse it. */
typedef int (*webarc_filter_fn)(const webarc_decision *decision, void *context);

/** Sets the callback that may refuse URLs, under the rule "filter", or with NULL removes it. It is
 * asked once for each, before the URL or its host's robots.txt is fetched. If it cancels the task,
 * its answer does not count. A run that resumes the snapshot asks again about those not fetched.
 *
 * Ownership: `context` stays yours, and may be NULL.
 * Errors: only the common ones.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_crawl_on_filter(webarc_crawl *crawl, webarc_filter_fn callback,
                                                void *context);

/** Makes the site's next snapshot, or resumes its unfinished one, and returns when that is complete
 * or partial. `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_FETCH, with the reason, if it got nothing and the snapshot is failed;
 * WEBARC_ERR_BUSY if the site is being crawled, or this crawl is running. After
 * WEBARC_ERR_CANCELLED, a full disk or the like the snapshot is paused, with all that it had
 * stored.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_crawl_run(webarc_crawl *crawl, webarc_task *task);

/** The crawl's snapshot as it is now, however webarc_crawl_run ended.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND if the crawl never began one.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_crawl_snapshot(webarc_snapshot **out, webarc_crawl *crawl);

/** Frees a crawl.
 *
 * Ownership: takes `crawl`, which must not be running.
 * Errors: none.
 * Threads: the store handle's.
 */
WEBARC_API void webarc_crawl_free(webarc_crawl *crawl);

#ifdef __cplusplus
}
#endif

#endif
