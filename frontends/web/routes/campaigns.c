/* Campaigns, and how far each has come. */
#include "web/harvesting/site.h"

static webarc_status add_progress(web_call *call, json_t *json, const void *row)
{
    (void)call;
    const webarc_campaign *campaign = row;
    json_int_t listed = 0, left = 0;
    for (const webarc_count *state = campaign->domains; state->name; state++) {
        listed += text_equals(state->name, "unlisted") ? 0 : state->count;
        if (text_equals(state->name, "waiting") || text_equals(state->name, "running"))
            left += state->count;
    }
    TRY(web_json_set(json, "listed", json_integer(listed)));
    return web_json_set(json, "done", json_integer(listed - left));
}

static webarc_status list_campaigns(web_call *call)
{
    const web_listing campaigns = {WEBARC_KIND_CAMPAIGN, .sort = "name", .enrich = add_progress};
    return web_list(call, "campaigns", &campaigns);
}

static webarc_status show_campaign(web_call *call)
{
    const char *name = web_part(call, "campaign");
    const web_listing campaign = {WEBARC_KIND_CAMPAIGN,
                                  WEB_WHERE({WEBARC_CAMPAIGN_NAME, WEBARC_EQ, name}),
                                  .enrich = add_progress};
    const web_listing domains = {WEBARC_KIND_DOMAIN,
                                 WEB_WHERE({WEBARC_DOMAIN_CAMPAIGN, WEBARC_EQ, name})};
    TRY(web_put_first(call, "campaign", &campaign));
    if (json_is_null(json_object_get(call->data, "campaign")))
        return WEBARC_END;
    return web_list(call, "domains", &domains);
}

static webarc_status start_campaign(web_call *call)
{
    TRY(webarc_campaign_start(call->store, web_part(call, "campaign")));
    return web_redirect(call, "/staff/campaign/%s", web_part(call, "campaign"));
}

static webarc_status stop_campaign(web_call *call)
{
    TRY(webarc_campaign_stop(call->store, web_part(call, "campaign")));
    return web_redirect(call, "/staff/campaign/%s", web_part(call, "campaign"));
}

#define CAMPAIGN "/staff/campaign/{campaign}"

static const web_route routes[] = {
    {"GET", "/staff/campaigns", WEBARC_ROLE_CONTRIBUTOR, list_campaigns, "sites/campaigns"},
    {"GET", CAMPAIGN, WEBARC_ROLE_CONTRIBUTOR, show_campaign, "sites/campaign"},
    {"POST", CAMPAIGN "/start", WEBARC_ROLE_ADMINISTRATOR, start_campaign, .form = CAMPAIGN},
    {"POST", CAMPAIGN "/stop", WEBARC_ROLE_ADMINISTRATOR, stop_campaign, .form = CAMPAIGN},
    {0},
};

const web_area web_campaigns_area = {routes, WEB_PAGES};
