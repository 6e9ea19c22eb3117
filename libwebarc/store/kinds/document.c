#include "store/kinds/document.h"

#include "store/kinds/tables.h"
#include <webarc/document.h>

const char *const wa_selection_names[] = {"pending", "accepted", "rejected", NULL};
const char *const wa_ruling_names[] = {"accept", "reject", "undo", NULL};
static const char *const change_names[] = {"new",   "unchanged", "revised",
                                           "moved", "withdrawn", NULL};
static const char *const likeness_names[] = {"copy", "twin", "near", NULL};

#define OTHER_ADDRESS \
    "(SELECT coalesce(long_url, url) FROM document_address WHERE id = od.address_id)"
#define ADDRESS_URL "coalesce(a.long_url, a.url)"

static void sight_of_version(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_char(sql, '(');
    wa_sight_of_capture(sql, actor);
    wa_buf_add_text(sql, " AND ");
    wa_sight_of_url(sql, actor, ADDRESS_URL);
    wa_buf_add_char(sql, ')');
}

static void sight_of_judgement(wa_buf *sql, const wa_actor *actor)
{
    if (wa_actor_is_staff(actor))
        wa_sight_of_capture_id(sql, actor, "v.capture_id");
    else
        wa_sight_of_staff(sql, actor);
}

/* Both of the pair, and both of their addresses. */
static void sight_of_duplicate(wa_buf *sql, const wa_actor *actor)
{
    wa_buf_add_char(sql, '(');
    sight_of_judgement(sql, actor);
    wa_buf_add_text(sql, " AND ");
    wa_sight_of_capture_id(sql, actor, "o.capture_id");
    wa_buf_add_text(sql, " AND ");
    wa_sight_of_url(sql, actor, ADDRESS_URL);
    wa_buf_add_text(sql, " AND ");
    wa_sight_of_url(sql, actor, OTHER_ADDRESS);
    wa_buf_add_char(sql, ')');
}

/* clang-format off */
#define DOCUMENT(...) WA_COLUMN(DOCUMENT, webarc_document, __VA_ARGS__)
#define DOCUMENT_VERSION(...) WA_COLUMN(DOCUMENT_VERSION, webarc_document_version, __VA_ARGS__)
#define JUDGEMENT(...) WA_COLUMN(JUDGEMENT, webarc_judgement, __VA_ARGS__)
#define DUPLICATE(...) WA_COLUMN(DUPLICATE, webarc_duplicate, __VA_ARGS__)

#define ADDRESSES(gone) \
    "(SELECT CAST(json_group_array(href) AS TEXT) FROM (SELECT coalesce(b.long_url, b.url) AS href" \
    " FROM document_address b WHERE b.document_id = d.id AND b.url IS NOT NULL AND b.gone_in " gone \
    " GROUP BY 1 ORDER BY min(b.id) LIMIT 100) listed)"
#define NOT_IN_USE \
    " AND NOT EXISTS (SELECT 1 FROM document_address l WHERE l.site_id = b.site_id" \
    " AND l.url = b.url AND l.document_id + 0 = b.document_id AND l.gone_in IS NULL)"
#define OF_VERSION(id, column) \
    "(SELECT " column " FROM document_version o JOIN document od ON od.id = o.document_id" \
    " JOIN site os ON os.id = od.site_id WHERE o.id = " id ")"

