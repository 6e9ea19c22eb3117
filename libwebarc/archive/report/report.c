/* A report takes the sites one by one, so its memory does not grow with their number. */
#include "archive/report/attention.h"
#include "archive/report/counter.h"
#include "archive/report/holders.h"
#include "base/argument.h"
#include "base/task.h"
#include "store/cursor.h"
#include "store/query.h"

typedef struct report {
    wa_row_maker maker;
    wa_counter counter;
    webarc_cursor *sites; /* for the section of sites, or that of attention */
    wa_groups groups[WEBARC_SECTION_HOLDER + 1]; /* by section */
    wa_concerns concerns;                        /* of the last site */
    webarc_section section, last_section;
    size_t index; /* of the next group or concern */
} report;

static void free_report(report *self)
{
    for (size_t i = 0; i < WA_COUNT(self->groups); i++)
        wa_groups_free(&self->groups[i]);
    wa_concerns_free(&self->concerns);
    webarc_cursor_free(self->sites);
    wa_counter_close(&self->counter);
    free(self);
}

WA_DEFINE_AUTO(report, free_report)

static wa_count count_for(const webarc_site *site)
{
    return (wa_count){.site_id = wa_row_of(site)->id, .site.name = site->name};
}

static webarc_status add_site(report *self, const webarc_site *site, webarc_task *task)
{
    wa_groups *groups = self->groups;
    wa_count count = count_for(site);
    count.months = &groups[WEBARC_SECTION_MONTH];
    count.formats = &groups[WEBARC_SECTION_FORMAT];
    count.classes = &groups[WEBARC_SECTION_CLASSIFICATION];
    count.task = task;
    WA_TRY(wa_task_tick(task));
    WA_TRY(wa_counter_run(&self->counter, &count));
    if (count.site.sums.captures == 0)
        return WEBARC_OK;
    wa_group *class;
    WA_TRY(wa_groups_find(&class, &groups[WEBARC_SECTION_CLASSIFICATION],
                          wa_str_of(site->classification)));
    wa_group_add(class, count.site_id, &count.site.sums);
    wa_group_add(wa_groups_at(&groups[WEBARC_SECTION_TOTAL], 0), count.site_id, &count.site.sums);
    wa_yield_add(&wa_groups_at(&groups[WEBARC_SECTION_TOTAL], 0)->yield, &count.site.yield);
    wa_task_add(task, WEBARC_FIGURE_BYTES, count.site.sums.bytes);
    WA_TRY(
        wa_groups_rank(&groups[WEBARC_SECTION_TOP_COUNT], WEBARC_SECTION_TOP_COUNT, &count.site));
    return wa_groups_rank(&groups[WEBARC_SECTION_TOP_SIZE], WEBARC_SECTION_TOP_SIZE, &count.site);
}

static webarc_status count_groups(report *self, const webarc_query *sites, webarc_task *task)
{
    WA_AUTO(webarc_cursor_free_p) webarc_cursor *cursor = NULL;
    wa_group *total;
    WA_TRY(wa_groups_find(&total, &self->groups[WEBARC_SECTION_TOTAL], WA_STR("")));
    WA_TRY(wa_cursor_open(&cursor, self->counter.store, WEBARC_KIND_SITE, sites));
    const webarc_site *site;
    webarc_status status;
    while ((status = webarc_site_next(&site, cursor)) == WEBARC_OK)
        WA_TRY(add_site(self, site, task));
    for (size_t section = 0; section < WA_COUNT(self->groups); section++)
        wa_groups_sort(&self->groups[section], (webarc_section)section);
    return wa_end_is_ok(status);
}

static webarc_status next_site(webarc_tally *out, report *self)
{
    const webarc_site *site;
    WA_TRY(webarc_site_next(&site, self->sites));
    wa_count count = count_for(site);
    WA_TRY(wa_counter_run(&self->counter, &count));
    *out = wa_group_tally(&count.site, WEBARC_SECTION_SITE);
    return WEBARC_OK;
}

static webarc_status next_concern(webarc_tally *out, report *self)
{
    while (self->index >= self->concerns.count) {
        const webarc_site *site;
        WA_TRY(webarc_site_next(&site, self->sites));
        self->index = 0;
        WA_TRY(wa_concerns_find(&self->concerns, self->counter.store, site));
    }
    *out = self->concerns.rows[self->index++];
    return WEBARC_OK;
}

static webarc_status next_in_section(webarc_tally *out, report *self)
{
    if (self->section == WEBARC_SECTION_SITE)
        return next_site(out, self);
    if (self->section == WEBARC_SECTION_ATTENTION)
        return next_concern(out, self);
    const wa_group *group = wa_groups_at(&self->groups[self->section], self->index++);
    if (group)
        *out = self->section == WEBARC_SECTION_HOLDER ? wa_holder_tally(group)
                                                      : wa_group_tally(group, self->section);
    return group ? WEBARC_OK : WEBARC_END;
}

static webarc_status make_row(wa_row_maker *maker, wa_row *row)
{
    report *self = WA_CONTAINER(maker, report, maker);
    for (; self->section <= self->last_section; self->section++, self->index = 0) {
        webarc_status status = next_in_section(&row->as.tally, self);
        if (status != WEBARC_END)
            return status;
    }
    return WEBARC_END;
}

static void release(wa_row_maker *maker)
{
    free_report(WA_CONTAINER(maker, report, maker));
}

static bool is_of_kind(const webarc_query *query, webarc_kind kind)
{
    return !query || query->kind->kind == kind;
}

webarc_status webarc_report_run(webarc_cursor **out, webarc_store *store, webarc_section section,
                                const webarc_query *sites, const webarc_query *captures,
                                webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_RANGE(section, WEBARC_SECTION_NONE, WEBARC_SECTION_HOLDER);
    WA_NEED_THAT(sites, is_of_kind(sites, WEBARC_KIND_SITE), "is not a query of sites");
    WA_NEED_THAT(captures, is_of_kind(captures, WEBARC_KIND_CAPTURE), "is not a query of captures");
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "see reports"));
    wa_task_begin(task);
    WA_AUTO(free_report_p) report *self = calloc(1, sizeof *self);
    if (!self)
        return wa_no_memory();
    self->maker = (wa_row_maker){make_row, release};
    self->section = section == WEBARC_SECTION_NONE ? WEBARC_SECTION_MONTH : section;
    self->last_section = section == WEBARC_SECTION_NONE ? WEBARC_SECTION_ATTENTION : section;
    WA_TRY(wa_counter_open(&self->counter, store, captures));
    WA_TRY(wa_cursor_open(&self->sites, store, WEBARC_KIND_SITE, sites));
    if (section == WEBARC_SECTION_HOLDER)
        WA_TRY(wa_holders_count(&self->groups[section], store, self->sites, captures, task));
    else if (section != WEBARC_SECTION_SITE && section != WEBARC_SECTION_ATTENTION)
        WA_TRY(count_groups(self, sites, task));
    WA_TRY(wa_cursor_of_maker(out, WEBARC_KIND_TALLY, &self->maker));
    self = NULL;
    return WEBARC_OK;
}
