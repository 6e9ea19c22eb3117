#include "catalog/history.h"

#include <inttypes.h>

#include "access/audit.h"
#include "base/digest.h"
#include "catalog/merge.h"
#include "catalog/record_json.h"
#include "catalog/shelf.h"
#include "store/kinds/catalog.h"

enum {
    TERMS,
    REMOVED,
    ADDED,
    LIST_COUNT
};

typedef struct changes {
    json_t *lists[LIST_COUNT];
    wa_buf texts[LIST_COUNT];
    wa_buf earlier;
} changes;

static void changes_free(changes *c)
{
    for (size_t i = 0; i < LIST_COUNT; i++) {
        json_decref(c->lists[i]);
        wa_buf_free(&c->texts[i]);
    }
    wa_buf_free(&c->earlier);
}

/* "subject/BBK@ru: 78.3" */
static webarc_status list_statement(json_t *list, const webarc_statement *statement)
{
    WA_BUF(line);
    wa_buf_add_text(&line, statement->term->name);
    if (statement->scheme)
        wa_buf_printf(&line, "/%s", statement->scheme);
    if (statement->language)
        wa_buf_printf(&line, "@%s", statement->language);
    wa_buf_printf(&line, ": %s", statement->value);
    WA_TRY(wa_buf_status(&line));
    return wa_json_append(list, json_string(line.data));
}

static webarc_status list_term(changes *c, wa_term_id term, wa_statements before,
                               wa_statements after)
{
    WA_EDIT(edit);
    if (wa_statements_equal(before, after))
        return WEBARC_OK;
    WA_TRY(wa_edit_find(&edit, before, after));
    for (size_t i = 0; i < before.count; i++)
        if (!edit.is_kept[i])
            WA_TRY(list_statement(c->lists[REMOVED], &before.at[i]));
    for (size_t i = 0; i < after.count; i++)
        if (edit.is_added[i])
            WA_TRY(list_statement(c->lists[ADDED], &after.at[i]));
    return wa_json_append(c->lists[TERMS], json_string(wa_terms[term].name));
}

static webarc_status list_changes(changes *c, const webarc_record *before,
                                  const webarc_record *after)
{
    for (size_t i = 0; i < LIST_COUNT; i++)
        c->lists[i] = json_array();
    for (wa_term_id id = 0; id < WA_TERM_COUNT; id++)
        WA_TRY(list_term(c, id, wa_record_term(before, id), wa_record_term(after, id)));
    for (size_t i = 0; i < LIST_COUNT; i++)
        WA_TRY(wa_json_write(&c->texts[i], c->lists[i], JSON_COMPACT));
    return wa_record_pack(&c->earlier, before, true);
}

static const char *action_of(const webarc_record *before, const webarc_record *after)
{
    static const char *const actions[] = {"record edit", "record publish", "record withdraw"};
    if (!before)
        return "record add";
    return actions[before->state == after->state ? WEBARC_RECORD_STATE_DRAFT : after->state];
}

webarc_status wa_history_add(webarc_store *store, int64_t row_id, const webarc_record *before,
                             const webarc_record *after)
{
    WA_AUTO(changes_free) changes c = {0};
    wa_user_name who = wa_actor_name(&store->actor);
    if (before && !wa_statements_equal(wa_record_all(before), wa_record_all(after)))
        WA_TRY(list_changes(&c, before, after));
    WA_TRY(wa_db_post(
        store->db,
        "INSERT INTO record_revision (record_id, number, time, state, who, terms, removed, added,"
        " earlier) SELECT id, revision, datestamp, state, ?2, ?3, ?4, ?5, ?6 FROM record"
        " WHERE id = ?1",
        WA_ARGS(wa_int(row_id), wa_text(who.text), wa_text(c.texts[TERMS].data),
                wa_text(c.texts[REMOVED].data), wa_text(c.texts[ADDED].data),
                wa_text(c.earlier.data))));
    return wa_audit(store->db, &store->actor, action_of(before, after), after->id,
                    wa_record_first(after, WA_TERM_TITLE));
}

/* The present is read first: if an edit comes between, the second query finds it. */
webarc_status wa_history_recall(webarc_record **out, wa_db *db, int64_t row_id, int64_t revision)
{
    WA_RECORD(present);
    WA_ROWS(rows);
    WA_TRY(wa_record_load(&present, db, row_id));
    webarc_status status =
        wa_db_query(&rows, db,
                    "SELECT earlier FROM record_revision WHERE record_id = ?1 AND number > ?2"
                    " AND earlier IS NOT NULL ORDER BY number LIMIT 1",
                    WA_ARGS(wa_int(row_id), wa_int(revision)));
    if (status == WEBARC_OK)
        return wa_record_unpack(out, wa_rows_str(&rows, 0));
    WA_TRY(wa_end_is_ok(status));
    *out = WA_TAKE(present);
    return WEBARC_OK;
}

/* "3-9f2c1a7e" */
static webarc_status name_revision(wa_buf *out, int64_t number, wa_str body)
{
    wa_digest digest;
    WA_TRY(wa_digest_of(&digest, body));
    wa_buf_printf(out, "%" PRId64 "-%02x%02x%02x%02x", number, digest.bytes[0], digest.bytes[1],
                  digest.bytes[2], digest.bytes[3]);
    return wa_buf_status(out);
}

webarc_status wa_history_check_out(webarc_record **out, wa_db *db, int64_t row_id)
{
    WA_ROWS(rows);
    WA_BUF(name);
    WA_TRY(wa_db_query(
        &rows, db, "SELECT r.revision, r.body, " WA_RECORD_COLUMNS " FROM record r WHERE r.id = ?1",
        WA_ARGS(wa_int(row_id))));
    WA_TRY(name_revision(&name, wa_rows_int(&rows, 0), wa_rows_str(&rows, 1)));
    WA_TRY(wa_record_read(out, &rows, 2));
    wa_record_base_on(*out, wa_buf_str(&name));
    return WEBARC_OK;
}

static webarc_status recall_state(webarc_record_state *out, wa_db *db, int64_t row_id,
                                  int64_t revision)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT state FROM record_revision WHERE record_id = ?1 AND number = ?2",
                       WA_ARGS(wa_int(row_id), wa_int(revision))));
    *out = wa_record_state_named(wa_rows_str(&rows, 0));
    return WEBARC_OK;
}

webarc_status wa_history_find_base(webarc_record **out, wa_db *db, int64_t row_id,
                                   const char *based_on)
{
    WA_RECORD(base);
    WA_BUF(body);
    WA_BUF(name);
    wa_str rest = wa_str_of(based_on);
    int64_t number;
    if (!wa_str_to_int(&number, wa_str_cut(&rest, '-')))
        return WEBARC_END;
    WA_TRY(wa_history_recall(&base, db, row_id, number));
    WA_TRY(recall_state(&base->state, db, row_id, number));
    WA_TRY(wa_record_pack(&body, base, false));
    WA_TRY(name_revision(&name, number, wa_buf_str(&body)));
    if (!wa_str_is(wa_buf_str(&name), based_on))
        return WEBARC_END;
    *out = WA_TAKE(base);
    return WEBARC_OK;
}
