/* Parses templates into nodes. NOLINTBEGIN(misc-no-recursion): templates are the program's own */
#include <stdlib.h>

#include "web/template/syntax.h"

static web_node *parse_block(web_parser *parser);

static web_node *make(web_parser *parser, web_tag tag)
{
    web_node *made = calloc(1, sizeof *made);
    if (!made)
        return web_parser_fail(parser, "out of memory");
    *made = (web_node){tag, parser->at, .older = parser->template->newest_node};
    return parser->template->newest_node = made;
}

/* The line break after a statement or a comment is not part of the page. */
static void end_tag(web_parser *parser, const char *closer)
{
    web_parser_expect(parser, closer, "the tag should end here");
    parser->at += parser->at[0] == '\n';
}

/* Steps past the start of a statement, if it is that one. */
static bool takes_statement(web_parser *parser, const char *word)
{
    web_parser ahead = *parser;
    if (!text_starts(ahead.at, "{%") || !web_parser_takes(&ahead, "{%") ||
        !web_parser_takes(&ahead, word))
        return false;
    *parser = ahead;
    return true;
}

static web_node *parse_body(web_parser *parser)
{
    end_tag(parser, "%}");
    return parse_block(parser);
}

static void parse_end(web_parser *parser)
{
    if (!takes_statement(parser, "end"))
        web_parser_fail(parser, "an {% end %} is missing");
    end_tag(parser, "%}");
}

static void parse_else(web_parser *parser, web_node *node)
{
    if (takes_statement(parser, "else"))
        node->otherwise = parse_body(parser);
    parse_end(parser);
}

static void parse_if(web_parser *parser, web_node *node)
{
    node->expression = web_parse_expression(parser);
    node->body = parse_body(parser);
    if (!takes_statement(parser, "elif"))
        parse_else(parser, node);
    else if ((node->otherwise = make(parser, WEB_TAG_IF)))
        parse_if(parser, node->otherwise);
}

static void parse_for(web_parser *parser, web_node *node)
{
    node->text = web_parse_name(parser);
    if (web_parser_takes(parser, ",")) {
        node->key = node->text;
        node->text = web_parse_name(parser);
    }
    web_parser_expect(parser, "in", "write it as {% for NAME in LIST %}");
    node->expression = web_parse_expression(parser);
    node->body = parse_body(parser);
    parse_else(parser, node);
}

static void parse_set(web_parser *parser, web_node *node)
{
    node->text = web_parse_name(parser);
    web_parser_expect(parser, "=", "write it as {% set NAME = VALUE %}");
    node->expression = web_parse_expression(parser);
    end_tag(parser, "%}");
}

static void parse_include(web_parser *parser, web_node *node)
{
    node->expression = web_parse_expression(parser);
    node->arguments = web_parse_arguments(parser, "%}");
    end_tag(parser, "%}");
}

static void parse_wrap(web_parser *parser, web_node *node)
{
    parse_include(parser, node);
    node->body = parse_block(parser);
    parse_end(parser);
}

static void parse_content(web_parser *parser, web_node *node)
{
    (void)node;
    end_tag(parser, "%}");
}

/* NULL before a statement that opens nothing, such as {% else %}. */
static web_node *parse_statement(web_parser *parser)
{
    static const struct {
        const char *word;
        web_tag tag;
        void (*parse)(web_parser *, web_node *);
    } statements[] = {
        {"if", WEB_TAG_IF, parse_if},          {"for", WEB_TAG_FOR, parse_for},
        {"set", WEB_TAG_SET, parse_set},       {"include", WEB_TAG_INCLUDE, parse_include},
        {"wrap", WEB_TAG_INCLUDE, parse_wrap}, {"content", WEB_TAG_CONTENT, parse_content}};
    web_node *node = NULL;
    for (size_t i = 0; !node && i < sizeof statements / sizeof *statements; i++)
        if (takes_statement(parser, statements[i].word) && (node = make(parser, statements[i].tag)))
            statements[i].parse(parser, node);
    return node;
}

static web_node *parse_value(web_parser *parser)
{
    parser->at += strlen("{{");
    web_node *node = make(parser, WEB_TAG_VALUE);
    if (node)
        node->expression = web_parse_expression(parser);
    web_parser_expect(parser, "}}", "the tag should end here");
    return node;
}

static web_node *parse_text(web_parser *parser)
{
    const char *start = parser->at, *end = start;
    while (*(end = strchrnul(end, '{')) && !(end[1] && strchr("{%#", end[1])))
        end++;
    web_node *node = make(parser, WEB_TAG_TEXT);
    if (node) {
        node->text = (web_span){start, (size_t)(end - start)};
        parser->at = end;
    }
    return node;
}

static web_node *parse_node(web_parser *parser)
{
    while (text_starts(parser->at, "{#")) {
        const char *end = strstr(parser->at, "#}");
        parser->at = end ? end : parser->at;
        end_tag(parser, "#}");
    }
    if (text_starts(parser->at, "{%"))
        return parse_statement(parser);
    if (text_starts(parser->at, "{{"))
        return parse_value(parser);
    return parser->at[0] ? parse_text(parser) : NULL;
}

static web_node *parse_block(web_parser *parser)
{
    web_node *first = NULL;
    for (web_node **place = &first; (*place = parse_node(parser)); place = &(*place)->next)
        continue;
    return first;
}
/* NOLINTEND(misc-no-recursion) */

void web_template_locate(web_text *out, const web_template *template, const char *at)
{
    int line = 1;
    for (const char *byte = template->file->bytes; *byte && byte != at; byte++)
        line += *byte == '\n';
    web_text_printf(out, "%s:%d: ", template->file->name, line);
}

webarc_status web_templates_parse(web_template **out, const web_file *files, web_text *fault)
{
    for (*out = NULL; files->name; files++) {
        web_parser parser = {calloc(1, sizeof *parser.template), files->bytes};
        if (!parser.template)
            return WEBARC_ERR_MEMORY;
        *parser.template = (web_template){files, .next = *out};
        *out = parser.template;
        parser.template->first = parse_block(&parser);
        if (parser.at[0])
            web_parser_fail(&parser, "this statement is unknown, or out of place");
        if (parser.fault) {
            web_template_locate(fault, parser.template, parser.fault_at);
            web_text_put(fault, parser.fault);
            return WEBARC_ERR_INVALID;
        }
    }
    return WEBARC_OK;
}

void web_templates_free(web_template *templates)
{
    for (web_template *next; templates; templates = next) {
        next = templates->next;
        for (web_node *node = templates->newest_node, *older; node; node = older) {
            older = node->older;
            free(node);
        }
        for (web_expression *part = templates->newest_expression, *older; part; part = older) {
            older = part->older;
            json_decref(part->constant);
            free(part);
        }
        free(templates);
    }
}
