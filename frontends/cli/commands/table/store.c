/* The store as a whole. */
#include "commands/table/table.h"

/* clang-format off */
const command store_commands[] = {
    {.name = "config", .usage = "[COMMAND]", .default_verb = "list",
     .summary = "The store's settings hold for every site that does not have its own.",
     .example = "config set from archive@example.org"},
    {.name = "config list",
     .summary = "List the store's settings, defaults included.",
     .description = "With --site, it lists those with which that site is harvested.",
     .example = "config list",
     .options = OPTIONS(OPTION_SITE, OPTION_JSON),
     .run = run_config_list},
    {.name = "config get", .usage = "NAME", .least_operands = 1, .most_operands = 1,
     .summary = "Print one of the store's settings.",
     .example = "config get delay",
     .run = run_config_get},
    {.name = "config set", .usage = "NAME VALUE...", .least_operands = 2, .most_operands = MANY,
     .summary = "Change a setting for the whole store.",
     .description = "\"webarc help settings\" lists them. Only one that repeats takes many values.",
     .example = "config set from archive@example.org",
     .run = run_config_set},
    {.name = "config unset", .usage = "NAME", .least_operands = 1, .most_operands = 1,
     .summary = "Return one of the store's settings to its default.",
     .example = "config unset delay",
     .run = run_config_unset},

    {.name = "event", .usage = "COMMAND",
     .summary = "Events are what happened in the store, in order.",
     .example = "event list"},
    {.name = "event list",
     .summary = "List what happened in the store.",
     .description = "Standard error gets the token from which --after continues the next time.",
     .example = "event list --where type=snapshot-failed",
     .options = OPTIONS(OPTION_AFTER, OPTION_SITE, OPTION_SNAPSHOT, LISTING_OPTIONS),
     .listing = &(const listing){WEBARC_KIND_EVENT, WEBARC_EVENT_SITE, WEBARC_EVENT_SNAPSHOT,
                                 "time,type,site,snapshot,detail", .prints_token = true},
     .run = run_list},

    {.name = "overview",
     .summary = "Say what waits for a decision, what is running, and how much is stored.",
     .example = "overview",
     .options = OPTIONS(OPTION_JSON),
     .run = run_overview},
    {.name = "report", .usage = "[SECTION]", .most_operands = 1,
     .summary = "Count what the store holds, and list the sites that need attention.",
     .description =
        "The sections are month, classification, format, top-count, top-size, total and attention. "
        "Two more are printed only when they are named: site has a row for every site, and holder "
        "counts open downloads and agreements by rights holder. A condition "
        "is about the captures that are counted.",
     .example = "report format --since 2026-01 --until 2026-03 --where status=200",
     .options = OPTIONS(OPTION_SITE, OPTION_COLLECTION, OPTION_SITES, OPTION_SINCE, OPTION_UNTIL,
                        OPTION_WHERE, OPTION_JSON, OPTION_CSV),
     .listing = &(const listing){WEBARC_KIND_CAPTURE},
     .run = run_report},
    {.name = "import", .usage = "FILE...", .least_operands = 1, .most_operands = MANY,
     .summary = "Make snapshots of WARC, ARC and WACZ files, and of mirrored folders.",
     .description =
        "They keep their dates, and the files of one crawl make one snapshot. The site of --site, "
        "or else of an archive's first page, is added if need be. A folder is one that wget or "
        "HTTrack has made. A damaged record is named with its offset, the rest goes in, and the "
        "exit code is 3. What has been imported before adds nothing.",
     .example = "import crawl.warc.gz --site ministry",
     .options = OPTIONS(OPTION_SITE, OPTION_JSON), .takes_settings = true,
     .run = run_import},
    {.name = "export", .usage = "[SITE]", .most_operands = 1,
     .summary = "Write captures out, in a form that other tools read.",
     .description =
        "It needs --format and --output. All snapshots of all sites go, unless the flags choose "
        "fewer; --where is about captures. A snapshot goes with what it carries forward from "
        "earlier ones. The output appears whole or not at all, and replaces nothing. A server "
        "gets what differs from the last export to that address. A mirror has each site's current "
        "copy, unless --snapshot names another. If the store lacks "
        "some payloads, the exit code is 3.",
     .example = "export --format wacz --output sites.wacz --current",
     .options = OPTIONS(OPTION_EXPORT_FORMAT, OPTION_EXPORT_OUTPUT, OPTION_SITE, OPTION_COLLECTION,
                        OPTION_SITES, OPTION_SNAPSHOT, OPTION_EXPORT_CURRENT, OPTION_WHERE,
                        OPTION_EXPORT_DOCUMENTS, OPTION_EXPORT_OPEN_ONLY, OPTION_EXPORT_BLOCKED,
                        OPTION_JSON),
     .settings = (const char *const[]){"mirror-clean", "mirror-meta", "mirror-greenstone", "cut",
                                       "replace", "cut-element", "keep-element", "rules",
                                       "upload-login", "upload-key", "upload-host-key", "ca-file",
                                       "timeout", "retries", NULL},
     .listing = &(const listing){WEBARC_KIND_CAPTURE},
     .run = run_export},
    {.name = "serve",
     .summary = "Serve the web pages for readers and staff, replay and the protocols.",
     .description =
        "Whoever does not log in gets published records and what is open. Only this machine can "
        "ask, unless --listen names another address. With --jobs it also runs the scheduler.",
     .example = "serve --jobs 8",
     .options = OPTIONS(OPTION_LISTEN, OPTION_REPLAY_LISTEN, OPTION_JOBS, OPTION_WORDS),
     .run = run_serve},
    {.name = "view", .usage = "[SITE]", .most_operands = 1,
     .summary = "Show a harvested site in a browser.",
     .description =
        "It serves the site on loopback until Ctrl-C, and prints a link that shows it as you see "
        "it for eight hours. No rights change. Without SITE it is the one that was harvested last. "
        "At a terminal it opens the link with $BROWSER, or else with xdg-open.",
     .example = "view docs --at 2026-03",
     .options = OPTIONS(OPTION_AT, OPTION_REPLAY_LISTEN),
     .run = run_view},
    {.name = "verify",
     .summary = "Check that the store still holds what it was given.",
     .description =
        "It checks the digests of every WARC record and agreement, and every row against the files. "
        "Each problem gets a line, and so does each capture that it affects. The exit code is 1 if "
        "any is left.",
     .example = "verify --repair-from /mnt/backup",
     .options = OPTIONS(OPTION_SLICE, OPTION_REPAIR_FROM, OPTION_JSON),
     .run = run_verify},
    {.name = "backup", .usage = "FOLDER", .least_operands = 1, .most_operands = 1,
     .summary = "Make a backup, or bring one up to date.",
     .description =
        "It copies all rows, and the files that the folder lacks, while harvests go on. The last "
        "backup stays usable until it ends. A file that is damaged in the store gets a line and "
        "replaces no sound copy, and the exit code is then 3.",
     .example = "backup /mnt/backup",
     .options = OPTIONS(OPTION_CHECK, OPTION_JSON),
     .run = run_backup},
    {.name = "restore", .usage = "FOLDER", .least_operands = 1, .most_operands = 1,
     .summary = "Make the store from a backup.",
     .description =
        "The store must be new, or have lost its database. It gets SQLite, or the empty PostgreSQL "
        "database that --database names. A copy that is damaged gets a line, and the exit code is "
        "then 3.",
     .example = "restore /mnt/backup",
     .options = OPTIONS(OPTION_JSON),
     .run = run_restore},
    {.name = "reindex",
     .summary = "Rebuild sites, snapshots and captures from the store's files.",
     .description =
        "It adds the rows that are missing and mends those that differ from their records. A store "
        "that has lost its database gets a new one, without what people typed: if there is a "
        "backup, restore that instead. A damaged record gets a line, and the exit code is then 3.",
     .example = "reindex",
     .options = OPTIONS(OPTION_JSON),
     .run = run_reindex},
    {.name = "prune", .usage = "[SITE|TARGET]", .most_operands = 1,
     .summary = "Remove the copies that sites no longer keep, or erase what is blocked.",
     .description =
        "It shows what would go, and asks. Without a terminal or --yes it removes nothing. The "
        "store's setting prune must allow it, and the setting copies says what a site keeps. "
        "Whatever a kept copy, an accepted document or a record needs stays. With --erase, TARGET "
        "is a blocked URL, prefix or digest; without one, it finishes earlier erasures.",
     .example = "prune --dry-run",
     .options = OPTIONS(OPTION_ERASE, OPTION_FORCE, OPTION_YES, OPTION_DRY_RUN, OPTION_SITE, OPTION_JSON),
     .run = run_prune},
    {.name = "move", .usage = "URL|sqlite", .least_operands = 1, .most_operands = 1,
     .summary = "Move the store's database to PostgreSQL, or back to SQLite.",
     .description =
        "It copies every row to an empty database and compares the copy, and only then has the "
        "store use it. The old database and the WARC files are left as they were. Nothing else "
        "may have the store open.",
     .example = "move sqlite",
     .run = run_move},
    {.name = "help", .usage = "[COMMAND|settings]", .most_operands = 2,
     .summary = "Explain a command, or with \"settings\" every setting.",
     .example = "help site add",
     .run = run_help},
    {0},
};
/* clang-format on */
