/* Takedowns. */
#include "web/page/listing.h"

static webarc_status list_blocks(web_call *call)
{
    return web_list(call, "blocks", &(web_listing){WEBARC_KIND_BLOCK, .sort = "-added"});
}

static webarc_status read_extent(webarc_extent *out, web_call *call, const char *field)
{
    int index =
        text_index(web_field(call, field), words_of(WEBARC_KIND_BLOCK, WEBARC_BLOCK_EXTENT));
    *out = (webarc_extent)index;
    return index == WEBARC_NONE ? web_refuse(call, field, "mistake.required") : WEBARC_OK;
}

static webarc_status add_block(web_call *call)
{
    SCOPED(row) webarc_block *block = NULL;
    const char *target = web_field(call, "block_target");
    webarc_extent extent;
    TRY(read_extent(&extent, call, "block_extent"));
    if (!target)
        return web_refuse(call, "block_target", "mistake.required");
    TRY(web_blame(call, "block_target",
                  webarc_block_add(&block, call->store, extent, target,
                                   web_field(call, "block_reason"),
                                   web_field(call, "block_requester"))));
    TRY(web_notice(call, "blocks.added", NULL));
    return web_redirect(call, "/staff/rights/blocks");
}

static webarc_status lift_block(web_call *call)
{
    webarc_extent extent;
    TRY(read_extent(&extent, call, "extent"));
    TRY(webarc_block_lift(call->store, extent, web_field(call, "target"), NULL));
    TRY(web_notice(call, "blocks.lifted", NULL));
    return web_go_back(call);
}

static const web_route routes[] = {
    {"GET", "/staff/rights/blocks", WEBARC_ROLE_ADMINISTRATOR, list_blocks, "rights/blocks"},
    {"POST", "/staff/rights/blocks", WEBARC_ROLE_ADMINISTRATOR, add_block},
    {"POST", "/staff/rights/blocks/lift", WEBARC_ROLE_ADMINISTRATOR, lift_block,
     .form = "/staff/rights/blocks"},
    {0},
};

const web_area web_blocks_area = {routes, WEB_PAGES};
