/* A download has two files, named by the digest of its URL. NAME.body grows. NAME.state has a line
 * with the lengths of the request and the head, then those two, and then a line with the body's
 * length for each time that it was synced. */
#include "net/partial.h"

#include <inttypes.h>

#include "base/digest.h"
#include "format/headers.h"
#include "format/http.h"

enum {
    LARGEST_STATE = 16 << 20
};

wa_str wa_partial_validator(wa_str head)
{
    wa_str etag = wa_http_validator(head, "ETag");
    /* A body that is compressed on the fly need not come out the same twice. */
    bool is_made_afresh = wa_headers_get(head, "Content-Encoding").data && wa_http_length(head) < 0;
    if (wa_http_status(head) != WA_HTTP_OK || is_made_afresh ||
        wa_str_is_nocase(wa_headers_get(head, "Accept-Ranges"), "none"))
        return (wa_str){0};
    if (etag.len > 0 && !wa_str_starts(etag, WA_STR("W/")))
        return etag;
    return wa_http_validator(head, "Last-Modified");
}

typedef struct paths {
    wa_buf body, state;
} paths;

static void paths_free(paths *p)
{
    wa_buf_free(&p->body);
    wa_buf_free(&p->state);
}

/* A crawl that has lost its lease may write to what it has open, but must touch no path. */
static webarc_status check_owner(const wa_fetch *fetch)
{
    if (!fetch->client->owns_partials(fetch->client))
        return wa_fail(WEBARC_ERR_UNREACHABLE, "the crawl has lost its lease");
    return WEBARC_OK;
}

static webarc_status paths_of(paths *out, const wa_fetch *fetch)
{
    wa_digest digest;
    WA_TRY(check_owner(fetch));
    WA_TRY(wa_digest_of(&digest, wa_buf_str(&fetch->url.href)));
    wa_digest_text text = wa_digest_format(&digest);
    const char *name = strchr(text.text, ':') + 1;
    wa_buf_printf(&out->body, "%s/%s.body", fetch->client->partial_folder, name);
    wa_buf_printf(&out->state, "%s/%s.state", fetch->client->partial_folder, name);
    WA_TRY(wa_buf_status(&out->body));
    return wa_buf_status(&out->state);
}

static webarc_status remove_both(const paths *p)
{
    WA_TRY(wa_path_remove(p->state.data));
    WA_TRY(wa_path_remove(p->body.data));
    return wa_path_sync_parent(p->state.data);
}

webarc_status wa_partial_remove(const wa_fetch *fetch)
{
    WA_AUTO(paths_free) paths p = {0};
    WA_TRY(paths_of(&p, fetch));
    return remove_both(&p);
}

/* An older state must be gone for good before there is a new body that it could be taken for. */
static webarc_status move_body(wa_fetch *fetch, const paths *p)
{
    WA_FILE(file);
    WA_TRY(wa_path_make_folders(fetch->client->partial_folder));
    WA_TRY(remove_both(p));
    WA_TRY(wa_file_open(&file, p->body.data, WA_FILE_GROW));
    WA_TRY(wa_spool_copy(&fetch->body, &file));
    wa_spool_adopt(&fetch->body, &file, fetch->body.size);
    return WEBARC_OK;
}

webarc_status wa_partial_save(wa_fetch *fetch)
{
    WA_AUTO(paths_free) paths p = {0};
    WA_BUF(lines);
    WA_FILE(state);
    WA_TRY(paths_of(&p, fetch));
    bool is_new = !fetch->is_saved;
    if (is_new) {
        WA_TRY(move_body(fetch, &p));
        wa_buf_printf(&lines, "%zu %zu\n", fetch->request.len, fetch->head.len);
        wa_buf_add(&lines, wa_buf_str(&fetch->request));
        wa_buf_add(&lines, wa_buf_str(&fetch->head));
    }
    /* The first line break ends any line that a crash left unfinished, and spoils it. */
    wa_buf_printf(&lines, "-\n%" PRId64 "\n", fetch->body.size);
    WA_TRY(wa_buf_status(&lines));
    WA_TRY(wa_file_sync(&fetch->body.file));
    WA_TRY(check_owner(fetch));
    WA_TRY(wa_file_open(&state, p.state.data, WA_FILE_APPEND));
    WA_TRY(wa_file_write(&state, wa_buf_str(&lines)));
    WA_TRY(wa_file_sync(&state));
    fetch->is_saved = true;
    return is_new ? wa_path_sync_parent(p.state.data) : WEBARC_OK;
}

static bool take_block(wa_buf *out, wa_str *rest, wa_str length_text)
{
    int64_t length;
    if (!wa_str_to_int(&length, length_text) || (uint64_t)length > rest->len)
        return false;
    wa_buf_add(out, wa_str_first(*rest, (size_t)length));
    *rest = wa_str_from(*rest, (size_t)length);
    return true;
}

/* Gives the body's synced length, or 0 if the state is of no use. */
static int64_t read_state(wa_fetch *fetch, wa_str state)
{
    wa_str lengths = wa_str_cut(&state, '\n');
    if (!take_block(&fetch->request, &state, wa_str_cut(&lengths, ' ')) ||
        !take_block(&fetch->head, &state, lengths))
        return 0;
    int64_t synced = 0;
    for (int64_t length; wa_str_find(state, '\n') < state.len;)
        if (wa_str_to_int(&length, wa_str_cut(&state, '\n')))
            synced = length;
    /* Something must be left to ask for, or the server could not vouch for the rest. */
    return synced - (synced == wa_http_length(wa_buf_str(&fetch->head)));
}

webarc_status wa_partial_load(wa_fetch *fetch)
{
    WA_AUTO(paths_free) paths p = {0};
    WA_BUF(state);
    WA_FILE(body);
    int64_t size;
    WA_TRY(paths_of(&p, fetch));
    if (!wa_path_exists(p.state.data))
        return WEBARC_OK;
    WA_TRY(wa_path_read(&state, p.state.data, LARGEST_STATE));
    WA_TRY(wa_file_open(&body, p.body.data, WA_FILE_GROW));
    WA_TRY(wa_file_size(&size, &body));
    int64_t synced = read_state(fetch, wa_buf_str(&state));
    if (synced <= 0 || synced > size || synced > fetch->max_body_size) {
        wa_fetch_clear(fetch);
        return remove_both(&p);
    }
    WA_TRY(wa_file_cut(&body, synced));
    wa_spool_adopt(&fetch->body, &body, synced);
    fetch->is_saved = true;
    WA_TRY(wa_buf_status(&fetch->request));
    return wa_buf_status(&fetch->head);
}
