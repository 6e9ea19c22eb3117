#include "archive/import/folder.h"

#include <fts.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "archive/import/tree.h"
#include "archive/import/warc_id.h"
#include "base/task.h"
#include "format/file_format.h"
#include "format/ftp_head.h"
#include "format/http.h"
#include "format/warc_write.h"

/* The pages of one host. */
typedef struct host {
    wa_buf origin, first_page;
    int64_t pages;
} host;

typedef struct packing {
    wa_input *input;
    wa_workshop *shop;
    wa_tree tree;
    wa_hasher hasher;
    wa_digest_text listing; /* a digest of the files' names, sizes and times */
    host current, largest;
    wa_gzip *gzip;
} packing;

static void host_free(host *h)
{
    wa_buf_free(&h->origin);
    wa_buf_free(&h->first_page);
    *h = (host){0};
}

static void packing_free(packing *p)
{
    wa_tree_free(&p->tree);
    wa_hasher_free(&p->hasher);
    host_free(&p->current);
    host_free(&p->largest);
    wa_gzip_free(p->gzip);
}

static int rank(const FTSENT *entry)
{
    return entry->fts_info == FTS_D ? 2 : strncmp(entry->fts_name, "index.", strlen("index.")) != 0;
}

/* A folder's index, its other files, and then its folders. */
static int compare(const FTSENT **a, const FTSENT **b)
{
    return rank(*a) != rank(*b) ? rank(*a) - rank(*b) : strcmp((*a)->fts_name, (*b)->fts_name);
}

typedef webarc_status visit_fn(packing *p, const FTSENT *entry, const wa_addresses *addresses);

/* No link is followed: it might lead to any file of this machine. */
static webarc_status visit_entry(packing *p, const FTSENT *entry, size_t root_length,
                                 visit_fn *visit)
{
    WA_AUTO(wa_addresses_free) wa_addresses addresses = {0};
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP)
        return WEBARC_OK;
    if (entry->fts_errno != 0) {
        errno = entry->fts_errno;
        return wa_fail_errno("cannot read it");
    }
    wa_str path = wa_str_from(wa_str_of(entry->fts_path), root_length);
    WA_TRY(wa_tree_place(&addresses, &p->tree, wa_str_from(path, path.data[0] == '/')));
    if (entry->fts_info != FTS_F)
        return wa_fail(WEBARC_ERR_INVALID, "it is not a regular file, and is left out");
    return visit(p, entry, &addresses);
}

WA_DEFINE_AUTO(FTS, fts_close)

static webarc_status walk(packing *p, visit_fn *visit, bool reports)
{
    char *roots[] = {(char *)p->input->path, NULL};
    WA_AUTO(fts_close_p)
    FTS *entries = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare);
    if (!entries)
        return wa_fail_errno("cannot read %s", roots[0]);
    for (const FTSENT *entry; (errno = 0, entry = fts_read(entries));) {
        webarc_status status = wa_end_is_ok(visit_entry(p, entry, strlen(roots[0]), visit));
        bool is_its_own = status == WEBARC_ERR_INVALID || entry->fts_errno != 0;
        WA_TRY(is_its_own ? wa_task_tick(p->shop->entering.task) : status);
        if (is_its_own && reports) {
            p->input->problems++;
            wa_entering_report(&p->shop->entering, (webarc_problem){entry->fts_path, WEBARC_NONE});
        }
    }
    return errno == 0 ? WEBARC_OK : wa_fail_errno("cannot read %s", roots[0]);
}

static webarc_status note_kept_name(packing *p, const FTSENT *entry, const wa_addresses *addresses)
{
    (void)addresses;
    WA_FILE(file);
    WA_AUTO(wa_spool_clear) wa_spool body = {0};
    const char *format;
    if (p->tree.keeps_names || !wa_tree_is_dynamic(wa_str_of(entry->fts_name)))
        return wa_task_tick(p->shop->entering.task);
    if (wa_file_open(&file, entry->fts_accpath, WA_FILE_READ) != WEBARC_OK)
        return WEBARC_ERR_INVALID;
    wa_spool_adopt(&body, &file, entry->fts_statp->st_size);
    WA_TRY(wa_file_format_of(&format, &body));
    p->tree.keeps_names = strcmp(format, "html") == 0;
    return WEBARC_OK;
}

static webarc_time time_of(const FTSENT *entry)
{
    return WA_MAX((webarc_time)entry->fts_statp->st_mtime, 0) * 1000;
}

static void end_host(packing *p)
{
    if (p->current.pages > p->largest.pages || p->largest.first_page.len == 0) {
        host_free(&p->largest);
        p->largest = p->current;
        p->current = (host){0};
    }
    host_free(&p->current);
}

/* The mirror began at the uppermost page of the host that has the most. */
static webarc_status list_file(packing *p, const FTSENT *entry, const wa_addresses *addresses)
{
    const wa_url *url = &addresses->first;
    WA_BUF(line);
    if (!wa_str_equal(wa_url_origin(url), wa_buf_str(&p->current.origin))) {
        end_host(p);
        wa_buf_add(&p->current.origin, wa_url_origin(url));
    }
    bool is_page = strstr(entry->fts_name, ".htm");
    if (p->current.first_page.len == 0 || (is_page && p->current.pages == 0)) {
        wa_buf_clear(&p->current.first_page);
        wa_buf_add(&p->current.first_page, wa_buf_str(&url->href));
    }
    p->current.pages += is_page;
    p->input->time = WA_MAX(p->input->time, time_of(entry));
    wa_buf_printf(&line, "%s %" PRId64 " %" PRId64 "\n", url->href.data, time_of(entry),
                  (int64_t)entry->fts_statp->st_size);
    wa_hasher_add(&p->hasher, wa_buf_str(&line));
    WA_TRY(line.failed ? wa_no_memory() : wa_buf_status(&p->current.first_page));
    return wa_task_tick(p->shop->entering.task);
}

