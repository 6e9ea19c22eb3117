/* Bodies that have one address are paired first. Those that are left, the `gone` of the old copy
 * and the `fresh` of the new, are paired by redirects, then by their bytes, then by their words.
 * Text is read only where digests leave a doubt. */
#include "change/compare.h"

#include "base/arena.h"
#include "base/digest.h"
#include "base/task.h"
#include "store/row.h"
#include "text/word_diff.h"

typedef struct comparison {
    const wa_worksheet *sheet;
    wa_cleaner *cleaner; /* may be NULL */
    bool takes_all;      /* and not only pages and documents */
    wa_balance balance;
} comparison;

/* A URL of one copy. All zeroes is none. */
typedef struct member {
    const char *url, *warc_id, *format;
    wa_str digest;
    int64_t capture_id;
    bool counted;
    wa_arena arena;
} member;

#define MEMBER(name) WA_AUTO(member_free) member name = {0}
#define SELECT_MEMBER "SELECT m.url, m.warc_id, m.format, m.digest, m.capture_id, m.counted"

static void member_free(member *m)
{
    wa_arena_free(&m->arena);
}

/* Replaces `out`, from which `arguments` may borrow. */
static webarc_status select_member(member *out, const comparison *c, const char *sql,
                                   const wa_value *arguments)
{
    WA_AUTO(member_free) member before = *out;
    WA_ROWS(rows);
    *out = (member){0};
    WA_TRY(wa_db_query(&rows, c->sheet->db, sql, arguments));
    wa_str digest = wa_rows_str(&rows, 3);
    out->url = wa_arena_copy(&out->arena, wa_rows_str(&rows, 0));
    out->warc_id = wa_arena_copy(&out->arena, wa_rows_str(&rows, 1));
    out->format = wa_arena_copy(&out->arena, wa_rows_str(&rows, 2));
    out->digest = (wa_str){wa_arena_copy(&out->arena, digest), digest.len};
    out->capture_id = wa_rows_int(&rows, 4);
    out->counted = wa_rows_int(&rows, 5) != 0;
    return wa_arena_status(&out->arena);
}

static webarc_status select_new_body(member *out, const comparison *c, const char *url)
{
    return select_member(out, c, SELECT_MEMBER " FROM new_copy m WHERE url = ?1 AND is_body",
                         WA_ARGS(wa_text(url)));
}

/* What follows a query's conditions, so that `each` can step through it. */
#define IN_TURN " AND m.url > coalesce(?1, '') ORDER BY m.url LIMIT 1"

static webarc_status each(comparison *c, const char *sql,
                          webarc_status (*visit)(comparison *, const member *))
{
    MEMBER(m);
    webarc_status status;
    while ((status = select_member(&m, c, sql, WA_ARGS(wa_text(m.url)))) == WEBARC_OK) {
        WA_TRY(wa_task_tick(c->sheet->task));
        if (m.counted || c->takes_all)
            WA_TRY(wa_end_is_ok(visit(c, &m)));
    }
    return wa_end_is_ok(status);
}

int64_t wa_hundredths(double part, double whole)
{
    return part > 0 ? WA_MAX((int64_t)(part / whole * 10000 + 0.5), 1) : 0;
}

/* How far two bodies differ. Without words, they differ wholly or not at all. */
typedef struct distance {
    bool is_same, has_words;
    wa_word_counts words;
} distance;

static double share_lost(const distance *d)
{
    if (!d->has_words)
        return d->is_same ? 0 : 1;
    return d->words.gone ? (double)d->words.gone / (double)(d->words.kept + d->words.gone) : 0;
}

static double share_altered(const distance *d)
{
    size_t altered = d->words.gone + d->words.added;
    return d->has_words && altered ? (double)altered / (double)(d->words.kept + altered)
                                   : share_lost(d);
}

/* Damage is for `verify` to report. Here it only leaves a body without words. */
static webarc_status end_if_damaged(webarc_status status)
{
    return status == WEBARC_ERR_DAMAGED ? WEBARC_END : status;
}

