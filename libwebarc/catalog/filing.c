#include "catalog/filing.h"

#include "base/random.h"
#include "catalog/history.h"
#include "catalog/keys.h"
#include "catalog/merge.h"
#include "catalog/oai_dc.h"
#include "catalog/record_json.h"
#include "catalog/record_row.h"
#include "catalog/shelf.h"

enum {
    LONGEST_EXTERNAL_ID = 1000
};

typedef struct filing {
    webarc_store *store;
    const wa_import_rules *rules; /* of an import */

    /* What the catalogue has, if anything. */
    int64_t row_id;
    webarc_record *present;
    wa_buf imported; /* what its source last said, if people have edited it since */
    bool is_own;
    bool says_the_same; /* in oai_dc, and nothing else has found it */

    /* What it is to have. */
    webarc_record *next;
    wa_referent referent;
    wa_buf keys;
} filing;

static void filing_free(filing *f)
{
    webarc_record_free(f->present);
    webarc_record_free(f->next);
    wa_referent_free(&f->referent);
    wa_buf_free(&f->imported);
    wa_buf_free(&f->keys);
}

#define FILING(name, store) WA_AUTO(filing_free) filing name = {store}
#define PRESENT_BY(column)                                                                        \
    "SELECT r.id, r.owner, r.imported, " WA_RECORD_COLUMNS " FROM record r WHERE r." column " = " \
    "?1"

/* WEBARC_END if there is none. */
static webarc_status find_present(filing *f, const char *sql, wa_value key)
{
    WA_ROWS(rows);
    if (key.type == WA_VALUE_NULL)
        return WEBARC_END;
    WA_TRY(wa_db_query(&rows, f->store->db, sql, WA_ARGS(key)));
    f->row_id = wa_rows_int(&rows, 0);
    f->is_own = wa_str_is(wa_rows_str(&rows, 1), wa_actor_name(&f->store->actor).text);
    wa_buf_add(&f->imported, wa_rows_str(&rows, 2));
    WA_TRY(wa_buf_status(&f->imported));
    return wa_record_read(&f->present, &rows, 3);
}

static webarc_status permit(const filing *f)
{
    return wa_actor_needs(&f->store->actor, WEBARC_ROLE_CONTRIBUTOR, "change the catalogue");
}

/* Makes `*record` the one to be filed. */
static webarc_status intend(filing *f, webarc_record **record)
{
    webarc_record_free(f->next);
    f->next = WA_TAKE(*record);
    wa_referent_free(&f->referent);
    f->referent = (wa_referent){0};
    wa_buf_clear(&f->keys);
    WA_TRY(wa_referent_find(&f->referent, f->store, f->next));
    return wa_keys_add(&f->keys, f->next, &f->referent);
}

static webarc_status intend_copy(filing *f, const webarc_record *record)
{
    WA_RECORD(copy);
    WA_TRY(wa_record_copy(&copy, record));
    return intend(f, &copy);
}

static webarc_status check_external_id(const filing *f)
{
    WA_ROWS(rows);
    wa_str id = wa_str_of(wa_record_first(f->next, WA_TERM_EXTERNAL_ID));
    if (id.len > LONGEST_EXTERNAL_ID)
        return wa_fail(WEBARC_ERR_INVALID, "an external_id has up to %d bytes",
                       LONGEST_EXTERNAL_ID);
    if (id.len == 0)
        return WEBARC_OK;
    webarc_status status = wa_db_query(
        &rows, f->store->db, "SELECT public_id FROM record WHERE external_id = ?1 AND id <> ?2",
        WA_ARGS(wa_span(id), wa_int(f->row_id)));
    if (status == WEBARC_OK)
        return wa_fail(WEBARC_ERR_EXISTS, "the record %s has the same external_id, %s",
                       wa_rows_str(&rows, 0).data, id.data);
    return wa_end_is_ok(status);
}

static webarc_status check_for_double(const filing *f)
{
    WA_BUF(sentence);
    wa_double other;
    webarc_status status =
        wa_keys_find_double(&other, &sentence, f->store->db, &f->keys, f->row_id);
    if (status == WEBARC_OK && other.is_named && !other.is_withdrawn)
        return wa_fail(WEBARC_ERR_EXISTS, "%s", sentence.data);
    return wa_end_is_ok(status);
}

