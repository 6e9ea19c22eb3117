#include "base/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"

/* Of a copy that is yet to be renamed, and for a moment of a file that cannot be made nameless. */
#define TEMPORARY_PREFIX "spool-"

enum {
    RANDOM_NAME_BYTES = 8
};

static int open_nameless(const char *folder)
{
#ifdef O_TMPFILE
    int nameless = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (nameless >= 0 || (errno != EOPNOTSUPP && errno != EISDIR))
        return nameless;
#endif
    WA_BUF(path);
    wa_buf_printf(&path, "%s/" TEMPORARY_PREFIX "XXXXXX", folder);
    int fd = path.failed ? -1 : mkostemp(path.data, O_CLOEXEC);
    if (fd >= 0)
        unlink(path.data);
    return fd;
}

webarc_status wa_file_open(wa_file *file, const char *path, wa_file_mode mode)
{
    static const int flags[] = {
        [WA_FILE_READ] = O_RDONLY,
        [WA_FILE_APPEND] = O_WRONLY | O_APPEND | O_CREAT,
        [WA_FILE_GROW] = O_RDWR | O_APPEND | O_CREAT,
        [WA_FILE_CHANGE] = O_WRONLY,
        [WA_FILE_NEW] = O_WRONLY | O_CREAT | O_EXCL,
    };
    WA_AUTO(wa_free_p) char *name = strdup(path);
    if (!name)
        return wa_no_memory();
    int fd =
        mode == WA_FILE_TEMPORARY ? open_nameless(path) : open(path, flags[mode] | O_CLOEXEC, 0666);
    if (fd < 0 && mode == WA_FILE_READ && (errno == ENOENT || errno == ENOTDIR))
        return wa_fail(WEBARC_ERR_NOT_FOUND, "%s is missing", path);
    if (fd < 0)
        return wa_fail_errno("cannot %s %s", mode == WA_FILE_READ ? "read" : "write to", path);
    *file = (wa_file){WA_TAKE(name), fd};
    return WEBARC_OK;
}

void wa_file_close(wa_file *file)
{
    if (wa_file_is_open(file))
        close(file->fd);
    free(file->path);
    *file = (wa_file){0};
}

webarc_status wa_file_write(wa_file *file, wa_str bytes)
{
    while (bytes.len > 0) {
        ssize_t written = write(file->fd, bytes.data, bytes.len);
        if (written >= 0)
            bytes = wa_str_from(bytes, (size_t)written);
        else if (errno != EINTR)
            return wa_fail_errno("cannot write to %s", file->path);
    }
    return WEBARC_OK;
}

webarc_status wa_file_sync(wa_file *file)
{
    return fdatasync(file->fd) == 0 ? WEBARC_OK : wa_fail_errno("cannot sync %s", file->path);
}

void wa_file_begin_sync(wa_file *file)
{
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(file->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)file;
#endif
}

webarc_status wa_file_size(int64_t *out, const wa_file *file)
{
    struct stat facts;
    if (fstat(file->fd, &facts) != 0)
        return wa_fail_errno("cannot read %s", file->path);
    *out = facts.st_size;
    return WEBARC_OK;
}

webarc_status wa_file_cut(wa_file *file, int64_t length)
{
    int64_t size;
    WA_TRY(wa_file_size(&size, file));
    if (size <= length)
        return WEBARC_OK;
    if (ftruncate(file->fd, length) != 0)
        return wa_fail_errno("cannot shorten %s", file->path);
    return wa_file_sync(file);
}

static webarc_status pull_from_file(wa_reader *self, wa_str *chunk)
{
    wa_file_reader *reader = WA_CONTAINER(self, wa_file_reader, reader);
    if (reader->offset >= reader->end)
        return WEBARC_END;
    size_t wanted = (size_t)WA_MIN(reader->end - reader->offset, WA_CHUNK_SIZE);
    if (!wa_buf_reserve(&reader->chunk, wanted))
        return wa_no_memory();
    ssize_t count;
    do
        count = pread(reader->file->fd, reader->chunk.data, wanted, reader->offset);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        return wa_fail_errno("cannot read %s", reader->file->path);
    reader->offset += count;
    *chunk = (wa_str){reader->chunk.data, (size_t)count};
    return count > 0 ? WEBARC_OK : WEBARC_END;
}

wa_file_reader wa_file_read(const wa_file *file, int64_t offset, int64_t end)
{
    return (wa_file_reader){{.pull = pull_from_file}, file, offset, end};
}

void wa_file_reader_free(wa_file_reader *reader)
{
    wa_buf_free(&reader->chunk);
}

const char *wa_path_temporary(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] ? folder : "/tmp";
}

webarc_status wa_path_make_private(wa_buf *out)
{
    wa_buf_printf(out, "%s/webarc-XXXXXX", wa_path_temporary());
    WA_TRY(wa_buf_status(out));
    return mkdtemp(out->data) ? WEBARC_OK
                              : wa_fail_errno("cannot make a folder in %s", wa_path_temporary());
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts, (void)type, (void)place;
    remove(path);
    return 0;
}

void wa_path_discard(const char *folder)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool wa_path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool wa_path_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

webarc_status wa_path_read(wa_buf *out, const char *path, size_t limit)
{
    WA_FILE(file);
    WA_TRY(wa_file_open(&file, path, WA_FILE_READ));
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(&file, 0, INT64_MAX);
    return wa_read_into(&in.reader, out, limit);
}

