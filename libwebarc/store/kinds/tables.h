/* The tables of kinds, by subject. Each ends with a kind that has no name. */
#ifndef WA_STORE_KINDS_TABLES_H
#define WA_STORE_KINDS_TABLES_H

#include "store/kinds.h"

extern const wa_kind wa_harvest_kinds[];
extern const wa_kind wa_access_kinds[];
extern const wa_kind wa_document_kinds[];
extern const wa_kind wa_catalog_kinds[];
extern const wa_kind wa_search_kinds[];
extern const wa_kind wa_schedule_kinds[];
extern const wa_kind wa_report_kinds[];

#endif
