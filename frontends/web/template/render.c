/* NOLINTBEGIN(misc-no-recursion): DEEPEST bounds it */
#include "web/support/try.h"
#include "web/template/evaluate.h"
#include "web/template/markup.h"

enum {
    DEEPEST = 32
};

/* One use of a template. */
typedef struct frame {
    web_scope scope;
    web_markup *markup;
    const web_template *template;
    const struct frame *caller;
    const web_node *content; /* the caller's nodes that it wraps */
    int depth;
} frame;

static bool render_block(const frame *f, const web_node *first);

/* Gives false. A fault that is empty stands for want of memory. */
static bool fail(const frame *f, const web_node *node, const char *more)
{
    WEB_TEXT(cause);
    web_text_printf(&cause, "%s%s", web_text_string(f->scope.fault), more);
    web_text_shorten(f->scope.fault, 0);
    if (cause.length > 0)
        web_template_locate(f->scope.fault, f->template, node->source);
    web_text_put(f->scope.fault, cause.data);
    return false;
}

static const web_template *find(const web_scene *scene, const char *name)
{
    for (const web_template *known = scene->templates; name && known; known = known->next)
        if (text_starts(known->file->name, name) &&
            text_equals(known->file->name + strlen(name), ".html"))
            return known;
    return NULL;
}

static bool render_value(const frame *f, const web_node *node, const json_t *value)
{
    WEB_TEXT(text);
    web_value_write(&text, value);
    if (!web_markup_value(f->markup, web_text_string(&text)))
        return fail(f, node, "within a tag, a value must stand in double quotes");
    return !text.has_failed;
}

static bool bind(json_t *variables, web_span name, json_t *value)
{
    return json_object_setn_new(variables, name.data, name.length, value) == 0;
}

/* Takes over `key`. What the turn sets lasts as long as the turn. */
static bool render_turn(const frame *f, const web_node *node, json_t *key, json_t *item,
                        size_t index, size_t count)
{
    SCOPED(json) json_t *held = key;
    SCOPED(json) json_t *variables = json_copy(f->scope.variables);
    frame turn = *f;
    turn.scope.variables = variables;
    return bind(variables, (web_span){"loop", strlen("loop")},
                json_pack("{s:I, s:b, s:b, s:b}", "index", (json_int_t)index + 1, "first",
                          index == 0, "last", index + 1 == count, "even", index % 2 == 1)) &&
           (!node->key.data || bind(variables, node->key, json_incref(held))) &&
           bind(variables, node->text, json_incref(item)) && render_block(&turn, node->body);
}

static bool render_for(const frame *f, const web_node *node, json_t *items)
{
    size_t count = json_array_size(items) + json_object_size(items), index = 0;
    const char *name;
    json_t *item;
    json_object_foreach (items, name, item)
        if (!render_turn(f, node, json_string(name), item, index++, count))
            return false;
    json_array_foreach (items, index, item)
        if (!render_turn(f, node, json_integer((json_int_t)index), item, index, count))
            return false;
    return count > 0 || render_block(f, node->otherwise);
}

static bool render_include(const frame *f, const web_node *node, const json_t *name)
{
    SCOPED(json) json_t *variables = json_object();
    frame inner = {{f->scope.scene, variables, f->scope.fault},
                   f->markup,
                   find(f->scope.scene, json_string_value(name)),
                   f,
                   node->body,
                   f->depth + 1};
    if (!inner.template)
        return fail(f, node, "there is no such template");
    if (inner.depth > DEEPEST)
        return fail(f, node, "templates include each other without end");
    if (!variables || !web_evaluate_all(NULL, variables, &f->scope, node->arguments))
        return fail(f, node, "");
    return render_block(&inner, inner.template->first);
}

static bool render_with_value(const frame *f, const web_node *node)
{
    SCOPED(json) json_t *value = web_evaluate(&f->scope, node->expression);
    if (!value)
        return fail(f, node, "");
    switch (node->tag) {
    case WEB_TAG_IF:
        return render_block(f, web_value_is_true(value) ? node->body : node->otherwise);
    case WEB_TAG_FOR:
        return render_for(f, node, value);
    case WEB_TAG_SET:
        return bind(f->scope.variables, node->text, TAKE(value));
    case WEB_TAG_INCLUDE:
        return render_include(f, node, value);
    default:
        return render_value(f, node, value);
    }
}

static bool render_block(const frame *f, const web_node *first)
{
    for (const web_node *node = first; node; node = node->next) {
        if (node->tag == WEB_TAG_TEXT)
            web_markup_literal(f->markup, node->text.data, node->text.length);
        else if (node->tag == WEB_TAG_CONTENT ? f->content && !render_block(f->caller, f->content)
                                              : !render_with_value(f, node))
            return false;
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

webarc_status web_template_render(web_text *out, const web_scene *scene, const char *name,
                                  const json_t *data, web_text *fault)
{
    SCOPED(json) json_t *variables = json_copy((json_t *)data);
    frame outermost = {
        {scene, variables, fault}, &(web_markup){out, scene->prefix}, find(scene, name)};
    if (!outermost.template) {
        web_text_printf(fault, "there is no template %s.html", name);
        return WEBARC_ERR_INVALID;
    }
    if (variables && render_block(&outermost, outermost.template->first))
        return web_text_status(out);
    return fault->length > 0 ? WEBARC_ERR_INVALID : WEBARC_ERR_MEMORY;
}
