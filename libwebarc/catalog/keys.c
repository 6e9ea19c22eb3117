#include "catalog/keys.h"

#include <inttypes.h>

#include "base/digest.h"
#include "base/utf8.h"
#include "catalog/identifier.h"
#include "catalog/oai_dc.h"
#include "catalog/record_json.h"

enum {
    MOST_ISSNS_IN_VALUE = 4,
    LONGEST_SPELLING = 400 /* well within what an index takes */
};

static webarc_status add_digest(wa_buf *keys, wa_str bytes)
{
    wa_digest digest;
    WA_TRY(wa_digest_of(&digest, bytes));
    wa_buf_add_text(keys, wa_digest_format(&digest).text);
    return WEBARC_OK;
}

static webarc_status add_key(wa_buf *keys, const char *sort, wa_str spelling)
{
    wa_buf_printf(keys, "%s ", sort);
    wa_utf8_add_line(keys, spelling, LONGEST_SPELLING);
    if (spelling.len > LONGEST_SPELLING)
        WA_TRY(add_digest(keys, spelling));
    wa_buf_add_char(keys, '\0');
    return wa_buf_status(keys);
}

/* Periodicals, although their names end in "paper" and "book". */
static size_t length_of_periodical(wa_str text)
{
    static const char *const names[] = {"newspaper", "yearbook"};
    for (size_t i = 0; i < WA_COUNT(names); i++)
        if (wa_str_starts_nocase(text, wa_str_of(names[i])))
            return strlen(names[i]);
    return 0;
}

static bool has_word(wa_str text, const char *const *words)
{
    for (; text.len > 0; text = wa_str_from(text, WA_MAX(length_of_periodical(text), 1)))
        for (const char *const *word = words; *word; word++)
            if (wa_str_starts_nocase(text, wa_str_of(*word)))
                return true;
    return false;
}

static bool has_type(const webarc_record *record, const char *const *words)
{
    wa_statements types = wa_record_term(record, WA_TERM_TYPE);
    for (size_t i = 0; i < types.count; i++)
        if (has_word(wa_str_of(types.at[i].value), words))
            return true;
    return false;
}

/* Repositories give an article its journal's ISSN, and a chapter its book's ISBN. */
static bool is_number_of_whole(wa_identifier_kind kind, const webarc_record *record,
                               const wa_referent *referent)
{
    /* Without their first letters where those are not ASCII, and so have two cases. */
    static const char *const parts[] = {
        "article",          "chapter", "section", "bookpart", "paper",
        "conferenceobject", "artikel", "татья",   "lanak",    NULL};
    static const char *const in_series[] = {"issue", "book", "report", "thesis", "preprint", NULL};
    if (kind == WA_IDENTIFIER_ISSN &&
        (referent->resource > WEBARC_RESOURCE_SITE || has_type(record, in_series)))
        return true;
    return (kind == WA_IDENTIFIER_ISSN || kind == WA_IDENTIFIER_ISBN) && has_type(record, parts);
}

/* It adds nothing to the key of the documents, and two versions from one second share it. */
static bool is_permanent_link(const wa_identifier *identifier, const wa_referent *referent)
{
    const char *path = strstr(wa_buf_text(&identifier->link), "/web/");
    return referent->versions.len > 0 && path && strstr(path, ":");
}

/* Lists of journals put the numbers of the printed and the online edition into one value. */
static webarc_status add_further_issns(wa_buf *keys, const char *value)
{
    WA_IDENTIFIER(read);
    WA_BUF(piece);
    const char *rest = value;
    for (size_t i = 1; i < MOST_ISSNS_IN_VALUE && (rest = strpbrk(rest, ",;")); i++) {
        rest++;
        wa_buf_clear(&piece);
        wa_buf_add(&piece, (wa_str){rest, strcspn(rest, ",;")});
        WA_TRY(wa_buf_status(&piece));
        WA_TRY(wa_identifier_read(&read, wa_buf_text(&piece), NULL));
        if (read.kind == WA_IDENTIFIER_ISSN && !read.fault)
            WA_TRY(add_key(keys, wa_identifier_names[read.kind], wa_buf_str(&read.key)));
    }
    return WEBARC_OK;
}

static webarc_status add_identifiers(wa_buf *keys, const webarc_record *record,
                                     const wa_referent *referent)
{
    WA_IDENTIFIER(read);
    bool is_shared[WA_IDENTIFIER_DOI + 1];
    for (wa_identifier_kind kind = 0; kind < WA_COUNT(is_shared); kind++)
        is_shared[kind] = is_number_of_whole(kind, record, referent);
    wa_statements all = wa_record_term(record, WA_TERM_IDENTIFIER);
    for (size_t i = 0; i < all.count; i++) {
        WA_TRY(wa_identifier_read(&read, all.at[i].value, all.at[i].scheme));
        if (read.key.len > 0 && !is_shared[read.kind] && !is_permanent_link(&read, referent))
            WA_TRY(add_key(keys, wa_identifier_names[read.kind], wa_buf_str(&read.key)));
        if (read.kind == WA_IDENTIFIER_ISSN && !is_shared[read.kind])
            WA_TRY(add_further_issns(keys, all.at[i].value));
    }
    return WEBARC_OK;
}

