#include "web/template/value.h"

#include "web/support/try.h"

bool web_value_is_true(const json_t *value)
{
    return json_is_true(value) || json_number_value(value) != 0 || json_string_length(value) > 0 ||
           json_array_size(value) > 0 || json_object_size(value) > 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): jansson bounds the depth of what it reads */
void web_value_write(web_text *out, const json_t *value)
{
    if (json_is_string(value))
        web_text_put(out, json_string_value(value));
    else if (json_is_integer(value))
        web_text_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        web_text_printf(out, "%.10g", json_real_value(value));
    else if (json_is_boolean(value))
        web_text_put(out, json_is_true(value) ? "true" : "false");
    for (size_t i = 0; i < json_array_size(value); i++) {
        web_text_put(out, i > 0 ? ", " : "");
        web_value_write(out, json_array_get(value, i));
    }
}

json_t *web_value_member(const json_t *whole, const json_t *key)
{
    if (!json_is_integer(key))
        return json_object_get(whole, json_string_value(key));
    json_int_t index = json_integer_value(key);
    return json_array_get(whole, (size_t)index + (index < 0 ? json_array_size(whole) : 0));
}

/* A number equals its digits, since all that comes from a form is text. */
static int order_of(const json_t *left, const json_t *right)
{
    if (json_is_number(left) && json_is_number(right))
        return (json_number_value(left) > json_number_value(right)) -
               (json_number_value(left) < json_number_value(right));
    WEB_TEXT(a);
    WEB_TEXT(b);
    web_value_write(&a, left);
    web_value_write(&b, right);
    return strcmp(web_text_string(&a), web_text_string(&b));
}

static json_t *compare(const char *sign, const json_t *left, const json_t *right)
{
    int order = order_of(left, right);
    if (sign[0] == '!')
        return json_boolean(order != 0);
    return json_boolean(strchr(sign, order == 0 ? '=' : order < 0 ? '<' : '>'));
}

static json_t *is_in(const char *sign, const json_t *left, const json_t *right)
{
    (void)sign;
    for (size_t i = 0; i < json_array_size(right); i++)
        if (order_of(left, json_array_get(right, i)) == 0)
            return json_true();
    return json_boolean(json_object_get(right, json_string_value(left)));
}

static json_t *concatenate(const char *sign, const json_t *left, const json_t *right)
{
    (void)sign;
    WEB_TEXT(both);
    web_value_write(&both, left);
    web_value_write(&both, right);
    return web_text_json(&both);
}

/* What is no number counts as 0, and so does a division by 0. */
static json_t *calculate(const char *sign, const json_t *left, const json_t *right)
{
    double a = json_number_value(left), b = json_number_value(right);
    if (sign[0] == '/')
        return json_real(b == 0 ? 0 : a / b);
    double result = sign[0] == '+' ? a + b : sign[0] == '-' ? a - b : a * b;
    bool is_whole = !json_is_real(left) && !json_is_real(right) && result > -9e18 && result < 9e18;
    return is_whole ? json_integer((json_int_t)result) : json_real(result);
}

const web_operator web_operators[] = {
    {"or", 1},
    {"and", 2},
    {"==", 4, compare},
    {"!=", 4, compare},
    {"<=", 4, compare},
    {">=", 4, compare},
    {"<", 4, compare},
    {">", 4, compare},
    {"in", 4, is_in},
    {"~", 5, concatenate},
    {"+", 6, calculate},
    {"-", 6, calculate},
    {"*", 7, calculate},
    {"/", 7, calculate},
    {0},
};
