#include "access/sight.h"

#include "access/audit.h"
#include "access/place.h"

/* clang-format off */
#define CAPTURE_URL "coalesce(c.long_url, c.url)"

/* Two steps down an index, however many blocks there are. Of the prefixes, only the last that is not
 * after the place need be asked, since it reaches as far as any prefix around it. */
#define IS_BLOCKED_AT(place)                                                                       \
    "(EXISTS (SELECT 1 FROM block x_b WHERE x_b.place = " place " AND x_b.lifted IS NULL)"         \
    " OR coalesce((SELECT x_b.reach FROM block x_b WHERE x_b.reach IS NOT NULL"                    \
    " AND x_b.place <= " place " ORDER BY x_b.place DESC LIMIT 1) > " place ", FALSE))"
#define IS_BLOCKED_URL(url) IS_BLOCKED_AT(WA_PLACE_OF(url))
#define HAS_BLOCKED_BYTES                                                                          \
    "EXISTS (SELECT 1 FROM block x_b WHERE x_b.lifted IS NULL"                                     \
    " AND x_b.digest IN (c.content_digest, c.digest))"

/* Most stores have no block, which a statement finds out once. */
#define UNLESS_BLOCKED(condition)                                                                  \
    "(NOT EXISTS (SELECT 1 FROM block WHERE lifted IS NULL) OR NOT (" condition "))"
#define IS_NOT_BLOCKED UNLESS_BLOCKED(IS_BLOCKED_URL(CAPTURE_URL) " OR " HAS_BLOCKED_BYTES)

#define OF_ITS_VERSION(column, more)                                                               \
    "(SELECT " column " FROM document_file x_f JOIN document_version x_v ON x_v.id = x_f.version_id" \
    more " WHERE x_f.digest = c.content_digest AND x_f.site_id = n.site_id)"
#define ITS_SELECTION                                                                              \
    OF_ITS_VERSION("x_j.selection", " JOIN judgement x_j ON x_j.id = x_v.judgement_id")

/* Bytes that are no document's, such as a download that broke off, go by their address. */
#define ITS_DOCUMENT                                                                               \
    "coalesce(" OF_ITS_VERSION("x_v.document_id", "") ", (SELECT max(x_a.document_id + 0)"         \
    " FROM document_address x_a WHERE x_a.site_id = n.site_id AND x_a.url = c.url), 0)"

/* From the most specific rule that meets the condition: the document's, the longest prefix's, or
 * the site's. */
#define BY_ITS_RULE(value, condition)                                                              \
    "(SELECT " value " FROM rights x_r WHERE x_r.site_id = n.site_id"                              \
    " AND x_r.document_id IN (0, " ITS_DOCUMENT ") AND (" condition ")"                            \
    " AND x_r.place = substr(" WA_PLACE_OF(CAPTURE_URL) ", 1, length(x_r.place))"                  \
    " ORDER BY x_r.document_id DESC, x_r.place DESC LIMIT 1)"

#define IS_EMBARGOED "coalesce(x_r.embargo, 0) > now_ms()"
#define IS_WITHHELD                                                                                \
    IS_EMBARGOED " OR x_r.accepted_only = 1 AND coalesce(" ITS_SELECTION ", '') <> 'accepted'"
#define ACCESS_BY_ITS_RULE                                                                         \
    BY_ITS_RULE("CASE WHEN " IS_WITHHELD " THEN 'closed' ELSE x_r.access END",                     \
                "x_r.access IS NOT NULL OR " IS_WITHHELD)

/* Most sites have one rule for all, and then neither the capture's document nor its place counts. */
#define OF_ITS_SITE " FROM rights x_r WHERE x_r.site_id = n.site_id"
#define ITS_ACCESS                                                                                 \
    "CASE WHEN EXISTS (SELECT 1" OF_ITS_SITE                                                       \
    " AND (x_r.document_id <> 0 OR x_r.place <> '' OR x_r.accepted_only = 1))"                     \
    " THEN " ACCESS_BY_ITS_RULE                                                                    \
    " ELSE (SELECT CASE WHEN " IS_EMBARGOED " THEN 'closed' ELSE x_r.access END" OF_ITS_SITE ") END"
#define ITS_HOLDER BY_ITS_RULE("x_r.holder", "x_r.holder IS NOT NULL")

/* A deposit belongs to no harvest, and so has no verdict. For an IN, SQLite would make a table each
 * time that the statement runs, which a cursor has it do for each row. */
#define IS_RELEASED                                                                                \
    "(n.number < 0 OR CASE n.verdict WHEN 'first' THEN TRUE WHEN 'unchanged' THEN TRUE"            \
    " WHEN 'changed' THEN TRUE WHEN 'approved' THEN TRUE ELSE FALSE END)"

#define CAPTURES " FROM capture c JOIN snapshot n ON n.id = c.snapshot_id"
#define THE_CAPTURE CAPTURES " WHERE c.id = ?1"
/* clang-format on */

/* A name has no backslash and no question mark. */
static void add_name(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_char(sql, '\'');
    for (const char *c = actor->name.text; *c; c++)
        wa_buf_add(sql, *c == '\'' ? WA_STR("''") : (wa_str){c, 1});
    wa_buf_add_char(sql, '\'');
}

