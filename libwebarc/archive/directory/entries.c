#include "archive/directory/entries.h"

#include "base/task.h"

void wa_entries_add(wa_entries *entries, webarc_import_entry entry)
{
    entry.site = wa_arena_keep(&entries->texts, wa_str_of(entry.site));
    entry.record = wa_arena_keep(&entries->texts, wa_str_of(entry.record));
    entry.detail = wa_arena_keep(&entries->texts, wa_str_of(entry.detail));
    wa_buf_add(&entries->held, (wa_str){(const char *)&entry, sizeof entry});
}

webarc_status wa_entries_tell(wa_entries *entries)
{
    webarc_import_entry entry;
    WA_TRY(wa_buf_status(&entries->held));
    WA_TRY(wa_arena_status(&entries->texts));
    for (size_t at = 0; at < entries->held.len; at += sizeof entry) {
        memcpy(&entry, entries->held.data + at, sizeof entry);
        wa_task_add(entries->task, WEBARC_FIGURE_DONE,
                    entry.effect <= WEBARC_IMPORT_EFFECT_UNCHANGED);
        wa_task_add(entries->task, WEBARC_FIGURE_FAILED,
                    entry.effect == WEBARC_IMPORT_EFFECT_SKIPPED);
        if (entries->on_entry)
            entries->on_entry(&entry, entries->context);
    }
    wa_entries_free(entries);
    return WEBARC_OK;
}

void wa_entries_free(wa_entries *entries)
{
    wa_buf_free(&entries->held);
    wa_arena_free(&entries->texts);
}
