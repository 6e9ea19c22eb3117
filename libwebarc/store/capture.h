/* Adding captures and their payloads, and finding them again. */
#ifndef WA_STORE_CAPTURE_H
#define WA_STORE_CAPTURE_H

#include "base/clock.h"
#include "base/digest.h"
#include "format/url.h"
#include "format/warc_write.h"
#include "store/row.h"
#include "store/stored.h"

/* A record that holds body bytes. */
typedef struct wa_payload {
    int64_t id; /* 0 until it has a row */
    wa_warc_name record;
    wa_digest digest;
    int64_t size;
    int64_t checksum;          /* of its record, as wa_checksum gives it */
    wa_place place;            /* known only for a committed one */
    const char *stated_digest; /* set in an imported one, as wa_warc_add_digest gives it */
} wa_payload;

/* The columns that wa_payload_read takes, from the tables `p` and `f`. */
#define WA_PAYLOAD_COLUMNS \
    "p.id, p.warc_id, p.url, p.time, p.digest, p.size, f.path, p.start, p.length, p.checksum"

enum {
    WA_PAYLOAD_COLUMN_COUNT = 10
};

/* Reads them from the start of a row. The text goes into `arena`. */
webarc_status wa_payload_read(wa_payload *out, wa_arena *arena, const wa_rows *rows);

/* WEBARC_ERR_DAMAGED unless the record is as it was written. Nothing new may refer to one that is
 * not, or good bytes would be dropped for bad. Any thread may call it. */
webarc_status wa_payload_check(const wa_payload *payload, const char *root);

/* A capture on its way into the store. Text that does not apply is NULL. */
typedef struct wa_capture {
    wa_warc_name record;
    int status;
    const char *media_type, *format, *charset, *encoding, *truncated, *redirect, *address;
    const char *etag, *last_modified;
    unsigned robots; /* WA_ROBOTS_NO* flags */
    bool is_aside;   /* it is not good, whatever it holds */
    bool has_content_digest;
    wa_digest content_digest;
    webarc_storage storage;
    wa_payload *payload;            /* where its bytes are; NULL if that is not known */
    int64_t file_id, start, length; /* where its own record is */
} wa_capture;

/* Empty bodies are not worth a revisit, and cut ones must never pass for whole. */
static inline bool wa_capture_can_share(const wa_capture *capture, int64_t size)
{
    return size > 0 && !capture->truncated;
}

/* Adds its row, and its payload's first if that is in its own record. */
webarc_status wa_capture_insert(wa_db *db, int64_t site_id, int64_t snapshot_id,
                                const wa_capture *capture);

/* WEBARC_ERR_NOT_FOUND if the store's actor sees no capture with this public id. */
webarc_status wa_capture_with_id(wa_row **out, webarc_store *store, const char *id);

/* Likewise, by the id of its row. */
webarc_status wa_capture_in_row(wa_row **out, webarc_store *store, int64_t row_id);

/* Appends the timestamp that names just this capture in replay: 14 digits, or 17 where those would
 * lead to another of the same second. */
webarc_status wa_capture_add_stamp(wa_buf *out, wa_db *db, int64_t capture_id);

/* The two columns from which wa_stamp_read gives that timestamp, of the capture `c`. */
#define WA_STAMP_COLUMNS                                                                          \
    "c.time, CASE WHEN c.good = 1 AND c.redirect IS NULL AND NOT EXISTS (SELECT 1 FROM capture o" \
    " WHERE o.url = c.url AND o.id + 0 < c.id AND o.good = 1 AND o.redirect IS NULL"              \
    " AND o.time BETWEEN c.time / 1000 * 1000 AND c.time / 1000 * 1000 + 999) THEN 14 ELSE 17 END"
wa_time_text wa_stamp_read(const wa_rows *rows, int column);

/* Appends what the column `urlkey` has for a URL: its key for CDX, cut to fit an index. */
webarc_status wa_capture_add_key(wa_buf *out, wa_str url);

/* Reads an address as a person types it, as the URL that a crawl would know it by. If it was typed
 * without a scheme, `other` is the same over https; otherwise it is the same as `url`. */
webarc_status wa_typed_url(wa_url *url, wa_url *other, const char *typed);

#endif
