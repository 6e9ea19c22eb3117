/* Parses expressions. NOLINTBEGIN(misc-no-recursion): templates are the program's own */
#include <ctype.h>
#include <stdlib.h>

#include "web/template/syntax.h"

void *web_parser_fail(web_parser *parser, const char *fault)
{
    if (!parser->fault) {
        parser->fault = fault;
        parser->fault_at = parser->at;
    }
    parser->at = "";
    return NULL;
}

static bool is_of_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool stands_at(web_parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " \n");
    return text_starts(parser->at, token) &&
           !(is_of_name(token[0]) && is_of_name(parser->at[strlen(token)]));
}

bool web_parser_takes(web_parser *parser, const char *token)
{
    bool is_there = stands_at(parser, token);
    parser->at += is_there ? strlen(token) : 0;
    return is_there;
}

void web_parser_expect(web_parser *parser, const char *token, const char *fault)
{
    if (!web_parser_takes(parser, token))
        web_parser_fail(parser, fault);
}

static web_span scan_name(const char *at)
{
    web_span name = {at + strspn(at, " \n"), 0};
    while (is_of_name(name.data[name.length]))
        name.length++;
    return name;
}

web_span web_parse_name(web_parser *parser)
{
    web_span name = scan_name(parser->at);
    parser->at = name.data + name.length;
    if (name.length == 0)
        web_parser_fail(parser, "a name or a value is missing");
    return name;
}

static web_expression *make(web_parser *parser, web_expression model)
{
    bool lacks_constant = model.form == WEB_CONSTANT && !model.constant;
    web_expression *made = lacks_constant ? NULL : malloc(sizeof *made);
    if (!made) {
        json_decref(model.constant);
        return web_parser_fail(parser, "out of memory");
    }
    *made = model;
    made->older = parser->template->newest_expression;
    return parser->template->newest_expression = made;
}

static web_expression *constant(web_parser *parser, json_t *value)
{
    return make(parser, (web_expression){WEB_CONSTANT, value});
}

static web_expression *parse_argument(web_parser *parser)
{
    web_span label = scan_name(parser->at);
    const char *after = label.data + label.length;
    bool has_label = label.length > 0 && after[0] == '=' && after[1] != '=';
    if (has_label)
        parser->at = after + 1;
    web_expression *argument = web_parse_expression(parser);
    if (argument && has_label)
        argument->label = label;
    return argument;
}

web_expression *web_parse_arguments(web_parser *parser, const char *closer)
{
    web_expression *first = NULL;
    for (web_expression **place = &first;
         !stands_at(parser, closer) && (*place = parse_argument(parser)) && !parser->fault;
         place = &(*place)->next)
        web_parser_takes(parser, ",");
    return first;
}

/* `piped` is the first argument, unless it is NULL. */
static web_expression *parse_call(web_parser *parser, web_span name, web_expression *piped)
{
    const web_function *function = web_function_named(name.data, name.length);
    if (!function)
        return web_parser_fail(parser, "there is no such function");
    web_expression *arguments = NULL;
    if (web_parser_takes(parser, "(")) {
        arguments = web_parse_arguments(parser, ")");
        web_parser_expect(parser, ")", "a ) is missing");
    }
    if (piped)
        piped->next = arguments;
    return make(parser, (web_expression){WEB_CALL, .function = function,
                                         .left = piped ? piped : arguments});
}

static web_expression *parse_string(web_parser *parser)
{
    const char *start = parser->at + 1, *end = strchr(start, parser->at[0]);
    if (!end)
        return web_parser_fail(parser, "a quote is missing");
    parser->at = end + 1;
    return constant(parser, json_stringn(start, (size_t)(end - start)));
}

static web_expression *parse_number(web_parser *parser)
{
    char *end;
    json_int_t number = strtoll(parser->at, &end, 10);
    parser->at = end;
    return constant(parser, json_integer(number));
}

static web_expression *closed_by(web_parser *parser, const char *closer, web_expression *inner)
{
    web_parser_expect(parser, closer, "a bracket is missing");
    return inner;
}

static web_expression *parse_primary(web_parser *parser)
{
    if (stands_at(parser, "\"") || stands_at(parser, "'"))
        return parse_string(parser);
    if (isdigit((unsigned char)parser->at[parser->at[0] == '-']))
        return parse_number(parser);
    if (web_parser_takes(parser, "("))
        return closed_by(parser, ")", web_parse_expression(parser));
    if (web_parser_takes(parser, "["))
        return make(parser,
                    (web_expression){WEB_LIST, .left = closed_by(
                                                   parser, "]", web_parse_arguments(parser, "]"))});
    if (web_parser_takes(parser, "true"))
        return constant(parser, json_true());
    if (web_parser_takes(parser, "false"))
        return constant(parser, json_false());
    if (web_parser_takes(parser, "null"))
        return constant(parser, json_null());
    web_span name = web_parse_name(parser);
    return parser->at[0] == '(' ? parse_call(parser, name, NULL)
                                : make(parser, (web_expression){WEB_VARIABLE, .name = name});
}

static web_expression *parse_key(web_parser *parser)
{
    if (*parser->at++ == '[')
        return closed_by(parser, "]", web_parse_expression(parser));
    web_span name = web_parse_name(parser);
    return constant(parser, json_stringn(name.data, name.length));
}

static web_expression *parse_operand(web_parser *parser)
{
    web_expression *whole = parse_primary(parser);
    for (;;) {
        if (parser->at[0] == '.' || parser->at[0] == '[')
            whole = make(parser,
                         (web_expression){WEB_MEMBER, .left = whole, .right = parse_key(parser)});
        else if (web_parser_takes(parser, "|"))
            whole = parse_call(parser, web_parse_name(parser), whole);
        else
            return whole;
    }
}

static const web_operator *take_operator(web_parser *parser, int least)
{
    for (const web_operator *known = web_operators; known->sign; known++)
        if (known->precedence >= least && web_parser_takes(parser, known->sign))
            return known;
    return NULL;
}

/* Takes the operators that have at least that precedence. */
static web_expression *parse_from(web_parser *parser, int least)
{
    web_expression *left =
        web_parser_takes(parser, "not")
            ? make(parser,
                   (web_expression){WEB_NOT, .left = parse_from(parser, WEB_PRECEDENCE_OF_NOT)})
            : parse_operand(parser);
    for (const web_operator *operation; (operation = take_operator(parser, least));) {
        web_expression *right = parse_from(parser, operation->precedence + 1);
        left = make(parser, (web_expression){WEB_OPERATION, .operation = operation, .left = left,
                                             .right = right});
    }
    return left;
}

web_expression *web_parse_expression(web_parser *parser)
{
    return parse_from(parser, 0);
}
/* NOLINTEND(misc-no-recursion) */
