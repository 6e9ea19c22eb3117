/* Writing WARC 1.1 records, each as one gzip member. */
#ifndef WA_FORMAT_WARC_WRITE_H
#define WA_FORMAT_WARC_WRITE_H

#include <webarc/time.h>

#include "base/digest.h"
#include "base/gzip.h"

/* What names a record, in its own header and in those that refer to it. */
typedef struct wa_warc_name {
    const char *id; /* without its angle brackets */
    const char *url;
    webarc_time time;
} wa_warc_name;

typedef enum wa_warc_type {
    WA_WARC_INFO,
    WA_WARC_REQUEST,
    WA_WARC_RESPONSE,
    WA_WARC_RESOURCE,     /* a file without a head */
    WA_WARC_SAME_PAYLOAD, /* a revisit, whose block is the new response's head */
    WA_WARC_NOT_MODIFIED  /* a revisit with an empty block: replay tools would show a stored 304 */
} wa_warc_type;

/* No header is written for a NULL. All text must be one line of ASCII. */
typedef struct wa_warc_record {
    wa_warc_type type;
    wa_warc_name name;
    const char *filename;
    const char *media_type; /* of a resource */
    const char *address;
    const char *concurrent_to;
    const char *truncated;
    const wa_warc_name *refers_to;
    const wa_digest *payload_digest;
    wa_str more_fields;   /* whole lines */
    wa_str head;          /* the block's first bytes */
    const wa_spool *body; /* and the rest of them, or NULL */
} wa_warc_record;

/* Appends the record to `out`. */
webarc_status wa_warc_write(wa_spool *out, wa_gzip *gzip, const wa_warc_record *record);

/* Appends a warcinfo record. Its `head` has the fields that follow `software` and `format`. Without
 * an id it gets a new one. */
webarc_status wa_warc_write_info(wa_spool *out, wa_gzip *gzip, wa_warc_record info);

#endif
