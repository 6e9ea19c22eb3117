/* The OpenAPI document: frame.json, filled in from the routes. */
#include <ctype.h>

#include "web/api/handlers.h"
#include "web/api/schemas.h"
#include "web/support/files.h"

#define JSON "application/json"
#define FILTERS_HELP                                                                               \
    "Conditions, which must all hold: FIELD=VALUE, or FIELD.OP=VALUE with ne, lt, le, gt, ge, "    \
    "starts or contains. `null` is what does not apply, and a time such as 2026-03 any moment of " \
    "that period."

static json_t *bytes_schema(void)
{
    return json_pack("{s:s, s:s}", "type", "string", "format", "binary");
}

static json_t *argument_schema(unsigned flags)
{
    if (flags & API_UPLOAD)
        return bytes_schema();
    return json_pack("{s:s}", "type", flags & API_NUMBER ? "integer" : "string");
}

static webarc_status add_parameter(json_t *list, const char *place, const api_argument *argument,
                                   json_t *schema)
{
    return web_json_append(list, json_pack("{s:s, s:s, s:s*, s:b, s:o}", "name", argument->name,
                                           "in", place, "description", argument->help, "required",
                                           (argument->flags & API_NEEDED) != 0, "schema", schema));
}

static webarc_status add_parts(json_t *list, const char *path)
{
    for (const char *at = path; (at = strchr(at, '{')); at++) {
        SCOPED(memory) char *name = strndup(at + 1, strcspn(at + 1, "}"));
        api_argument part = {name, NULL, API_NEEDED};
        part.flags |= text_equals(name, "snapshot") ? API_NUMBER : 0;
        TRY(add_parameter(list, "path", &part, argument_schema(part.flags)));
    }
    return WEBARC_OK;
}

/* By default, OpenAPI writes each member of an object as an argument of its own. */
static webarc_status add_filters(json_t *list, const api_operation *operation)
{
    static const api_argument where = {"where", FILTERS_HELP};
    static const api_argument sites = {"sites", "Likewise, on the sites that are covered."};
    static const api_argument sort = {"sort", "FIELD, or -FIELD for the greatest first."};
    TRY(add_parameter(list, "query", &where, api_filter_schema(operation->filters, "")));
    if (operation->filters_sites)
        TRY(add_parameter(list, "query", &sites, api_filter_schema(WEBARC_KIND_SITE, "sites.")));
    if (operation->filters == operation->kind)
        TRY(add_parameter(list, "query", &sort, argument_schema(0)));
    return WEBARC_OK;
}

static webarc_status add_parameters(json_t *list, const web_route *route)
{
    const api_operation *operation = api_operation_of(route);
    const api_argument *each;
    TRY(add_parts(list, route->path));
    for (size_t i = 0; (each = api_argument_at(operation, i)); i++)
        if (!(each->flags & API_IN_BODY))
            TRY(add_parameter(list, "query", each, argument_schema(each->flags)));
    return operation->filters ? add_filters(list, operation) : WEBARC_OK;
}

static webarc_status add_members(json_t *members, json_t *needed, const api_operation *operation)
{
    const api_argument *each;
    for (size_t i = 0; (each = api_argument_at(operation, i)); i++) {
        if (!(each->flags & API_IN_BODY))
            continue;
        json_t *schema = argument_schema(each->flags);
        TRY(web_json_set(members, each->name, schema));
        TRY(web_json_set(schema, "description", json_string(each->help)));
        if (each->flags & API_NEEDED)
            TRY(web_json_append(needed, json_string(each->name)));
    }
    return WEBARC_OK;
}

static webarc_status add_body(json_t *described, const web_route *route)
{
    const api_operation *operation = api_operation_of(route);
    SCOPED(json) json_t *members = json_object();
    SCOPED(json) json_t *needed = json_array();
    TRY(add_members(members, needed, operation));
    bool needs_any = json_array_size(needed) > 0;
    if (!operation->takes && json_object_size(members) == 0)
        return WEBARC_OK;
    json_t *schema = operation->takes ? api_schema_link(0, operation->takes)
                                      : json_pack("{s:s, s:O*, s:O}", "type", "object", "required",
                                                  needs_any ? needed : NULL, "properties", members);
    return web_json_set(described, "requestBody",
                        json_pack("{s:b, s:{s:{s:o}}}", "required", operation->takes || needs_any,
                                  "content", route->largest_upload ? "multipart/form-data" : JSON,
                                  "schema", schema));
}

