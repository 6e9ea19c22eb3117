#include "change/cleaner.h"

#include "change/rules.h"
#include "store/capture.h"
#include "store/rule_set.h"

struct wa_cleaner {
    wa_cleaning cleaning;
    webarc_task *task;
};

webarc_status wa_cleaner_new(wa_cleaner **out, wa_db *db, const webarc_settings *settings)
{
    WA_SETTINGS(rules);
    WA_AUTO(wa_cleaner_free_p) wa_cleaner *cleaner = calloc(1, sizeof *cleaner);
    if (!cleaner)
        return wa_no_memory();
    WA_TRY(wa_rule_sets_gather(&rules, db, settings));
    WA_TRY(wa_rules_compile(&cleaner->cleaning, rules));
    *out = WA_TAKE(cleaner);
    return WEBARC_OK;
}

void wa_cleaner_free(wa_cleaner *cleaner)
{
    if (cleaner)
        wa_cleaning_free(&cleaner->cleaning);
    free(cleaner);
}

void wa_cleaner_heed(wa_cleaner *cleaner, webarc_task *task)
{
    cleaner->task = task;
}

static webarc_status load(wa_source *out, const wa_cleaner *cleaner, webarc_store *store,
                          int64_t capture_id)
{
    WA_ROW(capture);
    WA_TRY(wa_capture_in_row(&capture, store, capture_id));
    return wa_source_of_capture(out, store, capture, cleaner->task);
}

webarc_status wa_cleaned_text_of(wa_buf *out, wa_cleaner *cleaner, webarc_store *store,
                                 int64_t capture_id)
{
    WA_SOURCE(source);
    wa_buf_clear(out);
    WA_TRY(load(&source, cleaner, store, capture_id));
    return wa_cleaning_apply(out, &cleaner->cleaning, &source);
}

webarc_status wa_cleaned_texts_of(wa_buf *old_text, wa_buf *new_text, wa_cleaner *cleaner,
                                  webarc_store *store, int64_t old_id, int64_t new_id)
{
    WA_SOURCE_PAIR(sources);
    WA_TRY(load(&sources.old, cleaner, store, old_id));
    WA_TRY(load(&sources.new, cleaner, store, new_id));
    return wa_cleaning_apply_to_both(old_text, new_text, &cleaner->cleaning, &sources);
}

const char *wa_cleaner_complaint(const wa_cleaner *cleaner)
{
    return cleaner->cleaning.given_up > 0 ? cleaner->cleaning.runaway.message : NULL;
}
