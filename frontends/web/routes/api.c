/* The JSON API. Paths, arguments, ids and keys are only ever added to. */
#include "web/api/handlers.h"

/* clang-format off */
#define ROUTE(method, path, role, ...) \
    {method, "/api" path, WEBARC_ROLE_##role, api_answer, .detail = &(const api_operation){__VA_ARGS__}}

#define ROW(of) API_ONE, WEBARC_KIND_##of
#define PAGE(of) API_PAGE, WEBARC_KIND_##of, .filters = WEBARC_KIND_##of
#define LIST(name, role, of, summary) \
    ROUTE("GET", "/" name, role, "list-" name, summary, api_list, PAGE(of))
#define TAKING(...) .arguments = API_ARGUMENTS(__VA_ARGS__)

#define A_SITE "/sites/{site}"
#define A_SNAPSHOT A_SITE "/snapshots/{snapshot}"
#define A_CAPTURE "/captures/{capture}"
#define A_DOCUMENT "/documents/{document}"
#define A_RECORD "/records/{record}"

#define URL {"url", "As a person would type it.", API_NEEDED}
#define IN_SITE {"site", "Looks only in the site of this name."}
#define WORDS {"q", "Words, \"phrases\", OR, -word, prefix* and ELEMENT:word.", API_NEEDED}
#define REASON {"reason", "Why.", API_IN_BODY}

static const web_route routes[] = {
    ROUTE("GET", "", ANONYMOUS, "show-root", "The release, and whose token this is.",
          api_show_root, .schema = "Root"),
    ROUTE("GET", "/openapi.json", ANONYMOUS, "show-openapi", "This document.",
          api_describe, .schema = "OpenApi"),
    ROUTE("GET", "/overview", CONTRIBUTOR, "show-overview", "What waits, what runs and what is stored.",
          api_show_status, ROW(OVERVIEW)),
    ROUTE("GET", "/settings", EDITOR, "list-settings", "The store's settings, without secrets.",
          api_list_settings, API_ALL, .schema = "Setting"),
    ROUTE("GET", "/search", READER, "search", "Pages, documents and records, the best first.",
          api_search, API_PAGE, WEBARC_KIND_HIT, .filters = WEBARC_KIND_CAPTURE, TAKING(WORDS)),
    ROUTE("GET", "/search/counts", READER, "count-hits", "How many hits, by site, format and year.",
          api_count_hits, ROW(HIT_COUNTS), .filters = WEBARC_KIND_CAPTURE, TAKING(WORDS)),
    ROUTE("GET", "/report", CONTRIBUTOR, "report", "How much is held, and what needs attention.",
          api_report, API_ALL, WEBARC_KIND_TALLY, .filters = WEBARC_KIND_CAPTURE,
          .filters_sites = true,
          TAKING({"section", "One `section` of a tally. By default, all but site and holder."})),
    LIST("events", CONTRIBUTOR, EVENT, "What has happened, in order. Follow it with `last`."),

    LIST("sites", READER, SITE, "The sites."),
    ROUTE("POST", "/sites", EDITOR, "add-site", "Adds a site, which needs `seeds`.",
          api_add_site, ROW(SITE), .status = 201, .takes = "SiteChanges"),
    ROUTE("GET", A_SITE, READER, "show-site", "A site.", api_show_site, ROW(SITE)),
    ROUTE("PATCH", A_SITE, EDITOR, "change-site", "Changes the fields and settings that are named.",
          api_change_site, ROW(SITE), .takes = "SiteChanges"),
    ROUTE("GET", A_SITE "/settings", CONTRIBUTOR, "list-site-settings",
          "The settings with which a site is harvested, without secrets.",
          api_list_settings, API_ALL, .schema = "Setting"),
    ROUTE("POST", A_SITE "/retire", EDITOR, "retire-site", "Stops a site's scheduled visits.",
          api_retire_site, ROW(SITE)),
    ROUTE("POST", A_SITE "/reinstate", EDITOR, "reinstate-site", "Undoes the retiring of a site.",
          api_reinstate_site, ROW(SITE)),
    ROUTE("POST", A_SITE "/harvest", EDITOR, "harvest-site",
          "Puts a site first in the queue, or resumes it. Gives the site as it was before.",
          api_harvest_site, ROW(SITE), .status = 202),
    ROUTE("POST", A_SITE "/pause", EDITOR, "pause-site",
          "Holds a site's visit back, and pauses its crawl. Gives the site as it was before.",
          api_pause_site, ROW(SITE), .status = 202),
    ROUTE("POST", A_SITE "/stop", EDITOR, "stop-site",
          "Takes a site out of the queue, and ends its crawl. Gives the site as it was before.",
          api_stop_site, ROW(SITE), .status = 202),
    ROUTE("GET", A_SITE "/agreement", CONTRIBUTOR, "download-agreement", "A rule's signed file.",
          api_send_agreement, API_DOWNLOAD,
          TAKING({"within", "The rule's `prefix` or `document`, unless it is the whole site's."})),
    LIST("collections", CONTRIBUTOR, COLLECTION, "The collections."),
    LIST("serials", CONTRIBUTOR, SERIAL, "The journals."),
    LIST("issues", CONTRIBUTOR, ISSUE, "The journals' issues."),
    LIST("rule-sets", CONTRIBUTOR, RULE_SET, "The named sets of cleaning rules."),
    LIST("queue", CONTRIBUTOR, VISIT, "The visits that wait or run."),
    LIST("workers", CONTRIBUTOR, WORKER, "The processes that work the queue off."),
    LIST("campaigns", CONTRIBUTOR, CAMPAIGN, "The campaigns."),
    LIST("domains", CONTRIBUTOR, DOMAIN, "The campaigns' domains."),
    LIST("restraints", CONTRIBUTOR, RESTRAINT, "The hosts that are slowed or excluded."),

    LIST("snapshots", CONTRIBUTOR, SNAPSHOT, "The snapshots."),
    ROUTE("GET", A_SNAPSHOT, CONTRIBUTOR, "show-snapshot", "A snapshot.",
          api_show_snapshot, ROW(SNAPSHOT)),
    ROUTE("GET", A_SNAPSHOT "/log", CONTRIBUTOR, "download-log", "A snapshot's crawl.log.",
          api_send_log, API_DOWNLOAD),
    ROUTE("POST", A_SNAPSHOT "/approve", EDITOR, "approve-snapshot", "Makes a held snapshot current.",
          api_approve_snapshot, ROW(SNAPSHOT)),
    ROUTE("POST", A_SNAPSHOT "/reject", EDITOR, "reject-snapshot", "Turns a held snapshot down.",
          api_reject_snapshot, ROW(SNAPSHOT)),
    ROUTE("GET", A_SITE "/diff", CONTRIBUTOR, "diff-snapshots", "The URLs that differ in two snapshots.",
          api_diff_snapshots, PAGE(DIFFERENCE),
          TAKING({"from", "By default, the baseline of `to`.", API_NUMBER},
                 {"to", "By default, the latest that is current or held.", API_NUMBER})),
    LIST("decisions", CONTRIBUTOR, DECISION, "Each URL that a crawl met, and what became of it."),
    ROUTE("GET", "/why", CONTRIBUTOR, "why", "Why a URL is or is not in a snapshot.",
          api_say_why, ROW(DECISION),
          TAKING(URL, IN_SITE, {"snapshot", "By default, the last that met it.", API_NUMBER})),

    LIST("captures", READER, CAPTURE, "The captures."),
    ROUTE("GET", "/copy", READER, "find-copy", "The capture that is a URL's copy at a time.",
          api_find_copy, ROW(CAPTURE),
          TAKING(URL, IN_SITE, {"at", "A time, or the end of a period such as 2026-03."})),
    ROUTE("GET", A_CAPTURE, READER, "show-capture", "A capture.", api_show_capture, ROW(CAPTURE)),
    ROUTE("GET", A_CAPTURE "/body", READER, "download-body", "A capture's bytes.",
          api_send_body, API_DOWNLOAD,
          TAKING({"part", "content (decoded; the default), payload (as sent) or headers."})),
    ROUTE("GET", A_CAPTURE "/text", READER, "show-text", "A capture's text, or why it has none.",
          api_show_text, ROW(EXTRACTION)),
    ROUTE("GET", A_CAPTURE "/diff", READER, "diff-captures", "The places where words have changed.",
          api_diff_captures, API_PAGE, .schema = "Hunk",
          TAKING({"from", "The id of the older capture.", API_NEEDED})),
    LIST("extractions", READER, EXTRACTION, "The captures whose text has been sought, without it."),

    LIST("documents", READER, DOCUMENT, "The documents."),
    {"POST", "/api/documents", WEBARC_ROLE_EDITOR, api_answer, .largest_upload = 1024 * WEB_MIB,
     .detail = &(const api_operation){
          "deposit-document", "Adds a file of up to 1 GiB to a site's documents.",
          api_deposit_document, ROW(DOCUMENT), .status = 201,
          TAKING({"site", "The site's name.", API_IN_BODY | API_NEEDED},
                 {"file", "The file.", API_IN_BODY | API_NEEDED | API_UPLOAD},
                 {"url", "Its original address.", API_IN_BODY},
                 {"title", "Its title.", API_IN_BODY})}},
    ROUTE("GET", A_DOCUMENT, READER, "show-document", "A document.", api_show_document, ROW(DOCUMENT)),
    ROUTE("POST", A_DOCUMENT "/accept", EDITOR, "accept-document",
          "Accepts a document, or the version with this id, and drafts its record.",
          api_accept_document, ROW(DOCUMENT), TAKING(REASON)),
    ROUTE("POST", A_DOCUMENT "/reject", EDITOR, "reject-document",
          "Rejects a document, or the version with this id.",
          api_reject_document, ROW(DOCUMENT), TAKING(REASON)),
    ROUTE("POST", A_DOCUMENT "/undo", EDITOR, "undo-document",
          "Takes back the decision on a document, or on the version with this id.",
          api_undo_document, ROW(DOCUMENT), TAKING(REASON)),
    LIST("versions", READER, DOCUMENT_VERSION, "The documents' versions."),
    LIST("duplicates", CONTRIBUTOR, DUPLICATE, "The pairs of documents that are alike."),
    LIST("judgements", CONTRIBUTOR, JUDGEMENT, "Who decided what about a document, and why."),
    ROUTE("GET", "/criteria", CONTRIBUTOR, "show-criteria", "The selection criteria.",
          api_show_criteria, .schema = "Criteria"),
    ROUTE("PUT", "/criteria", EDITOR, "set-criteria", "Replaces the selection criteria.",
          api_set_criteria, .schema = "Criteria",
          TAKING({"text", "The criteria.", API_IN_BODY | API_NEEDED})),

    LIST("records", READER, CARD, "The records, as cards."),
    ROUTE("POST", "/records", CONTRIBUTOR, "add-record", "Adds a record, by default as a draft.",
          api_add_record, .schema = "SavedCard", .status = 201, .takes = "Record"),
    ROUTE("GET", A_RECORD, READER, "show-record", "A record's card.", api_show_record, ROW(CARD)),
    ROUTE("GET", A_RECORD "/terms", READER, "show-terms", "A whole record, with languages and schemes.",
          api_show_terms, .schema = "Record",
          TAKING({"revision", "As it was then. This is for staff.", API_NUMBER})),
    ROUTE("PATCH", A_RECORD, CONTRIBUTOR, "change-record", "Replaces the terms that are named.",
          api_change_record, .schema = "SavedCard", .takes = "Record",
          TAKING({"revision", "The one that was read. What others have changed since is kept, or "
                              "the answer is 409.", API_NUMBER})),
    ROUTE("POST", A_RECORD "/publish", CONTRIBUTOR, "publish-record", "Makes a record public.",
          api_publish_record, .schema = "SavedCard"),
    ROUTE("POST", A_RECORD "/withdraw", CONTRIBUTOR, "withdraw-record",
          "Takes a record out of the public catalogue.", api_withdraw_record, .schema = "SavedCard"),
    LIST("revisions", CONTRIBUTOR, REVISION, "Who changed what in a record."),

    LIST("rights", CONTRIBUTOR, RIGHTS, "The rules of access, with holders and agreements."),
    LIST("grants", READER, GRANT, "The research grants. A reader gets their own."),
    LIST("users", READER, USER, "The users. Others than administrators get themselves."),
    LIST("tokens", READER, TOKEN, "The tokens, without their secrets. Likewise one's own."),
    LIST("blocks", ADMINISTRATOR, BLOCK, "The takedowns."),
    LIST("audit", ADMINISTRATOR, AUDIT_ENTRY, "The audit log."),
    {0},
};
/* clang-format on */

const web_area web_api_area = {routes, WEB_API};
