/* A journal's issues, and their URLs under a pattern such as "http://example.org/{year}/{n}/". */
#ifndef WA_CRAWL_SERIAL_ISSUE_H
#define WA_CRAWL_SERIAL_ISSUE_H

#include "format/template.h"

enum {
    WA_SPELLING_SIZE = 32
};

/* What the pattern has no slot for is 0. */
typedef struct wa_issue {
    int year, volume;
    int first, last; /* differ in a double issue; 0 in a special one that has no number */
    bool is_special;
    char spelling[WA_SPELLING_SIZE]; /* what stands for {n}: "7", "02-03", "4a", "special" */
} wa_issue;

/* A URL from its host on, without "www.": what stays when a site moves to https. */
wa_str wa_issue_address(wa_str url);

/* Reads a URL by the pattern. A number matches with or without padding. */
bool wa_issue_match(wa_issue *out, wa_str pattern, wa_str url);

void wa_issue_add_url(wa_buf *out, wa_str pattern, const wa_issue *issue);

/* "2026/2-3" */
void wa_issue_add_label(wa_buf *out, const wa_issue *issue);

/* The year or else the volume: what the numbers may start again with. */
static inline int wa_issue_period(const wa_issue *issue)
{
    return issue->year ? issue->year : issue->volume;
}

/* The regular issue `number` that lies `years` after `from`. */
static inline wa_issue wa_issue_after(const wa_issue *from, int years, int number)
{
    return (wa_issue){from->year ? from->year + years : 0, from->volume ? from->volume + years : 0,
                      number, number};
}

/* Issues in the order of their numbers. All zeroes is the empty list. */
typedef struct wa_issues {
    wa_issue *items;
    size_t count, capacity;
} wa_issues;

void wa_issues_free(wa_issues *issues);

/* Whether it has the issue, or for a regular one any that shares a number with it. */
bool wa_issues_cover(const wa_issues *issues, const wa_issue *issue);

/* Adds it, unless it is covered. */
webarc_status wa_issues_add(wa_issues *issues, const wa_issue *issue);

#endif
