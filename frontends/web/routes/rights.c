/* The rules of access, and the agreements behind them. A rule's address has its `site`, and as
 * `within` its prefix or document. */
#include "web/page/listing.h"

static const char *const rule_fields[] = {"access", "embargo",   "accepted_only",
                                          "holder", "agreement", "agreement_state"};

static webarc_status list_rules(web_call *call)
{
    return web_list(call, "rules", &(web_listing){WEBARC_KIND_RIGHTS, .sort = "-changed"});
}

static bool is_prefix(const char *within)
{
    return within && strchr(within, '/');
}

/* Puts `rules`, which has that rule or nothing. */
static webarc_status put_rule(web_call *call, const char *site, const char *within)
{
    const web_condition *where =
        WEB_WHERE({WEBARC_RIGHTS_SITE, WEBARC_EQ, site},
                  {WEBARC_RIGHTS_PREFIX, WEBARC_EQ, is_prefix(within) ? within : NULL},
                  {WEBARC_RIGHTS_DOCUMENT, WEBARC_EQ, is_prefix(within) ? NULL : within});
    return web_list_plainly(call, "rules", &(web_listing){WEBARC_KIND_RIGHTS, where, NULL, 1});
}

static webarc_status put_subject(web_call *call, const char *name, const char *within)
{
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_document *document = NULL;
    if (!name)
        return web_refuse(call, "rule_site", "mistake.required");
    TRY(web_blame(call, "rule_site", webarc_site_find(&site, call->store, name)));
    if (within && !is_prefix(within))
        TRY(web_blame(call, "rule_within", webarc_document_find(&document, call->store, within)));
    TRY(web_put_row(call, "site", site));
    TRY(web_put_row(call, "document", document));
    return put_rule(call, site->name, within);
}

static webarc_status show_rule(web_call *call)
{
    if (!web_argument(call, "site"))
        return web_redirect(call, "/staff/rights");
    return put_subject(call, web_argument(call, "site"), web_argument(call, "within"));
}

static webarc_status choose_rule(web_call *call)
{
    const char *site = web_field(call, "rule_site"), *within = web_field(call, "rule_within");
    TRY(put_subject(call, site, within));
    return web_redirect(call, "/staff/rights/rule?site=%s&within=%s", site, within ? within : "");
}

/* Adds "FIELD=VALUE" unless the form came with that value, so that another editor's change stands.
 */
static webarc_status note_change(json_t *changes, const web_call *call, const char *field)
{
    char was[32];
    snprintf(was, sizeof was, "was_%s", field);
    const char *before = web_field(call, was), *after = web_field(call, field);
    if (before == after || text_equals(before, after))
        return WEBARC_OK;
    return web_json_append(changes, json_sprintf("%s=%s", field, after ? after : ""));
}

static webarc_status change_fields(web_call *call, const char *site, const char *within)
{
    SCOPED(json) json_t *changes = json_array();
    const char *texts[COUNT(rule_fields) + 1] = {0};
    if (web_field(call, "embargo"))
        TRY(web_blame(call, "embargo", webarc_time_parse(NULL, NULL, web_field(call, "embargo"))));
    for (size_t i = 0; i < COUNT(rule_fields); i++)
        TRY(note_change(changes, call, rule_fields[i]));
    for (size_t i = 0; i < json_array_size(changes); i++)
        texts[i] = json_string_value(json_array_get(changes, i));
    return texts[0] ? webarc_rights_set(call->store, site, within, texts) : WEBARC_OK;
}

static webarc_status save_rule(web_call *call)
{
    const char *site = web_argument(call, "site"), *within = web_argument(call, "within");
    const web_upload *file = web_upload_in(call, "file");
    if (file && file->size == 0)
        return web_refuse(call, "file", "deposit.empty");
    TRY(change_fields(call, site, within));
    if (file || web_field(call, "detach"))
        TRY(web_blame(
            call, "file",
            webarc_rights_attach_agreement(call->store, site, within, file ? file->path : NULL)));
    TRY(web_notice(call, "common.saved", NULL));
    return web_redirect(call, "/staff/rights?site=%s", site);
}

static webarc_status remove_rule(web_call *call)
{
    TRY(webarc_rights_remove(call->store, web_argument(call, "site"),
                             web_argument(call, "within")));
    TRY(web_notice(call, "rights.removed", NULL));
    return web_redirect(call, "/staff/rights");
}

static webarc_status send_agreement(web_call *call)
{
    const char *site = web_argument(call, "site"), *within = web_argument(call, "within");
    webarc_body *body;
    TRY(put_subject(call, site, within));
    const json_t *rows = json_object_get(json_object_get(call->data, "rules"), "rows");
    TRY(webarc_body_open_agreement(&body, call->store, site, within));
    return web_send_body(call, body, web_json_get_text(json_array_get(rows, 0), "file"));
}

static const web_route routes[] = {
    {"GET", "/staff/rights", WEBARC_ROLE_CONTRIBUTOR, list_rules, "rights/list",
     .menu = "rights.title", .rank = 50},
    {"POST", "/staff/rights", WEBARC_ROLE_EDITOR, choose_rule},
    {"GET", "/staff/rights/rule", WEBARC_ROLE_CONTRIBUTOR, show_rule, "rights/rule"},
    {"POST", "/staff/rights/rule", WEBARC_ROLE_EDITOR, save_rule, .largest_upload = 64 * WEB_MIB},
    {"POST", "/staff/rights/rule/remove", WEBARC_ROLE_EDITOR, remove_rule,
     .form = "/staff/rights/rule"},
    {"GET", "/staff/rights/agreement", WEBARC_ROLE_CONTRIBUTOR, send_agreement},
    {0},
};

const web_area web_rights_area = {routes, WEB_PAGES};
