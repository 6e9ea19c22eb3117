#include "archive/judge.h"

#include <inttypes.h>
#include <stdio.h>

#include "archive/carry.h"
#include "format/timetable.h"
#include "store/event.h"
#include "store/kinds.h"
#include "store/settings.h"
#include "store/snapshot.h"

webarc_status wa_assessment_begin(wa_assessment *out, wa_db *db, const wa_lease *lease,
                                  int64_t snapshot_id, int64_t number)
{
    WA_ROWS(rows);
    *out =
        (wa_assessment){snapshot_id, number, .verdict = WEBARC_VERDICT_NONE, .ended = WEBARC_NONE};
    if (lease->number == 1)
        return WEBARC_OK;
    webarc_status status = wa_db_query(&rows, db,
                                       "SELECT n.id, n.number FROM site s JOIN snapshot n"
                                       " ON n.site_id = s.id AND n.number = s.current_number"
                                       " WHERE s.id = ?1",
                                       WA_ARGS(wa_int(lease->site_id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    out->baseline_id = wa_rows_int(&rows, 0);
    out->baseline_number = wa_rows_int(&rows, 1);
    return WEBARC_OK;
}

/* clang-format off */
static const char predecessor_sql[] =
    "SELECT n.id, n.number FROM snapshot n WHERE n.site_id = ?1 AND n.pruned IS NULL"
    " AND n.verdict NOT IN ('held', 'rejected') AND " WA_MOMENT_OF("n") " <= ?2"
    " ORDER BY " WA_MOMENT_OF("n") " DESC, n.number DESC LIMIT 1";
/* clang-format on */

webarc_status wa_assessment_date(wa_assessment *assessment, wa_db *db, const wa_lease *lease,
                                 webarc_time ended)
{
    WA_ROWS(rows);
    int64_t current = 0, moment = ended / 1000;
    assessment->ended = ended;
    if (assessment->baseline_id)
        WA_TRY(wa_db_int(&current, db, "SELECT " WA_MOMENT_OF("n") " FROM snapshot n WHERE id = ?1",
                         WA_ARGS(wa_int(assessment->baseline_id))));
    if (!(assessment->is_past = moment < current))
        return WEBARC_OK;
    webarc_status status =
        wa_db_query(&rows, db, predecessor_sql, WA_ARGS(wa_int(lease->site_id), wa_int(moment)));
    assessment->baseline_id = status == WEBARC_OK ? wa_rows_int(&rows, 0) : 0;
    assessment->baseline_number = status == WEBARC_OK ? wa_rows_int(&rows, 1) : 0;
    return wa_end_is_ok(status);
}

static webarc_status compare(wa_assessment *a, const wa_worksheet *sheet,
                             const webarc_settings *settings)
{
    WA_AUTO(wa_cleaner_free_p) wa_cleaner *cleaner = NULL;
    if (wa_settings_is(settings, WA_SET_JUDGE_BY, "bytes"))
        return wa_compare_pages(&a->balance, sheet, NULL);
    WA_TRY(wa_cleaner_new(&cleaner, sheet->store->db, settings));
    wa_cleaner_heed(cleaner, sheet->task);
    WA_TRY(wa_compare_pages(&a->balance, sheet, cleaner));
    if (!wa_cleaner_complaint(cleaner))
        return WEBARC_OK;
    snprintf(a->complaint, sizeof a->complaint, "%s", wa_cleaner_complaint(cleaner));
    wa_store_log(sheet->store, WEBARC_LOG_LEVEL_WARNING, "%s", a->complaint);
    return WEBARC_OK;
}

static void conclude(wa_assessment *a, const webarc_settings *settings)
{
    const wa_balance *b = &a->balance;
    a->lost = wa_hundredths(b->lost, (double)b->before);
    a->changed = wa_hundredths(b->altered + (double)b->added, (double)(b->before + b->added));
    bool holds_on_loss = wa_settings_is(settings, WA_SET_HOLD_ON, "loss");
    int64_t figure = holds_on_loss ? a->lost : a->changed;
    if (a->is_past || figure <= wa_settings_number(settings, WA_SET_THRESHOLD, 0)) {
        bool differs = b->added + b->modified + b->moved + b->removed > 0;
        a->verdict = differs ? WEBARC_VERDICT_CHANGED : WEBARC_VERDICT_UNCHANGED;
        return;
    }
    a->verdict = WEBARC_VERDICT_HELD;
    snprintf(a->detail, sizeof a->detail, "%" PRId64 ".%02" PRId64 "%% %s since snapshot %" PRId64,
             figure / 100, figure % 100, holds_on_loss ? "is lost" : "has changed",
             a->baseline_number);
}

webarc_status wa_judge(wa_assessment *assessment, webarc_store *store, const wa_lease *lease,
                       const webarc_settings *settings, webarc_task *task)
{
    WA_AUTO(wa_worksheet_close) wa_worksheet sheet = {store, task};
    assessment->verdict = WEBARC_VERDICT_FIRST;
    if (!assessment->baseline_id)
        return WEBARC_OK;
    WA_TRY(wa_worksheet_open(&sheet));
    WA_TRY(wa_worksheet_load(&sheet, WA_SIDE_OLD, assessment->baseline_id));
    WA_TRY(wa_worksheet_load_own(&sheet, WA_SIDE_NEW, assessment->snapshot_id));
    WA_TRY(wa_carry(&sheet, lease, assessment->snapshot_id, settings));
    WA_TRY(compare(assessment, &sheet, settings));
    assessment->sets_pace =
        wa_timetable_is_auto(&(wa_bounds){0}, wa_settings_text(settings, WA_SET_SCHEDULE));
    conclude(assessment, settings);
    return WEBARC_OK;
}

webarc_status wa_assessment_save(const wa_assessment *assessment, wa_db *db)
{
    const wa_assessment *a = assessment;
    const wa_balance *b = &a->balance;
    if (a->ended != WEBARC_NONE)
        WA_TRY(wa_db_post(db, "UPDATE snapshot SET ended = ?2 WHERE id = ?1",
                          WA_ARGS(wa_int(a->snapshot_id), wa_int(a->ended))));
    if (!a->baseline_id)
        return WEBARC_OK;
    if (a->verdict == WEBARC_VERDICT_NONE)
        return wa_db_post(db, "UPDATE snapshot SET baseline_number = ?2 WHERE id = ?1",
                          WA_ARGS(wa_int(a->snapshot_id), wa_int(a->baseline_number)));
    return wa_db_post(db,
                      "UPDATE snapshot SET (baseline_number, lost_hundredths, changed_hundredths,"
                      " added, modified, moved, removed) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)"
                      " WHERE id = ?1",
                      WA_ARGS(wa_int(a->snapshot_id), wa_int(a->baseline_number), wa_int(a->lost),
                              wa_int(a->changed), wa_int(b->added), wa_int(b->modified),
                              wa_int(b->moved), wa_int(b->removed)));
}

static const char *event_of(webarc_verdict verdict)
{
    switch (verdict) {
    case WEBARC_VERDICT_HELD:
        return "snapshot-held";
    case WEBARC_VERDICT_APPROVED:
        return "snapshot-approved";
    case WEBARC_VERDICT_REJECTED:
        return "snapshot-rejected";
    default:
        return NULL;
    }
}

webarc_status wa_assessment_pass(const wa_assessment *assessment, wa_db *db, const wa_lease *lease)
{
    webarc_verdict verdict = assessment->verdict;
    if (verdict == WEBARC_VERDICT_NONE)
        return WEBARC_OK;
    WA_TRY(wa_db_post(
        db, "UPDATE snapshot SET verdict = ?2, finishing = '" WA_FIRST_STEP "' WHERE id = ?1",
        WA_ARGS(wa_int(assessment->snapshot_id), wa_text(wa_verdict_names[verdict]))));
    if (assessment->complaint[0])
        WA_TRY(wa_event_add(db, "cleaning-failed", lease->site_id, assessment->number,
                            assessment->complaint));
    if (event_of(verdict))
        WA_TRY(wa_event_add(db, event_of(verdict), lease->site_id, assessment->number,
                            assessment->detail));
    if (verdict == WEBARC_VERDICT_HELD || verdict == WEBARC_VERDICT_REJECTED || assessment->is_past)
        return WEBARC_OK;
    if (assessment->sets_pace)
        WA_TRY(wa_db_post(db, "UPDATE site SET due = NULL WHERE id = ?1",
                          WA_ARGS(wa_int(lease->site_id))));
    return wa_db_post(db, "UPDATE site SET current_number = ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(lease->site_id), wa_int(assessment->number)));
}