webarc_status wa_path_sync_parent(const char *path)
{
    WA_AUTO(wa_free_p) char *copy = strdup(path);
    if (!copy)
        return wa_no_memory();
    WA_FILE(folder);
    const char *parent = dirname(copy);
    /* One may own a folder within another that one cannot read, and so cannot sync. */
    if (access(parent, R_OK) != 0 && errno == EACCES)
        return WEBARC_OK;
    WA_TRY(wa_file_open(&folder, parent, WA_FILE_READ));
    /* Some network file systems cannot sync a folder, and have no need to. */
    if (fsync(folder.fd) != 0 && errno != EINVAL)
        return wa_fail_errno("cannot sync %s", folder.path);
    return WEBARC_OK;
}

webarc_status wa_path_rename(const char *from, const char *to)
{
    if (rename(from, to) != 0)
        return wa_fail_errno("cannot rename %s", from);
    return wa_path_sync_parent(to);
}

static webarc_status make_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return wa_path_sync_parent(path);
    int error = errno;
    if (wa_path_is_folder(path))
        return WEBARC_OK;
    errno = error == EEXIST ? ENOTDIR : error;
    return wa_fail_errno("cannot make the folder %s", path);
}

webarc_status wa_path_make_folders(const char *path)
{
    WA_AUTO(wa_free_p) char *copy = strdup(path);
    if (!copy)
        return wa_no_memory();
    for (char *slash = copy; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        WA_TRY(make_folder(copy));
        *slash = '/';
    }
    return make_folder(copy);
}

static webarc_status write_new(const char *path, wa_reader *contents)
{
    WA_FILE(file);
    WA_TRY(wa_file_open(&file, path, WA_FILE_NEW));
    webarc_status status;
    for (wa_str chunk; (status = wa_read(contents, &chunk)) == WEBARC_OK;)
        WA_TRY(wa_file_write(&file, chunk));
    WA_TRY(wa_end_is_ok(status));
    return wa_file_sync(&file);
}

static webarc_status write_and_rename(const char *draft, const char *path, wa_str contents)
{
    wa_reader in = wa_reader_of(contents);
    WA_TRY(wa_path_remove(draft));
    WA_TRY(write_new(draft, &in));
    return wa_path_rename(draft, path);
}

webarc_status wa_path_replace(const char *path, wa_str contents)
{
    WA_BUF(draft);
    wa_buf_printf(&draft, "%s.new", path);
    WA_TRY(wa_buf_status(&draft));
    webarc_status status = write_and_rename(draft.data, path, contents);
    if (status != WEBARC_OK)
        unlink(draft.data);
    return status;
}

webarc_status wa_path_copy(wa_buf *copy, const char *path, int64_t length)
{
    WA_FILE(file);
    int64_t size;
    webarc_status status = wa_file_open(&file, path, WA_FILE_READ);
    WA_TRY(status == WEBARC_ERR_NOT_FOUND ? WEBARC_END : status);
    WA_TRY(wa_file_size(&size, &file));
    const char *slash = strrchr(path, '/');
    wa_buf_printf(copy, "%.*s" TEMPORARY_PREFIX, slash ? (int)(slash + 1 - path) : 0, path);
    WA_TRY(wa_random_hex(copy, RANDOM_NAME_BYTES));
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(&file, 0, WA_MIN(size, length));
    status = write_new(copy->data, &in.reader);
    if (status != WEBARC_OK)
        unlink(copy->data);
    return status;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

webarc_status wa_path_each(const char *folder,
                           webarc_status (*visit)(const char *path, void *context), void *context)
{
    WA_AUTO(wa_free_p) struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, NULL);
    if (count < 0)
        return errno == ENOENT ? WEBARC_OK : wa_fail_errno("cannot read %s", folder);
    webarc_status status = WEBARC_OK;
    for (int i = 0; i < count; free(entries[i++])) {
        WA_BUF(path);
        wa_buf_printf(&path, "%s/%s", folder, entries[i]->d_name);
        if (status == WEBARC_OK)
            status = path.failed ? wa_no_memory() : visit(path.data, context);
    }
    return status;
}

webarc_status wa_path_remove(const char *path)
{
    if (unlink(path) != 0 && errno != ENOENT)
        return wa_fail_errno("cannot remove %s", path);
    return WEBARC_OK;
}

WA_DEFINE_AUTO(DIR, closedir)

static webarc_status remove_files(const char *folder, const char *prefix, webarc_time before)
{
    WA_AUTO(closedir_p) DIR *entries = opendir(folder);
    if (!entries)
        return errno == ENOENT ? WEBARC_OK : wa_fail_errno("cannot read %s", folder);
    for (const struct dirent *entry; (entry = readdir(entries));) {
        struct stat facts;
        if (wa_str_starts(wa_str_of(entry->d_name), wa_str_of(prefix)) &&
            fstatat(dirfd(entries), entry->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(facts.st_mode) && facts.st_mtime < before / 1000 &&
            unlinkat(dirfd(entries), entry->d_name, 0) != 0)
            return wa_fail_errno("cannot remove %s/%s", folder, entry->d_name);
    }
    return WEBARC_OK;
}

webarc_status wa_path_remove_temporary(const char *folder)
{
    return remove_files(folder, TEMPORARY_PREFIX, INT64_MAX);
}

webarc_status wa_path_remove_older(const char *folder, webarc_time time)
{
    WA_TRY(remove_files(folder, "", time));
    rmdir(folder);
    return wa_path_sync_parent(folder);
}
