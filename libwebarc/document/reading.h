/* Reading documents' texts, for their titles and their duplicates. */
#ifndef WA_DOCUMENT_READING_H
#define WA_DOCUMENT_READING_H

#include "store/text.h"

/* As wa_text_of, but a record that is damaged has no text. That is for `verify` to report. */
webarc_status wa_read_text(wa_extract *out, webarc_store *store, int64_t capture_id,
                           webarc_task *task);

typedef enum wa_to_read {
    WA_READ_STRAYS, /* the unread that are at no address */
    WA_READ_UNREAD,
    WA_READ_TEXTLESS /* the unread, and again those that gave no text */
} wa_to_read;

/* Reads present versions of a site's documents. It can be cancelled and repeated. */
webarc_status wa_read_versions(webarc_store *store, int64_t site_id, wa_to_read which,
                               webarc_task *task);

/* Logs a warning if one of the site's documents has no text for want of a program. Such files are
 * compared by their bytes and never found, which nothing else would tell of. */
void wa_warn_of_missing_extractor(webarc_store *store, int64_t site_id);

#endif
