/* Finding what differs between the two copies on a worksheet. */
#ifndef WA_CHANGE_COMPARE_H
#define WA_CHANGE_COMPARE_H

#include "change/cleaner.h"
#include "change/worksheet.h"

/* The sums over pages and documents, each of which weighs one. */
typedef struct wa_balance {
    int64_t before; /* how many the old copy has */
    int64_t added, modified, moved, removed;
    double lost;    /* the removed, and of each modified one the share of its words that is gone */
    double altered; /* likewise, with the words that each has gained */
} wa_balance;

/* Compares only the pages and documents. Without a cleaner it reads no text. */
webarc_status wa_compare_pages(wa_balance *out, const wa_worksheet *sheet, wa_cleaner *cleaner);

/* Compares every URL, and leaves a table `difference` as store/kinds/report.c reads it. */
webarc_status wa_compare_all(const wa_worksheet *sheet, wa_cleaner *cleaner);

/* A share in hundredths of a percent. Only nothing gives 0. */
int64_t wa_hundredths(double part, double whole);

#endif
