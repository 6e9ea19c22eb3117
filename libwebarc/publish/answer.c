#include "base/argument.h"
#include "format/http.h"
#include "publish/markup.h"
#include "publish/protocols.h"
#include "publish/response.h"

static const struct {
    const char *service;
    wa_protocol_fn *answer;
} protocols[] = {
    [WEBARC_PROTOCOL_OAI] = {"oai", wa_oai_answer},
    [WEBARC_PROTOCOL_SRU] = {"sru", wa_sru_answer},
};

static bool has_known_method(const webarc_request *request)
{
    wa_str method = wa_buf_str(&request->method);
    return wa_str_is(method, "GET") || wa_str_is(method, "HEAD") || wa_str_is(method, "POST");
}

static webarc_status refuse_method(webarc_response **out)
{
    WA_RESPONSE(response);
    WA_TRY(wa_response_say(&response, WA_HTTP_BAD_METHOD, "Use GET, HEAD or POST."));
    WA_TRY(wa_response_add_header(response, "Allow", WA_STR("GET, HEAD, POST")));
    *out = WA_TAKE(response);
    return WEBARC_OK;
}

webarc_status webarc_store_answer(webarc_response **out, webarc_store *store,
                                  webarc_protocol protocol, const webarc_request *request)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_RANGE(protocol, WEBARC_PROTOCOL_OAI, WEBARC_PROTOCOL_CDX);
    WA_NEED(request);
    if (!has_known_method(request))
        return refuse_method(out);
    WA_ACT_IN_PUBLIC(&store->actor);
    if (protocol == WEBARC_PROTOCOL_REPLAY)
        return wa_replay_answer(out, store, request);
    if (protocol == WEBARC_PROTOCOL_CDX)
        return wa_cdx_answer(out, store, request);
    WA_AUTO(wa_repository_free) wa_repository repository = {0};
    WA_BUF(body);
    WA_TRY(wa_repository_load(&repository, store, request, protocols[protocol].service));
    WA_TRY(protocols[protocol].answer(&body, &repository, request));
    return wa_response_new(out, WA_HTTP_OK, WA_XML_MEDIA_TYPE, &body);
}
