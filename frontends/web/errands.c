#include "web/errands.h"

#include <time.h>

enum {
    MOST_ERRANDS = 64,
    MOST_AT_ONCE = 3, /* of those for pages, and as many of the others */
    KEPT_MS = 24 * 60 * 60 * 1000,
    KEPT_FOR_PAGE_MS = 30 * 1000 /* after which the store may well say something else */
};

static webarc_time now(void)
{
    struct timespec clock;
    clock_gettime(CLOCK_REALTIME, &clock);
    return (webarc_time)clock.tv_sec * 1000 + clock.tv_nsec / 1000000;
}

static bool is_for_page(const web_errand *errand)
{
    return errand->page.length > 0;
}

void web_errand_free(web_errand *errand)
{
    if (!errand)
        return;
    if (errand->all)
        pthread_join(errand->thread, NULL);
    if (errand->state && errand->kind->release)
        errand->kind->release(errand->state);
    json_decref(errand->data);
    webarc_task_free(errand->task);
    web_text_free(&errand->user);
    web_text_free(&errand->title);
    web_text_free(&errand->mistake);
    web_text_free(&errand->page);
    free(errand);
}

void web_errand_view_free(web_errand_view *view)
{
    json_decref(view->facts);
    json_decref(view->data);
}

static bool has_turn(const web_errand *errand)
{
    int ahead = 0;
    for (const web_errand *other = errand->all->oldest; other != errand; other = other->next)
        ahead += !other->ended && is_for_page(other) == is_for_page(errand);
    return ahead < MOST_AT_ONCE;
}

/* False if it was cancelled first. */
static bool wait_for_turn(web_errand *errand)
{
    web_errands *all = errand->all;
    pthread_mutex_lock(&all->lock);
    while (!errand->is_cancelled && !has_turn(errand))
        pthread_cond_wait(&all->changed, &all->lock);
    bool has_begun = errand->has_begun = !errand->is_cancelled;
    pthread_mutex_unlock(&all->lock);
    return has_begun;
}

static webarc_status work(web_errand *errand)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(webarc_store_connect(&store, errand->all->path, errand->all->database, 0));
    TRY(webarc_store_act_as(store, errand->user.data, errand->role));
    errand->store = store;
    return end_is_ok(errand->kind->work(errand));
}

static void *run(void *context)
{
    web_errand *errand = context;
    webarc_status status = wait_for_turn(errand) ? work(errand) : WEBARC_ERR_CANCELLED;
    pthread_mutex_lock(&errand->all->lock);
    if (status != WEBARC_OK && status != WEBARC_ERR_CANCELLED)
        web_text_put(&errand->mistake,
                     status == WEBARC_ERR_MEMORY ? "out of memory" : webarc_error_message());
    errand->store = NULL;
    errand->status = status;
    errand->ended = now();
    pthread_cond_broadcast(&errand->all->changed);
    pthread_mutex_unlock(&errand->all->lock);
    return NULL;
}

/* Ids start at the time, so that an address from before a restart finds nothing. */
void web_errands_init(web_errands *all, const char *path, const char *database)
{
    *all = (web_errands){path, database, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                         .last_id = now()};
}

static void cancel(web_errand *errand)
{
    errand->is_cancelled = true;
    webarc_task_cancel(errand->task);
    pthread_cond_broadcast(&errand->all->changed);
}

static web_errand *unlink_at(web_errand **link)
{
    web_errand *errand = *link;
    *link = errand->next;
    errand->next = NULL;
    return errand;
}

void web_errands_close(web_errands *all)
{
    pthread_mutex_lock(&all->lock);
    for (web_errand *errand = all->oldest; errand; errand = errand->next)
        cancel(errand);
    while (all->oldest) {
        while (!all->oldest->ended)
            pthread_cond_wait(&all->changed, &all->lock);
        web_errand_free(unlink_at(&all->oldest));
    }
    pthread_mutex_unlock(&all->lock);
}

/* Drops those that ended long ago, and if need be the oldest that have ended. Counts the rest. */
static int make_room(web_errands *all)
{
    int count = 0;
    for (const web_errand *errand = all->oldest; errand; errand = errand->next)
        count++;
    for (web_errand **link = &all->oldest; *link;) {
        webarc_time ended = (*link)->ended, kept = is_for_page(*link) ? KEPT_FOR_PAGE_MS : KEPT_MS;
        if (ended && (count >= MOST_ERRANDS || now() - ended > kept)) {
            web_errand_free(unlink_at(link));
            count--;
        } else {
            link = &(*link)->next;
        }
    }
    return count;
}

