/* The bytes of a mirror's files. */
#include "base/clock.h"
#include "base/task.h"
#include "format/charset_sniff.h"
#include "format/rewrite.h"
#include "format/xml_text.h"
#include "publish/mirror/map.h"
#include "publish/mirror/mirror.h"
#include "publish/mirror/name.h"
#include "store/body.h"

#define BODY(name) WA_AUTO(webarc_body_free_p) webarc_body *(name) = NULL

static webarc_status open_content(webarc_body **out, const wa_mirrored *file)
{
    return wa_body_open(out, file->mirror->job->store, file->row, WEBARC_PART_CONTENT);
}

static webarc_status read_start(wa_buf *out, const wa_mirrored *file, size_t limit)
{
    BODY(body);
    WA_TRY(open_content(&body, file));
    return wa_read_into(wa_body_reader(body), out, limit);
}

static webarc_status store_bytes(const wa_mirrored *file, wa_str prefix, wa_reader *bytes)
{
    WA_FILE(out);
    WA_TRY(wa_mirror_create(&out, file->mirror, wa_buf_str(&file->name)));
    WA_TRY(wa_file_write(&out, prefix));
    webarc_status status;
    for (wa_str chunk; (status = wa_read(bytes, &chunk)) == WEBARC_OK;) {
        WA_TRY(wa_file_write(&out, chunk));
        WA_TRY(wa_task_poll(file->mirror->job->task));
    }
    return wa_end_is_ok(status);
}

/* What the mirror lacks is linked where it was, and a form goes where it went. */
static webarc_status convert_link(wa_buf *out, void *context, const wa_url *link, wa_link_use use)
{
    const wa_mirrored *file = context;
    wa_mirror *mirror = file->mirror;
    wa_str href = wa_buf_str(&link->href);
    WA_BUF(name);
    if (use != WA_LINK_TO_FORM)
        WA_TRY(wa_end_is_ok(wa_mirror_map_follow(&name, mirror->map, &mirror->canon, href)));
    if (name.len > 0)
        wa_mirror_add_link(out, wa_buf_str(&file->name), wa_buf_str(&name));
    wa_buf_add(out, wa_str_from(href, name.len > 0 ? link->fragment_at : 0));
    return wa_buf_status(out);
}

static webarc_status convert(wa_mirrored *file, wa_rewriting how, wa_str prefix, wa_reader *source)
{
    WA_URL(url);
    WA_AUTO(wa_rewriter_free_p) wa_rewriter *rewriter = NULL;
    webarc_status status = wa_url_parse(&url, wa_str_of(file->row->as.capture.url), NULL, NULL);
    if (status == WEBARC_ERR_INVALID || status == WEBARC_ERR_UNSUPPORTED)
        return store_bytes(file, prefix, source); /* a deposit, whose links have no base */
    WA_TRY(status);
    how.url = &url;
    how.map = convert_link;
    how.context = file;
    how.drops_base = true;
    WA_TRY(wa_rewriter_open(&rewriter, &how, source));
    return store_bytes(file, prefix, wa_rewriter_reader(rewriter));
}

static webarc_status convert_stored(wa_mirrored *file, wa_rewriting how, wa_str prefix)
{
    BODY(body);
    WA_TRY(open_content(&body, file));
    return convert(file, how, prefix, wa_body_reader(body));
}

/* The charset that only the server named, which a file on a disk must say itself; or NULL. */
static const wa_charset *undeclared_charset(const wa_mirrored *file, wa_str start,
                                            const wa_charset *(*declared_in)(wa_str head))
{
    size_t mark_length;
    const wa_charset *charset = wa_charset_find(wa_str_of(file->row->as.capture.charset));
    bool is_ascii = start.len < WA_SNIFF_SIZE && wa_charset_neutral_length(start) == start.len;
    if (is_ascii || wa_charset_of_bom(&mark_length, start) || declared_in(start) == charset)
        return NULL;
    return charset;
}

static void add_meta(wa_buf *head, const char *naming, wa_str content)
{
    if (content.len == 0)
        return;
    wa_buf_printf(head, "<meta %s content=\"", naming);
    wa_xml_add_text(head, content);
    wa_buf_add_text(head, "\">");
}