/* Harvesters that have had a record must be told that it went, so it is withdrawn instead. */
static webarc_status check_may_be_draft(const filing *f)
{
    int64_t published;
    WA_TRY(wa_db_int(&published, f->store->db, "SELECT published FROM record WHERE id = ?1",
                     WA_ARGS(wa_int(f->row_id))));
    if (published)
        return wa_fail(WEBARC_ERR_INVALID, "a record that was published cannot be a draft again");
    return WEBARC_OK;
}

static webarc_status check(const filing *f)
{
    const webarc_statement *first = webarc_record_statement_at(f->next, 0);
    if (f->present && !f->is_own)
        WA_TRY(wa_actor_needs(&f->store->actor, WEBARC_ROLE_EDITOR, "change another's record"));
    if (!first || wa_term_id_of(first->term) > WA_TERM_DOCUMENT)
        return wa_fail(WEBARC_ERR_INVALID, "the record says nothing");
    if (f->present && f->next->state == WEBARC_RECORD_STATE_DRAFT)
        WA_TRY(check_may_be_draft(f));
    WA_TRY(check_external_id(f));
    return f->next->state == WEBARC_RECORD_STATE_WITHDRAWN ? WEBARC_OK : check_for_double(f);
}

static webarc_status choose_id(webarc_record *record, wa_db *db)
{
    for (;;) {
        WA_BUF(id);
        int64_t holder;
        WA_TRY(wa_random_hex(&id, WA_RECORD_ID_LENGTH / 2));
        /* A spreadsheet would take "123456789012" or "12345678e012" for a number. */
        id.data[0] = (char)('a' + wa_hex_value(id.data[0]) % 6);
        webarc_status status = wa_db_int(&holder, db, "SELECT id FROM record WHERE public_id = ?1",
                                         WA_ARGS(wa_text(id.data)));
        if (status != WEBARC_OK)
            return status == WEBARC_END ? wa_record_identify(record, wa_buf_str(&id)) : status;
    }
}

static wa_filing_outcome outcome_of(const filing *f)
{
    if (!f->present)
        return WA_FILING_ADDED;
    bool is_same = f->present->state == f->next->state &&
                   wa_statements_equal(wa_record_all(f->present), wa_record_all(f->next));
    return is_same ? WA_FILING_UNCHANGED : WA_FILING_UPDATED;
}

static bool was_edited(const filing *f, const webarc_record *original)
{
    return !wa_statements_equal(wa_record_all(original), wa_record_all(f->next));
}

/* A source that gives no id or URL must find its record again after people have edited it. */
static webarc_status add_key_of_source(filing *f)
{
    WA_RECORD(said);
    if (f->imported.len > 0)
        WA_TRY(wa_record_unpack(&said, wa_buf_str(&f->imported)));
    const webarc_record *original = said ? said : f->present;
    return original && was_edited(f, original) ? wa_keys_add_content(&f->keys, original)
                                               : WEBARC_OK;
}

static webarc_status file(wa_filed *out, filing *f, webarc_record_state state)
{
    if (state == WEBARC_RECORD_STATE_NONE)
        state = f->present ? f->present->state : WEBARC_RECORD_STATE_DRAFT;
    f->next->state = state;
    if (f->present)
        memcpy(f->next->id, f->present->id, sizeof f->next->id);
    out->outcome = outcome_of(f);
    if (out->outcome != WA_FILING_UNCHANGED) {
        WA_TRY(check(f));
        WA_TRY(add_key_of_source(f));
        WA_TRY(f->next->id[0] ? WEBARC_OK : choose_id(f->next, f->store->db));
        WA_TRY(wa_record_row_write(&f->row_id, f->store, f->next, &f->referent, &f->keys));
        WA_TRY(wa_history_add(f->store, f->row_id, f->present, f->next));
    }
    out->row_id = f->row_id;
    memcpy(out->id, f->next->id, sizeof out->id);
    return WEBARC_OK;
}

