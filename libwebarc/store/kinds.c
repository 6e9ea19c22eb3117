#include "store/kinds.h"

#include "base/argument.h"
#include "base/suggest.h"
#include "store/kinds/tables.h"

const wa_kind *wa_kind_of(webarc_kind kind)
{
    static const wa_kind *const tables[] = {wa_harvest_kinds, wa_access_kinds, wa_document_kinds,
                                            wa_catalog_kinds, wa_search_kinds, wa_schedule_kinds,
                                            wa_report_kinds};
    for (size_t i = 0; i < WA_COUNT(tables); i++)
        for (const wa_kind *found = tables[i]; found->name; found++)
            if (found->kind == kind)
                return found;
    return NULL;
}

bool wa_kind_withholds(const wa_kind *kind, const wa_column *column, const wa_actor *actor)
{
    for (const webarc_field *field = kind->for_staff; field && *field; field++)
        if (*field == column->info.field)
            return !wa_actor_is_staff(actor);
    return false;
}

webarc_status wa_kind_column(const wa_column **out, const wa_kind *kind, webarc_field field)
{
    for (size_t i = 0; i < kind->column_count; i++) {
        *out = &kind->columns[i];
        if ((*out)->info.field == field)
            return WEBARC_OK;
    }
    return wa_fail(WEBARC_ERR_INVALID, "`field` is not one of a %s's", kind->name);
}

const webarc_field_info *webarc_field_at(webarc_kind kind, size_t index)
{
    const wa_kind *table = wa_kind_of(kind);
    return table && index < table->column_count ? &table->columns[index].info : NULL;
}

webarc_status webarc_field_find(const webarc_field_info **out, webarc_kind kind, const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED_THAT(kind, wa_kind_of(kind), "is out of range");
    WA_NEED_TEXT(name);
    wa_suggestion nearest = {.typed = name};
    for (size_t i = 0; (*out = webarc_field_at(kind, i)); i++)
        if (wa_suggestion_try(&nearest, (*out)->name))
            return WEBARC_OK;
    wa_suggestion_explain(&nearest, "field");
    return WEBARC_ERR_INVALID;
}
