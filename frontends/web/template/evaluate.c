/* NOLINTBEGIN(misc-no-recursion): templates are the program's own */
#include "web/template/evaluate.h"

#include "web/support/try.h"

static json_t *or_null(json_t *borrowed)
{
    return borrowed ? json_incref(borrowed) : json_null();
}

static json_t *look_up(const web_scope *scope, web_span name)
{
    if (name.length == strlen("page") && text_starts(name.data, "page"))
        return or_null(scope->scene->page);
    return or_null(json_object_getn(scope->variables, name.data, name.length));
}

bool web_evaluate_all(json_t *listed, json_t *named, const web_scope *scope,
                      const web_expression *first)
{
    for (const web_expression *argument = first; argument; argument = argument->next) {
        web_span label = argument->label;
        if (!(label.data ? named : listed)) {
            web_text_put(scope->fault, label.data ? "an item has a name" : "a value has no name");
            return false;
        }
        json_t *value = web_evaluate(scope, argument);
        if (label.data ? json_object_setn_new(named, label.data, label.length, value)
                       : json_array_append_new(listed, value))
            return false;
    }
    return true;
}

static json_t *make_list(const web_scope *scope, const web_expression *list)
{
    SCOPED(json) json_t *items = json_array();
    return items && web_evaluate_all(items, NULL, scope, list->left) ? TAKE(items) : NULL;
}

static json_t *call(const web_scope *scope, const web_expression *expression)
{
    SCOPED(json) json_t *listed = json_array();
    SCOPED(json) json_t *named = json_object();
    if (!listed || !named || !web_evaluate_all(listed, named, scope, expression->left))
        return NULL;
    return expression->function->run(&(web_arguments){
        json_array_get(listed, 0), json_array_get(listed, 1), named, scope->scene, scope->fault});
}

static json_t *combine(const web_scope *scope, const web_expression *expression)
{
    const web_operator *operation = expression->operation;
    SCOPED(json) json_t *left = web_evaluate(scope, expression->left);
    if (!left)
        return NULL;
    if (expression->form == WEB_NOT)
        return json_boolean(!web_value_is_true(left));
    if (operation && !operation->apply) {
        bool is_settled = web_value_is_true(left) == text_equals(operation->sign, "or");
        return is_settled ? TAKE(left) : web_evaluate(scope, expression->right);
    }
    SCOPED(json) json_t *right = web_evaluate(scope, expression->right);
    if (!right)
        return NULL;
    return operation ? operation->apply(operation->sign, left, right)
                     : or_null(web_value_member(left, right));
}

json_t *web_evaluate(const web_scope *scope, const web_expression *expression)
{
    switch (expression->form) {
    case WEB_CONSTANT:
        return json_incref(expression->constant);
    case WEB_VARIABLE:
        return look_up(scope, expression->name);
    case WEB_LIST:
        return make_list(scope, expression);
    case WEB_CALL:
        return call(scope, expression);
    default:
        return combine(scope, expression);
    }
}
/* NOLINTEND(misc-no-recursion) */