static webarc_status remember_source(const filing *f, const webarc_record *said)
{
    WA_BUF(packed);
    if (said)
        WA_TRY(wa_record_pack(&packed, said, true));
    if (wa_str_equal(wa_buf_str(&packed), wa_buf_str(&f->imported)))
        return WEBARC_OK;
    return wa_db_post(f->store->db, "UPDATE record SET imported = ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(f->row_id), wa_text(packed.data)));
}

/* The first edit sets aside what the record said, so that importing that again undoes nothing. */
static webarc_status file_edit(wa_filed *out, filing *f, webarc_record_state state)
{
    WA_TRY(file(out, f, state));
    bool is_first = f->imported.len == 0 && was_edited(f, f->present);
    return is_first ? remember_source(f, f->present) : WEBARC_OK;
}

webarc_status wa_record_file(wa_filed *out, webarc_store *store, const webarc_record *record,
                             webarc_record_state state)
{
    FILING(f, store);
    WA_RECORD(merged);
    WA_TRY(permit(&f));
    if (!record->base) {
        WA_TRY(intend_copy(&f, record));
        f.next->id[0] = '\0';
        return file(out, &f, state);
    }
    webarc_status status = find_present(&f, PRESENT_BY("public_id"), wa_text(record->id));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "the record %s is of another store", record->id);
    WA_TRY(status);
    WA_TRY(wa_record_merge(&merged, record->base, record, f.present, WA_ON_CONFLICT_FAIL));
    WA_TRY(intend(&f, &merged));
    return file_edit(out, &f, state);
}

static bool is_simple(const webarc_record *record)
{
    const webarc_statement *each;
    for (size_t i = 0; (each = webarc_record_statement_at(record, i)); i++)
        if (each->scheme || (each->term->vocabulary != WEBARC_VOCABULARY_DC &&
                             wa_term_id_of(each->term) < WA_TERM_COLLECTION))
            return false;
    return true;
}

static bool speaks_of(const filing *f, const webarc_record *incoming, wa_term_id term)
{
    if (wa_record_first(incoming, term))
        return true;
    return f->rules->clears ? f->rules->clears[term]
                            : wa_terms[term].vocabulary != WEBARC_VOCABULARY_WEBARC;
}

/* What `incoming` says, and of `earlier` what it cannot be expected to know. */
static webarc_status complete(webarc_record **out, const filing *f, const webarc_record *incoming,
                              const webarc_record *earlier)
{
    WA_RECORD(whole);
    WA_RECORD(restored);
    if ((f->rules->may_be_flat || f->says_the_same) && is_simple(incoming)) {
        WA_TRY(wa_oai_dc_restore(&restored, incoming, earlier));
        incoming = restored;
    }
    WA_TRY(webarc_record_new(&whole));
    for (wa_term_id id = 0; id < WA_TERM_COUNT; id++) {
        bool is_kept = !speaks_of(f, incoming, id);
        if (is_kept || (id == WA_TERM_COLLECTION && f->rules->adds_collections))
            WA_TRY(wa_record_put_all(whole, wa_record_term(earlier, id)));
        if (!is_kept)
            WA_TRY(wa_record_put_all(whole, wa_record_term(incoming, id)));
    }
    *out = WA_TAKE(whole);
    return WEBARC_OK;
}

static webarc_status replace(wa_filed *out, filing *f, const webarc_record *incoming,
                             webarc_record_state state)
{
    WA_RECORD(whole);
    WA_TRY(complete(&whole, f, incoming, f->present));
    WA_TRY(intend(f, &whole));
    return file(out, f, state);
}

static webarc_status follow_source(wa_filed *out, filing *f, const webarc_record *incoming,
                                   webarc_record_state state)
{
    WA_RECORD(earlier);
    WA_RECORD(said);
    WA_RECORD(merged);
    if (f->imported.len == 0)
        return replace(out, f, incoming, state);
    WA_TRY(wa_record_unpack(&earlier, wa_buf_str(&f->imported)));
    WA_TRY(complete(&said, f, incoming, earlier));
    WA_TRY(wa_record_merge(&merged, earlier, said, f->present, WA_ON_CONFLICT_TAKE_OURS));
    WA_TRY(intend(f, &merged));
    WA_TRY(file(out, f, state));
    return remember_source(f, was_edited(f, said) ? said : NULL);
}

/* Two catalogues' records of one resource are doubles, and not each other's updates. */
static webarc_status find_by_keys(filing *f, const webarc_record *incoming)
{
    WA_BUF(sentence);
    wa_double other;
    WA_TRY(intend_copy(f, incoming));
    WA_TRY(wa_keys_find_double(&other, &sentence, f->store->db, &f->keys, 0));
    bool is_allowed = f->rules->may_update && f->rules->may_update(other.row_id, f->rules->context);
    if ((other.has_external_id && wa_record_first(incoming, WA_TERM_EXTERNAL_ID)) ||
        (other.is_named && !is_allowed))
        return WEBARC_END;
    f->says_the_same = !other.is_named;
    return find_present(f, PRESENT_BY("id"), wa_int(other.row_id));
}

