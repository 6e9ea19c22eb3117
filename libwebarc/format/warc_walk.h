/* Going through the records of a WARC or ARC file of any tool, and past its damage. */
#ifndef WA_FORMAT_WARC_WALK_H
#define WA_FORMAT_WARC_WALK_H

#include "base/file.h"
#include "format/warc_read.h"

/* All zeroes is closed. Must not move once it is open. */
typedef struct wa_warc_walk {
    wa_warc_reader record;
    int64_t start;  /* of that record */
    int64_t length; /* once it is finished; without the line breaks after an uncompressed one */
    bool is_gzip;
    wa_file_reader in;
} wa_warc_walk;

/* For the records from `start` up to `end`. Close it after a failure too. */
webarc_status wa_warc_walk_open(wa_warc_walk *walk, const wa_file *file, int64_t start,
                                int64_t end);
void wa_warc_walk_close(wa_warc_walk *walk);

/* Opens the next record. WEBARC_END if none starts before `limit`; `start` is then where one may.
 */
webarc_status wa_warc_walk_next(wa_warc_walk *walk, int64_t limit);

/* Reads what is left of the record. One that has a flaw is WEBARC_ERR_DAMAGED if it has swallowed
 * the start of another. */
webarc_status wa_warc_walk_finish(wa_warc_walk *walk);

/* Makes the next record the first that starts at `offset` or after it, and before `limit`. With
 * none, the walk stands at `limit`. It leaves this thread's message alone, unless it fails. */
webarc_status wa_warc_walk_seek(wa_warc_walk *walk, int64_t offset, int64_t limit);

/* If `status` is WEBARC_ERR_DAMAGED, seeks the first record after the start of this one. Any other
 * is given back. */
webarc_status wa_warc_walk_pass_damage(wa_warc_walk *walk, webarc_status status);

/* Makes the walk go on at exactly this offset. */
void wa_warc_walk_move(wa_warc_walk *walk, int64_t offset);

#endif
