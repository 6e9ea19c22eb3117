/* Making and lifting blocks. */
#include "access/place.h"
#include "base/argument.h"
#include "base/digest.h"
#include "store/access/idle.h"
#include "store/audited.h"
#include "store/kinds/access.h"
#include "store/row.h"

typedef struct subject {
    webarc_extent extent;
    wa_buf text, place, addresses;
    wa_digest digest;
} subject;

static void subject_free(subject *s)
{
    wa_buf_free(&s->text);
    wa_buf_free(&s->place);
    wa_buf_free(&s->addresses);
}

static wa_value digest_of(const subject *s)
{
    return s->extent == WEBARC_EXTENT_BYTES ? wa_blob(wa_digest_str(&s->digest)) : wa_null();
}

/* A redirect's or an error's body is shared by pages that nobody means. */
static webarc_status read_digest_at(wa_digest *out, webarc_store *store, const char *url)
{
    webarc_capture *copy;
    WA_TRY(webarc_capture_find(&copy, store, url, NULL, WEBARC_NONE));
    bool is_file = copy->size > 0 && copy->status < 300 && !copy->truncated &&
                   wa_digest_parse(out, wa_str_of(copy->content_digest));
    webarc_row_free(copy);
    return is_file ? WEBARC_OK
                   : wa_fail(WEBARC_ERR_NOT_FOUND, "the store has no whole file from %s", url);
}

static webarc_status read_subject(subject *s, webarc_store *store, const char *typed)
{
    if (s->extent != WEBARC_EXTENT_BYTES)
        return wa_place_read(&s->text, &s->place, typed);
    if (!wa_str_starts_nocase(wa_str_of(typed), WA_STR(WA_DIGEST_LABEL)))
        WA_TRY(read_digest_at(&s->digest, store, typed));
    else
        WA_TRY(wa_digest_parse_typed(&s->digest, wa_str_of(typed)));
    wa_buf_add_text(&s->text, wa_digest_format(&s->digest).text);
    return wa_buf_status(&s->text);
}

/* This reads every capture's row, so it goes before the transaction. */
static webarc_status find_addresses(subject *s, wa_db *db)
{
    WA_JSON(urls) = json_array();
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, db,
                    "SELECT DISTINCT coalesce(long_url, url) FROM capture"
                    " WHERE content_digest = ?1 OR digest = ?1 ORDER BY 1 LIMIT 1000",
                    WA_ARGS(digest_of(s)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(wa_json_append(urls, json_string(wa_rows_str(&rows, 0).data)));
    WA_TRY(wa_end_is_ok(status));
    return wa_json_write(&s->addresses, urls, JSON_COMPACT);
}

/* A prefix's reach is what follows all places that begin with it, or with the shortest prefix
 * around it. So a change bears on the prefixes within it. */
static webarc_status renew_reaches(wa_db *db, const subject *s)
{
    static const char after_any_url[] = "\x7F";
    if (s->extent != WEBARC_EXTENT_PREFIX)
        return WEBARC_OK;
    return wa_db_run(db,
                     "UPDATE block SET reach = (SELECT min(o.place) || ?2 FROM block o"
                     "  WHERE o.extent = 'prefix' AND o.lifted IS NULL AND block.lifted IS NULL"
                     "  AND o.place = substr(block.place, 1, length(o.place)))"
                     " WHERE extent = 'prefix' AND place BETWEEN ?1 AND ?1 || ?2",
                     WA_ARGS(wa_text(s->place.data), wa_text(after_any_url)));
}

static webarc_status record(wa_row **out, webarc_store *store, const subject *s, const char *reason,
                            const char *requester)
{
    WA_TRANSACTION(transaction);
    int64_t id;
    wa_user_name who = wa_actor_name(&store->actor);
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(
        wa_db_int(&id, store->db,
                  "INSERT INTO block (extent, target, place, digest, addresses, reason, requester,"
                  " who, added) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, now_ms()) RETURNING id",
                  WA_ARGS(wa_text(wa_extent_names[s->extent]), wa_text(s->text.data),
                          wa_text(s->place.data), digest_of(s), wa_text(s->addresses.data),
                          wa_text(reason), wa_text(requester), wa_text(who.text))));
    WA_TRY(renew_reaches(store->db, s));
    WA_TRY(wa_audit(store->db, &store->actor, "rights block", s->text.data, reason));
    WA_TRY(wa_row_select(out, store, WEBARC_KIND_BLOCK, "b.id = ?1", WA_ARGS(wa_int(id))));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_block_add(webarc_block **out, webarc_store *store, webarc_extent extent,
                               const char *target, const char *reason, const char *requester)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_RANGE(extent, WEBARC_EXTENT_URL, WEBARC_EXTENT_BYTES);
    WA_NEED_TEXT(target);
    WA_NEED_TEXT_OR_NULL(reason);
    WA_NEED_TEXT_OR_NULL(requester);
    WA_TRY(wa_actor_may(&store->actor, "block anything"));
    WA_AUTO(subject_free) subject s = {extent};
    WA_ROW(row);
    WA_TRY(wa_remark_check(reason, "reason"));
    WA_TRY(wa_remark_check(requester, "requester"));
    WA_TRY(read_subject(&s, store, target));
    if (extent == WEBARC_EXTENT_BYTES)
        WA_TRY(find_addresses(&s, store->db));
    WA_TRY(record(&row, store, &s, reason, requester));
    if (extent != WEBARC_EXTENT_BYTES)
        wa_warn_if_idle(store,
                        (wa_cover){s.text.data, s.place.data, extent == WEBARC_EXTENT_PREFIX});
    *out = WA_ROW_GIVE(row, block);
    return wa_store_changed(WEBARC_OK, store, 0, NULL);
}

static webarc_status lift(webarc_store *store, const subject *s, const char *reason)
{
    WA_TRANSACTION(transaction);
    const char *extent = wa_extent_names[s->extent];
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(wa_db_run(store->db,
                     "UPDATE block SET lifted = now_ms()"
                     " WHERE lifted IS NULL AND extent = ?1 AND (place = ?2 OR digest = ?3)",
                     WA_ARGS(wa_text(extent), wa_text(s->place.data), digest_of(s))));
    if (wa_db_changes(store->db) == 0)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no block of the %s %s", extent,
                       s->text.data);
    WA_TRY(renew_reaches(store->db, s));
    WA_TRY(wa_audit(store->db, &store->actor, "rights lift", s->text.data, reason));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_block_lift(webarc_store *store, webarc_extent extent, const char *target,
                                const char *reason)
{
    WA_NEED(store);
    WA_NEED_RANGE(extent, WEBARC_EXTENT_URL, WEBARC_EXTENT_BYTES);
    WA_NEED_TEXT(target);
    WA_NEED_TEXT_OR_NULL(reason);
    WA_TRY(wa_actor_may(&store->actor, "lift a block"));
    WA_AUTO(subject_free) subject s = {extent};
    WA_TRY(wa_remark_check(reason, "reason"));
    WA_TRY(read_subject(&s, store, target));
    WA_TRY(lift(store, &s, reason));
    return wa_store_changed(WEBARC_OK, store, 0, NULL);
}
