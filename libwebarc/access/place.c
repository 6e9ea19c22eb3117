#include "access/place.h"

#include "format/url.h"

#define WITH_WWW WA_STR("://www.")

void wa_place_add(wa_buf *out, wa_str url)
{
    while (url.len > 0 && url.data[0] && strchr("fhpst", url.data[0]))
        url = wa_str_from(url, 1);
    for (const char *www; (www = memmem(url.data, url.len, WITH_WWW.data, WITH_WWW.len));) {
        size_t at = (size_t)(www - url.data);
        wa_buf_add(out, wa_str_first(url, at + strlen("://")));
        url = wa_str_from(url, at + WITH_WWW.len);
    }
    wa_buf_add(out, url);
}

webarc_status wa_place_read(wa_buf *url, wa_buf *place, const char *typed)
{
    WA_URL(parsed);
    WA_TRY(wa_url_read_argument(&parsed, wa_str_of(typed)));
    if (parsed.href.len > WA_LONGEST_PLACE)
        return wa_fail(WEBARC_ERR_INVALID, "the URL is longer than %d bytes; give a prefix of it",
                       WA_LONGEST_PLACE);
    wa_buf_add(url, wa_buf_str(&parsed.href));
    wa_place_add(place, wa_buf_str(&parsed.href));
    return wa_buf_status(url->failed ? url : place);
}
