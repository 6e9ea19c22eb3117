/* callbacks STORE URL: harvests, and prints a line for each callback.
 *
 * The filter refuses URLs with "refuse" in them, and cancels the task at one with "cancel". Another
 * thread reads p, r and c from standard input, and pauses, resumes or cancels. */
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "host.h"

typedef struct host {
    webarc_store *store;
    webarc_task *task;
    pthread_t thread;
} host;

static host *on_own_thread(void *context)
{
    host *self = context;
    REQUIRE(pthread_equal(self->thread, pthread_self()));
    return self;
}

static void on_log(webarc_log_level level, const char *message, void *context)
{
    on_own_thread(context);
    printf("%s %s\n", level == WEBARC_LOG_LEVEL_WARNING ? "warning" : "info", message);
}

static void on_progress(webarc_task *task, void *context)
{
    on_own_thread(context);
    printf("progress %lld\n", (long long)webarc_task_figure(task, WEBARC_FIGURE_DONE));
}

static void on_capture(const webarc_capture *capture, void *context)
{
    size_t size = 0;
    MUST(host_read(&size, on_own_thread(context)->store, capture->id));
    printf("capture %s %zu\n", capture->url, size);
}

static int on_filter(const webarc_decision *decision, void *context)
{
    host *self = on_own_thread(context);
    printf("filter %s %s\n", decision->url, decision->rule);
    if (strstr(decision->url, "cancel")) {
        webarc_task_cancel(self->task);
        return 0;
    }
    return !strstr(decision->url, "refuse");
}

static void *obey_input(void *task)
{
    for (char order; read(STDIN_FILENO, &order, 1) == 1;) {
        (order == 'p'   ? webarc_task_pause
         : order == 'r' ? webarc_task_resume
                        : webarc_task_cancel)(task);
        printf("obeyed %c\n", order);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3);
    setvbuf(stdout, NULL, _IOLBF, 0);
    host self = {.thread = pthread_self()};
    webarc_crawl *crawl;
    pthread_t listener;
    MUST(webarc_store_open(&self.store, argv[1], WEBARC_OPEN_CREATE));
    MUST(webarc_task_new(&self.task));
    MUST(host_crawl_new(&crawl, self.store, argv[2]));
    MUST(webarc_store_on_log(self.store, on_log, &self));
    MUST(webarc_task_on_progress(self.task, on_progress, &self));
    MUST(webarc_crawl_on_capture(crawl, on_capture, &self));
    MUST(webarc_crawl_on_filter(crawl, on_filter, &self));
    REQUIRE(pthread_create(&listener, NULL, obey_input, self.task) == 0);
    webarc_status status = webarc_crawl_run(crawl, self.task);
    printf("end %s\n", status == WEBARC_OK ? "done" : webarc_error_message());
    pthread_join(listener, NULL);
    webarc_crawl_free(crawl);
    webarc_task_free(self.task);
    webarc_store_free(self.store);
    return 0;
}