static webarc_status measure(distance *out, const comparison *c, const member *was,
                             const member *is)
{
    WA_BUF(old_text);
    WA_BUF(new_text);
    *out = (distance){.is_same = wa_str_equal(was->digest, is->digest)};
    if (out->is_same || !c->cleaner)
        return WEBARC_OK;
    webarc_status status = end_if_damaged(wa_cleaned_texts_of(
        &old_text, &new_text, c->cleaner, c->sheet->store, was->capture_id, is->capture_id));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_word_diff_count(&out->words, wa_buf_str(&old_text), wa_buf_str(&new_text)));
    out->has_words = true;
    out->is_same = out->words.gone + out->words.added == 0;
    return WEBARC_OK;
}

static void weigh(wa_balance *balance, webarc_url_change change, const distance *d)
{
    balance->added += change == WEBARC_URL_CHANGE_ADDED;
    balance->modified += change == WEBARC_URL_CHANGE_MODIFIED;
    balance->moved += change == WEBARC_URL_CHANGE_MOVED;
    balance->removed += change == WEBARC_URL_CHANGE_REMOVED;
    balance->lost += share_lost(d);
    balance->altered += share_altered(d);
}

static const member none;
static const distance nothing_lost = {.is_same = true}, all_lost;

static webarc_status note(comparison *c, webarc_url_change change, const member *was,
                          const member *is, const distance *d)
{
    const member *last = is->url ? is : was;
    bool counted = was->url ? was->counted : is->counted;
    bool has_words = d->has_words && !d->is_same;
    if (counted)
        weigh(&c->balance, change, d);
    if (!c->takes_all)
        return WEBARC_OK;
    return wa_db_run(
        c->sheet->db,
        "INSERT INTO finding VALUES (?1, ?2, nullif(?3, ?2), ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
        WA_ARGS(wa_text(wa_url_change_names[change]), wa_text(last->url), wa_text(was->url),
                wa_text(last->format), wa_int(counted), wa_int(wa_hundredths(share_lost(d), 1)),
                has_words ? wa_int((int64_t)d->words.gone) : wa_null(),
                has_words ? wa_int((int64_t)d->words.added) : wa_null(), wa_text(was->warc_id),
                wa_text(is->warc_id)));
}

static webarc_status compare_in_place(comparison *c, const member *was)
{
    MEMBER(is);
    distance d;
    WA_TRY(select_new_body(&is, c, was->url));
    WA_TRY(measure(&d, c, was, &is));
    return d.is_same ? WEBARC_OK : note(c, WEBARC_URL_CHANGE_MODIFIED, was, &is, &d);
}

static webarc_status pair(comparison *c, const member *was, const member *is, const distance *d)
{
    wa_db *db = c->sheet->db;
    WA_TRY(wa_db_run(db, "DELETE FROM gone WHERE url = ?1", WA_ARGS(wa_text(was->url))));
    WA_TRY(
        wa_db_run(db, "UPDATE fresh SET is_paired = 1 WHERE url = ?1", WA_ARGS(wa_text(is->url))));
    return note(c, d->is_same ? WEBARC_URL_CHANGE_MOVED : WEBARC_URL_CHANGE_MODIFIED, was, is, d);
}

/* WEBARC_END unless the URL now redirects to a body. */
static webarc_status find_destination(member *out, const comparison *c, const member *was)
{
    WA_BUF(url);
    wa_buf_add_text(&url, was->url);
    WA_TRY(wa_buf_status(&url));
    WA_TRY(wa_worksheet_follow(&url, c->sheet));
    return select_new_body(out, c, url.data);
}

static webarc_status pair_by_redirect(comparison *c, const member *was)
{
    MEMBER(is);
    distance d;
    WA_TRY(find_destination(&is, c, was));
    WA_TRY(measure(&d, c, was, &is));
    return d.is_same ? pair(c, was, &is, &d) : WEBARC_OK;
}

