/* The kinds of row that a search gives. */
#include "store/kinds/tables.h"

#include <webarc/search.h>

/* clang-format off */
#define HIT(...) WA_COLUMN(HIT, webarc_hit, __VA_ARGS__, NULL, NULL)
#define COUNTS(...) WA_COLUMN(HIT_COUNTS, webarc_hit_counts, __VA_ARGS__, NULL, NULL)

static const wa_column hit_columns[] = {
    HIT(URL, url, TEXT),
    HIT(TITLE, title, TEXT),
    HIT(SNIPPET, snippet, TEXT),
    HIT(HIGHLIGHTS, highlights, LIST),
    HIT(SITE, site, TEXT),
    HIT(FORMAT, format, TEXT),
    HIT(TIME, time, TIME),
    HIT(SNAPSHOT, snapshot, INTEGER),
    HIT(CURRENT, current, BOOLEAN),
    HIT(CAPTURE, capture, TEXT),
    HIT(DOCUMENT, document, TEXT),
    HIT(RECORD, record, TEXT),
    HIT(VERSIONS, versions, PAIRS),
};

static const wa_column counts_columns[] = {
    COUNTS(HITS, hits, INTEGER),
    COUNTS(CAPPED, capped, BOOLEAN),
    COUNTS(SITES, sites, COUNTS),
    COUNTS(FORMATS, formats, COUNTS),
    COUNTS(YEARS, years, COUNTS),
};

const wa_kind wa_search_kinds[] = {
    {WEBARC_KIND_HIT, "hit", NULL, NULL, hit_columns, WA_COUNT(hit_columns)},
    {WEBARC_KIND_HIT_COUNTS, "count of hits", NULL, NULL, counts_columns, WA_COUNT(counts_columns)},
    {0},
};
/* clang-format on */
