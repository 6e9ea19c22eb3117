/* The kinds of row that tell of sites and their harvests. */
#include <webarc/webarc.h>

#include "store/kinds/tables.h"
#include "store/met.h"
#include "store/standing.h"
#include "text/extract.h"

const char *const wa_state_names[] = {"running", "paused", "complete", "partial", "failed", NULL};
const char *const wa_verdict_names[] = {"first",    "unchanged", "changed", "held",
                                        "approved", "rejected",  NULL};
const char *const wa_url_change_names[] = {"added", "modified", "moved", "removed", NULL};
const char *const wa_storage_names[] = {"stored", "duplicate", "not-modified", NULL};
const char *const wa_text_state_names[] = {"extracted", "textless",     "encrypted",  "scanned",
                                           "damaged",   "no-extractor", "over-limit", NULL};
const char *const wa_pattern_source_names[] = {"links", "seed", "curator", NULL};
const char *const wa_outcome_names[] = {"waiting", "fetched", "failed", "refused", "unseen", NULL};

/* clang-format off */
#define SITE(...) WA_COLUMN(SITE, webarc_site, __VA_ARGS__)
#define COLLECTION(...) WA_COLUMN(COLLECTION, webarc_collection, __VA_ARGS__)
#define SNAPSHOT(...) WA_COLUMN(SNAPSHOT, webarc_snapshot, __VA_ARGS__)
#define CAPTURE(...) WA_COLUMN(CAPTURE, webarc_capture, __VA_ARGS__)
#define DECISION(...) WA_COLUMN(DECISION, webarc_decision, __VA_ARGS__)
#define SERIAL(...) WA_COLUMN(SERIAL, webarc_serial, __VA_ARGS__)
#define ISSUE(...) WA_COLUMN(ISSUE, webarc_issue, __VA_ARGS__)
#define EVENT(...) WA_COLUMN(EVENT, webarc_event, __VA_ARGS__)

#define OF_START_PAGE(sql) "CASE WHEN start.id IS NOT NULL THEN " sql " END"

static const wa_column site_columns[] = {
    SITE(NAME, name, TEXT, NULL, "s.name", WA_FORM_PLAIN, "s.name"),
    SITE(SEEDS, seeds, LIST, NULL, "s.seeds"),
    SITE(TITLE, title, TEXT, NULL, "coalesce(s.title, " OF_START_PAGE("n.title") ")"),
    SITE(EXTERNAL_ID, external_id, TEXT, NULL, "s.external_id"),
    SITE(CLASSIFICATION, classification, TEXT, NULL, "s.classification"),
    SITE(SETTINGS, settings, PAIRS, NULL, "s.settings", WA_FORM_SETTINGS),
    SITE(ADDED, added, TIME, NULL, "s.added"),
    SITE(SNAPSHOTS, snapshots, INTEGER, NULL, "s.snapshots"),
    SITE(CURRENT, current, INTEGER, NULL, "s.current_number"),
    SITE(HARVESTED, harvested, TIME, NULL, "n.ended"),
    SITE(PUBLISHER, publisher, TEXT, NULL, "s.publisher"),
    SITE(PUBLISHER_NORMALIZED, publisher_normalized, TEXT, NULL, "s.publisher_normalized"),
    SITE(ACTIVITY, activity, TEXT, NULL, "s.activity"),
    SITE(CONTACT, contact, TEXT, NULL, "s.contact"),
    SITE(NOTES, notes, TEXT, NULL, "s.notes"),
    SITE(COLLECTIONS, collections, LIST, NULL, "s.collections", WA_FORM_COLLECTIONS),
    SITE(RETIRED, retired, TIME, NULL, "s.retired"),
    SITE(BYTES, bytes, INTEGER, NULL, "n.bytes"),
    SITE(STATE, state, ENUM, wa_state_names,
         "(SELECT h.state FROM snapshot h WHERE h.site_id = s.id AND h.number = s.snapshots)"),
    SITE(HELD, held, INTEGER, NULL, WA_SITE_HELD),
    SITE(FAILING, failing, BOOLEAN, NULL, "CASE WHEN " WA_SITE_IS_FAILING " THEN 1 ELSE 0 END"),
};

