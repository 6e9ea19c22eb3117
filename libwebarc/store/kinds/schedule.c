/* The kinds of row that tell of work to be done: campaigns, the queue and its workers. */
#include <webarc/webarc.h>

#include "store/kinds/tables.h"

const char *const wa_campaign_state_names[] = {"new", "running", "stopped", "finished", NULL};
static const char *const domain_state_names[] = {"waiting",  "running", "harvested", "limited",
                                                 "dead",     "parked",  "alias",     "blocked",
                                                 "unlisted", "skipped", NULL};
static const char *const visit_state_names[] = {"waiting", "running", "paused", NULL};

/* clang-format off */
#define CAMPAIGN(...) WA_COLUMN(CAMPAIGN, webarc_campaign, __VA_ARGS__)
#define DOMAIN(...) WA_COLUMN(DOMAIN, webarc_domain, __VA_ARGS__)
#define VISIT(...) WA_COLUMN(VISIT, webarc_visit, __VA_ARGS__)
#define WORKER(...) WA_COLUMN(WORKER, webarc_worker, __VA_ARGS__)
#define RESTRAINT(...) WA_COLUMN(RESTRAINT, webarc_restraint, __VA_ARGS__)

#define DOMAINS_BY(label, condition, order) \
    "(SELECT CAST(json_group_object(label, total) AS TEXT) FROM (SELECT " label " AS label, count(*) AS total" \
    " FROM domain WHERE campaign_id = c.id" condition " GROUP BY 1 ORDER BY " order ") counted)"

static const wa_column campaign_columns[] = {
    CAMPAIGN(NAME, name, TEXT, NULL, "c.name"),
    CAMPAIGN(STATE, state, ENUM, wa_campaign_state_names, "c.state"),
    CAMPAIGN(ROUND, round, INTEGER, NULL, "c.round"),
    CAMPAIGN(STAGES, stages, TEXT, NULL, "c.stages"),
    CAMPAIGN(LIST, list, TEXT, NULL, "c.list"),
    CAMPAIGN(SETTINGS, settings, PAIRS, NULL, "c.settings", WA_FORM_SETTINGS),
    CAMPAIGN(STARTED, started, TIME, NULL, "c.started"),
    CAMPAIGN(DUE, due, TIME, NULL, "nullif(c.due, 9223372036854775807)"),
    CAMPAIGN(DOMAINS, domains, COUNTS, NULL, DOMAINS_BY("state", "", "2 DESC, 1")),
    CAMPAIGN(SIZES, sizes, COUNTS, NULL,
             DOMAINS_BY("CASE WHEN bytes < 1e5 THEN '<100 kB' WHEN bytes < 1e6 THEN '<1 MB'"
                        " WHEN bytes < 1e7 THEN '<10 MB' WHEN bytes < 1e8 THEN '<100 MB'"
                        " WHEN bytes < 1e9 THEN '<1 GB' ELSE 'more' END",
                        " AND state IN ('harvested', 'limited')", "min(bytes)")),
    CAMPAIGN(BYTES, bytes, INTEGER, NULL,
             "(SELECT coalesce(sum(bytes), 0) FROM domain WHERE campaign_id = c.id"
             " AND state <> 'unlisted')"),
};

static const wa_column domain_columns[] = {
    DOMAIN(CAMPAIGN, campaign, TEXT, NULL, "c.name"),
    DOMAIN(NAME, name, TEXT, NULL, "m.name"),
    DOMAIN(STATE, state, ENUM, domain_state_names, "m.state"),
    DOMAIN(STAGE, stage, INTEGER, NULL, "m.stage"),
    DOMAIN(BYTES, bytes, INTEGER, NULL, "m.bytes"),
    DOMAIN(DETAIL, detail, TEXT, NULL, "m.detail"),
    DOMAIN(LINKS, links, INTEGER, NULL, "m.links"),
    DOMAIN(SITE, site, TEXT, NULL, "s.name"),
};

#define UNLESS_RUNNING(sql) "CASE WHEN n.state = 'running' THEN NULL ELSE " sql " END"
#define WORKER_NAME "w.host || ':' || w.process"

static const wa_column visit_columns[] = {
    VISIT(SITE, site, TEXT, NULL, "s.name"),
    VISIT(POSITION, position, INTEGER, NULL, "v.position - (SELECT min(position) FROM visit) + 1"),
    VISIT(STATE, state, ENUM, visit_state_names,
          "CASE WHEN n.state = 'running' THEN 'running' WHEN v.paused = 1 THEN 'paused' ELSE 'waiting' END"),
    VISIT(QUEUED, queued, TIME, NULL, "v.queued"),
    VISIT(NOT_BEFORE, not_before, TIME, NULL, UNLESS_RUNNING("v.not_before")),
    VISIT(FAILURES, failures, INTEGER, NULL, "v.failures"),
    VISIT(REASON, reason, TEXT, NULL, UNLESS_RUNNING("v.reason")),
    VISIT(WORKER, worker, TEXT, NULL,
          "(SELECT " WORKER_NAME " FROM worker w WHERE w.token = v.worker_token)"),
};

static const wa_column worker_columns[] = {
    WORKER(NAME, name, TEXT, NULL, WORKER_NAME),
    WORKER(HOST, host, TEXT, NULL, "w.host"),
    WORKER(PROCESS, process, INTEGER, NULL, "w.process"),
    WORKER(STARTED, started, TIME, NULL, "w.started"),
    WORKER(JOBS, jobs, INTEGER, NULL, "w.jobs"),
    WORKER(COLLECTION, collection, TEXT, NULL, "w.collection"),
    WORKER(CAMPAIGN, campaign, TEXT, NULL, "w.campaign"),
    WORKER(SITES, sites, LIST, NULL,
           "(SELECT CAST(json_group_array(t.name) AS TEXT) FROM visit v"
           " JOIN site t ON t.id = v.site_id WHERE v.worker_token = w.token)"),
};

static const wa_column restraint_columns[] = {
    RESTRAINT(TARGET, target, TEXT, NULL, "r.target"),
    RESTRAINT(DELAY_MS, delay_ms, INTEGER, NULL, "r.delay_ms"),
    RESTRAINT(NOTE, note, TEXT, NULL, "r.note"),
    RESTRAINT(ADDED, added, TIME, NULL, "r.added"),
};

const wa_kind wa_schedule_kinds[] = {
    {WEBARC_KIND_CAMPAIGN, "campaign", "campaign c",
     "c.id", campaign_columns, WA_COUNT(campaign_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_DOMAIN, "domain",
     "domain m JOIN campaign c ON c.id = m.campaign_id LEFT JOIN site s ON s.id = m.site_id",
     "m.id", domain_columns, WA_COUNT(domain_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_VISIT, "visit",
     "visit v JOIN site s ON s.id = v.site_id"
     " LEFT JOIN snapshot n ON n.site_id = s.id AND n.number = s.snapshots",
     "v.id", visit_columns, WA_COUNT(visit_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_WORKER, "worker", "worker w",
     "w.id", worker_columns, WA_COUNT(worker_columns), .sight = wa_sight_of_staff},
    {WEBARC_KIND_RESTRAINT, "restraint", "restraint r",
     "r.id", restraint_columns, WA_COUNT(restraint_columns), .sight = wa_sight_of_staff},
    {0},
};
/* clang-format on */
