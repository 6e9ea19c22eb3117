/* Comparing two buffers or two captures: text word by word after cleaning, all else by digest.
 *
 * A word is what stands between white space; in scripts without spaces it is one character. The
 * cleaning rules are the settings `cut`, `replace`, `cut-element` and `keep-element`. */
#ifndef WEBARC_DIFF_H
#define WEBARC_DIFF_H

#include <stddef.h>
#include <stdint.h>

#include <webarc/settings.h>
#include <webarc/store.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The outcome of a comparison. Once made, it needs neither its inputs nor the store. */
typedef struct webarc_diff webarc_diff;

/** What a comparison comes to. The numbers are 0 unless it went by words. */
typedef struct webarc_diff_summary {
    int differs;         /**< Whether the words differ, or else the bytes. */
    int by_words;        /**< Whether both sides have text. */
    int64_t kept_words;  /**< Those that both have. */
    int64_t gone_words;  /**< Those that only the old side has. */
    int64_t added_words; /**< Those that only the new side has. */
} webarc_diff_summary;

/** A place where words have gone, or come, or both. Its texts are one line each, and may be "". */
typedef struct webarc_hunk {
    int64_t position;    /**< How many words of the old text come before it. */
    int64_t gone_words;  /**< How many are in `gone`. */
    int64_t added_words; /**< How many are in `added`. */
    const char *before;  /**< A few of the kept words that lead up to it. */
    const char *gone;    /**< What the old text has here. */
    const char *added;   /**< What the new text has in its place. */
    const char *after;   /**< A few of the kept words that follow. */
    const char *setting; /**< In a preview, the setting whose rule did this; otherwise NULL. */
    const char *rule;    /**< In a preview, that rule; otherwise NULL. */
} webarc_hunk;

/** Compares two files in memory, with no store. Their formats are found from their content.
 * `content_type` is as in HTTP, for a page that is not known by its start or does not name its
 * charset: "text/html; charset=utf-8". `content_type`, `rules` and `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_diff_free.
 * Errors: WEBARC_ERR_INVALID, with the pattern, if one runs away, and if `rules` names a rule set;
 * WEBARC_ERR_CANCELLED.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_diff_buffers(webarc_diff **out, const void *old_bytes,
                                             size_t old_size, const void *new_bytes,
                                             size_t new_size, const char *content_type,
                                             const webarc_settings *rules, webarc_task *task);

/** Compares the captures that have these ids. Both are cleaned by the rules that the new one's site
 * has now, with `rules` as a layer on top. `rules` and `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_diff_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_INVALID, with the pattern, if one runs away;
 * WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_diff_captures(webarc_diff **out, webarc_store *store,
                                              const char *old_id, const char *new_id,
                                              const webarc_settings *rules, webarc_task *task);

/** Shows what cleaning removes from a capture, rule by rule: each hunk names its rule, and lies in
 * the text that the rules before it left. The rules are as for webarc_diff_captures. `rules` and
 * `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_diff_free.
 * Errors: as webarc_diff_captures.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_diff_preview(webarc_diff **out, webarc_store *store,
                                             const char *capture_id, const webarc_settings *rules,
                                             webarc_task *task);

/** Says whether the two sides differ, and by how many words.
 *
 * Ownership: `*out` is borrowed until the handle is freed.
 * Errors: only the common ones.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_diff_summarize(const webarc_diff_summary **out,
                                               const webarc_diff *diff);

/** Gives the hunk at `index`, from 0 and in the order of the text, or WEBARC_END past the last.
 *
 * Ownership: `*out` is borrowed until the handle's next call.
 * Errors: only the common ones.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_diff_hunk_at(const webarc_hunk **out, webarc_diff *diff,
                                             size_t index);

/** Frees the handle.
 *
 * Ownership: takes `diff`.
 * Errors: none.
 * Threads: the handle's.
 */
WEBARC_API void webarc_diff_free(webarc_diff *diff);

#ifdef __cplusplus
}
#endif

#endif