static const wa_column collection_columns[] = {
    COLLECTION(NAME, name, TEXT, NULL, "k.name", WA_FORM_PLAIN, "k.name"),
    COLLECTION(SITES, sites, INTEGER, NULL,
               "(SELECT count(*) FROM membership m WHERE m.collection_id = k.id)"),
    COLLECTION(ADDED, added, TIME, NULL, "k.added"),
};

static const wa_column snapshot_columns[] = {
    SNAPSHOT(SITE, site, TEXT, NULL, "s.name"),
    SNAPSHOT(NUMBER, number, INTEGER, NULL, "n.number"),
    SNAPSHOT(STATE, state, ENUM, wa_state_names, "n.state"),
    SNAPSHOT(REASON, reason, TEXT, NULL, "n.reason"),
    SNAPSHOT(VERDICT, verdict, ENUM, wa_verdict_names, "n.verdict"),
    SNAPSHOT(CURRENT, current, BOOLEAN, NULL,
             "CASE WHEN s.current_number = n.number THEN 1 ELSE 0 END"),
    SNAPSHOT(CHANGED_PERCENT, changed_percent, REAL, NULL, "n.changed_hundredths"),
    SNAPSHOT(LOST_PERCENT, lost_percent, REAL, NULL, "n.lost_hundredths"),
    SNAPSHOT(STARTED, started, TIME, NULL, "n.started"),
    SNAPSHOT(ENDED, ended, TIME, NULL, "n.ended"),
    SNAPSHOT(CAPTURES, captures, INTEGER, NULL, "n.captures"),
    SNAPSHOT(DUPLICATES, duplicates, INTEGER, NULL, "n.duplicates"),
    SNAPSHOT(NOT_MODIFIED, not_modified, INTEGER, NULL, "n.not_modified"),
    SNAPSHOT(FAILURES, failures, INTEGER, NULL, "n.failures"),
    SNAPSHOT(WAITING, waiting, INTEGER, NULL, "n.waiting"),
    SNAPSHOT(BYTES, bytes, INTEGER, NULL, "n.bytes"),
    SNAPSHOT(RECEIVED_BYTES, received_bytes, INTEGER, NULL, "n.received_bytes"),
    SNAPSHOT(SPARED_BYTES, spared_bytes, INTEGER, NULL, "n.spared_bytes"),
    SNAPSHOT(STORED_BYTES, stored_bytes, INTEGER, NULL, "n.stored_bytes"),
    SNAPSHOT(STATUSES, statuses, COUNTS, NULL, "n.statuses"),
    SNAPSHOT(MEDIA_TYPES, media_types, COUNTS, NULL, "n.media_types"),
    SNAPSHOT(REFUSED, refused, COUNTS, NULL, "n.refused"),
    SNAPSHOT(TITLE, title, TEXT, NULL, OF_START_PAGE("n.title")),
    SNAPSHOT(META, meta, PAIRS, NULL, OF_START_PAGE("n.meta")),
    SNAPSHOT(SEEDS, seeds, LIST, NULL, "n.seeds"),
    SNAPSHOT(SETTINGS, settings, PAIRS, NULL, "n.settings", WA_FORM_SETTINGS),
    SNAPSHOT(FOLDER, folder, TEXT, NULL, "n.folder"),
    SNAPSHOT(TRAPS, traps, COUNTS, NULL, "n.traps"),
    SNAPSHOT(BASELINE, baseline, INTEGER, NULL, "n.baseline_number"),
    SNAPSHOT(ADDED, added, INTEGER, NULL, "n.added"),
    SNAPSHOT(MODIFIED, modified, INTEGER, NULL, "n.modified"),
    SNAPSHOT(MOVED, moved, INTEGER, NULL, "n.moved"),
    SNAPSHOT(REMOVED, removed, INTEGER, NULL, "n.removed"),
    SNAPSHOT(PRUNED, pruned, TIME, NULL, "n.pruned"),
    SNAPSHOT(IMPORTED, imported, LIST, NULL, "n.imported"),
};

