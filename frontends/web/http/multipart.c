#include "web/http/multipart.h"

#include <stdio.h>
#include <unistd.h>

#include "web/http/fields.h"
#include "web/support/try.h"

enum {
    LONGEST_BOUNDARY = 70,
    LARGEST_HEAD = 8 * 1024,
    LONGEST_FILE_NAME = 200
};

typedef enum stage {
    IN_PREAMBLE,
    IN_HEAD,
    IN_FIELD,
    IN_FILE,
    IN_EPILOGUE
} stage;

struct web_multipart {
    json_t *fields;
    stage stage;
    web_text delimiter, unread, name, value;
    size_t part_count, text_size;
    FILE *file;
    web_upload uploads[WEB_MOST_UPLOADS];
    size_t upload_count;
};

/* Appends a parameter of a header, as browsers write it: with no escapes but %22, %0D and %0A. */
static bool read_parameter(web_text *out, const char *header, const char *name)
{
    for (const char *at = header + strcspn(header, ";\r"); *at == ';'; at += strcspn(at, ";\r")) {
        at += strspn(at, "; \t");
        bool is_wanted = strncasecmp(at, name, strlen(name)) == 0 && at[strlen(name)] == '=';
        at += strcspn(at, "=;\r");
        at += *at == '=';
        bool is_quoted = *at == '"';
        size_t length = strcspn(at += is_quoted, is_quoted ? "\"\r" : "; \r");
        if (is_wanted) {
            web_text_add(out, at, length);
            return true;
        }
        at += length;
    }
    return false;
}

webarc_status web_multipart_new(web_multipart **out, json_t *fields, const char *type)
{
    WEB_TEXT(boundary);
    read_parameter(&boundary, type, "boundary");
    TRY(web_text_status(&boundary));
    if (boundary.length == 0 || boundary.length > LONGEST_BOUNDARY)
        return WEBARC_ERR_INVALID;
    web_multipart *reader = *out = calloc(1, sizeof *reader);
    if (!reader)
        return WEBARC_ERR_MEMORY;
    reader->fields = fields;
    web_text_printf(&reader->delimiter, "\r\n--%s", boundary.data);
    web_text_put(&reader->unread, "\r\n"); /* which the first boundary lacks */
    return web_text_status(&reader->delimiter);
}

/* The library names a file after its path, so the path ends in the sender's name for it. */
static void add_harmless_name(web_text *path, const char *sent)
{
    WEB_TEXT(name);
    for (const char *at = sent; *at; at++) {
        if (*at == '/' || *at == '\\') {
            web_text_shorten(&name, 0);
        } else if (text_starts(at, "%22")) {
            web_text_put(&name, "\"");
            at += 2;
        } else if ((unsigned char)*at >= ' ' && (*at != '.' || name.length > 0)) {
            web_text_add(&name, at, 1);
        }
    }
    web_text_shorten(&name, LONGEST_FILE_NAME);
    web_text_printf(path, "/%s",
                    name.length > 0 && web_text_is_valid(&name) ? name.data : "upload");
}

