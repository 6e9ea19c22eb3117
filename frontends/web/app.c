#include "web/app.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "web/errands.h"
#include "web/page/route.h"
#include "web/replay.h"
#include "web/support/json.h"
#include "web/template/words.h"

enum {
    LARGEST_WORDS = 1024 * 1024
};

static webarc_status read_built_in_words(json_t *words, web_text *fault)
{
    for (const web_file *file = web_word_files; file->name; file++) {
        web_text_printf(fault, "words/%s: ", file->name);
        TRY(web_words_read(words, NULL, file->bytes, fault));
        web_text_shorten(fault, 0);
    }
    return WEBARC_OK;
}

/* Gives what is wrong, or NULL. */
static const char *read_file(web_text *out, const char *path)
{
    char piece[4096];
    FILE *file = fopen(path, "rbe");
    if (!file)
        return strerror(errno);
    for (size_t count;
         out->length <= LARGEST_WORDS && (count = fread(piece, 1, sizeof piece, file)) > 0;)
        web_text_add(out, piece, count);
    const char *problem = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    if (out->length > LARGEST_WORDS)
        return "it is over 1 MiB";
    return problem || strlen(web_text_string(out)) == out->length ? problem : "save it as UTF-8";
}

/* A text that is translated must not be left with a plural in the built-in language. */
static void replace_words(json_t *words, json_t *translation)
{
    const char *key;
    json_t *text;
    json_object_foreach (translation, key, text) {
        WEB_TEXT(singular);
        web_text_printf(&singular, "%s.one", key);
        json_object_del(words, web_text_string(&singular));
    }
    json_object_update(words, translation);
}

static webarc_status translate(json_t *words, const char *path, web_text *fault)
{
    SCOPED(json) json_t *translation = json_object();
    WEB_TEXT(text);
    const char *problem = read_file(&text, path);
    web_text_printf(fault, "%s: %s", path, problem ? problem : "");
    TRY(problem ? WEBARC_ERR_INVALID : web_text_status(&text));
    TRY(web_words_read(translation, words, web_text_string(&text), fault));
    replace_words(words, translation);
    return WEBARC_OK;
}

static webarc_status load(web_app *app, web_text *fault)
{
    if (!(app->words = json_object()) || !(app->errands = malloc(sizeof *app->errands)))
        return WEBARC_ERR_MEMORY;
    web_errands_init(app->errands, app->options.path, app->options.database);
    TRY(web_templates_parse(&app->templates, web_templates, fault));
    TRY(read_built_in_words(app->words, fault));
    return app->options.words ? translate(app->words, app->options.words, fault) : WEBARC_OK;
}

/* Store handles pass from thread to thread, and with them their caches. With glibc's usual number
 * of heaps, each would in time grow as large as all the caches. */
static void share_heaps(void)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 2);
#endif
}

webarc_status web_app_open(web_app *app, const web_options *options, const char *main_origin,
                           const char *replay_origin)
{
    WEB_TEXT(fault);
    share_heaps();
    app->options = *options;
    web_stores_init(&app->stores, options->path, options->database);
    webarc_status status = load(app, &fault);
    if (status == WEBARC_OK)
        return web_replay_locate(&app->replay_origin, options, main_origin, replay_origin);
    options->complain(status == WEBARC_ERR_MEMORY ? "out of memory" : web_text_string(&fault));
    return status;
}

void web_app_close(web_app *app)
{
    if (app->errands)
        web_errands_close(app->errands);
    free(app->errands);
    if (app->options.complain)
        web_stores_close(&app->stores);
    web_templates_free(app->templates);
    json_decref(app->words);
    free(app->replay_origin);
}

void web_app_say(web_text *out, const web_app *app, const char *key, const json_t *values)
{
    if (web_words_say(out, app->words, key, values))
        return;
    WEB_TEXT(complaint);
    web_text_printf(&complaint, "there are no words for \"%s\"", key);
    app->options.complain(web_text_string(&complaint));
    web_text_put(out, key);
}

void web_app_list_routes(web_text *out, bool is_for_readers)
{
    static const char *const manners[] = {"page", "api", "protocol"};
    for (web_route_walk walk = {is_for_readers}; web_route_next(&walk);)
        web_text_printf(out,
                        "{\"method\":\"%s\",\"path\":\"%s\",\"role\":\"%s\",\"manner\":\"%s\","
                        "\"largest_upload\":%" PRId64 "}\n",
                        walk.route->method, walk.route->path, role_words()[walk.route->role],
                        manners[walk.area->manner], walk.route->largest_upload);
}

void web_app_list_words(web_text *out)
{
    for (const web_file *file = web_word_files; file->name; file++)
        web_text_printf(out, "%s%s", out->length > 0 ? "\n" : "", file->bytes);
}
