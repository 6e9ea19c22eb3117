#include "catalog/record_row.h"

#include "base/utf8.h"
#include "catalog/keys.h"
#include "catalog/record_json.h"
#include "catalog/title_likeness.h"
#include "store/kinds/catalog.h"
#include "store/membership.h"
#include "store/record_stamp.h"

enum {
    LIST_COUNT = 17, /* `indexed_in`, `documents` and the elements */
    LONGEST_HEADING = 300
};

#define COLUMNS                                                                                    \
    "(indexed_in, documents, title, creator, subject, description, publisher, contributor, date,"  \
    " type, format, identifier, source, language, relation, coverage, rights, body, heading, url," \
    " years, content, cost, external_id, resource, site_id, state, change_number, datestamp"
#define VALUES                                                                                    \
    "(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20," \
    " ?21, ?22, ?23, ?24, ?25, ?26, ?27, ?28, ?29"

static const char insert_sql[] =
    "INSERT INTO record " COLUMNS ", published, link, id, public_id, owner, added, revision)"
    " VALUES " VALUES ", ?30, ?31, ?32, ?33, ?34, ?29, 1)";

/* What is known of a link holds while it is the same link. */
#define OF_THE_LINK(column, anew)                                                             \
    ", " column " = CASE WHEN url = ?20 AND link IS NOT NULL AND resource = ?25 THEN " column \
    " ELSE " anew " END"

/* clang-format off */
static const char update_sql[] =
    "UPDATE record SET " COLUMNS ") = " VALUES "), revision = revision + 1,"
    " published = coalesce(published, ?30)" OF_THE_LINK("link", "?31")
    OF_THE_LINK("link_checked", "0") OF_THE_LINK("link_failures", "0")
    OF_THE_LINK("link_detail", "NULL") " WHERE id = ?32";
/* clang-format on */

typedef struct texts {
    wa_buf lists[LIST_COUNT], body, heading;
} texts;

static void texts_free(texts *t)
{
    for (size_t i = 0; i < LIST_COUNT; i++)
        wa_buf_free(&t->lists[i]);
    wa_buf_free(&t->body);
    wa_buf_free(&t->heading);
}

static webarc_status write_texts(texts *t, const webarc_record *record)
{
    wa_buf *list = t->lists;
    WA_TRY(wa_statements_write_json(list++, wa_record_term(record, WA_TERM_INDEXED_IN)));
    WA_TRY(wa_statements_write_json(list++, wa_record_term(record, WA_TERM_DOCUMENT)));
    for (wa_term_id id = 0; id < WA_TERM_COUNT; id++)
        if (wa_terms[id].vocabulary == WEBARC_VOCABULARY_DC)
            WA_TRY(wa_statements_write_json(list++, wa_record_element(record, id)));
    wa_utf8_add_line(&t->heading, wa_str_of(wa_record_first(record, WA_TERM_TITLE)),
                     LONGEST_HEADING);
    WA_TRY(wa_buf_status(&t->heading));
    return wa_record_pack(&t->body, record, false);
}

static webarc_status write_row(const char *sql, int64_t row_id, webarc_store *store,
                               const webarc_record *record, const wa_referent *referent)
{
    WA_AUTO(texts_free) texts t = {0};
    wa_record_stamp stamp;
    WA_TRY(write_texts(&t, record));
    WA_TRY(wa_record_stamp_next(&stamp, store->db));
    wa_user_name owner = wa_actor_name(&store->actor);
    bool has_link = referent->resource == WEBARC_RESOURCE_OUTSIDE && referent->url.len > 0;
    wa_value values[] = {
        [LIST_COUNT] = wa_text(t.body.data),
        {WA_VALUE_TEXT, 0, wa_buf_str(&t.heading)},
        wa_text(referent->url.data),
        wa_text(wa_record_first(record, WA_TERM_YEARS)),
        wa_text(wa_record_first(record, WA_TERM_CONTENT)),
        wa_text(wa_record_first(record, WA_TERM_COST)),
        wa_text(wa_record_first(record, WA_TERM_EXTERNAL_ID)),
        wa_text(wa_resource_names[referent->resource]),
        wa_positive(referent->site_id),
        wa_text(wa_record_state_names[record->state]),
        wa_int(stamp.number),
        wa_int(stamp.time),
        wa_positive(record->state == WEBARC_RECORD_STATE_PUBLISHED ? stamp.time : 0),
        wa_text(has_link ? wa_link_names[WEBARC_LINK_STATE_UNCHECKED] : NULL),
        wa_int(row_id),
        wa_text(record->id),
        wa_text(owner.text),
        {WA_VALUE_END},
    };
    for (size_t i = 0; i < LIST_COUNT; i++)
        values[i] = wa_text(t.lists[i].data);
    return wa_db_post(store->db, sql, values);
}

static webarc_status clear_ties(wa_db *db, int64_t row_id)
{
    static const char *const statements[] = {"DELETE FROM record_key WHERE record_id = ?1",
                                             "DELETE FROM record_collection WHERE record_id = ?1",
                                             "DELETE FROM record_document WHERE record_id = ?1"};
    for (size_t i = 0; i < WA_COUNT(statements); i++)
        WA_TRY(wa_db_post(db, statements[i], WA_ARGS(wa_int(row_id))));
    return WEBARC_OK;
}

static webarc_status tie_collections(wa_db *db, int64_t row_id, wa_statements names)
{
    for (size_t i = 0; i < names.count; i++) {
        WA_TRY(wa_collection_add(db, names.at[i].value));
        WA_TRY(wa_db_post(db,
                          "INSERT INTO record_collection (record_id, collection_id)"
                          " SELECT ?1, id FROM collection WHERE name = ?2",
                          WA_ARGS(wa_int(row_id), wa_text(names.at[i].value))));
    }
    return WEBARC_OK;
}

static webarc_status tie_documents(wa_db *db, int64_t row_id, const wa_buf *versions)
{
    const int64_t *ids = (const void *)versions->data;
    for (size_t i = 0; i < versions->len / sizeof *ids; i++)
        WA_TRY(wa_db_post(db, "INSERT INTO record_document (record_id, version_id) VALUES (?1, ?2)",
                          WA_ARGS(wa_int(row_id), wa_int(ids[i]))));
    return WEBARC_OK;
}

webarc_status wa_record_row_write(int64_t *row_id, webarc_store *store, const webarc_record *record,
                                  const wa_referent *referent, wa_buf *keys)
{
    wa_db *db = store->db;
    bool is_new = *row_id == 0;
    WA_TRY(is_new ? wa_db_new_id(row_id, db, "record") : clear_ties(db, *row_id));
    WA_TRY(write_row(is_new ? insert_sql : update_sql, *row_id, store, record, referent));
    WA_TRY(tie_collections(db, *row_id, wa_record_term(record, WA_TERM_COLLECTION)));
    WA_TRY(tie_documents(db, *row_id, &referent->versions));
    WA_TRY(wa_title_keys_add(keys, record));
    return wa_keys_insert(db, *row_id, keys);
}
