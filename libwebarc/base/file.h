/* The file layer. Every write, sync and rename that the library makes goes through here. */
#ifndef WA_BASE_FILE_H
#define WA_BASE_FILE_H

#include <webarc/time.h>

#include "base/reader.h"

/* All zeroes is a closed file. */
typedef struct wa_file {
    char *path; /* for messages */
    int fd;
} wa_file;

#define WA_FILE(name) WA_AUTO(wa_file_close) wa_file name = {0}

typedef enum wa_file_mode {
    WA_FILE_READ,
    WA_FILE_APPEND,   /* to a file that is made if need be */
    WA_FILE_GROW,     /* likewise, and for reading too */
    WA_FILE_CHANGE,   /* one that exists */
    WA_FILE_NEW,      /* fails rather than touch a file that exists */
    WA_FILE_TEMPORARY /* `path` is a folder; the file has no name, and is gone when closed */
} wa_file_mode;

/* Reading a file that is not there gives WEBARC_ERR_NOT_FOUND. */
webarc_status wa_file_open(wa_file *file, const char *path, wa_file_mode mode);
void wa_file_close(wa_file *file);

static inline bool wa_file_is_open(const wa_file *file)
{
    return file->path != NULL;
}

webarc_status wa_file_write(wa_file *file, wa_str bytes);
webarc_status wa_file_sync(wa_file *file);

/* Has the disk begin on what was written, and promises nothing. */
void wa_file_begin_sync(wa_file *file);

webarc_status wa_file_size(int64_t *out, const wa_file *file);

/* Cuts off what lies past `length`, durably. A shorter file is left as it is. */
webarc_status wa_file_cut(wa_file *file, int64_t length);

/* Reads from `offset` up to `end`, or to the end of the file if that comes first. */
typedef struct wa_file_reader {
    wa_reader reader;
    const wa_file *file;
    int64_t offset, end;
    wa_buf chunk;
} wa_file_reader;

wa_file_reader wa_file_read(const wa_file *file, int64_t offset, int64_t end);
void wa_file_reader_free(wa_file_reader *reader);

/* The offset of the next byte that reading would give. */
static inline int64_t wa_file_reader_tell(const wa_file_reader *reader)
{
    return reader->offset - (int64_t)reader->reader.unread.len;
}

bool wa_path_exists(const char *path);
bool wa_path_is_folder(const char *path);

/* Appends a file, as wa_read_into does. WEBARC_ERR_NOT_FOUND if there is none. */
webarc_status wa_path_read(wa_buf *out, const char *path, size_t limit);

/* The system's folder for temporary files. */
const char *wa_path_temporary(void);

/* Makes a new folder there that only this user can read, and appends its path. */
webarc_status wa_path_make_private(wa_buf *out);

/* Removes such a folder with all that is in it, as far as it can. It leaves the message alone. */
void wa_path_discard(const char *folder);

/* These four are durable when they return. */
webarc_status wa_path_sync_parent(const char *path);
webarc_status wa_path_rename(const char *from, const char *to);
webarc_status wa_path_make_folders(const char *path);

/* Readers see the old contents or the new, never a part. Writers must take turns: they share one
 * draft, so that the next of them clears away what a crash left. */
webarc_status wa_path_replace(const char *path, wa_str contents);

/* Copies at most `length` bytes of a file to a temporary one beside it, syncs that, and appends its
 * path. WEBARC_END if there is no such file. */
webarc_status wa_path_copy(wa_buf *copy, const char *path, int64_t length);

/* Calls `visit` with the path of each entry that a folder has now, if there is such a folder. */
webarc_status wa_path_each(const char *folder,
                           webarc_status (*visit)(const char *path, void *context), void *context);

/* It is no failure if there is no such file. */
webarc_status wa_path_remove(const char *path);

/* Removes what a crash left of temporary files in a folder. */
webarc_status wa_path_remove_temporary(const char *folder);

/* Removes a folder's files that were last written before `time`, and the folder if that empties it.
 * It is no failure if there is no such folder. */
webarc_status wa_path_remove_older(const char *folder, webarc_time time);

#endif