static const wa_column document_columns[] = {
    DOCUMENT(ID, id, TEXT, NULL, "d.public_id"),
    DOCUMENT(SITE, site, TEXT, NULL, "s.name"),
    DOCUMENT(TITLE, title, TEXT, NULL, "v.title"),
    DOCUMENT(URL, url, TEXT, NULL,
             "coalesce(a.long_url, a.url)", WA_FORM_URL, "coalesce(a.url, '')"),
    DOCUMENT(VIA, via, TEXT, NULL, "a.via"),
    DOCUMENT(REPLAY_PATH, replay_path, TEXT, NULL, "v.replay_path"),
    DOCUMENT(CAPTURE, capture, TEXT, NULL, "c.warc_id"),
    DOCUMENT(SNAPSHOT, snapshot, INTEGER, NULL, "nullif(n.number, -1)"),
    DOCUMENT(TIME, time, TIME, NULL, "c.time", WA_FORM_PLAIN, "d.collected"),
    DOCUMENT(FORMAT, format, TEXT, NULL, "c.format"),
    DOCUMENT(SIZE, size, INTEGER, NULL, "v.size"),
    DOCUMENT(DIGEST, digest, TEXT, NULL, "c.content_digest", WA_FORM_DIGEST),
    DOCUMENT(FILE_NAME, file_name, TEXT, NULL, "v.file_name"),
    DOCUMENT(PUBLISHER, publisher, TEXT, NULL, "v.publisher"),
    DOCUMENT(CLASSIFICATION, classification, TEXT, NULL, "v.classification"),
    DOCUMENT(DEPOSITOR, depositor, TEXT, NULL, "v.depositor"),
    DOCUMENT(SELECTION, selection, ENUM, wa_selection_names, "d.selection"),
    DOCUMENT(JUDGED_BY, judged_by, TEXT, NULL, "j.who"),
    DOCUMENT(JUDGED, judged, TIME, NULL, "j.time"),
    DOCUMENT(REASON, reason, TEXT, NULL, "j.reason"),
    DOCUMENT(CHANGE, change, ENUM, change_names, "d.change"),
    DOCUMENT(CHANGED_IN, changed_in, INTEGER, NULL, "d.changed_in"),
    DOCUMENT(VERSION, version, INTEGER, NULL, "v.number"),
    DOCUMENT(URLS, urls, LIST, NULL, ADDRESSES("IS NULL")),
    DOCUMENT(FORMER_URLS, former_urls, LIST, NULL, ADDRESSES("IS NOT NULL" NOT_IN_USE)),
    DOCUMENT(PROPOSAL, proposal, ENUM, wa_selection_names, "v.proposal"),
    DOCUMENT(PROPOSAL_REASON, proposal_reason, TEXT, NULL, "v.proposal_reason"),
    DOCUMENT(DUPLICATE, duplicate, TEXT, NULL, OF_VERSION("u.other_id", "od.public_id")),
    DOCUMENT(LIKENESS, likeness, ENUM, likeness_names, "u.likeness"),
    DOCUMENT(SIMILARITY, similarity, REAL, NULL, "u.hundredths"),
    DOCUMENT(ELSEWHERE, elsewhere, ENUM, wa_selection_names, "e.selection"),
    DOCUMENT(ELSEWHERE_SITE, elsewhere_site, TEXT, NULL, OF_VERSION("e.version_id", "os.name")),
    DOCUMENT(ELSEWHERE_REASON, elsewhere_reason, TEXT, NULL, "e.reason"),
};

static const wa_column document_version_columns[] = {
    DOCUMENT_VERSION(ID, id, TEXT, NULL, "v.public_id", WA_FORM_PLAIN, "v.public_id"),
    DOCUMENT_VERSION(DOCUMENT, document, TEXT, NULL, "d.public_id"),
    DOCUMENT_VERSION(NUMBER, number, INTEGER, NULL, "v.number"),
    DOCUMENT_VERSION(PRESENT, present, BOOLEAN, NULL,
                     "CASE WHEN d.version_id = v.id THEN 1 ELSE 0 END"),
    DOCUMENT_VERSION(SITE, site, TEXT, NULL, "s.name"),
    DOCUMENT_VERSION(TITLE, title, TEXT, NULL, "v.title"),
    DOCUMENT_VERSION(URL, url, TEXT, NULL,
                     "coalesce(a.long_url, a.url)", WA_FORM_URL, "coalesce(a.url, '')"),
    DOCUMENT_VERSION(VIA, via, TEXT, NULL, "a.via"),
    DOCUMENT_VERSION(REPLAY_PATH, replay_path, TEXT, NULL, "v.replay_path"),
    DOCUMENT_VERSION(CAPTURE, capture, TEXT, NULL, "c.warc_id"),
    DOCUMENT_VERSION(SNAPSHOT, snapshot, INTEGER, NULL, "nullif(n.number, -1)"),
    DOCUMENT_VERSION(TIME, time, TIME, NULL, "c.time"),
    DOCUMENT_VERSION(FORMAT, format, TEXT, NULL, "c.format"),
    DOCUMENT_VERSION(SIZE, size, INTEGER, NULL, "v.size"),
    DOCUMENT_VERSION(DIGEST, digest, TEXT, NULL, "c.content_digest", WA_FORM_DIGEST),
    DOCUMENT_VERSION(FILE_NAME, file_name, TEXT, NULL, "v.file_name"),
    DOCUMENT_VERSION(PUBLISHER, publisher, TEXT, NULL, "v.publisher"),
    DOCUMENT_VERSION(CLASSIFICATION, classification, TEXT, NULL, "v.classification"),
    DOCUMENT_VERSION(DEPOSITOR, depositor, TEXT, NULL, "v.depositor"),
    DOCUMENT_VERSION(SELECTION, selection, ENUM, wa_selection_names,
                     "coalesce(j.selection, 'pending')"),
    DOCUMENT_VERSION(JUDGED_BY, judged_by, TEXT, NULL, "j.who"),
    DOCUMENT_VERSION(JUDGED, judged, TIME, NULL, "j.time"),
    DOCUMENT_VERSION(REASON, reason, TEXT, NULL, "j.reason"),
};