/* For those who are not staff: whether an access level within a site lets them in. */
static void add_admission(wa_buf *sql, const wa_actor *actor, const char *access, const char *site)
{
    wa_buf_printf(sql, "CASE %s WHEN 'open' THEN TRUE", access);
    if (actor->role == WEBARC_ROLE_READER) {
        wa_buf_printf(sql,
                      " WHEN 'research' THEN EXISTS (SELECT 1 FROM research_grant x_g"
                      " WHERE x_g.site_id = %s AND x_g.until >= now_ms() AND x_g.reader = ",
                      site);
        add_name(sql, actor);
        wa_buf_add_char(sql, ')');
    }
    wa_buf_add_text(sql, " ELSE FALSE END");
}

static void add_rights(wa_buf *sql, const wa_actor *actor)
{
    if (!wa_actor_is_staff(actor)) {
        wa_buf_add_text(sql, IS_RELEASED " AND ");
        add_admission(sql, actor, ITS_ACCESS, "n.site_id");
        wa_buf_add_text(sql, " AND ");
    }
}

void wa_sight_of_capture(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_char(sql, '(');
    add_rights(sql, actor);
    wa_buf_add_text(sql, wa_sees_all(actor) ? "TRUE)" : IS_NOT_BLOCKED ")");
}

void wa_sight_of_takedown(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_char(sql, '(');
    add_rights(sql, actor);
    wa_buf_add_text(sql, wa_sees_all(actor) ? "FALSE)" : "NOT " IS_NOT_BLOCKED ")");
}

void wa_sight_of_capture_id(wa_buf *sql, const wa_actor *actor, const char *id)
{
    if (wa_sees_all(actor)) {
        wa_buf_add_text(sql, "(TRUE)");
        return;
    }
    wa_buf_printf(sql, "(EXISTS (SELECT 1" CAPTURES " WHERE c.id = %s AND ", id);
    wa_sight_of_capture(sql, actor);
    wa_buf_add_text(sql, "))");
}

void wa_sight_of_url(wa_buf *sql, const wa_actor *actor, const char *url)
{
    if (wa_sees_all(actor))
        wa_buf_add_text(sql, "(TRUE)");
    else
        wa_buf_printf(sql, UNLESS_BLOCKED(IS_BLOCKED_URL("%1$s")), url);
}

void wa_sight_of_owner(wa_buf *sql, const wa_actor *actor, const char *name)
{
    if (wa_sees_all(actor)) {
        wa_buf_add_text(sql, "(TRUE)");
        return;
    }
    wa_buf_printf(sql, "(%s = ", name);
    add_name(sql, actor);
    wa_buf_add_char(sql, ')');
}

void wa_sight_of_site(wa_buf *sql, const wa_actor *actor)
{
    if (wa_actor_is_staff(actor)) {
        wa_buf_add_text(sql, "(TRUE)");
        return;
    }
    wa_buf_add_text(sql, "(EXISTS (SELECT 1 FROM rights x_r WHERE x_r.site_id = s.id"
                         " AND NOT " IS_EMBARGOED " AND ");
    add_admission(sql, actor, "x_r.access", "s.id");
    wa_buf_add_text(sql, "))");
}

void wa_sight_of_record(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_text(sql, wa_actor_is_staff(actor) ? "(TRUE)" : "(r.state = 'published')");
}

void wa_sight_of_staff(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_text(sql, wa_actor_is_staff(actor) ? "(TRUE)" : "(FALSE)");
}

void wa_sight_of_administrators(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_text(sql, wa_sees_all(actor) ? "(TRUE)" : "(FALSE)");
}

webarc_status wa_holder_add(wa_buf *out, wa_db *db, int64_t capture_id)
{
    return wa_db_text(out, db, "SELECT " ITS_HOLDER THE_CAPTURE, WA_ARGS(wa_int(capture_id)));
}

static webarc_status count_download(wa_db *db, int64_t capture_id)
{
    return wa_db_run(db,
                     "INSERT INTO download (site_id, holder, day, total)"
                     " SELECT n.site_id, coalesce(" ITS_HOLDER ", ''),"
                     " now_ms() / 86400000 * 86400000, 1" THE_CAPTURE
                     " ON CONFLICT (site_id, holder, day) DO UPDATE SET total = download.total + 1",
                     WA_ARGS(wa_int(capture_id)));
}

static webarc_status log_use(wa_db *db, const wa_actor *actor, wa_use use, const char *id,
                             const char *url)
{
    static const char *const actions[] = {"research download", "research text", "research snippet"};
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_audit(db, actor, actions[use], id, url));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_note_use(wa_db *db, const wa_actor *actor, int64_t capture_id, wa_use use)
{
    bool is_download = use == WA_USE_DOWNLOAD;
    if (wa_actor_is_staff(actor) || (actor->role == WEBARC_ROLE_ANONYMOUS && !is_download))
        return WEBARC_OK;
    WA_ROWS(rows);
    WA_BUF(id);
    WA_BUF(url);
    WA_TRY(wa_db_query(&rows, db, "SELECT " ITS_ACCESS ", c.warc_id, " CAPTURE_URL THE_CAPTURE,
                       WA_ARGS(wa_int(capture_id))));
    bool is_open = wa_str_is(wa_rows_str(&rows, 0), "open");
    wa_buf_add(&id, wa_rows_str(&rows, 1));
    wa_buf_add(&url, wa_rows_str(&rows, 2));
    wa_rows_close(&rows);
    WA_TRY(wa_buf_status(&id));
    WA_TRY(wa_buf_status(&url));
    if (!is_open)
        return log_use(db, actor, use, id.data, url.data);
    return is_download && !wa_db_is_read_only(db) ? count_download(db, capture_id) : WEBARC_OK;
}