static json_t *reply_schema(const api_operation *operation)
{
    json_t *one = api_schema_link(operation->kind, operation->schema);
    if (operation->shape == API_ONE)
        return one;
    json_t *rows = json_pack("{s:s, s:o}", "type", "array", "items", one);
    if (operation->shape == API_ALL)
        return json_pack("{s:s, s:[s], s:{s:o}}", "type", "object", "required", "rows",
                         "properties", "rows", rows);
    return json_pack("{s:s, s:[sss], s:{s:o, s:{s:s, s:b, s:s}, s:{s:s, s:s}}}", "type", "object",
                     "required", "rows", "next", "last", "properties", "rows", rows, "next", "type",
                     "string", "nullable", true, "description",
                     "For `after`; null on the last page.", "last", "type", "string", "description",
                     "For `after`, to ask later for rows that have come since.");
}

static json_t *reply_content(const api_operation *operation)
{
    if (operation->shape == API_DOWNLOAD)
        return json_pack("{s:{s:o}}", "application/octet-stream", "schema", bytes_schema());
    if (!api_offers_csv(operation))
        return json_pack("{s:{s:o}}", JSON, "schema", reply_schema(operation));
    return json_pack("{s:{s:o}, s:{s:{s:s}}}", JSON, "schema", reply_schema(operation), "text/csv",
                     "schema", "type", "string");
}

static json_t *replies(const api_operation *operation)
{
    WEB_TEXT(status);
    web_text_printf(&status, "%d", api_status_of(operation));
    return json_pack("{s:{s:s, s:o}, s:{s:s}}", status.data, "description", "Success.", "content",
                     reply_content(operation), "default", "$ref", "#/components/responses/Failure");
}

static webarc_status describe(json_t *described, const web_route *route)
{
    const api_operation *operation = api_operation_of(route);
    json_t *parameters = json_array();
    TRY(web_json_set(described, "parameters", parameters));
    TRY(add_parameters(parameters, route));
    TRY(add_body(described, route));
    TRY(web_json_set(described, "x-least-role", json_string(role_words()[route->role])));
    if (route->role == WEBARC_ROLE_ANONYMOUS)
        TRY(web_json_set(described, "security", json_pack("[{}, {s:[]}]", "token")));
    return web_json_set(described, "responses", replies(operation));
}

static webarc_status add_route(json_t *paths, const web_route *route)
{
    const api_operation *operation = api_operation_of(route);
    char method[sizeof "OPTIONS"] = "";
    for (size_t i = 0; route->method[i]; i++)
        method[i] = (char)tolower((unsigned char)route->method[i]);
    if (!json_object_get(paths, route->path))
        TRY(web_json_set(paths, route->path, json_object()));
    json_t *described =
        json_pack("{s:s, s:s}", "operationId", operation->id, "summary", operation->summary);
    TRY(web_json_set(json_object_get(paths, route->path), method, described));
    return describe(described, route);
}

webarc_status api_describe(web_call *call)
{
    SCOPED(json) json_t *document = json_loads(web_api_frame->bytes, 0, NULL);
    const char *root = call->prefix.length > 0 ? call->prefix.data : "/";
    TRY(web_json_set(json_object_get(document, "info"), "version", json_string(webarc_version())));
    TRY(web_json_set(document, "servers", json_pack("[{s:s}]", "url", root)));
    TRY(api_add_schemas(json_object_get(json_object_get(document, "components"), "schemas")));
    for (const web_route *route = web_api_area.routes; route->method; route++)
        TRY(add_route(json_object_get(document, "paths"), route));
    return api_send(call, TAKE(document));
}