static const wa_column judgement_columns[] = {
    JUDGEMENT(DOCUMENT, document, TEXT, NULL, "d.public_id"),
    JUDGEMENT(VERSION, version, INTEGER, NULL, "v.number"),
    JUDGEMENT(SITE, site, TEXT, NULL, "s.name"),
    JUDGEMENT(TIME, time, TIME, NULL, "j.time", WA_FORM_PLAIN, "j.time"),
    JUDGEMENT(RULING, ruling, ENUM, wa_ruling_names, "j.ruling"),
    JUDGEMENT(SELECTION, selection, ENUM, wa_selection_names, "j.selection"),
    JUDGEMENT(WHO, who, TEXT, NULL, "j.who"),
    JUDGEMENT(REASON, reason, TEXT, NULL, "j.reason"),
};

static const wa_column duplicate_columns[] = {
    DUPLICATE(ID, id, TEXT, NULL, "d.public_id"),
    DUPLICATE(SITE, site, TEXT, NULL, "s.name"),
    DUPLICATE(TITLE, title, TEXT, NULL, "v.title"),
    DUPLICATE(URL, url, TEXT, NULL,
              "coalesce(a.long_url, a.url)", WA_FORM_URL, "coalesce(a.url, '')"),
    DUPLICATE(FORMAT, format, TEXT, NULL, "c.format"),
    DUPLICATE(SELECTION, selection, ENUM, wa_selection_names, "d.selection"),
    DUPLICATE(CHANGE, change, ENUM, change_names, "d.change"),
    DUPLICATE(LIKENESS, likeness, ENUM, likeness_names, "u.likeness"),
    DUPLICATE(SIMILARITY, similarity, REAL, NULL, "u.hundredths"),
    DUPLICATE(OTHER, other, TEXT, NULL, "od.public_id"),
    DUPLICATE(OTHER_SITE, other_site, TEXT, NULL, "(SELECT name FROM site WHERE id = od.site_id)"),
    DUPLICATE(OTHER_URL, other_url, TEXT, NULL, OTHER_ADDRESS),
    DUPLICATE(OTHER_FORMAT, other_format, TEXT, NULL,
              "(SELECT format FROM capture WHERE id = o.capture_id)"),
    DUPLICATE(OTHER_SELECTION, other_selection, ENUM, wa_selection_names,
              "coalesce((SELECT selection FROM judgement WHERE id = o.judgement_id), 'pending')"),
    DUPLICATE(OTHER_PREFERRED, other_preferred, BOOLEAN, NULL,
              "CASE WHEN (o.format_rank, o.id) <= (v.format_rank, v.id) THEN 1 ELSE 0 END"),
};