static webarc_status begin_file(web_multipart *reader, const char *sent_name)
{
    WEB_TEXT(path);
    const char *temporary = getenv("TMPDIR");
    if (reader->upload_count == WEB_MOST_UPLOADS)
        return WEBARC_ERR_INVALID;
    web_text_printf(&path, "%s/webarc-upload-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    TRY(web_text_status(&path));
    if (!mkdtemp(path.data))
        return WEBARC_ERR_IO;
    add_harmless_name(&path, sent_name);
    TRY(web_text_status(&path));
    web_upload *upload = &reader->uploads[reader->upload_count++];
    *upload = (web_upload){strdup(web_text_string(&reader->name)), TAKE(path.data)};
    upload->name = strrchr(upload->path, '/') + 1;
    reader->stage = IN_FILE;
    reader->file = fopen(upload->path, "wbxe");
    return !upload->field ? WEBARC_ERR_MEMORY : reader->file ? WEBARC_OK : WEBARC_ERR_IO;
}

/* A file input that was left empty sends an empty name, and counts as an empty field. */
static webarc_status begin_part(web_multipart *reader, const char *head)
{
    WEB_TEXT(file_name);
    const char *disposition = strcasestr(head, "\r\nContent-Disposition:");
    web_text_shorten(&reader->name, 0);
    web_text_shorten(&reader->value, 0);
    if (!disposition || !read_parameter(&reader->name, disposition + 2, "name") ||
        ++reader->part_count > WEB_MOST_FIELDS)
        return WEBARC_ERR_INVALID;
    read_parameter(&file_name, disposition + 2, "filename");
    reader->stage = IN_FIELD;
    return file_name.length > 0 ? begin_file(reader, file_name.data) : web_text_status(&file_name);
}

static webarc_status count_text(web_multipart *reader, size_t size)
{
    return (reader->text_size += size) > WEB_LARGEST_FORM ? WEBARC_ERR_INVALID : WEBARC_OK;
}

/* These two set `*used`, and give WEBARC_END when they need more bytes. */

static webarc_status read_head(size_t *used, web_multipart *reader, char *bytes, size_t size)
{
    if (text_starts(bytes, "--")) {
        reader->stage = IN_EPILOGUE;
        return WEBARC_OK;
    }
    char *end = memmem(bytes, size < LARGEST_HEAD ? size : LARGEST_HEAD, "\r\n\r\n", 4);
    if (!end)
        return size < LARGEST_HEAD ? WEBARC_END : WEBARC_ERR_INVALID;
    *end = '\0';
    *used = (size_t)(end - bytes) + 4;
    TRY(count_text(reader, *used));
    return begin_part(reader, bytes);
}

static webarc_status keep(web_multipart *reader, const char *bytes, size_t size)
{
    if (reader->stage == IN_FILE) {
        reader->uploads[reader->upload_count - 1].size += (int64_t)size;
        return fwrite(bytes, 1, size, reader->file) == size ? WEBARC_OK : WEBARC_ERR_IO;
    }
    if (reader->stage == IN_FIELD)
        web_text_add(&reader->value, bytes, size);
    return count_text(reader, size);
}

static webarc_status read_content(size_t *used, web_multipart *reader, const char *bytes,
                                  size_t size)
{
    size_t mark = reader->delimiter.length;
    const char *end = memmem(bytes, size, reader->delimiter.data, mark);
    *used = end ? (size_t)(end - bytes) : size > mark ? size - mark : 0;
    TRY(keep(reader, bytes, *used));
    if (!end)
        return WEBARC_END;
    *used += mark;
    stage ended = reader->stage;
    reader->stage = IN_HEAD;
    if (ended == IN_FILE)
        return fclose(TAKE(reader->file)) == 0 ? WEBARC_OK : WEBARC_ERR_IO;
    return ended == IN_FIELD ? web_fields_add(reader->fields, &reader->name, &reader->value)
                             : WEBARC_OK;
}

webarc_status web_multipart_feed(web_multipart *reader, const char *bytes, size_t size)
{
    web_text *unread = &reader->unread;
    size_t at = 0;
    if (reader->stage != IN_EPILOGUE)
        web_text_add(unread, bytes, size);
    webarc_status status = web_text_status(unread);
    for (size_t used = 0; status == WEBARC_OK && reader->stage != IN_EPILOGUE; at += used, used = 0)
        status = reader->stage == IN_HEAD
                     ? read_head(&used, reader, unread->data + at, unread->length - at)
                     : read_content(&used, reader, unread->data + at, unread->length - at);
    web_text_drop(unread, at);
    return end_is_ok(status);
}

bool web_multipart_is_whole(const web_multipart *reader)
{
    return reader->stage == IN_EPILOGUE;
}

const web_upload *web_multipart_upload(const web_multipart *reader, size_t index)
{
    return reader && index < reader->upload_count ? &reader->uploads[index] : NULL;
}

static void remove_upload(web_upload *upload)
{
    unlink(upload->path);
    *strrchr(upload->path, '/') = '\0';
    rmdir(upload->path);
    free(upload->path);
    free(upload->field);
}

void web_multipart_free(web_multipart *reader)
{
    if (!reader)
        return;
    if (reader->file)
        fclose(reader->file);
    for (size_t i = 0; i < reader->upload_count; i++)
        remove_upload(&reader->uploads[i]);
    web_text_free(&reader->delimiter);
    web_text_free(&reader->unread);
    web_text_free(&reader->name);
    web_text_free(&reader->value);
    free(reader);
}