/* Browsers go by the first charset that a page names, so the page's own may stay. */
static webarc_status write_head(wa_buf *head, const wa_mirrored *file, const wa_charset *charset,
                                bool is_undeclared)
{
    bool is_tagged = wa_settings_is(file->mirror->settings, WA_SET_MIRROR_META, "yes");
    wa_time_text time = wa_time_date(file->row->as.capture.time);
    if (charset && (is_tagged || is_undeclared))
        wa_buf_printf(head, "<meta http-equiv=\"Content-Type\" content=\"text/html; charset=%s\">",
                      charset->name);
    if (is_tagged) {
        add_meta(head, "http-equiv=\"Content-Language\"", wa_buf_str(&file->extract.language));
        add_meta(head, "name=\"harvested\"", wa_str_of(time.text));
    }
    return wa_buf_status(head);
}

/* Rules see UTF-8. The page gets its own charset back, which its scripts, styles and forms go by.
 */
static webarc_status clean(wa_buf *out, const wa_mirrored *file, wa_str html,
                           const wa_charset *charset)
{
    WA_BUF(text);
    WA_BUF(left);
    size_t mark_length;
    wa_charset_of_bom(&mark_length, html);
    WA_TRY(wa_charset_decode(&text, charset, wa_str_from(html, mark_length)));
    WA_TRY(wa_cleaning_apply_to_markup(&left, &file->mirror->cleaning, wa_buf_str(&text)));
    return wa_charset_encode(out, charset, wa_buf_str(&left), "&#", ";");
}

static webarc_status write_cleaned(wa_mirrored *file, wa_str html, const wa_charset *charset)
{
    WA_BUF(cleaned);
    WA_BUF(head);
    WA_TRY(clean(&cleaned, file, html, charset));
    charset = charset->kind == WA_CHARSET_UTF16 ? wa_charset_utf8() : charset;
    WA_TRY(write_head(&head, file, charset, true));
    wa_reader source = wa_reader_of(wa_buf_str(&cleaned));
    wa_rewriting how = {WA_SYNTAX_HTML, .charset = wa_str_of(charset->name),
                        .head = wa_buf_str(&head)};
    return convert(file, how, (wa_str){0}, &source);
}

static webarc_status write_page(wa_mirrored *file, wa_rewriting how)
{
    WA_BUF(start);
    WA_BUF(head);
    const wa_cleaning *rules = &file->mirror->cleaning;
    const wa_charset *charset = wa_charset_find(how.charset);
    bool cleans =
        charset && (rules->patterns || rules->elements.cut.first || rules->elements.keep.first);
    WA_TRY(read_start(&start, file, cleans ? (size_t)WA_SOURCE_MAX_SIZE + 1 : WA_SNIFF_SIZE));
    if (cleans && start.len <= WA_SOURCE_MAX_SIZE)
        return write_cleaned(file, wa_buf_str(&start), charset);
    if (cleans)
        wa_store_log(file->mirror->job->store, WEBARC_LOG_LEVEL_WARNING,
                     "too long to be cleaned: %s", file->row->as.capture.url);
    wa_str first = wa_str_first(wa_buf_str(&start), WA_SNIFF_SIZE);
    WA_TRY(write_head(&head, file, charset, undeclared_charset(file, first, wa_charset_in_html)));
    how.head = wa_buf_str(&head);
    return convert_stored(file, how, (wa_str){0});
}

static webarc_status write_style_sheet(wa_mirrored *file, wa_rewriting how)
{
    WA_BUF(start);
    WA_BUF(rule);
    WA_TRY(read_start(&start, file, WA_SNIFF_SIZE));
    const wa_charset *charset = undeclared_charset(file, wa_buf_str(&start), wa_charset_in_css);
    if (charset && charset->kind != WA_CHARSET_UTF16)
        wa_buf_printf(&rule, "@charset \"%s\";", charset->name);
    WA_TRY(wa_buf_status(&rule));
    return convert_stored(file, how, wa_buf_str(&rule));
}

webarc_status wa_mirror_write_content(wa_mirrored *file)
{
    wa_str charset = wa_str_of(file->row->as.capture.charset);
    if (wa_mirrored_ends_in(file, "html htm"))
        return write_page(file, (wa_rewriting){WA_SYNTAX_HTML, .charset = charset});
    if (wa_mirrored_ends_in(file, "css"))
        return write_style_sheet(file, (wa_rewriting){WA_SYNTAX_CSS, .charset = charset});
    if (wa_mirrored_ends_in(file, "svg"))
        return convert_stored(
            file, (wa_rewriting){WA_SYNTAX_HTML, .is_xml = true, .charset = charset}, (wa_str){0});
    BODY(body);
    WA_TRY(open_content(&body, file));
    return store_bytes(file, (wa_str){0}, wa_body_reader(body));
}
