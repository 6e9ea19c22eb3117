#include "store/kinds/catalog.h"
#include "store/kinds/tables.h"

const char *const wa_record_state_names[] = {"draft", "published", "withdrawn", NULL};
const char *const wa_resource_names[] = {"outside", "site", "page", "document", "documents", NULL};
const char *const wa_link_names[] = {"unchecked", "ok",      "moved", "failing",
                                     "broken",    "refused", NULL};

/* clang-format off */
#define CARD(...) WA_COLUMN(CARD, webarc_card, __VA_ARGS__)
#define REVISION(...) WA_COLUMN(REVISION, webarc_revision, __VA_ARGS__)
#define ITEMS(FIELD, member) CARD(FIELD, member, LIST, NULL, "r." #member, WA_FORM_ITEMS)

static const wa_column card_columns[] = {
    CARD(ID, id, TEXT, NULL, "r.public_id", WA_FORM_PLAIN, "r.public_id"),
    CARD(STATE, state, ENUM, wa_record_state_names, "r.state"),
    CARD(HEADING, heading, TEXT, NULL, "nullif(r.heading, '')", WA_FORM_PLAIN, "r.heading"),
    ITEMS(TITLE, title),
    ITEMS(CREATOR, creator),
    ITEMS(SUBJECT, subject),
    ITEMS(DESCRIPTION, description),
    ITEMS(PUBLISHER, publisher),
    ITEMS(CONTRIBUTOR, contributor),
    ITEMS(DATE, date),
    ITEMS(TYPE, type),
    ITEMS(FORMAT, format),
    ITEMS(IDENTIFIER, identifier),
    ITEMS(SOURCE, source),
    ITEMS(LANGUAGE, language),
    ITEMS(RELATION, relation),
    ITEMS(COVERAGE, coverage),
    ITEMS(RIGHTS, rights),
    CARD(RESOURCE, resource, ENUM, wa_resource_names, "r.resource"),
    CARD(SITE, site, TEXT, NULL, "s.name"),
    CARD(URL, url, TEXT, NULL, "r.url"),
    ITEMS(DOCUMENTS, documents),
    CARD(EXTERNAL_ID, external_id, TEXT, NULL, "r.external_id"),
    CARD(COLLECTIONS, collections, LIST, NULL,
          "(SELECT CAST(json_group_array(name) AS TEXT) FROM"
          " (SELECT k.name FROM " WA_RECORD_COLLECTIONS " ORDER BY k.name) named)",
          WA_FORM_COLLECTIONS),
    CARD(YEARS, years, TEXT, NULL, "r.years"),
    CARD(CONTENT, content, TEXT, NULL, "r.content"),
    CARD(COST, cost, TEXT, NULL, "r.cost"),
    ITEMS(INDEXED_IN, indexed_in),
    CARD(OWNER, owner, TEXT, NULL, "r.owner"),
    CARD(REVISION, revision, INTEGER, NULL, "r.revision"),
    CARD(ADDED, added, TIME, NULL, "r.added"),
    CARD(CHANGED, changed, TIME, NULL, "r.datestamp", WA_FORM_PLAIN, "r.datestamp"),
    CARD(PUBLISHED, published, TIME, NULL, "r.published"),
    CARD(LINK, link, ENUM, wa_link_names, "r.link"),
    CARD(LINK_CHECKED, link_checked, TIME, NULL, "nullif(r.link_checked, 0)"),
    CARD(LINK_DETAIL, link_detail, TEXT, NULL, "r.link_detail"),
};

static const wa_column revision_columns[] = {
    REVISION(RECORD, record, TEXT, NULL, "r.public_id"),
    REVISION(NUMBER, number, INTEGER, NULL, "h.number"),
    REVISION(TIME, time, TIME, NULL, "h.time"),
    REVISION(WHO, who, TEXT, NULL, "h.who"),
    REVISION(STATE, state, ENUM, wa_record_state_names, "h.state"),
    REVISION(TERMS, terms, LIST, NULL, "h.terms", WA_FORM_ITEMS),
    REVISION(REMOVED, removed, LIST, NULL, "h.removed"),
    REVISION(ADDED, added, LIST, NULL, "h.added"),
    REVISION(SITE, site, TEXT, NULL, "s.name"),
};

#define ITS_SITE " LEFT JOIN site s ON s.id = r.site_id"

const wa_kind wa_catalog_kinds[] = {
    {WEBARC_KIND_CARD, "record", "record r" ITS_SITE,
     "r.id", card_columns, WA_COUNT(card_columns), .sight = wa_sight_of_record,
     .for_staff = (const webarc_field[]){WEBARC_CARD_OWNER, WEBARC_CARD_LINK_DETAIL, 0}},
    {WEBARC_KIND_REVISION, "revision",
     "record_revision h JOIN record r ON r.id = h.record_id" ITS_SITE,
     "h.id", revision_columns, WA_COUNT(revision_columns), .sight = wa_sight_of_staff},
    {0},
};
/* clang-format on */

webarc_record_state wa_record_state_named(wa_str name)
{
    return (webarc_record_state)wa_str_index(name, wa_record_state_names);
}
