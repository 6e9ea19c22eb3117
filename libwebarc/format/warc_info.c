/* The warcinfo record that begins each of the library's files. */
#include <webarc/webarc.h>

#include "base/random.h"
#include "format/warc_write.h"

webarc_status wa_warc_write_info(wa_spool *out, wa_gzip *gzip, wa_warc_record info)
{
    WA_BUF(fields);
    wa_uuid uuid;
    wa_uuid_text id;
    if (!info.name.id) {
        WA_TRY(wa_uuid_new(&uuid, info.name.time));
        id = wa_uuid_urn(&uuid);
        info.name.id = id.text;
    }
    wa_buf_printf(&fields, "software: libwebarc/%s\r\nformat: WARC File Format 1.1\r\n",
                  webarc_version());
    wa_buf_add(&fields, info.head);
    WA_TRY(wa_buf_status(&fields));
    info.type = WA_WARC_INFO;
    info.head = wa_buf_str(&fields);
    return wa_warc_write(out, gzip, &info);
}