static const wa_column capture_columns[] = {
    CAPTURE(ID, id, TEXT, NULL, "c.warc_id"),
    CAPTURE(SITE, site, TEXT, NULL, "s.name"),
    CAPTURE(SNAPSHOT, snapshot, INTEGER, NULL, "n.number"),
    CAPTURE(URL, url, TEXT, NULL, "coalesce(c.long_url, c.url)", WA_FORM_URL, "c.url"),
    CAPTURE(TIME, time, TIME, NULL, "c.time"),
    CAPTURE(STATUS, status, INTEGER, NULL, "c.status"),
    CAPTURE(MEDIA_TYPE, media_type, TEXT, NULL, "c.media_type"),
    CAPTURE(CHARSET, charset, TEXT, NULL, "c.charset"),
    CAPTURE(ENCODING, encoding, TEXT, NULL, "c.encoding"),
    CAPTURE(SIZE, size, INTEGER, NULL, "c.size"),
    CAPTURE(DIGEST, digest, TEXT, NULL, "c.digest", WA_FORM_DIGEST),
    CAPTURE(CONTENT_DIGEST, content_digest, TEXT, NULL, "c.content_digest", WA_FORM_DIGEST),
    CAPTURE(TRUNCATED, truncated, TEXT, NULL, "c.truncated"),
    CAPTURE(STORAGE, storage, ENUM, wa_storage_names, "c.storage"),
    CAPTURE(REDIRECT, redirect, TEXT, NULL, "c.redirect"),
    CAPTURE(ADDRESS, address, TEXT, NULL, "c.address"),
    CAPTURE(NOINDEX, noindex, BOOLEAN, NULL, "c.noindex"),
    CAPTURE(NOARCHIVE, noarchive, BOOLEAN, NULL, "c.noarchive"),
    CAPTURE(FILE, file, TEXT, NULL,
            "(SELECT f.path || CASE WHEN f.closed = 1 THEN '' ELSE '.open' END"
            " FROM file f WHERE f.id = c.file_id)"),
    CAPTURE(OFFSET, offset, INTEGER, NULL, "c.start"),
    CAPTURE(LENGTH, length, INTEGER, NULL, "c.length"),
    CAPTURE(FORMAT, format, TEXT, NULL, "c.format"),
};

#define EXTRACTION(...) WA_COLUMN(EXTRACTION, webarc_extraction, __VA_ARGS__)

static const wa_column extraction_columns[] = {
    EXTRACTION(CAPTURE, capture, TEXT, NULL, "c.warc_id"),
    EXTRACTION(SITE, site, TEXT, NULL, "s.name"),
    EXTRACTION(SNAPSHOT, snapshot, INTEGER, NULL, "nullif(n.number, -1)"),
    EXTRACTION(URL, url, TEXT, NULL, "coalesce(c.long_url, c.url)", WA_FORM_URL, "c.url"),
    EXTRACTION(TIME, time, TIME, NULL, "c.time"),
    EXTRACTION(FORMAT, format, TEXT, NULL, "c.format"),
    EXTRACTION(STATE, state, ENUM, wa_text_state_names, "x.state"),
    EXTRACTION(REASON, reason, TEXT, NULL, "x.reason"),
    EXTRACTION(TITLE, title, TEXT, NULL, "x.title"),
    EXTRACTION(LANGUAGE, language, TEXT, NULL, "x.language"),
    EXTRACTION(CHARSET, charset, TEXT, NULL, "x.charset"),
    EXTRACTION(META, meta, PAIRS, NULL, "x.meta"),
    EXTRACTION(SIZE, size, INTEGER, NULL, "CASE WHEN x.state = 'extracted' THEN x.size END"),
    EXTRACTION(SHORTENED, shortened, BOOLEAN, NULL, "x.is_cut"),
    EXTRACTION(TEXT, text, TEXT, NULL, "CAST(NULL AS TEXT)", WA_FORM_UNLISTED),
};