/* What people have withdrawn here, an import does not bring back. */
static webarc_status state_for_known(webarc_record_state *out, const filing *f)
{
    int64_t was_deleted;
    *out =
        f->rules->state == WEBARC_RECORD_STATE_DRAFT ? WEBARC_RECORD_STATE_NONE : f->rules->state;
    if (*out != WEBARC_RECORD_STATE_PUBLISHED || f->present->state != WEBARC_RECORD_STATE_WITHDRAWN)
        return WEBARC_OK;
    WA_TRY(wa_db_int(&was_deleted, f->store->db,
                     "SELECT count(*) FROM record WHERE id = ?1 AND deleted_in = revision",
                     WA_ARGS(wa_int(f->row_id))));
    *out = was_deleted ? *out : WEBARC_RECORD_STATE_NONE;
    return WEBARC_OK;
}

/* WEBARC_END if there is none. */
static webarc_status find_by_id(filing *f, const char *sql, const char *id)
{
    WA_TRY(find_present(f, sql, wa_text(id)));
    if (f->rules->may_update && !f->rules->may_update(f->row_id, f->rules->context))
        return wa_fail(WEBARC_ERR_EXISTS, "this file has already had the record %s",
                       f->present->id);
    return WEBARC_OK;
}

/* An export that comes back makes only the changes that were made in it. */
static webarc_status take_back(wa_filed *out, filing *f, const webarc_record *incoming)
{
    WA_RECORD(base);
    WA_RECORD(said);
    WA_RECORD(merged);
    webarc_record_state state;
    WA_TRY(wa_end_is_ok(wa_history_find_base(&base, f->store->db, f->row_id, incoming->based_on)));
    const webarc_record *earlier = base ? base : f->present;
    WA_TRY(complete(&said, f, incoming, earlier));
    WA_TRY(wa_context(wa_record_merge(&merged, earlier, said, f->present, WA_ON_CONFLICT_FAIL),
                      "export the record %s again", f->present->id));
    WA_TRY(intend(f, &merged));
    WA_TRY(state_for_known(&state, f));
    if (state == WEBARC_RECORD_STATE_WITHDRAWN && earlier->state == state)
        state = WEBARC_RECORD_STATE_NONE;
    return file_edit(out, f, state);
}

webarc_status wa_record_import(wa_filed *out, webarc_store *store, const webarc_record *record,
                               const wa_import_rules *rules)
{
    FILING(f, store);
    webarc_record_state state;
    f.rules = rules;
    WA_TRY(permit(&f));
    webarc_status status = find_by_id(&f, PRESENT_BY("public_id"), record->id);
    if (status == WEBARC_OK)
        return take_back(out, &f, record);
    if (status == WEBARC_END)
        status =
            find_by_id(&f, PRESENT_BY("external_id"), wa_record_first(record, WA_TERM_EXTERNAL_ID));
    if (status == WEBARC_END)
        status = find_by_keys(&f, record);
    if (status != WEBARC_OK)
        return status == WEBARC_END ? file(out, &f, rules->state) : status;
    WA_TRY(state_for_known(&state, &f));
    return follow_source(out, &f, record, state);
}

static webarc_status mark(wa_filed *out, webarc_store *store, const char *sql, wa_value key,
                          webarc_record_state state)
{
    FILING(f, store);
    WA_TRY(permit(&f));
    WA_TRY(find_present(&f, sql, key));
    WA_TRY(intend_copy(&f, f.present));
    return file(out, &f, state);
}

webarc_status wa_record_mark(wa_filed *out, webarc_store *store, int64_t row_id,
                             webarc_record_state state)
{
    return mark(out, store, PRESENT_BY("id"), wa_int(row_id), state);
}

webarc_status wa_record_withdraw_external(wa_filed *out, webarc_store *store, wa_str external_id)
{
    return mark(out, store, PRESENT_BY("external_id"), wa_span(external_id),
                WEBARC_RECORD_STATE_WITHDRAWN);
}
