#include "archive/import/warc_id.h"

#include "base/digest.h"

webarc_status wa_warc_id_derive(wa_uuid_text *out, wa_str text)
{
    wa_digest digest;
    WA_TRY(wa_digest_of(&digest, text));
    wa_uuid uuid = wa_uuid_of_digest(&digest);
    *out = wa_uuid_urn(&uuid);
    return WEBARC_OK;
}

static bool is_uuid(wa_str text)
{
    static const char shape[] = "urn:uuid:########-####-####-####-############";
    if (text.len != strlen(shape))
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (shape[i] == '#' ? wa_hex_value(text.data[i]) < 0 : text.data[i] != shape[i])
            return false;
    return true;
}

webarc_status wa_warc_id_adopt(wa_uuid_text *out, wa_str written)
{
    if (!is_uuid(written))
        return wa_warc_id_derive(out, written);
    *out = (wa_uuid_text){0};
    memcpy(out->text, written.data, written.len);
    return WEBARC_OK;
}