static const wa_column decision_columns[] = {
    DECISION(SITE, site, TEXT, NULL, "s.name"),
    DECISION(SNAPSHOT, snapshot, INTEGER, NULL, "n.number"),
    DECISION(URL, url, TEXT, NULL, "coalesce(d.long_url, d.url)", WA_FORM_URL, "d.url"),
    DECISION(OUTCOME, outcome, ENUM, wa_outcome_names, "d.outcome"),
    DECISION(RULE, rule, TEXT, NULL, "d.rule"),
    DECISION(DETAIL, detail, TEXT, NULL, "d.detail"),
    DECISION(STATUS, status, INTEGER, NULL, "d.status"),
    DECISION(DEPTH, depth, INTEGER, NULL, "d.depth"),
    DECISION(HOPS, hops, TEXT, NULL, "d.hops"),
    DECISION(VIA, via, TEXT, NULL,
             "(SELECT coalesce(v.long_url, v.url) FROM decision v WHERE v.id = d.via_id)"),
    DECISION(GUESSED, guessed, BOOLEAN, NULL, "d.is_guess"),
};

#define YEAR_MS "31536000000"

static const wa_column serial_columns[] = {
    SERIAL(SITE, site, TEXT, NULL, "s.name"),
    SERIAL(PATTERN, pattern, TEXT, NULL, "j.pattern"),
    SERIAL(SOURCE, source, ENUM, wa_pattern_source_names, "j.source"),
    SERIAL(ISSUES, issues, INTEGER, NULL, "j.issues"),
    SERIAL(HOLDINGS, holdings, LIST, NULL, "j.held"),
    SERIAL(GAPS, gaps, LIST, NULL, "j.gaps"),
    SERIAL(LATEST, latest, TEXT, NULL, "j.latest"),
    SERIAL(NEXT, next, TEXT, NULL, "j.next"),
    SERIAL(NEXT_URL, next_url, TEXT, NULL, "j.next_url"),
    SERIAL(RENEWED, renewed, TIME, NULL, "j.renewed"),
    SERIAL(SILENT, silent, BOOLEAN, NULL,
           "CASE WHEN now_ms() >= j.renewed + " YEAR_MS " THEN 1 ELSE 0 END"),
};

static const wa_column issue_columns[] = {
    ISSUE(SITE, site, TEXT, NULL, "s.name"),
    ISSUE(LABEL, label, TEXT, NULL, "i.label"),
    ISSUE(YEAR, year, INTEGER, NULL, "i.year"),
    ISSUE(VOLUME, volume, INTEGER, NULL, "i.volume"),
    ISSUE(NUMBER, number, INTEGER, NULL, "i.number"),
    ISSUE(URL, url, TEXT, NULL, "i.url"),
    ISSUE(PROBED, probed, BOOLEAN, NULL, "i.probed"),
    ISSUE(SNAPSHOT, snapshot, INTEGER, NULL, "i.snapshot_number"),
    ISSUE(FOUND, found, TIME, NULL, "i.found"),
};

static const wa_column event_columns[] = {
    EVENT(TIME, time, TIME, NULL, "e.time"),
    EVENT(TYPE, type, TEXT, NULL, "e.type"),
    EVENT(SITE, site, TEXT, NULL, "s.name"),
    EVENT(SNAPSHOT, snapshot, INTEGER, NULL, "e.snapshot_number"),
    EVENT(DETAIL, detail, TEXT, NULL, "e.detail"),
};

#define RULE_SET(...) WA_COLUMN(RULE_SET, webarc_rule_set, __VA_ARGS__)

static const wa_column rule_set_columns[] = {
    RULE_SET(NAME, name, TEXT, NULL, "r.name", WA_FORM_PLAIN, "r.name"),
    RULE_SET(RULES, rules, PAIRS, NULL, "r.rules", WA_FORM_SETTINGS),
    RULE_SET(CHANGED, changed, TIME, NULL, "r.changed"),
};

