#include "base/setting_table.h"

#include "base/suggest.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NO_WORDS ((const char *const[]){NULL})

enum {
    COMMON = WEBARC_SETTING_COMMON,
    OF_SITE = WEBARC_SETTING_OF_SITE,
    PRIVILEGED = WEBARC_SETTING_PRIVILEGED,
    PUBLIC = WEBARC_SETTING_PUBLIC,
    REPEATS = WEBARC_SETTING_REPEATS,
    NOT_OF_STORE = WEBARC_SETTING_NOT_OF_STORE,
    OF_STORE = WEBARC_SETTING_OF_STORE,
    SECRET = WEBARC_SETTING_SECRET,
    COMMAS = WEBARC_SETTING_REPEATS | WEBARC_SETTING_COMMAS,
    HOUR_MS = 60 * 60 * 1000
};

/* clang-format off */
const wa_setting_row wa_setting_table[WA_SETTING_COUNT] = {
    [WA_SET_NAME] = {
        {"name", WEBARC_SETTING_TYPE_TEXT, OF_SITE | COMMON, NULL, NO_WORDS, "NAME",
         "What the site is called in commands and listings. By default it is made from the seed."}},
    [WA_SET_SEED] = {
        {"seed", WEBARC_SETTING_TYPE_URL, OF_SITE | REPEATS, NULL, NO_WORDS, "URL",
         "Where crawls start. All that lies under a seed's folder belongs to the site. It may have "
         "a {date:%Y/%m/%d}, or a running {year}, {volume} and {n}."}},
    [WA_SET_TITLE] = {
        {"title", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "The site's title. By default it is the start page's."}},
    [WA_SET_EXTERNAL_ID] = {
        {"external-id", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "What another system calls the site."}},
    [WA_SET_CLASSIFICATION] = {
        {"classification", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "A subject code for the site."}},
    [WA_SET_PUBLISHER] = {
        {"publisher", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "Who publishes the site, by the name that it uses."}},
    [WA_SET_PUBLISHER_NORMALIZED] = {
        {"publisher-normalized", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "The publisher's name in the form that a catalogue files it under."}},
    [WA_SET_ACTIVITY] = {
        {"activity", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "The publisher's field of activity."}},
    [WA_SET_CONTACT] = {
        {"contact", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "Whom to ask about the site."}},
    [WA_SET_NOTES] = {
        {"notes", WEBARC_SETTING_TYPE_TEXT, OF_SITE, NULL, NO_WORDS, "TEXT",
         "What curators should know about the site."}},
    [WA_SET_COLLECTION] = {
        {"collection", WEBARC_SETTING_TYPE_TEXT, OF_SITE | COMMAS, NULL, NO_WORDS, "COLLECTION,...",
         "The collections that the site is in. One that is new is added."}},
    [WA_SET_PRESET] = {
        {"preset", WEBARC_SETTING_TYPE_CHOICE, 0, "none",
         WORDS("none", "documents", "journal", "national"), "none|documents|journal|national",
         "Settings for a kind of work, which lie over the store's and under the site's own."}},
    [WA_SET_DEPTH] = {
        {"depth", WEBARC_SETTING_TYPE_NUMBER, COMMON, "3", WORDS("all"), "N|all",
         "How many links are followed from a seed. Redirects and what a page embeds cost no "
         "depth."},
        0, INT32_MAX},
    [WA_SET_OFFSITE] = {
        {"offsite", WEBARC_SETTING_TYPE_NUMBER, COMMON, "embeds", WORDS("none", "embeds"),
         "none|embeds|N",
         "What is fetched beyond the site: nothing from other hosts, what pages embed or redirect "
         "to, or also N links."},
        0, INT32_MAX},
    [WA_SET_SUBDOMAINS] = {
        {"subdomains", WEBARC_SETTING_TYPE_CHOICE, 0, "no", WORDS("no", "yes"), "no|yes",
         "Whether every host under a seed's host belongs to the site, whole."}},
    [WA_SET_SEED_VARIANTS] = {
        {"seed-variants", WEBARC_SETTING_TYPE_CHOICE, 0, "no", WORDS("no", "yes"), "no|yes",
         "Whether a dead seed is tried again with or without \"www.\", and then over HTTPS."}},
    [WA_SET_INCLUDE] = {
        {"include", WEBARC_SETTING_TYPE_PATTERN, REPEATS, NULL, NO_WORDS, "REGEX",
         "URLs that match belong to the site too, though outside its seeds' folders. With "
         "offsite none, only those on its own hosts do."}},
    [WA_SET_EXCLUDE] = {
        {"exclude", WEBARC_SETTING_TYPE_PATTERN, REPEATS | COMMON, NULL, NO_WORDS, "REGEX",
         "URLs that match are not fetched, unless they are seeds."}},
    [WA_SET_DOCUMENTS] = {
        {"documents", WEBARC_SETTING_TYPE_CHOICE, 0, "anywhere", WORDS("anywhere", "within"),
         "anywhere|within",
         "Whether a link that looks like a document is followed whatever its folder, depth and "
         "host, or only as other links are."}},
    [WA_SET_KEEP] = {
        {"keep", WEBARC_SETTING_TYPE_TEXT, COMMAS, NULL, NO_WORDS, "FORMAT,...",
         "Only files of these formats are stored, such as pdf,doc,rtf, by their content. The pages "
         "that lead to them are stored too."}},
    [WA_SET_DOCUMENT_FORMATS] = {
        {"document-formats", WEBARC_SETTING_TYPE_TEXT, 0, "pdf,doc,docx,odt,rtf,xls,xlsx,ods,ppt,pptx,odp",
         WORDS("none"), "FORMAT,...|none",
         "Files of these formats, by their content, are documents for curators to judge."}},
    [WA_SET_PROPOSE_ACCEPT] = {
        {"propose-accept", WEBARC_SETTING_TYPE_TEXT, REPEATS, NULL, NO_WORDS, "FIELD:REGEX",
         "Proposes accepting the documents whose title, url or format matches, in any letter case. "
         "It takes effect at the next harvest or document review."}},
    [WA_SET_PROPOSE_REJECT] = {
        {"propose-reject", WEBARC_SETTING_TYPE_TEXT, REPEATS, NULL, NO_WORDS, "FIELD:REGEX",
         "Likewise proposes rejecting, and goes before propose-accept."}},
    [WA_SET_SITEMAPS] = {
        {"sitemaps", WEBARC_SETTING_TYPE_CHOICE, 0, "listed", WORDS("listed", "probe", "none"),
         "listed|probe|none",
         "Which sitemaps are read: those that robots.txt and pages name, /sitemap.xml as well, or "
         "none."}},
    [WA_SET_ALIASES] = {
        {"aliases", WEBARC_SETTING_TYPE_TEXT, COMMAS, NULL, NO_WORDS, "HOST[=HOST],...",
         "Other names of the site's hosts. A link to one is fetched from the host after the =, or else from the first "
         "seed's."}},
    [WA_SET_IGNORE_PARAMS] = {
        {"ignore-params", WEBARC_SETTING_TYPE_TEXT, COMMAS, NULL, NO_WORDS, "NAME,...",
         "URL parameters that are dropped from links, as well-known session ids and tracking "
         "parameters are. A name may end in *."}},
    [WA_SET_KEEP_PARAMS] = {
        {"keep-params", WEBARC_SETTING_TYPE_TEXT, COMMAS, NULL, NO_WORDS, "NAME,...",
         "URL parameters that are never dropped, since on this site they choose content."}},
    [WA_SET_STRIP] = {
        {"strip", WEBARC_SETTING_TYPE_PATTERN, REPEATS, NULL, NO_WORDS, "REGEX",
         "What matches in a link's path or query is dropped from it."}},
    [WA_SET_CUT] = {
        {"cut", WEBARC_SETTING_TYPE_PATTERN, REPEATS, NULL, NO_WORDS, "REGEX",
         "What matches in a page's HTML source, or in another file's text, is left out of "
         "comparison. The stored bytes stay as they are."}},
    [WA_SET_REPLACE] = {
        {"replace", WEBARC_SETTING_TYPE_TEXT, REPEATS, NULL, NO_WORDS, "REGEX=>TEXT",
         "As cut, but what matches is compared as this text, in which $1 is the first group."}},
    [WA_SET_CUT_ELEMENT] = {
        {"cut-element", WEBARC_SETTING_TYPE_TEXT, REPEATS, NULL, NO_WORDS, "SELECTOR",
         "The elements that this simple CSS selector finds are left out of comparison."}},
    [WA_SET_KEEP_ELEMENT] = {
        {"keep-element", WEBARC_SETTING_TYPE_TEXT, REPEATS, NULL, NO_WORDS, "SELECTOR",
         "Of a page that has such elements, only they are compared."}},
    [WA_SET_RULES] = {
        {"rules", WEBARC_SETTING_TYPE_TEXT, COMMAS, NULL, NO_WORDS, "SET,...",
         "The rule sets whose cleaning rules and exclude patterns hold as well."}},
    [WA_SET_TRAP_LIMIT] = {
        {"trap-limit", WEBARC_SETTING_TYPE_NUMBER, 0, "50", WORDS("none"), "N|none",
         "Links are no longer followed from pages that bring nothing new, once they have led to "
         "this many more such pages in a row."},
        1, INT32_MAX},
    [WA_SET_DAYS_BACK] = {
        {"days-back", WEBARC_SETTING_TYPE_NUMBER, 0, "0", NO_WORDS, "N",
         "A seed with a date, such as {date:%Y/%m/%d}, stands for today and this many days "
         "before."},
        0, 3660},
    [WA_SET_DAYS_AHEAD] = {
        {"days-ahead", WEBARC_SETTING_TYPE_NUMBER, 0, "0", NO_WORDS, "N",
         "A seed with a date stands for this many days after today too."},
        0, 366},
    [WA_SET_SERIAL] = {
        {"serial", WEBARC_SETTING_TYPE_CHOICE, 0, "no", WORDS("no", "yes"), "no|yes",
         "Whether the site is a journal, whose numbering is inferred from its links, and whose "
         "next issue is probed for."}},
    [WA_SET_SERIAL_PATTERN] = {
        {"serial-pattern", WEBARC_SETTING_TYPE_URL, NOT_OF_STORE, NULL, NO_WORDS, "URL",
         "The URL of a journal's issues, with {year}, {volume} or {n}, in place of the one that "
         "is inferred."}},
    [WA_SET_PROBES] = {
        {"probes", WEBARC_SETTING_TYPE_NUMBER, 0, "12", NO_WORDS, "N",
         "The most guesses in a row at a journal's next issue."},
        0, 24},
    [WA_SET_FIRST_YEAR] = {
        {"first-year", WEBARC_SETTING_TYPE_NUMBER, 0, "last", WORDS("last"), "YEAR|last",
         "Where {year} starts while no issue is held. By default it is last year."},
        1900, 2199},
    [WA_SET_FIRST_NUMBER] = {
        {"first-number", WEBARC_SETTING_TYPE_NUMBER, 0, "1", NO_WORDS, "N",
         "Where {n} starts while no issue is held."},
        1, 9999999},
    [WA_SET_ROBOTS] = {
        {"robots", WEBARC_SETTING_TYPE_CHOICE, COMMON | PUBLIC, "obey",
         WORDS("obey", "pages", "ignore"),
         "obey|pages|ignore",
         "Whether robots.txt and robots tags are obeyed, obeyed except for embeds, or ignored."}},
    [WA_SET_DELAY] = {
        {"delay", WEBARC_SETTING_TYPE_RANGE, COMMON | PUBLIC, "0.3..1", NO_WORDS,
         "SECONDS[..SECONDS]",
         "The pause from a host's response to its next request. Within a range, it is longer when "
         "the host is slow."},
        0, HOUR_MS},
    [WA_SET_CONNECTIONS] = {
        {"connections", WEBARC_SETTING_TYPE_NUMBER, COMMON | PUBLIC, "1", NO_WORDS, "N",
         "How many requests a host gets at once."},
        1, 64},
    [WA_SET_ADDRESS_CONNECTIONS] = {
        {"address-connections", WEBARC_SETTING_TYPE_NUMBER, 0, "4", NO_WORDS, "N",
         "How many requests an IP address gets at once, for all its hosts and all crawls. It is "
         "never less than connections."},
        1, 1000},
    [WA_SET_BANDWIDTH] = {
        {"bandwidth", WEBARC_SETTING_TYPE_SIZE, 0, "none", WORDS("none"), "SIZE|none",
         "The most bytes a second that a crawl receives, from all hosts together."},
        1024, INT64_MAX},
    [WA_SET_USER_AGENT] = {
        {"user-agent", WEBARC_SETTING_TYPE_TEXT, PUBLIC,
         "Mozilla/5.0 (compatible; webarc/" WA_VERSION ")",
         NO_WORDS, "TEXT",
         "The User-Agent header. Its product name is the one that robots rules address."}},
    [WA_SET_FROM] = {
        {"from", WEBARC_SETTING_TYPE_TEXT, PUBLIC, NULL, NO_WORDS, "EMAIL",
         "The From header: where a site's owner can reach you."}},
    [WA_SET_RETRIES] = {
        {"retries", WEBARC_SETTING_TYPE_NUMBER, 0, "2", NO_WORDS, "N",
         "Further tries of a URL after a lost connection, a 429 or a 5xx."},
        0, 20},
    [WA_SET_TIMEOUT] = {
        {"timeout", WEBARC_SETTING_TYPE_DURATION, 0, "60", NO_WORDS, "SECONDS",
         "How long a server may send nothing."},
        100, HOUR_MS},
    [WA_SET_TRUST_DATES] = {
        {"trust-dates", WEBARC_SETTING_TYPE_CHOICE, 0, "no", WORDS("no", "yes"), "no|yes",
         "Whether a body is left unread when its Last-Modified and its length are as before. For "
         "servers that pass over conditional requests."}},
    [WA_SET_MAX_FILE_SIZE] = {
        {"max-file-size", WEBARC_SETTING_TYPE_SIZE, 0, "4G", WORDS("none"), "SIZE|none",
         "A longer body is cut here, and marked truncated."},
        1, INT64_MAX},
    [WA_SET_MAX_BYTES] = {
        {"max-bytes", WEBARC_SETTING_TYPE_SIZE, 0, "none", WORDS("none"), "SIZE|none",
         "No request starts once a crawl has received this much, and no body may be longer."},
        1, INT64_MAX},
    [WA_SET_MAX_URLS] = {
        {"max-urls", WEBARC_SETTING_TYPE_NUMBER, COMMON, "none", WORDS("none"), "N|none",
         "A crawl ends after this many URLs, not counting robots.txt."},
        1, INT64_MAX},
    [WA_SET_WARC_SIZE] = {
        {"warc-size", WEBARC_SETTING_TYPE_SIZE, 0, "1G", NO_WORDS, "SIZE",
         "A new WARC file is begun when one has reached this size."},
        1024, INT64_MAX},
    [WA_SET_THRESHOLD] = {
        {"threshold", WEBARC_SETTING_TYPE_PERCENT, 0, "20", NO_WORDS, "PERCENT",
         "A snapshot that differs from the site's current copy by more than this is held until "
         "someone approves it. With 100, none is."},
        0, 10000},
    [WA_SET_HOLD_ON] = {
        {"hold-on", WEBARC_SETTING_TYPE_CHOICE, 0, "loss", WORDS("loss", "change"), "loss|change",
         "What the threshold applies to: what was lost, or what was added as well."}},
    [WA_SET_JUDGE_BY] = {
        {"judge-by", WEBARC_SETTING_TYPE_CHOICE, 0, "words", WORDS("words", "bytes"), "words|bytes",
         "What a snapshot's verdict rests on. Bytes need no text work, but a page with one other "
         "byte then counts as lost whole."}},
    [WA_SET_INDEX] = {
        {"index", WEBARC_SETTING_TYPE_CHOICE, 0, "now", WORDS("now", "later"), "now|later",
         "When a snapshot is indexed for search: as it ends, or by `webarc index`."}},
    [WA_SET_COPIES] = {
        {"copies", WEBARC_SETTING_TYPE_NUMBER, PRIVILEGED, "all", WORDS("all"), "N|all",
         "How many copies of a site a prune keeps: the current one, and the latest earlier ones "
         "that differ. Only the site's or the store's value counts, not that of one harvest."},
        1, 1000000},
    [WA_SET_PRUNE] = {
        {"prune", WEBARC_SETTING_TYPE_CHOICE, OF_STORE | PRIVILEGED, "never",
         WORDS("never", "on-request", "after-harvest"), "never|on-request|after-harvest",
         "Whether anything may be removed from the store: by `webarc prune`, or also whenever a "
         "snapshot has become current."}},
    [WA_SET_SCHEDULE] = {
        {"schedule", WEBARC_SETTING_TYPE_TEXT, 0, "monthly", NO_WORDS, "INTERVAL|CRON|auto|never",
         "How often the scheduler harvests a site: hourly, daily, weekly, monthly, quarterly, "
         "yearly, an interval such as 12h, 3d, 2w or 6mo, a cron expression, or auto, which "
         "learns how often the site changes, within 1w..3mo or bounds as in \"auto 1d..6mo\"."}},
    [WA_SET_WINDOW] = {
        {"window", WEBARC_SETTING_TYPE_TEXT, 0, "always", NO_WORDS, "[DAYS ]HH:MM-HH:MM,...",
         "When the scheduler may crawl, such as 22:00-06:00,sat-sun 00:00-24:00. A crawl pauses at "
         "the end of a window, and resumes in the next."}},
    [WA_SET_TIME_ZONE] = {
        {"time-zone", WEBARC_SETTING_TYPE_TEXT, 0, "UTC", NO_WORDS, "ZONE",
         "The time zone of schedules and windows, such as Europe/Ljubljana."}},
    [WA_SET_LINK_CHECK] = {
        {"link-check", WEBARC_SETTING_TYPE_TEXT, OF_STORE, "monthly", NO_WORDS, "INTERVAL|CRON|never",
         "How often the scheduler checks the link of each outside resource in the catalogue."}},
    [WA_SET_VERIFY] = {
        {"verify", WEBARC_SETTING_TYPE_TEXT, OF_STORE, "never", NO_WORDS, "INTERVAL|CRON|never",
         "How often the scheduler verifies the next slice of the store."}},
    [WA_SET_VERIFY_SLICE] = {
        {"verify-slice", WEBARC_SETTING_TYPE_SIZE, OF_STORE, "100G", NO_WORDS, "SIZE",
         "A slice ends with the file that brings it to this size."},
        1, INT64_MAX},
    [WA_SET_REPAIR_FROM] = {
        {"repair-from", WEBARC_SETTING_TYPE_PATH, OF_STORE | PRIVILEGED, NULL, NO_WORDS, "FOLDER",
         "The backup from which the scheduler repairs the files that it finds damaged."}},
    [WA_SET_PUBLIC_URL] = {
        {"public-url", WEBARC_SETTING_TYPE_URL, OF_STORE | PUBLIC, NULL, NO_WORDS, "URL",
         "The address under which the public reaches the archive. Permanent links begin with it."}},
    [WA_SET_REPLAY_URL] = {
        {"replay-url", WEBARC_SETTING_TYPE_URL, OF_STORE, NULL, NO_WORDS, "URL",
         "The address under which archived pages are shown. Its host name must serve nothing else."}},
    [WA_SET_ON_EVENT] = {
        {"on-event", WEBARC_SETTING_TYPE_PATH, OF_STORE | PRIVILEGED, NULL, NO_WORDS, "PROGRAM",
         "A program that is run for each event, with the event as JSON on its input."}},
    [WA_SET_ALLOW_ADDRESSES] = {
        {"allow-addresses", WEBARC_SETTING_TYPE_ADDRESS, COMMAS | PRIVILEGED, NULL, NO_WORDS,
         "ADDRESS[/BITS]",
         "Loopback, private and link-local addresses that may be connected to. All others of "
         "those are refused."}},
    [WA_SET_CA_FILE] = {
        {"ca-file", WEBARC_SETTING_TYPE_PATH, PRIVILEGED, NULL, NO_WORDS, "FILE",
         "The certificate authorities to trust, in PEM. By default those in $SSL_CERT_FILE, or "
         "the system's."}},
    [WA_SET_CERTIFICATES] = {
        {"certificates", WEBARC_SETTING_TYPE_CHOICE, PRIVILEGED | NOT_OF_STORE, "check",
         WORDS("check", "ignore"), "check|ignore",
         "Whether the seeds' hosts must have valid certificates. Other hosts always must."}},
    [WA_SET_LOGIN] = {
        {"login", WEBARC_SETTING_TYPE_TEXT, REPEATS | SECRET | NOT_OF_STORE, NULL, NO_WORDS,
         "[URL ]USER:PASSWORD",
         "A Basic, Digest or FTP login. It goes only to the URL's host, or else to the seeds'."}},
    [WA_SET_HEADER] = {
        {"header", WEBARC_SETTING_TYPE_TEXT, REPEATS | SECRET | NOT_OF_STORE, NULL, NO_WORDS,
         "[URL ]NAME:VALUE",
         "A further request header. It goes only to the URL's host, or else to the seeds'."}},
    [WA_SET_COOKIES] = {
        {"cookies", WEBARC_SETTING_TYPE_PATH, PRIVILEGED, NULL, NO_WORDS, "FILE",
         "A cookies.txt file, whose cookies each crawl starts with. It is only read."}},
    [WA_SET_PROXY] = {
        {"proxy", WEBARC_SETTING_TYPE_TEXT, PRIVILEGED | SECRET, NULL, NO_WORDS, "URL",
         "The proxy for all requests: http://, https://, socks5:// or socks5h://, then "
         "[USER:PASSWORD@]HOST:PORT."}},
    [WA_SET_BIND] = {
        {"bind", WEBARC_SETTING_TYPE_TEXT, PRIVILEGED, NULL, NO_WORDS, "ADDRESS",
         "This machine's address from which requests are sent, for subscriptions that go by it."}},
    [WA_SET_MIRROR_CLEAN] = {
        {"mirror-clean", WEBARC_SETTING_TYPE_CHOICE, 0, "no", WORDS("no", "yes"), "no|yes",
         "Whether the cleaning rules are applied to the pages of a mirror."}},
    [WA_SET_MIRROR_META] = {
        {"mirror-meta", WEBARC_SETTING_TYPE_CHOICE, 0, "no", WORDS("no", "yes"), "no|yes",
         "Whether each page of a mirror gets meta tags with its harvest date, charset and "
         "language."}},
    [WA_SET_MIRROR_GREENSTONE] = {
        {"mirror-greenstone", WEBARC_SETTING_TYPE_CHOICE, 0, "no", WORDS("no", "yes"), "no|yes",
         "Whether each folder of a mirror gets the metadata.xml that Greenstone imports."}},
    [WA_SET_PUBLISH_TO] = {
        {"publish-to", WEBARC_SETTING_TYPE_TEXT, PRIVILEGED | NOT_OF_STORE, NULL, NO_WORDS, "URL",
         "An ftp://, ftps:// or sftp:// folder in which a mirror of the site's current copy is "
         "kept. It is the site's, and does not hold for one run."}},
    [WA_SET_PUBLISH_ACCESS] = {
        {"publish-access", WEBARC_SETTING_TYPE_CHOICE, PRIVILEGED | NOT_OF_STORE, "open",
         WORDS("open", "all"), "open|all",
         "What is published there: what is open to everybody, or all that is not blocked."}},
    [WA_SET_UPLOAD_LOGIN] = {
        {"upload-login", WEBARC_SETTING_TYPE_TEXT, PRIVILEGED | SECRET | NOT_OF_STORE, NULL, NO_WORDS,
         "[USER]:PASSWORD",
         "The login at the server that is published or exported to. With upload-key, the password "
         "is that key's."}},
    [WA_SET_UPLOAD_KEY] = {
        {"upload-key", WEBARC_SETTING_TYPE_PATH, PRIVILEGED, NULL, NO_WORDS, "FILE",
         "The private key with which to log in to an SFTP server."}},
    [WA_SET_UPLOAD_HOST_KEY] = {
        {"upload-host-key", WEBARC_SETTING_TYPE_TEXT, PRIVILEGED | COMMAS | NOT_OF_STORE, NULL, NO_WORDS,
         "SHA256:DIGITS,...",
         "The fingerprints by which an SFTP server is known. By default ~/.ssh/known_hosts must "
         "have its key."}},
    [WA_SET_REPOSITORY_NAME] = {
        {"repository-name", WEBARC_SETTING_TYPE_TEXT, OF_STORE | PUBLIC, "Web archive",
         NO_WORDS, "TEXT",
         "What the archive calls itself on its pages, and in OAI-PMH and SRU."}},
    [WA_SET_REPOSITORY_ID] = {
        {"repository-id", WEBARC_SETTING_TYPE_TEXT, OF_STORE, "webarc.invalid", NO_WORDS, "DOMAIN",
         "A domain of yours, which is part of every OAI-PMH identifier. Set it before others "
         "harvest, and leave it."}},
    [WA_SET_ADMIN_EMAIL] = {
        {"admin-email", WEBARC_SETTING_TYPE_TEXT, OF_STORE | PUBLIC, NULL, NO_WORDS, "EMAIL",
         "Where those who use OAI-PMH and SRU can reach you. By default it is the setting from."}},
    [WA_SET_OAI_PAGE_SIZE] = {
        {"oai-page-size", WEBARC_SETTING_TYPE_NUMBER, OF_STORE, "100", NO_WORDS, "N",
         "How many records one OAI-PMH response lists at most."},
        1, 10000},
    [WA_SET_CRAWLER_ADDRESSES] = {
        {"crawler-addresses", WEBARC_SETTING_TYPE_ADDRESS, COMMAS | OF_STORE | PUBLIC, NULL,
         NO_WORDS,
         "ADDRESS[/BITS]",
         "The addresses from which sites see your requests come, for the page about the crawler."}},
    [WA_SET_LEGAL_BASIS] = {
        {"legal-basis", WEBARC_SETTING_TYPE_TEXT, OF_STORE | PUBLIC, NULL, NO_WORDS, "TEXT",
         "The law or the mandate under which you harvest, for the page about the crawler."}},
    [WA_SET_SESSION_LENGTH] = {
        {"session-length", WEBARC_SETTING_TYPE_DURATION, OF_STORE | PRIVILEGED, "12h", NO_WORDS,
         "SECONDS", "How long a login to the web pages lasts."},
        60000, 30 * 24 * (int64_t)HOUR_MS},
    [WA_SET_DATABASE] = {
        {"database", WEBARC_SETTING_TYPE_TEXT, OF_STORE | PRIVILEGED, NULL, NO_WORDS, "URL",
         "The store's PostgreSQL database, as postgresql://USER@HOST/NAME. A password in it is "
         "not kept. Without it, the database is a file in the store's folder."}},
    [WA_SET_LEASE] = {
        {"lease", WEBARC_SETTING_TYPE_DURATION, OF_STORE | PRIVILEGED, "60", NO_WORDS, "SECONDS",
         "How long PostgreSQL waits for a silent process before others may take its crawls over."},
        1000, HOUR_MS},
};
/* clang-format on */

const webarc_setting_info *webarc_setting_at(size_t index)
{
    return index < WA_SETTING_COUNT ? &wa_setting_table[index].info : NULL;
}

webarc_status wa_setting_find(wa_setting *out, const char *name)
{
    for (*out = 0; *out < WA_SETTING_COUNT; ++*out)
        if (strcmp(name, wa_setting_table[*out].info.name) == 0)
            return WEBARC_OK;
    wa_suggestion nearest = {.typed = name};
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        if (wa_suggestion_try(&nearest, wa_setting_table[setting].info.name)) {
            *out = setting;
            return WEBARC_OK;
        }
    }
    wa_suggestion_explain(&nearest, "setting");
    return WEBARC_ERR_INVALID;
}
