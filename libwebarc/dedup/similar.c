#include "dedup/similar.h"

/* In statements, ?1 to ?16 are the bands. */
#define FOUR(item, by, a, b, c, d) \
    item(a) by item(b)             \
    by item(c)                     \
    by item(d)
/* clang-format off */
#define EACH_BAND(item, by)                                      \
    FOUR(item, by, 1, 2, 3, 4) by FOUR(item, by, 5, 6, 7, 8) by  \
    FOUR(item, by, 9, 10, 11, 12) by FOUR(item, by, 13, 14, 15, 16)
/* clang-format on */

_Static_assert(WA_SKETCH_BANDS == 16, "EACH_BAND names them all");
_Static_assert(WA_SIMILAR_MOST == 32, "the statement that finds twins has this limit");

#define BAND_ROW(n) "(CAST(?" #n " AS BIGINT))"

static const char add_bands_sql[] =
    "INSERT INTO sketch_band (hash, sketch_id) SELECT column1, CAST(?17 AS BIGINT)"
    " FROM (VALUES " EACH_BAND(BAND_ROW, ", ") ") band WHERE column1 > 0";

/* Where thousands of texts share a template, the bands that hold only the template are crowded, and
 * the limit cuts them short. A closer text is still found by a band that holds more. */
#define NEWEST_IN_BAND(n)                                                \
    "SELECT * FROM (SELECT sketch_id FROM sketch_band WHERE hash = ?" #n \
    " ORDER BY sketch_id DESC LIMIT 32) band"

#define CANDIDATES EACH_BAND(NEWEST_IN_BAND, " UNION ALL ")

/* A twin has no digest or bins. */
static const char find_sql[] =
    "SELECT (SELECT min(k.id) FROM sketch_key k WHERE k.sketch_id = s.id), s.digest, s.bins"
    " FROM sketch s WHERE s.id IN (" CANDIDATES ") AND s.digest <> ?17"
    " UNION ALL SELECT id, NULL, NULL FROM (SELECT id FROM sketch_key"
    " WHERE sketch_id = (SELECT id FROM sketch WHERE digest = ?17) ORDER BY id LIMIT 32) twin";

typedef struct band_arguments {
    wa_value values[WA_SKETCH_BANDS + 2];
} band_arguments;

static band_arguments bands_and(const wa_sketch *sketch, wa_value last)
{
    band_arguments arguments = {0};
    for (int band = 0; band < WA_SKETCH_BANDS; band++)
        arguments.values[band] = wa_int(wa_sketch_band(sketch, band));
    arguments.values[WA_SKETCH_BANDS] = last;
    return arguments;
}

static webarc_status keep_sketch(int64_t *id, wa_db *db, const wa_sketch *sketch)
{
    wa_value digest = wa_blob(wa_digest_str(&sketch->digest));
    wa_value bins = wa_blob((wa_str){(const char *)sketch->bins, sizeof sketch->bins});
    webarc_status status = wa_db_int(
        id, db,
        "INSERT INTO sketch (digest, bins) VALUES (?1, ?2) ON CONFLICT DO NOTHING RETURNING id",
        WA_ARGS(digest, bins));
    if (status == WEBARC_END)
        return wa_db_int(id, db, "SELECT id FROM sketch WHERE digest = ?1", WA_ARGS(digest));
    WA_TRY(status);
    band_arguments arguments = bands_and(sketch, wa_int(*id));
    return wa_db_post(db, add_bands_sql, arguments.values);
}

webarc_status wa_similar_add(wa_db *db, int64_t key, const wa_sketch *sketch)
{
    int64_t id;
    WA_TRY(keep_sketch(&id, db, sketch));
    return wa_db_post(db,
                      "INSERT INTO sketch_key (id, sketch_id) VALUES (?1, ?2)"
                      " ON CONFLICT (id) DO UPDATE SET sketch_id = excluded.sketch_id",
                      WA_ARGS(wa_int(key), wa_int(id)));
}

/* From the second and third columns. */
static webarc_status read_sketch(wa_sketch *out, const wa_rows *rows)
{
    wa_str bins = wa_rows_str(rows, 2);
    if (!wa_rows_digest(&out->digest, rows, 1) || bins.len != sizeof out->bins)
        return wa_fail(WEBARC_ERR_DAMAGED, "%s is damaged: a sketch has the wrong length",
                       wa_db_name(rows->db));
    memcpy(out->bins, bins.data, bins.len);
    return WEBARC_OK;
}

webarc_status wa_similar_get(wa_sketch *out, wa_db *db, int64_t key)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT id, digest, bins FROM sketch"
                       " WHERE id = (SELECT sketch_id FROM sketch_key WHERE id = ?1)",
                       WA_ARGS(wa_int(key))));
    return read_sketch(out, &rows);
}

static bool comes_before(const wa_similar *a, const wa_similar *b)
{
    return a->hundredths != b->hundredths ? a->hundredths > b->hundredths : a->key < b->key;
}

/* Keeps the list in order, and drops what falls off its end. */
static void insert(wa_similar_list *list, wa_similar item)
{
    size_t at = list->count;
    if (at < WA_COUNT(list->items))
        list->count++;
    else if (!comes_before(&item, &list->items[--at]))
        return;
    for (; at > 0 && comes_before(&item, &list->items[at - 1]); at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = item;
}

static webarc_status consider(wa_similar_list *list, const wa_rows *rows, const wa_sketch *sketch)
{
    wa_value key = wa_rows_value(rows, 0);
    bool is_twin = wa_rows_value(rows, 1).type == WA_VALUE_NULL;
    wa_sketch other;
    if (!is_twin)
        WA_TRY(read_sketch(&other, rows));
    int hundredths = wa_sketch_similarity(sketch, is_twin ? sketch : &other);
    if (key.type != WA_VALUE_NULL && hundredths >= WA_SIMILAR_NEAR)
        insert(list, (wa_similar){key.number, hundredths, is_twin});
    return WEBARC_OK;
}

webarc_status wa_similar_find(wa_similar_list *out, wa_db *db, const wa_sketch *sketch)
{
    WA_ROWS(rows);
    band_arguments arguments = bands_and(sketch, wa_blob(wa_digest_str(&sketch->digest)));
    out->count = 0;
    webarc_status status = wa_db_query(&rows, db, find_sql, arguments.values);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(consider(out, &rows, sketch));
    size_t twins = 0;
    while (twins < out->count && out->items[twins].is_twin)
        twins++;
    out->count = WA_MIN(out->count, twins + WA_SIMILAR_MOST);
    return wa_end_is_ok(status);
}
