#include "store/event.h"

webarc_status wa_event_add(wa_db *db, const char *type, int64_t site_id, int64_t snapshot,
                           const char *detail)
{
    return wa_db_post(db,
                      "INSERT INTO event (time, type, site_id, snapshot_number, detail)"
                      " VALUES (?1, ?2, ?3, ?4, ?5)",
                      WA_ARGS(wa_int(wa_db_now(db)), wa_text(type), wa_positive(site_id),
                              wa_positive(snapshot), wa_text(detail)));
}

webarc_status wa_event_add_alone(wa_db *db, const char *type, int64_t site_id, int64_t snapshot,
                                 const char *detail)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_event_add(db, type, site_id, snapshot, detail));
    return wa_transaction_commit(&transaction);
}