/* A listing would give out titles and meta tags, and log no use. */
static void sight_of_extraction(wa_buf *sql, const wa_actor *actor)
{
    (wa_actor_is_staff(actor) ? wa_sight_of_capture : wa_sight_of_staff)(sql, actor);
}

static void add_staff_sight_of_url(wa_buf *sql, const wa_actor *actor, const char *url)
{
    if (wa_actor_is_staff(actor))
        wa_sight_of_url(sql, actor, url);
    else
        wa_sight_of_staff(sql, actor);
}

static void sight_of_decision(wa_buf *sql, const wa_actor *actor)
{
    add_staff_sight_of_url(sql, actor, "coalesce(d.long_url, d.url)");
}

static void sight_of_issue(wa_buf *sql, const wa_actor *actor)
{
    add_staff_sight_of_url(sql, actor, "i.url");
}

#define ITS_SITE " JOIN site s ON s.id = n.site_id"

const wa_kind wa_harvest_kinds[] = {
    {WEBARC_KIND_SITE, "site",
     "site s LEFT JOIN snapshot n ON n.site_id = s.id AND n.number = s.current_number",
     "s.id", site_columns, WA_COUNT(site_columns),
     .sight = wa_sight_of_site, .needs_start = true,
     .for_staff = WA_FIELDS(WEBARC_SITE_SETTINGS, WEBARC_SITE_CONTACT, WEBARC_SITE_NOTES,
                            WEBARC_SITE_STATE, WEBARC_SITE_HELD, WEBARC_SITE_FAILING)},
    {WEBARC_KIND_COLLECTION, "collection", "collection k",
     "k.id", collection_columns, WA_COUNT(collection_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_SNAPSHOT, "snapshot", "snapshot n" ITS_SITE " AND n.number + 0 > 0",
     "n.id", snapshot_columns, WA_COUNT(snapshot_columns),
     .sight = wa_sight_of_staff, .needs_start = true},
    {WEBARC_KIND_CAPTURE, "capture", "capture c JOIN snapshot n ON n.id = c.snapshot_id" ITS_SITE,
     "c.id", capture_columns, WA_COUNT(capture_columns),
     .sight = wa_sight_of_capture, .site_key = "c.site_id", .snapshot_key = "c.snapshot_id",
     .for_staff = WA_FIELDS(WEBARC_CAPTURE_FILE, WEBARC_CAPTURE_OFFSET, WEBARC_CAPTURE_LENGTH,
                            WEBARC_CAPTURE_ADDRESS)},
    {WEBARC_KIND_EXTRACTION, "text extraction",
     "capture c JOIN snapshot n ON n.id = c.snapshot_id" ITS_SITE
     " JOIN extraction x ON x.content_digest = c.content_digest"
     " AND x.given_charset = coalesce(c.charset, '') AND x.version = " WA_SPELL(WA_EXTRACTOR_VERSION),
     "c.id", extraction_columns, WA_COUNT(extraction_columns), .sight = sight_of_extraction,
     .site_key = "c.site_id"},
    {WEBARC_KIND_DECISION, "decision",
     "decision d JOIN snapshot n ON " WA_IS_MET_BY("n.id") ITS_SITE,
     "d.id", decision_columns, WA_COUNT(decision_columns), .sight = sight_of_decision,
     .snapshot_key = "d.snapshot_id"},
    {WEBARC_KIND_SERIAL, "serial", "serial j JOIN site s ON s.id = j.site_id",
     "j.id", serial_columns, WA_COUNT(serial_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_ISSUE, "issue", "issue i JOIN site s ON s.id = i.site_id",
     "i.id", issue_columns, WA_COUNT(issue_columns), .sight = sight_of_issue},
    {WEBARC_KIND_RULE_SET, "rule set", "rule_set r",
     "r.id", rule_set_columns, WA_COUNT(rule_set_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_EVENT, "event", "event e LEFT JOIN site s ON s.id = e.site_id",
     "e.id", event_columns, WA_COUNT(event_columns), .sight = wa_sight_of_staff},
    {0},
};
/* clang-format on */