/* A page that was edited as it moved is still that page. One that a notice replaced is not. */
static webarc_status pair_edited_by_redirect(comparison *c, const member *was)
{
    MEMBER(is);
    int64_t unused;
    distance d;
    WA_TRY(find_destination(&is, c, was));
    WA_TRY(wa_db_int(&unused, c->sheet->db, "SELECT 1 FROM fresh WHERE url = ?1 AND NOT is_paired",
                     WA_ARGS(wa_text(is.url))));
    WA_TRY(measure(&d, c, was, &is));
    return share_lost(&d) <= 0.5 ? pair(c, was, &is, &d) : WEBARC_OK;
}

/* Several addresses of one content may have become one. */
#define FRESH_WITH(column) \
    SELECT_MEMBER " FROM fresh m WHERE " column " = ?1 ORDER BY is_paired, url LIMIT 1"

static webarc_status pair_by_bytes(comparison *c, const member *was)
{
    MEMBER(is);
    WA_TRY(select_member(&is, c, FRESH_WITH("digest"), WA_ARGS(wa_blob(was->digest))));
    return pair(c, was, &is, &nothing_lost);
}

/* WEBARC_END if it has no words. */
static webarc_status digest_words(wa_digest *out, const comparison *c, const member *m)
{
    WA_BUF(text);
    WA_TRY(end_if_damaged(wa_cleaned_text_of(&text, c->cleaner, c->sheet->store, m->capture_id)));
    return text.len > 0 ? wa_digest_of(out, wa_buf_str(&text)) : WEBARC_END;
}

static webarc_status learn_words(comparison *c, const member *is)
{
    wa_digest words;
    WA_TRY(digest_words(&words, c, is));
    return wa_db_run(c->sheet->db, "UPDATE fresh SET words = ?2 WHERE url = ?1",
                     WA_ARGS(wa_text(is->url), wa_blob(wa_digest_str(&words))));
}

static webarc_status pair_by_words(comparison *c, const member *was)
{
    MEMBER(is);
    wa_digest words;
    WA_TRY(digest_words(&words, c, was));
    WA_TRY(select_member(&is, c, FRESH_WITH("words"), WA_ARGS(wa_blob(wa_digest_str(&words)))));
    return pair(c, was, &is, &nothing_lost);
}

static webarc_status note_removed(comparison *c, const member *was)
{
    return note(c, WEBARC_URL_CHANGE_REMOVED, was, &none, &all_lost);
}

static webarc_status note_added(comparison *c, const member *is)
{
    return note(c, WEBARC_URL_CHANGE_ADDED, &none, is, &nothing_lost);
}

static webarc_status note_redirected(comparison *c, const member *was)
{
    MEMBER(is);
    WA_TRY(select_member(&is, c, SELECT_MEMBER " FROM new_copy m WHERE url = ?1",
                         WA_ARGS(wa_text(was->url))));
    return note(c, WEBARC_URL_CHANGE_MODIFIED, was, &is, &all_lost);
}

/* clang-format off */
#define BODIES_ONLY_IN(copy, other) \
    " FROM " copy " m WHERE is_body AND url NOT IN (SELECT url FROM " other " WHERE is_body)"
#define REDIRECTS_ONLY_IN(copy, other) \
    SELECT_MEMBER " FROM " copy " m WHERE NOT is_body" \
    " AND NOT EXISTS (SELECT 1 FROM " other " WHERE url = m.url)"
#define IS_A_REDIRECT " EXISTS (SELECT 1 FROM new_copy WHERE url = m.url AND NOT is_body)"

