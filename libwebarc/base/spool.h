/* Bytes that are written once and then read, in memory while few and on disk when many. */
#ifndef WA_BASE_SPOOL_H
#define WA_BASE_SPOOL_H

#include "base/file.h"

/* Set `folder` and `memory_limit`, and leave the rest zero. */
typedef struct wa_spool {
    const char *folder; /* borrowed */
    size_t memory_limit;
    int64_t size;
    wa_buf memory; /* all the bytes, until there is a file */
    wa_file file;
} wa_spool;

/* Makes room at once for bytes that are to come, if memory is to hold them. Adding tells of
 * failure. */
void wa_spool_expect(wa_spool *spool, int64_t size);

webarc_status wa_spool_add(wa_spool *spool, wa_str bytes);

/* Takes over a file of `size` bytes, which then stand in place of its own. */
void wa_spool_adopt(wa_spool *spool, wa_file *file, int64_t size);

/* Drops the bytes, and leaves the spool ready for others. */
void wa_spool_clear(wa_spool *spool);

/* Reads from the start. The spool must not change meanwhile. */
wa_file_reader wa_spool_read(const wa_spool *spool);

/* Likewise, from `offset` up to `end`. */
wa_file_reader wa_spool_read_part(const wa_spool *spool, int64_t offset, int64_t end);

/* Appends all the bytes to a file. */
webarc_status wa_spool_copy(const wa_spool *spool, wa_file *to);

#endif
