#include "web/api/schemas.h"

#include "web/harvesting/settings_form.h"

static const char *const kind_names[] = {
    [WEBARC_KIND_SITE] = "Site",
    [WEBARC_KIND_SNAPSHOT] = "Snapshot",
    [WEBARC_KIND_CAPTURE] = "Capture",
    [WEBARC_KIND_DECISION] = "Decision",
    [WEBARC_KIND_EVENT] = "Event",
    [WEBARC_KIND_COLLECTION] = "Collection",
    [WEBARC_KIND_SERIAL] = "Serial",
    [WEBARC_KIND_ISSUE] = "Issue",
    [WEBARC_KIND_TALLY] = "Tally",
    [WEBARC_KIND_VISIT] = "Visit",
    [WEBARC_KIND_RESTRAINT] = "Restraint",
    [WEBARC_KIND_CAMPAIGN] = "Campaign",
    [WEBARC_KIND_DOMAIN] = "Domain",
    [WEBARC_KIND_WORKER] = "Worker",
    [WEBARC_KIND_RULE_SET] = "RuleSet",
    [WEBARC_KIND_DIFFERENCE] = "Difference",
    [WEBARC_KIND_DOCUMENT] = "Document",
    [WEBARC_KIND_DOCUMENT_VERSION] = "DocumentVersion",
    [WEBARC_KIND_JUDGEMENT] = "Judgement",
    [WEBARC_KIND_DUPLICATE] = "Duplicate",
    [WEBARC_KIND_EXTRACTION] = "Extraction",
    [WEBARC_KIND_USER] = "User",
    [WEBARC_KIND_TOKEN] = "Token",
    [WEBARC_KIND_AUDIT_ENTRY] = "AuditEntry",
    [WEBARC_KIND_RIGHTS] = "Rights",
    [WEBARC_KIND_GRANT] = "Grant",
    [WEBARC_KIND_BLOCK] = "Block",
    [WEBARC_KIND_CARD] = "Card",
    [WEBARC_KIND_REVISION] = "Revision",
    [WEBARC_KIND_HIT] = "Hit",
    [WEBARC_KIND_HIT_COUNTS] = "HitCounts",
    [WEBARC_KIND_OVERVIEW] = "Overview",
};

json_t *api_schema_link(webarc_kind kind, const char *name)
{
    return json_pack("{s:s+}", "$ref", "#/components/schemas/", kind ? kind_names[kind] : name);
}

static json_t *nullable(const char *type, const char *format)
{
    return json_pack("{s:s, s:s*, s:b}", "type", type, "format", format, "nullable", true);
}

/* `words` may be NULL for any text. */
static json_t *text_schema(const char *const *words)
{
    if (!words)
        return nullable("string", NULL);
    SCOPED(json) json_t *list = json_array();
    for (size_t i = 0; i == 0 || words[i - 1]; i++) /* with the last, which is null */
        if (web_json_append(list, web_json_text(words[i])) != WEBARC_OK)
            return NULL;
    return json_pack("{s:s, s:b, s:O}", "type", "string", "nullable", true, "enum", list);
}

static json_t *map_of(json_t *values)
{
    return json_pack("{s:s, s:o}", "type", "object", "additionalProperties", values);
}

static json_t *texts(void)
{
    return json_pack("{s:s, s:{s:s}}", "type", "array", "items", "type", "string");
}

static json_t *field_schema(const webarc_field_info *field)
{
    switch (field->type) {
    case WEBARC_FIELD_TYPE_INTEGER:
        return nullable("integer", "int64");
    case WEBARC_FIELD_TYPE_REAL:
        return nullable("number", "double");
    case WEBARC_FIELD_TYPE_BOOLEAN:
        return json_pack("{s:s}", "type", "boolean");
    case WEBARC_FIELD_TYPE_TIME:
        return nullable("string", "date-time");
    case WEBARC_FIELD_TYPE_LIST:
        return texts();
    case WEBARC_FIELD_TYPE_PAIRS:
        return map_of(api_schema_link(0, "Texts"));
    case WEBARC_FIELD_TYPE_COUNTS:
        return map_of(json_pack("{s:s, s:s}", "type", "integer", "format", "int64"));
    default:
        return text_schema(field->words);
    }
}

static json_t *properties_of(const json_t *schema)
{
    return json_object_get(schema, "properties");
}

static webarc_status add_fields(json_t *schema, webarc_kind kind)
{
    const webarc_field_info *field;
    for (size_t i = 0; (field = webarc_field_at(kind, i)); i++) {
        TRY(web_json_set(properties_of(schema), field->name, field_schema(field)));
        TRY(web_json_append(json_object_get(schema, "required"), json_string(field->name)));
    }
    return WEBARC_OK;
}

json_t *api_filter_schema(webarc_kind kind, const char *prefix)
{
    SCOPED(json) json_t *fields = json_object();
    const webarc_field_info *field;
    for (size_t i = 0; (field = webarc_field_at(kind, i)); i++) {
        WEB_TEXT(name);
        web_text_printf(&name, "%s%s", prefix, field->name);
        if (web_json_set(fields, name.data, json_pack("{s:s}", "type", "string")) != WEBARC_OK)
            return NULL;
    }
    return json_pack("{s:s, s:O, s:{s:s}}", "type", "object", "properties", fields,
                     "additionalProperties", "type", "string");
}

static json_t *setting_schema(const webarc_setting_info *info)
{
    bool is_privileged = info->flags & WEBARC_SETTING_PRIVILEGED;
    return json_pack("{s:s+, s:[o]}", "description", info->help,
                     is_privileged ? " Only an administrator may set it." : "", "allOf",
                     api_schema_link(0, info->flags & WEBARC_SETTING_REPEATS ? "Values" : "Value"));
}

static webarc_status add_settings(json_t *fields)
{
    json_t *settings = properties_of(json_object_get(fields, "settings"));
    const webarc_setting_info *info;
    for (size_t i = 0; (info = webarc_setting_at(i)); i++) {
        const char *field = web_site_member_of(info);
        if (!(info->flags & WEBARC_SETTING_OF_STORE))
            TRY(web_json_set(field ? fields : settings, field ? field : info->name,
                             setting_schema(info)));
    }
    return WEBARC_OK;
}

static webarc_status add_terms(json_t *properties)
{
    const webarc_term *term;
    for (size_t i = 0; (term = webarc_term_at(i)); i++) {
        json_t *schema = term->repeats ? texts() : text_schema(term->words);
        TRY(web_json_set(properties, term->name, schema));
        TRY(web_json_set(schema, "description", json_string(term->help)));
    }
    return WEBARC_OK;
}

webarc_status api_add_schemas(json_t *schemas)
{
    for (size_t kind = 0; kind < COUNT(kind_names); kind++) {
        if (!kind_names[kind])
            continue;
        json_t *schema = json_pack("{s:s, s:[], s:{}}", "type", "object", "required", "properties");
        TRY(web_json_set(schemas, kind_names[kind], schema));
        TRY(add_fields(schema, (webarc_kind)kind));
    }
    TRY(add_fields(json_object_get(schemas, "SavedCard"), WEBARC_KIND_CARD));
    TRY(add_settings(properties_of(json_object_get(schemas, "SiteChanges"))));
    return add_terms(properties_of(json_object_get(schemas, "Record")));
}
