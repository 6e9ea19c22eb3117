/* The kinds of row that a call works out, and that no table of the store holds. */
#include <webarc/webarc.h>

#include "store/kinds/tables.h"

/* clang-format off */
#define DIFFERENCE(...) WA_COLUMN(DIFFERENCE, webarc_difference, __VA_ARGS__)

static const wa_column difference_columns[] = {
    DIFFERENCE(SITE, site, TEXT, NULL, "h.site"),
    DIFFERENCE(OLD_SNAPSHOT, old_snapshot, INTEGER, NULL, "h.old_number"),
    DIFFERENCE(NEW_SNAPSHOT, new_snapshot, INTEGER, NULL, "h.new_number"),
    DIFFERENCE(CHANGE, change, ENUM, wa_url_change_names, "f.change"),
    DIFFERENCE(URL, url, TEXT, NULL, "f.url"),
    DIFFERENCE(OLD_URL, old_url, TEXT, NULL, "f.old_url"),
    DIFFERENCE(FORMAT, format, TEXT, NULL, "f.format"),
    DIFFERENCE(COUNTED, counted, BOOLEAN, NULL, "f.counted"),
    DIFFERENCE(LOST_PERCENT, lost_percent, REAL, NULL, "f.lost_hundredths"),
    DIFFERENCE(GONE_WORDS, gone_words, INTEGER, NULL, "f.gone_words"),
    DIFFERENCE(ADDED_WORDS, added_words, INTEGER, NULL, "f.added_words"),
    DIFFERENCE(OLD_CAPTURE, old_capture, TEXT, NULL, "f.old_capture"),
    DIFFERENCE(NEW_CAPTURE, new_capture, TEXT, NULL, "f.new_capture"),
};

#define TALLY(...) WA_COLUMN(TALLY, webarc_tally, __VA_ARGS__, NULL)

static const char *const section_names[] = {
    "site", "month", "classification", "format", "top-count", "top-size", "total", "attention",
    "holder", NULL};
static const char *const concern_names[] = {
    "failed", "partial", "paused", "never-harvested", "overdue", "silent", "held", NULL};

static const wa_column tally_columns[] = {
    TALLY(SECTION, section, ENUM, section_names),
    TALLY(NAME, name, TEXT, NULL),
    TALLY(SITES, sites, INTEGER, NULL),
    TALLY(CAPTURES, captures, INTEGER, NULL),
    TALLY(BYTES, bytes, INTEGER, NULL),
    TALLY(DUPLICATES, duplicates, INTEGER, NULL),
    TALLY(NOT_MODIFIED, not_modified, INTEGER, NULL),
    TALLY(SPARED_BYTES, spared_bytes, INTEGER, NULL),
    TALLY(CONCERN, concern, ENUM, concern_names),
    TALLY(SINCE, since, TIME, NULL),
    TALLY(DETAIL, detail, TEXT, NULL),
    TALLY(COLLECTED, collected, INTEGER, NULL),
    TALLY(ACCEPTED, accepted, INTEGER, NULL),
    TALLY(REJECTED, rejected, INTEGER, NULL),
    TALLY(DOWNLOADS, downloads, INTEGER, NULL),
    TALLY(AGREEMENTS_ASKED, agreements_asked, INTEGER, NULL),
    TALLY(AGREEMENTS_SIGNED, agreements_signed, INTEGER, NULL),
    TALLY(AGREEMENTS_REFUSED, agreements_refused, INTEGER, NULL),
};

#define OVERVIEW(...) WA_COLUMN(OVERVIEW, webarc_overview, __VA_ARGS__, INTEGER, NULL, NULL)

static const wa_column overview_columns[] = {
    OVERVIEW(HELD_SITES, held_sites),
    OVERVIEW(FAILING_SITES, failing_sites),
    OVERVIEW(PENDING_DOCUMENTS, pending_documents),
    OVERVIEW(CRAWLS, crawls),
    OVERVIEW(VISITS, visits),
    OVERVIEW(WORKERS, workers),
    OVERVIEW(SITES, sites),
    OVERVIEW(SNAPSHOTS, snapshots),
    OVERVIEW(STORED_BYTES, stored_bytes),
    OVERVIEW(FREE_BYTES, free_bytes),
};

#define PROPOSAL(...) WA_COLUMN(RULE_PROPOSAL, webarc_rule_proposal, __VA_ARGS__, NULL)

static const wa_column proposal_columns[] = {
    PROPOSAL(SETTING, setting, TEXT, NULL),
    PROPOSAL(VALUE, value, TEXT, NULL),
    PROPOSAL(PAGES, pages, INTEGER, NULL),
    PROPOSAL(URL, url, TEXT, NULL),
    PROPOSAL(OLD_TEXT, old_text, TEXT, NULL),
    PROPOSAL(NEW_TEXT, new_text, TEXT, NULL),
};

const wa_kind wa_report_kinds[] = {
    {WEBARC_KIND_DIFFERENCE, "difference", "difference f CROSS JOIN heading h",
     "f.id", difference_columns, WA_COUNT(difference_columns), .is_apart = true},
    {WEBARC_KIND_TALLY, "tally", NULL, NULL, tally_columns, WA_COUNT(tally_columns)},
    {WEBARC_KIND_OVERVIEW, "overview", NULL, NULL, overview_columns, WA_COUNT(overview_columns)},
    {WEBARC_KIND_RULE_PROPOSAL, "proposal", NULL, NULL, proposal_columns, WA_COUNT(proposal_columns)},
    {0},
};
/* clang-format on */
