#include "catalog/draft.h"

#include "base/argument.h"
#include "base/clock.h"
#include "catalog/filing.h"
#include "catalog/page_tags.h"
#include "catalog/warnings.h"
#include "store/site.h"

enum {
    DAY_LENGTH = sizeof "2026-03-14" - 1
};

static webarc_status put_if_none(webarc_record *record, wa_term_id term, const char *value)
{
    return wa_record_first(record, term) ? WEBARC_OK : wa_record_put_text(record, term, value);
}

static webarc_status put_in_scheme(webarc_record *record, wa_term_id term, wa_str value,
                                   const char *scheme)
{
    return wa_record_put(record, term, value, (wa_str){0}, wa_str_of(scheme));
}

static webarc_status add_start_page(webarc_record *record, webarc_store *store, const wa_row *site)
{
    WA_ROW(snapshot);
    webarc_status status =
        wa_row_select(&snapshot, store, WEBARC_KIND_SNAPSHOT, "n.site_id = ?1 AND n.number = ?2",
                      WA_ARGS(wa_int(site->id), wa_int(site->as.site.current)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return wa_record_add_tags(record, snapshot->as.snapshot.meta);
}

webarc_status wa_draft_add_site(webarc_record *record, const webarc_site *site)
{
    WA_TRY(wa_record_put_text(record, WA_TERM_SITE, site->name));
    WA_TRY(put_if_none(record, WA_TERM_TITLE, site->title ? site->title : site->name));
    WA_TRY(put_if_none(record, WA_TERM_PUBLISHER,
                       site->publisher_normalized ? site->publisher_normalized : site->publisher));
    WA_TRY(put_if_none(record, WA_TERM_TYPE, "website"));
    return wa_record_put_text(record, WA_TERM_SUBJECT, site->classification);
}

webarc_status webarc_record_draft(webarc_record **out, webarc_store *store, const char *site)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_ROW(row);
    WA_RECORD(record);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "draft a record"));
    WA_TRY(wa_site_named(&row, store, site));
    WA_TRY(webarc_record_new(&record));
    WA_TRY(wa_record_put_text(record, WA_TERM_IDENTIFIER, row->as.site.seeds[0]));
    WA_TRY(add_start_page(record, store, row));
    WA_TRY(wa_draft_add_site(record, &row->as.site));
    *out = WA_TAKE(record);
    return WEBARC_OK;
}

static webarc_status add_properties(webarc_record *record, wa_str properties)
{
    WA_JSON(meta) = NULL;
    WA_BUF(extent);
    if (properties.len > 0)
        WA_TRY(wa_json_parse(&meta, properties));
    wa_str created = wa_str_first(wa_str_of(wa_json_first_text(meta, "created")), DAY_LENGTH);
    const char *pages = wa_json_first_text(meta, "pages");
    if (pages)
        wa_buf_printf(&extent, "%s page%s", pages, strcmp(pages, "1") == 0 ? "" : "s");
    if (wa_is_w3c_date(created))
        WA_TRY(put_in_scheme(record, WA_TERM_CREATED, created, "W3CDTF"));
    WA_TRY(wa_record_put_text(record, WA_TERM_CREATOR, wa_json_first_text(meta, "author")));
    WA_TRY(
        wa_record_put_text(record, WA_TERM_DESCRIPTION, wa_json_first_text(meta, "description")));
    WA_TRY(put_if_none(record, WA_TERM_DESCRIPTION, wa_json_first_text(meta, "subject")));
    WA_TRY(wa_record_add_keywords(record, wa_json_first_text(meta, "keywords")));
    WA_TRY(wa_buf_status(&extent));
    return wa_record_put_text(record, WA_TERM_EXTENT, extent.data);
}

/* What the file says of itself, if its text has been extracted. */
static webarc_status add_extraction(webarc_record *record, wa_db *db, int64_t version_id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT c.media_type, x.language, x.meta FROM document_version v"
                       " JOIN capture c ON c.id = v.capture_id"
                       " LEFT JOIN extraction x ON x.content_digest = c.content_digest"
                       " WHERE v.id = ?1 ORDER BY x.id DESC LIMIT 1",
                       WA_ARGS(wa_int(version_id))));
    wa_str type = wa_rows_str(&rows, 0);
    bool is_telling =
        !wa_str_is(type, "application/octet-stream") && !wa_str_starts(type, WA_STR("text/"));
    if (is_telling)
        WA_TRY(put_in_scheme(record, WA_TERM_FORMAT, type, "IMT"));
    WA_TRY(wa_record_put_text(record, WA_TERM_LANGUAGE, wa_rows_str(&rows, 1).data));
    return add_properties(record, wa_rows_str(&rows, 2));
}

/* Its address is the source, and no identifier, since its other versions have the same. */
static webarc_status add_version(webarc_record *record, const webarc_document_version *version)
{
    wa_time_text collected = wa_time_rfc3339(version->time);
    WA_TRY(wa_record_put_text(record, WA_TERM_DOCUMENT, version->id));
    WA_TRY(wa_record_put_text(record, WA_TERM_TITLE, version->title));
    WA_TRY(wa_record_put_text(record, WA_TERM_PUBLISHER, version->publisher));
    WA_TRY(wa_record_put_text(record, WA_TERM_SUBJECT, version->classification));
    WA_TRY(put_if_none(record, WA_TERM_FORMAT, version->format));
    WA_TRY(put_in_scheme(record, WA_TERM_TYPE, WA_STR("Text"), "DCMIType"));
    WA_TRY(
        put_in_scheme(record, WA_TERM_AVAILABLE, (wa_str){collected.text, DAY_LENGTH}, "W3CDTF"));
    WA_TRY(put_in_scheme(record, WA_TERM_IDENTIFIER, wa_str_of(version->replay_path), "URI"));
    return put_in_scheme(record, WA_TERM_SOURCE, wa_str_of(version->url), "URI");
}

webarc_status wa_draft_add_version(webarc_record *record, wa_db *db, const wa_row *version)
{
    WA_TRY(add_extraction(record, db, version->id));
    return add_version(record, &version->as.document_version);
}

webarc_status wa_draft_for_version(webarc_store *store, int64_t version_id)
{
    WA_ROW(version);
    WA_RECORD(record);
    wa_filed filed;
    int64_t known;
    webarc_status status =
        wa_db_int(&known, store->db,
                  "SELECT r.id FROM record_document d JOIN record r ON r.id = d.record_id"
                  " WHERE d.version_id = ?1 AND r.resource = 'document'",
                  WA_ARGS(wa_int(version_id)));
    if (status != WEBARC_END)
        return status;
    WA_TRY(wa_row_select(&version, store, WEBARC_KIND_DOCUMENT_VERSION, "v.id = ?1",
                         WA_ARGS(wa_int(version_id))));
    WA_TRY(webarc_record_new(&record));
    WA_TRY(wa_draft_add_version(record, store->db, version));
    return wa_record_file(&filed, store, record, WEBARC_RECORD_STATE_DRAFT);
}
