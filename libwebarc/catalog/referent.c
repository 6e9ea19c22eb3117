#include "catalog/referent.h"

#include "catalog/identifier.h"
#include "format/url.h"
#include "store/membership.h"

void wa_referent_free(wa_referent *referent)
{
    wa_buf_free(&referent->seeds);
    wa_buf_free(&referent->versions);
    wa_buf_free(&referent->url);
}

typedef struct lookup {
    wa_referent *referent;
    webarc_store *store;
    webarc_record *record;
    wa_buf site; /* the name of its first document's */
} lookup;

static void lookup_free(lookup *l)
{
    wa_buf_free(&l->site);
}

/* Writes how a value is to be spelled, or nothing to drop it. */
typedef webarc_status spelling_fn(wa_buf *out, lookup *l, const char *value);

static webarc_status respell(lookup *l, wa_term_id term, spelling_fn *spell)
{
    WA_RECORD(given);
    WA_BUF(value);
    if (!wa_record_first(l->record, term))
        return WEBARC_OK;
    WA_TRY(webarc_record_new(&given));
    WA_TRY(wa_record_put_all(given, wa_record_term(l->record, term)));
    wa_record_clear(l->record, term);
    const webarc_statement *each;
    for (size_t i = 0; (each = webarc_record_statement_at(given, i)); i++) {
        wa_buf_clear(&value);
        WA_TRY(spell(&value, l, each->value));
        WA_TRY(wa_buf_status(&value));
        WA_TRY(wa_record_put(l->record, term, wa_buf_str(&value), wa_str_of(each->language),
                             wa_str_of(each->scheme)));
    }
    return WEBARC_OK;
}

static webarc_status spell_document(wa_buf *out, lookup *l, const char *id)
{
    WA_ROWS(rows);
    webarc_status status = wa_db_query(
        &rows, l->store->db,
        "SELECT v.id, v.public_id, s.name FROM document_version v JOIN site s ON s.id = v.site_id"
        " WHERE v.id = coalesce((SELECT id FROM document_version WHERE public_id = ?1),"
        " (SELECT version_id FROM document WHERE public_id = ?1))",
        WA_ARGS(wa_text(id)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no document \"%.200s\"", id);
    WA_TRY(status);
    if (wa_record_has(l->record, WA_TERM_DOCUMENT, wa_rows_str(&rows, 1).data))
        return WEBARC_OK;
    int64_t version = wa_rows_int(&rows, 0);
    wa_buf_add(&l->referent->versions, (wa_str){(const char *)&version, sizeof version});
    wa_buf_add(out, wa_rows_str(&rows, 1));
    if (l->site.len == 0)
        wa_buf_add(&l->site, wa_rows_str(&rows, 2));
    WA_TRY(wa_buf_status(&l->site));
    return wa_buf_status(&l->referent->versions);
}

static webarc_status spell_page(wa_buf *out, lookup *l, const char *typed)
{
    WA_URL(url);
    if (wa_record_first(l->record, WA_TERM_DOCUMENT) || !l->referent->site_id)
        return wa_fail(WEBARC_ERR_INVALID, "the record of a page needs its site, and no document");
    WA_TRY(wa_context(wa_url_read_argument(&url, wa_str_of(typed)), "page"));
    wa_buf_add(out, wa_buf_str(&url.href));
    wa_buf_add(&l->referent->url, wa_buf_str(&url.href));
    return WEBARC_OK;
}

static webarc_status spell_collection(wa_buf *out, lookup *l, const char *name)
{
    int64_t id;
    WA_TRY(wa_collection_name_clean(out, name));
    if (wa_record_has(l->record, WA_TERM_COLLECTION, out->data)) {
        wa_buf_clear(out);
        return WEBARC_OK;
    }
    webarc_status status = wa_db_int(&id, l->store->db, "SELECT id FROM collection WHERE name = ?1",
                                     WA_ARGS(wa_text(out->data)));
    return status == WEBARC_END
               ? wa_actor_needs(&l->store->actor, WEBARC_ROLE_EDITOR, "add a collection")
               : status;
}

bool wa_is_archive_path(const char *identifier)
{
    return wa_str_starts(wa_str_of(identifier), WA_STR("/web/"));
}

static webarc_status spell_identifier(wa_buf *out, lookup *l, const char *value)
{
    if (wa_is_archive_path(value)) {
        WA_SETTINGS(settings);
        WA_TRY(wa_store_settings(&settings, l->store->db));
        wa_settings_add_root(out, settings, WA_SET_PUBLIC_URL);
    }
    wa_buf_add_text(out, value);
    return WEBARC_OK;
}

static webarc_status find_site(lookup *l)
{
    WA_ROWS(rows);
    WA_TRY(wa_record_put_text(l->record, WA_TERM_SITE, l->site.data));
    const char *name = wa_record_first(l->record, WA_TERM_SITE);
    if (!name)
        return WEBARC_OK;
    webarc_status status = wa_db_query(
        &rows, l->store->db, "SELECT id, seeds FROM site WHERE name = ?1", WA_ARGS(wa_text(name)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no site \"%.200s\"", name);
    WA_TRY(status);
    l->referent->site_id = wa_rows_int(&rows, 0);
    if (l->referent->resource == WEBARC_RESOURCE_SITE)
        wa_buf_add(&l->referent->seeds, wa_rows_str(&rows, 1));
    return wa_buf_status(&l->referent->seeds);
}

static webarc_resource resource_of(const webarc_record *record)
{
    size_t documents = wa_record_term(record, WA_TERM_DOCUMENT).count;
    if (documents > 0)
        return documents > 1 ? WEBARC_RESOURCE_DOCUMENTS : WEBARC_RESOURCE_DOCUMENT;
    if (wa_record_first(record, WA_TERM_PAGE))
        return WEBARC_RESOURCE_PAGE;
    return wa_record_first(record, WA_TERM_SITE) ? WEBARC_RESOURCE_SITE : WEBARC_RESOURCE_OUTSIDE;
}

static webarc_status find_url(wa_buf *url, const webarc_record *record)
{
    WA_IDENTIFIER(identifier);
    wa_statements all = wa_record_term(record, WA_TERM_IDENTIFIER);
    for (size_t i = 0; url->len == 0 && i < all.count; i++) {
        WA_TRY(wa_identifier_read(&identifier, all.at[i].value, all.at[i].scheme));
        wa_buf_add(url, wa_buf_str(&identifier.link));
    }
    return wa_buf_status(url);
}

webarc_status wa_referent_find(wa_referent *out, webarc_store *store, webarc_record *record)
{
    WA_AUTO(lookup_free) lookup l = {out, store, record};
    WA_TRY(respell(&l, WA_TERM_DOCUMENT, spell_document));
    out->resource = resource_of(record);
    WA_TRY(find_site(&l));
    WA_TRY(respell(&l, WA_TERM_PAGE, spell_page));
    WA_TRY(respell(&l, WA_TERM_COLLECTION, spell_collection));
    if (out->site_id)
        WA_TRY(respell(&l, WA_TERM_IDENTIFIER, spell_identifier));
    return find_url(&out->url, record);
}