static void insert(web_errands *all, web_errand *errand)
{
    web_errand **link = &all->oldest;
    while (*link && (*link)->id < errand->id)
        link = &(*link)->next;
    errand->next = *link;
    *link = errand;
}

webarc_status web_errands_add(int64_t *id, web_errands *all, web_errand *errand)
{
    pthread_mutex_lock(&all->lock);
    *id = errand->id = ++all->last_id;
    errand->asked = now();
    errand->all = all;
    bool is_started =
        make_room(all) < MOST_ERRANDS && pthread_create(&errand->thread, NULL, run, errand) == 0;
    if (is_started)
        insert(all, errand);
    pthread_mutex_unlock(&all->lock);
    if (is_started)
        return WEBARC_OK;
    errand->all = NULL;
    web_errand_free(errand);
    return WEBARC_ERR_BUSY;
}

int64_t web_errands_find(web_errands *all, const char *user, const char *page)
{
    int64_t id = 0;
    pthread_mutex_lock(&all->lock);
    make_room(all);
    for (const web_errand *errand = all->oldest; errand; errand = errand->next)
        if (text_equals(errand->user.data, user) && text_equals(errand->page.data, page))
            id = errand->id;
    pthread_mutex_unlock(&all->lock);
    return id;
}

/* What it points at is NULL if there is none. */
static web_errand **link_to(web_errands *all, const char *user, int64_t id)
{
    web_errand **link = &all->oldest;
    while (*link && ((*link)->id != id || !text_equals((*link)->user.data, user)))
        link = &(*link)->next;
    return link;
}

static const char *state_of(const web_errand *errand)
{
    if (!errand->ended)
        return errand->has_begun ? "running" : "waiting";
    if (errand->status == WEBARC_ERR_CANCELLED)
        return "stopped";
    return errand->status == WEBARC_OK ? "finished" : "failed";
}

static json_t *facts_of(const web_errand *errand)
{
    return json_pack("{s:I, s:o, s:s, s:I, s:I, s:I, s:o?}", "id", (json_int_t)errand->id, "title",
                     web_text_json(&errand->title), "state", state_of(errand), "asked",
                     (json_int_t)errand->asked, "done",
                     (json_int_t)webarc_task_figure(errand->task, WEBARC_FIGURE_DONE), "waiting",
                     (json_int_t)webarc_task_figure(errand->task, WEBARC_FIGURE_WAITING), "mistake",
                     web_text_json(&errand->mistake));
}

static webarc_status copy_view(web_errand_view *out, const web_errand *errand)
{
    bool has_data = errand->ended && errand->status == WEBARC_OK;
    *out = (web_errand_view){errand->kind, errand->status, facts_of(errand),
                             has_data ? json_deep_copy(errand->data) : NULL};
    return out->facts && (out->data || !has_data) ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

webarc_status web_errands_look(web_errand_view *out, web_errands *all, const char *user, int64_t id,
                               int patience)
{
    webarc_time until = now() + patience;
    const struct timespec deadline = {until / 1000, until % 1000 * 1000000};
    const web_errand *errand;
    pthread_mutex_lock(&all->lock);
    for (int late = 0; (errand = *link_to(all, user, id)) && !errand->ended && !late;)
        late = pthread_cond_timedwait(&all->changed, &all->lock, &deadline);
    webarc_status status = errand ? copy_view(out, errand) : WEBARC_END;
    pthread_mutex_unlock(&all->lock);
    return status;
}

json_t *web_errands_list(web_errands *all, const char *user)
{
    SCOPED(json) json_t *list = json_array();
    bool has_failed = false;
    pthread_mutex_lock(&all->lock);
    for (const web_errand *errand = all->oldest; errand; errand = errand->next)
        if (text_equals(errand->user.data, user) && !is_for_page(errand))
            has_failed |= json_array_insert_new(list, 0, facts_of(errand)) != 0;
    pthread_mutex_unlock(&all->lock);
    return has_failed ? NULL : TAKE(list);
}

void web_errands_cancel(web_errands *all, const char *user, int64_t id)
{
    pthread_mutex_lock(&all->lock);
    web_errand *errand = *link_to(all, user, id);
    if (errand)
        cancel(errand);
    pthread_mutex_unlock(&all->lock);
}

web_errand *web_errands_take(web_errands *all, const char *user, int64_t id)
{
    pthread_mutex_lock(&all->lock);
    web_errand **link = link_to(all, user, id);
    web_errand *errand = *link && (*link)->ended ? unlink_at(link) : NULL;
    pthread_mutex_unlock(&all->lock);
    return errand;
}

void web_errands_put_back(web_errands *all, web_errand *errand)
{
    pthread_mutex_lock(&all->lock);
    insert(all, errand);
    pthread_mutex_unlock(&all->lock);
}
