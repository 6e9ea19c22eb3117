/* Cursors for the library's own use, and those over rows that are worked out and not stored. */
#ifndef WA_STORE_CURSOR_H
#define WA_STORE_CURSOR_H

#include "store/row.h"

WA_DEFINE_AUTO(webarc_cursor, webarc_cursor_free)

/* As webarc_query_run, but a NULL query lists all the rows of that kind. */
webarc_status wa_cursor_open(webarc_cursor **out, webarc_store *store, webarc_kind kind,
                             const webarc_query *query);

/* Each kind embeds one as its member `maker`. */
typedef struct wa_row_maker wa_row_maker;
struct wa_row_maker {
    /* Fills in the next row, whose text must last until the next call; or gives WEBARC_END. */
    webarc_status (*make)(wa_row_maker *self, wa_row *row);
    void (*release)(wa_row_maker *self);
};

/* The cursor takes over `maker`, unless this fails. */
webarc_status wa_cursor_of_maker(webarc_cursor **out, webarc_kind kind, wa_row_maker *maker);

/* The maker of a cursor of that kind; otherwise NULL. */
wa_row_maker *wa_cursor_maker(const webarc_cursor *cursor, webarc_kind kind);

/* Runs a query of a kind that is apart on the database that has its rows. The cursor takes that
 * over, unless this fails. Whoever filled it has checked what the store's actor may see. */
webarc_status wa_cursor_apart(webarc_cursor **out, webarc_store *store, const webarc_query *query,
                              wa_db **db);

#endif
