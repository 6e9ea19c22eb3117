/* What an actor may see. Every way out of a store asks here, and nowhere else.
 *
 * The conditions are SQL without parameters, so they fit in any statement on the store's database,
 * and they follow changes of rights and the clock while a statement is in use. Their own tables
 * have names that begin with `x_`. For an administrator each is TRUE. */
#ifndef WA_ACCESS_SIGHT_H
#define WA_ACCESS_SIGHT_H

#include "access/actor.h"
#include "db/db.h"

/* Appends a condition in brackets. */
typedef void wa_sight_fn(wa_buf *sql, const wa_actor *actor);

/* Then there is no need to ask. */
static inline bool wa_sees_all(const wa_actor *actor)
{
    return actor->role == WEBARC_ROLE_ADMINISTRATOR;
}

/* On the capture `c` and its snapshot `n`. It holds for bodies, texts, hits, snippets and counts.
 * For staff it asks only of `c`. */
wa_sight_fn wa_sight_of_capture;

/* On the same two: that only a block keeps the actor from seeing the capture. */
wa_sight_fn wa_sight_of_takedown;

/* As wa_sight_of_capture, of the capture whose row id that SQL gives. It must not name a table `c`
 * or `n`. */
void wa_sight_of_capture_id(wa_buf *sql, const wa_actor *actor, const char *id);

/* For what names a URL and is no capture: that the URL which that SQL gives, if any, is not
 * blocked. */
void wa_sight_of_url(wa_buf *sql, const wa_actor *actor, const char *url);

/* For what belongs to one user, whose name that SQL gives. */
void wa_sight_of_owner(wa_buf *sql, const wa_actor *actor, const char *name);

/* On the site `s`: staff see every one, and others those of which anything is open to them. */
wa_sight_fn wa_sight_of_site;

/* On the record `r`: staff see every one, and others those that are published, whatever may be
 * seen of what they describe. */
wa_sight_fn wa_sight_of_record;

wa_sight_fn wa_sight_of_staff;
wa_sight_fn wa_sight_of_administrators;

/* Appends the rights holder of the capture with that row id, if a rule names one. */
webarc_status wa_holder_add(wa_buf *out, wa_db *db, int64_t capture_id);

typedef enum wa_use {
    WA_USE_DOWNLOAD, /* of a body */
    WA_USE_TEXT,     /* its text, its headers, or a comparison */
    WA_USE_SNIPPET
} wa_use;

/* Call it, outside a transaction, before handing out what a capture holds. It logs the use of
 * research material, and counts open downloads without a name. For staff it does nothing. */
webarc_status wa_note_use(wa_db *db, const wa_actor *actor, int64_t capture_id, wa_use use);

#endif