static const char *const setup[] = {
    "CREATE TEMP TABLE finding (change, url, old_url, format, counted, lost_hundredths,"
    " gone_words, added_words, old_capture, new_capture)",
    "CREATE TEMP TABLE gone AS " SELECT_MEMBER BODIES_ONLY_IN("old_copy", "new_copy"),
    "CREATE TEMP TABLE fresh AS " SELECT_MEMBER ", NULL AS words, 0 AS is_paired"
    BODIES_ONLY_IN("new_copy", "old_copy"),
    "CREATE INDEX gone_by_url ON gone (url)",
    "CREATE INDEX gone_by_format ON gone (format, counted)",
    "CREATE INDEX fresh_by_url ON fresh (url)",
    "CREATE INDEX fresh_by_digest ON fresh (digest, is_paired, url)",
    "CREATE INDEX fresh_by_words ON fresh (words, is_paired, url)",
    NULL};

/* An empty body has no format, and is not the same content as any other. Words are read only where
 * both sides have something of that format left. */
static const struct {
    const char *sql;
    webarc_status (*visit)(comparison *, const member *);
    bool reads_text;
} passes[] = {
    {SELECT_MEMBER " FROM old_copy m CROSS JOIN new_copy n ON n.url = m.url"
     " WHERE m.is_body AND n.is_body AND m.digest <> n.digest" IN_TURN, compare_in_place},
    {SELECT_MEMBER " FROM gone m WHERE" IS_A_REDIRECT IN_TURN, pair_by_redirect},
    {SELECT_MEMBER " FROM gone m WHERE +format IS NOT NULL" IN_TURN, pair_by_bytes},
    {SELECT_MEMBER " FROM fresh m WHERE counted AND NOT is_paired"
     " AND EXISTS (SELECT 1 FROM gone WHERE format = m.format AND counted = 1)" IN_TURN,
     learn_words, .reads_text = true},
    {SELECT_MEMBER " FROM gone m WHERE counted"
     " AND EXISTS (SELECT 1 FROM fresh WHERE words > x'')" IN_TURN,
     pair_by_words, .reads_text = true},
    {SELECT_MEMBER " FROM gone m WHERE" IS_A_REDIRECT IN_TURN,
     pair_edited_by_redirect, .reads_text = true},
    {SELECT_MEMBER " FROM gone m WHERE true" IN_TURN, note_removed},
    {SELECT_MEMBER " FROM fresh m WHERE NOT is_paired" IN_TURN, note_added},
};
/* clang-format on */

static webarc_status compare_bodies(comparison *c)
{
    WA_TRY(wa_worksheet_run(c->sheet, setup));
    for (size_t i = 0; i < WA_COUNT(passes); i++)
        if (c->cleaner || !passes[i].reads_text)
            WA_TRY(each(c, passes[i].sql, passes[i].visit));
    return WEBARC_OK;
}

static webarc_status compare_redirects(comparison *c)
{
    WA_TRY(each(c, REDIRECTS_ONLY_IN("old_copy", "new_copy") IN_TURN, note_removed));
    WA_TRY(each(c, REDIRECTS_ONLY_IN("new_copy", "old_copy") IN_TURN, note_added));
    return each(c,
                SELECT_MEMBER " FROM old_copy m CROSS JOIN new_copy n ON n.url = m.url"
                              " WHERE m.target <> n.target" IN_TURN,
                note_redirected);
}

webarc_status wa_compare_pages(wa_balance *out, const wa_worksheet *sheet, wa_cleaner *cleaner)
{
    comparison c = {sheet, cleaner};
    WA_TRY(compare_bodies(&c));
    *out = c.balance;
    return wa_db_int(&out->before, sheet->db, "SELECT count(*) FROM old_copy WHERE counted", NULL);
}

webarc_status wa_compare_all(const wa_worksheet *sheet, wa_cleaner *cleaner)
{
    static const char *const in_order[] = {
        "CREATE TEMP TABLE difference (id INTEGER PRIMARY KEY, change, url, old_url, format,"
        " counted, lost_hundredths, gone_words, added_words, old_capture, new_capture)",
        "INSERT INTO difference SELECT NULL, * FROM finding ORDER BY url, old_url", NULL};
    comparison c = {sheet, cleaner, .takes_all = true};
    WA_TRY(compare_bodies(&c));
    WA_TRY(compare_redirects(&c));
    return wa_worksheet_run(sheet, in_order);
}