static webarc_status add_url(wa_buf *keys, const char *url)
{
    WA_IDENTIFIER(read);
    WA_TRY(wa_identifier_read(&read, url, NULL));
    if (read.key.len == 0)
        return WEBARC_OK;
    return add_key(keys, wa_identifier_names[read.kind], wa_buf_str(&read.key));
}

static webarc_status add_site(wa_buf *keys, const wa_referent *referent)
{
    WA_JSON(seeds) = NULL;
    wa_buf_printf(keys, "site %" PRId64 "%c", referent->site_id, '\0');
    WA_TRY(wa_json_parse(&seeds, wa_buf_str(&referent->seeds)));
    return add_url(keys, json_string_value(json_array_get(seeds, 0)));
}

static webarc_status add_documents(wa_buf *keys, const webarc_record *record)
{
    WA_BUF(list);
    WA_TRY(wa_statements_write_json(&list, wa_record_term(record, WA_TERM_DOCUMENT)));
    return add_key(keys, "documents", wa_buf_str(&list));
}

/* Of its simplest form, so that it finds itself after any export. */
webarc_status wa_keys_add_content(wa_buf *keys, const webarc_record *record)
{
    WA_BUF(xml);
    wa_oai_dc_write_elements(&xml, record);
    WA_TRY(wa_buf_status(&xml));
    wa_buf_add_char(keys, '=');
    WA_TRY(add_digest(keys, wa_buf_str(&xml)));
    wa_buf_add_char(keys, '\0');
    return wa_buf_status(keys);
}

webarc_status wa_keys_add(wa_buf *keys, const webarc_record *record, const wa_referent *referent)
{
    if (referent->resource == WEBARC_RESOURCE_SITE)
        WA_TRY(add_site(keys, referent));
    else if (referent->resource == WEBARC_RESOURCE_PAGE)
        WA_TRY(add_url(keys, referent->url.data));
    else if (referent->resource != WEBARC_RESOURCE_OUTSIDE)
        WA_TRY(add_documents(keys, record));
    WA_TRY(add_identifiers(keys, record, referent));
    if (keys->len == 0)
        WA_TRY(wa_keys_add_content(keys, record));
    return wa_buf_status(keys);
}

static void explain(wa_buf *sentence, wa_str key, const wa_rows *rows, bool is_withdrawn)
{
    wa_str sort = wa_str_cut(&key, ' '), heading = wa_rows_str(rows, 4);
    wa_buf_printf(sentence, "the %srecord %s", is_withdrawn ? "withdrawn " : "",
                  wa_rows_str(rows, 3).data);
    if (heading.len > 0)
        wa_buf_printf(sentence, " (\"%s\")", heading.data);
    if (sort.data[0] == '=')
        wa_buf_add_text(sentence, " says just the same");
    else if (wa_lower(sort.data[0]) == sort.data[0])
        wa_buf_printf(sentence, " describes the same %.*s", WA_STR_ARG(sort));
    else
        wa_buf_printf(sentence, " has the same %.*s, %.*s", WA_STR_ARG(sort), WA_STR_ARG(key));
}

webarc_status wa_keys_find_double(wa_double *out, wa_buf *sentence, wa_db *db, const wa_buf *keys,
                                  int64_t own_id)
{
    *out = (wa_double){.is_withdrawn = true};
    for (wa_str rest = wa_buf_str(keys); rest.len > 0 && out->is_withdrawn;) {
        WA_ROWS(rows);
        wa_str key = wa_str_cut(&rest, '\0');
        webarc_status status = wa_db_query(
            &rows, db,
            "SELECT r.id, CASE r.state WHEN 'withdrawn' THEN 1 ELSE 0 END, r.external_id,"
            " r.public_id, r.heading FROM record r WHERE r.id IN (SELECT record_id FROM record_key"
            " WHERE spelling = ?1 AND record_id <> ?2 ORDER BY record_id DESC LIMIT 100)"
            " ORDER BY 2, 1 LIMIT 1",
            WA_ARGS(wa_span(key), wa_int(own_id)));
        WA_TRY(wa_end_is_ok(status));
        if (status == WEBARC_END)
            continue;
        *out = (wa_double){wa_rows_int(&rows, 0), wa_rows_int(&rows, 1) == 1,
                           wa_rows_str(&rows, 2).len > 0, key.data[0] != '='};
        snprintf(out->id, sizeof out->id, "%s", wa_rows_str(&rows, 3).data);
        wa_buf_clear(sentence);
        explain(sentence, key, &rows, out->is_withdrawn);
    }
    return out->row_id ? wa_buf_status(sentence) : WEBARC_END;
}

webarc_status wa_keys_insert(wa_db *db, int64_t row_id, const wa_buf *keys)
{
    for (wa_str rest = wa_buf_str(keys); rest.len > 0;)
        WA_TRY(wa_db_post(db, "INSERT INTO record_key (record_id, spelling) VALUES (?1, ?2)",
                          WA_ARGS(wa_int(row_id), wa_span(wa_str_cut(&rest, '\0')))));
    return WEBARC_OK;
}