/* A script's name says nothing of what it sends. */
static webarc_status add_media_type(wa_buf *out, const wa_addresses *addresses,
                                    const wa_spool *body)
{
    const char *format;
    WA_BUF(text);
    wa_buf_printf(&text, "\nContent-Type: %s\n",
                  addresses->media_type ? addresses->media_type : "");
    wa_http_add_media_type(out, wa_buf_str(&text));
    if (out->len > 0)
        return WEBARC_OK;
    WA_TRY(wa_file_format_of(&format, body));
    wa_buf_clear(&text);
    wa_buf_printf(&text, ".%s", format);
    const wa_url *named = addresses->second.href.len > 0 ? &addresses->second : &addresses->first;
    const char *type = wa_ftp_media_type(wa_url_path(named));
    bool is_unknown = strcmp(type, "application/octet-stream") == 0;
    wa_buf_add_text(out, is_unknown ? wa_ftp_media_type(wa_buf_str(&text)) : type);
    return text.failed ? wa_no_memory() : wa_buf_status(out);
}

static webarc_status write_record(packing *p, wa_warc_record record, const wa_url *url)
{
    WA_BUF(facts);
    wa_uuid_text id;
    if (url->href.len == 0)
        return WEBARC_OK;
    wa_buf_printf(&facts, "%s %s", p->listing.text, url->href.data);
    WA_TRY(wa_buf_status(&facts));
    WA_TRY(wa_warc_id_derive(&id, wa_buf_str(&facts)));
    record.name.id = id.text;
    record.name.url = url->href.data;
    return wa_warc_write(&p->shop->scratch, p->gzip, &record);
}

static webarc_status write_file(packing *p, const FTSENT *entry, const wa_addresses *addresses)
{
    WA_FILE(file);
    WA_BUF(media_type);
    WA_AUTO(wa_spool_clear) wa_spool body = {0};
    wa_digest digest;
    if (wa_file_open(&file, entry->fts_accpath, WA_FILE_READ) != WEBARC_OK)
        return WEBARC_ERR_INVALID;
    wa_spool_adopt(&body, &file, entry->fts_statp->st_size);
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read(&body);
    WA_TRY(wa_digest_of_stream(&digest, NULL, &in.reader, NULL));
    WA_TRY(add_media_type(&media_type, addresses, &body));
    wa_warc_record record = {WA_WARC_RESOURCE,
                             {.time = time_of(entry)},
                             .media_type = media_type.data,
                             .payload_digest = &digest,
                             .body = &body};
    WA_TRY(write_record(p, record, &addresses->first));
    WA_TRY(write_record(p, record, &addresses->second));
    return wa_task_tick(p->shop->entering.task);
}

static webarc_status write_info(packing *p)
{
    WA_BUF(fields);
    wa_uuid_text id;
    wa_buf_printf(
        &fields,
        "description: the files of the folder %s, with the times of their last changes\r\n",
        p->input->name);
    WA_TRY(wa_buf_status(&fields));
    WA_TRY(wa_warc_id_derive(&id, wa_str_of(p->listing.text)));
    return wa_warc_write_info(
        &p->shop->scratch, p->gzip,
        (wa_warc_record){.name = {id.text, NULL, p->input->time}, .head = wa_buf_str(&fields)});
}

static webarc_status list(packing *p)
{
    wa_digest digest;
    WA_TRY(walk(p, note_kept_name, false));
    WA_TRY(walk(p, list_file, false));
    WA_TRY(wa_hasher_finish(&digest, &p->hasher));
    p->listing = wa_digest_format(&digest);
    end_host(p);
    if (p->largest.first_page.len == 0)
        return wa_fail(WEBARC_ERR_UNSUPPORTED, "the folder has no mirrored files");
    p->input->first_page = wa_arena_copy(&p->shop->arena, wa_buf_str(&p->largest.first_page));
    return wa_arena_status(&p->shop->arena);
}

webarc_status wa_folder_pack(wa_input *input, wa_workshop *shop)
{
    WA_AUTO(packing_free) packing p = {input, shop, {input->path}};
    WA_BUF(name);
    wa_piece piece = {.shown_as = input->path, .start = shop->scratch.size, .is_made = true};
    input->is_whole_crawl = true;
    WA_TRY(wa_tree_read(&p.tree, input->name, shop->address));
    WA_TRY(list(&p));
    WA_TRY(wa_gzip_new(&p.gzip));
    WA_TRY(write_info(&p));
    WA_TRY(walk(&p, write_file, true));
    wa_buf_printf(&name, "%s.warc.gz", input->name);
    WA_TRY(wa_buf_status(&name));
    piece.name = name.data;
    piece.end = shop->scratch.size;
    return wa_input_add(input, shop, piece);
}
