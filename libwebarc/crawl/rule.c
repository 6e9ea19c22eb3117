#include "crawl/rule.h"

static const webarc_crawl_rule_info rules[WA_RULE_COUNT] = {
    [WA_RULE_SEED] = {"seed", "is a seed"},
    [WA_RULE_SITE] = {"site", "lies under a seed's folder"},
    [WA_RULE_INCLUDE] = {"include", "matches an include pattern"},
    [WA_RULE_EMBED] = {"embed", "is embedded in a page that was taken"},
    [WA_RULE_REDIRECT] = {"redirect", "is where a URL that was taken redirects to"},
    [WA_RULE_BEYOND] = {"beyond", "lies within the links that are followed beyond the site"},
    [WA_RULE_DOCUMENT] = {"document",
                          "looks like a document, and a page that was taken links to it"},
    [WA_RULE_SITEMAP] = {"sitemap", "is named as a sitemap"},
    [WA_RULE_PROBE] = {"probe", "was tried as an issue of the journal, though nothing links to it"},
    [WA_RULE_ISSUE] = {"issue", "is an issue of the journal, though nothing links to it"},
    [WA_RULE_PREREQUISITE] = {"prerequisite", "holds a host's robots.txt rules, or leads to them"},
    [WA_RULE_LENGTH] = {"length", "is longer than 8,192 bytes"},
    [WA_RULE_EXCLUDE] = {"exclude", "matches an exclude pattern", "exclude", ""},
    [WA_RULE_RULE_SET] = {"rules", "matches an exclude pattern of a rule set", "rules", "none"},
    [WA_RULE_HOPS] = {"hops", "lies behind more than 20 redirects or embeds in a row"},
    [WA_RULE_FOLDER] = {"folder", "lies outside the seeds' folders", "include", "REGEX"},
    [WA_RULE_OFFSITE] = {"offsite", "is on another host", "offsite", "N"},
    [WA_RULE_NO_SITEMAPS] = {"sitemaps", "is a sitemap, and none are read", "sitemaps", "listed"},
    [WA_RULE_NOFOLLOW] = {"nofollow", "is linked only from pages that say nofollow", "robots",
                          "ignore"},
    [WA_RULE_DEPTH] = {"depth", "lies deeper than the depth allows", "depth", "all"},
    [WA_RULE_FILTER] = {"filter", "was refused by the program that ran the crawl"},
    [WA_RULE_TRAP] = {"trap", "lies among pages that have stopped bringing anything new",
                      "trap-limit", "none"},
    [WA_RULE_KEEP] = {"keep", "is of a format that is not kept", "keep", "FORMAT"},
    [WA_RULE_ROBOTS] = {"robots", "is disallowed by robots.txt", "robots", "ignore"},
    [WA_RULE_ADDRESS] = {"address", "is on a loopback, private or link-local address",
                         "allow-addresses", "ADDRESS"},
    [WA_RULE_RESTRAINT] = {"restraint", "is on a domain or an address that the store excludes"},
    [WA_RULE_BLOCK] = {"block", "was blocked by an administrator"},
    [WA_RULE_MAX_URLS] = {"max-urls", "came after the last URL that the budget allows", "max-urls",
                          "none"},
    [WA_RULE_MAX_BYTES] = {"max-bytes", "came after the last byte that the budget allows",
                           "max-bytes", "none"},
};

const webarc_crawl_rule_info *webarc_crawl_rule_at(size_t index)
{
    return index < WA_RULE_COUNT ? &rules[index] : NULL;
}

const char *wa_rule_name(wa_rule rule)
{
    return rules[rule].name;
}

wa_rule wa_rule_named(wa_str name)
{
    wa_rule rule = 0;
    while (rule < WA_RULE_COUNT && !wa_str_is(name, rules[rule].name))
        rule++;
    return rule;
}
