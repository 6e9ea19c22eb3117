/* Setting rights, for one rule or for all the sites or documents of a query. */
#include "access/audit.h"
#include "base/argument.h"
#include "base/task.h"
#include "store/access/idle.h"
#include "store/access/rule.h"
#include "store/query.h"
#include "store/row.h"
#include "store/stint.h"

enum {
    FIRST_FIELD = WEBARC_RIGHTS_ACCESS,
    FIELD_COUNT = WEBARC_RIGHTS_AGREEMENT_STATE - FIRST_FIELD + 1,
    LONGEST_TEXT = 1000
};

/* The changes that a caller asked for. Those fields are named as their columns are. */
typedef struct request {
    webarc_store *store;
    wa_rule_change changes[FIELD_COUNT + 1];
    wa_buf detail;
    wa_arena arena;
    webarc_cursor *rows;
    int64_t count;
} request;

static void request_free(request *r)
{
    wa_buf_free(&r->detail);
    wa_arena_free(&r->arena);
    webarc_cursor_free(r->rows);
}

/* A holder's name is a key of reports, so stray white space must not make two of one. */
static webarc_status read_line(wa_value *out, wa_arena *arena, const char *text)
{
    WA_BUF(line);
    if (strlen(text) > LONGEST_TEXT)
        return wa_fail(WEBARC_ERR_INVALID, "it is longer than %d bytes", LONGEST_TEXT);
    wa_utf8_add_line(&line, wa_str_of(text), LONGEST_TEXT);
    WA_TRY(wa_buf_status(&line));
    *out = wa_text(wa_arena_copy(arena, wa_buf_str(&line)));
    return wa_arena_status(arena);
}

static webarc_status read_value(wa_value *out, wa_arena *arena, const webarc_field_info *info,
                                const char *text)
{
    int64_t number;
    *out = info->type == WEBARC_FIELD_TYPE_BOOLEAN ? wa_int(0) : wa_null();
    if (!text[0])
        return WEBARC_OK;
    if (info->type == WEBARC_FIELD_TYPE_TEXT)
        return read_line(out, arena, text);
    WA_TRY(info->type == WEBARC_FIELD_TYPE_TIME ? webarc_time_parse(&number, NULL, text)
                                                : wa_field_read_number(&number, info, text));
    *out = info->type == WEBARC_FIELD_TYPE_ENUM ? wa_text(info->words[number]) : wa_int(number);
    return WEBARC_OK;
}

static webarc_status read_change(request *r, const char *change)
{
    const webarc_field_info *info;
    wa_str value = wa_str_of(change);
    if (!strchr(change, '=') || !wa_utf8_is_valid(value))
        return wa_fail(WEBARC_ERR_INVALID, "each of `changes` is FIELD=VALUE, in UTF-8");
    const char *name = wa_arena_copy(&r->arena, wa_str_cut(&value, '='));
    WA_TRY(wa_arena_status(&r->arena));
    WA_TRY(webarc_field_find(&info, WEBARC_KIND_RIGHTS, name));
    if (!wa_in_range(info->field, FIRST_FIELD, FIRST_FIELD + FIELD_COUNT - 1))
        return wa_fail(WEBARC_ERR_INVALID, "the field %s cannot be set in this way", info->name);
    wa_rule_change *slot = r->changes;
    while (slot->column && slot->column != info->name)
        slot++;
    slot->column = info->name;
    WA_TRY(wa_context(read_value(&slot->value, &r->arena, info, strchr(change, '=') + 1), "%s",
                      info->name));
    wa_buf_printf(&r->detail, "%s%s%s", r->detail.len > 0 ? "; " : "", info->name,
                  strchr(change, '='));
    return wa_buf_status(&r->detail);
}

static webarc_status prepare(request *r, const char *const *changes)
{
    WA_TRY(wa_actor_needs(&r->store->actor, WEBARC_ROLE_EDITOR, "set rights"));
    for (; *changes; changes++)
        WA_TRY(read_change(r, *changes));
    return r->changes[0].column ? WEBARC_OK : wa_fail(WEBARC_ERR_INVALID, "`changes` is empty");
}

/* Within a transaction. */
static webarc_status apply(wa_rule_key *key, const request *r, const char *site, const char *within)
{
    WA_TRY(wa_rule_key_read(key, r->store, site, within));
    WA_TRY(wa_rule_write(r->store->db, key, r->changes));
    return wa_audit(r->store->db, &r->store->actor, "rights set", key->name.data, r->detail.data);
}

webarc_status webarc_rights_set(webarc_store *store, const char *site, const char *within,
                                const char *const *changes)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT_OR_NULL(within);
    WA_NEED(changes);
    WA_AUTO(request_free) request r = {store};
    WA_RULE_KEY(key);
    WA_TRANSACTION(transaction);
    WA_TRY(prepare(&r, changes));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(apply(&key, &r, site, within));
    WA_TRY(wa_transaction_commit(&transaction));
    if (key.place.len > 0)
        wa_warn_if_idle(store, (wa_cover){key.prefix.data, key.place.data, true, key.site_id});
    return wa_store_changed(WEBARC_OK, store, key.site_id, NULL);
}

webarc_status webarc_rights_remove(webarc_store *store, const char *site, const char *within)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT_OR_NULL(within);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "set rights"));
    WA_RULE_KEY(key);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(wa_rule_key_read(&key, store, site, within));
    webarc_status status = wa_rule_remove(store->db, &key);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_audit(store->db, &store->actor, "rights unset", key.name.data, NULL));
    WA_TRY(wa_transaction_commit(&transaction));
    return wa_store_changed(WEBARC_OK, store, key.site_id, NULL);
}

static webarc_status apply_to_row(const request *r, const wa_row *row)
{
    WA_RULE_KEY(key);
    if (row->kind->kind == WEBARC_KIND_SITE)
        return apply(&key, r, row->as.site.name, NULL);
    return apply(&key, r, row->as.document.site, row->as.document.id);
}

static webarc_status apply_to_some(bool *is_done, request *r)
{
    WA_STINT(stint);
    WA_TRY(wa_stint_begin(&stint, r->store->db));
    for (; !wa_stint_is_over(&stint); r->count++) {
        const void *row;
        WA_TRY(wa_end_is_ok(webarc_cursor_next(&row, r->rows)));
        if ((*is_done = !row))
            break;
        WA_TRY(apply_to_row(r, wa_row_of(row)));
    }
    return wa_stint_commit(&stint);
}

static webarc_status apply_to_all(request *r, webarc_task *task)
{
    wa_task_begin(task);
    for (bool is_done = false; !is_done; wa_task_set(task, WEBARC_FIGURE_DONE, r->count)) {
        WA_TRY(wa_task_tick(task));
        WA_TRY(apply_to_some(&is_done, r));
    }
    return WEBARC_OK;
}

webarc_status webarc_rights_set_all(int64_t *out, webarc_store *store, const webarc_query *query,
                                    const char *const *changes, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED(query);
    WA_NEED(changes);
    webarc_kind kind = query->kind->kind;
    WA_NEED_THAT(query, kind == WEBARC_KIND_SITE || kind == WEBARC_KIND_DOCUMENT,
                 "is not one of sites or of documents");
    WA_AUTO(request_free) request r = {store};
    WA_TRY(prepare(&r, changes));
    WA_TRY(webarc_query_run(&r.rows, store, query));
    WA_TRY(wa_store_changed(apply_to_all(&r, task), store, 0, task));
    *out = r.count;
    return WEBARC_OK;
}