#define ITS_DOCUMENT " JOIN document d ON d.id = v.document_id JOIN site s ON s.id = d.site_id"
#define ITS_CAPTURE " JOIN capture c ON c.id = v.capture_id"
#define ITS_FACTS ITS_CAPTURE " JOIN snapshot n ON n.id = c.snapshot_id" \
    " LEFT JOIN judgement j ON j.id = v.judgement_id"

/* A query that uses neither of these two does not pay for them. */
#define ITS_NEAREST \
    " LEFT JOIN duplicate u ON u.id = (SELECT p.id FROM duplicate p" \
    "  JOIN document_version o ON o.id = p.other_id JOIN document od ON od.id = o.document_id" \
    "  WHERE p.version_id = v.id AND p.address_id = 0 AND od.version_id = o.id" \
    "  ORDER BY p.hundredths DESC, p.id LIMIT 1)"
#define JUDGED_ELSEWHERE \
    " LEFT JOIN judgement e ON e.id = (SELECT max(o.judgement_id) FROM document_file f" \
    "  JOIN document_file g ON g.digest = f.digest JOIN document_version o ON o.id = g.version_id" \
    "  WHERE f.version_id = v.id AND g.site_id <> f.site_id)"

/* What tells of the selectors, or of other documents and addresses, which may be closed. */
#define DESK_FIELDS(KIND) \
    WEBARC_##KIND##_VIA, WEBARC_##KIND##_DEPOSITOR, WEBARC_##KIND##_JUDGED_BY, \
    WEBARC_##KIND##_JUDGED, WEBARC_##KIND##_REASON

static const webarc_field document_fields_for_staff[] = {
    DESK_FIELDS(DOCUMENT), WEBARC_DOCUMENT_URLS, WEBARC_DOCUMENT_FORMER_URLS,
    WEBARC_DOCUMENT_PROPOSAL, WEBARC_DOCUMENT_PROPOSAL_REASON, WEBARC_DOCUMENT_DUPLICATE,
    WEBARC_DOCUMENT_LIKENESS, WEBARC_DOCUMENT_SIMILARITY, WEBARC_DOCUMENT_ELSEWHERE,
    WEBARC_DOCUMENT_ELSEWHERE_SITE, WEBARC_DOCUMENT_ELSEWHERE_REASON, 0};

const wa_kind wa_document_kinds[] = {
    {WEBARC_KIND_DOCUMENT, "document",
     "document d JOIN site s ON s.id = d.site_id JOIN document_version v ON v.id = d.version_id"
     " JOIN document_address a ON a.id = d.address_id" ITS_FACTS ITS_NEAREST JUDGED_ELSEWHERE,
     "d.id", document_columns, WA_COUNT(document_columns),
     .sight = sight_of_version, .for_staff = document_fields_for_staff, .site_key = "d.site_id"},
    {WEBARC_KIND_DOCUMENT_VERSION, "version",
     "document_version v" ITS_DOCUMENT " JOIN document_address a ON a.id = v.address_id" ITS_FACTS,
     "v.id", document_version_columns, WA_COUNT(document_version_columns),
     .sight = sight_of_version, .for_staff = WA_FIELDS(DESK_FIELDS(DOCUMENT_VERSION)),
     .site_key = "v.site_id"},
    {WEBARC_KIND_JUDGEMENT, "judgement",
     "judgement j JOIN document_version v ON v.id = j.version_id" ITS_DOCUMENT,
     "j.id", judgement_columns, WA_COUNT(judgement_columns), .sight = sight_of_judgement},
    {WEBARC_KIND_DUPLICATE, "duplicate",
     "duplicate u JOIN document_version v ON v.id = u.version_id" ITS_DOCUMENT ITS_CAPTURE
     " JOIN document_version o ON o.id = u.other_id"
     " JOIN document od ON od.id = o.document_id AND od.version_id = o.id AND d.version_id = v.id"
     " JOIN document_address a ON a.id = coalesce(nullif(u.address_id, 0), d.address_id)"
     " AND (u.address_id = 0 OR a.gone_in IS NULL AND a.id <> d.address_id)",
     "u.id", duplicate_columns, WA_COUNT(duplicate_columns), .sight = sight_of_duplicate},
    {0},
};
/* clang-format on */
