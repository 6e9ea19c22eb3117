/* Reading and writing a record in either format. */
#include "base/argument.h"
#include "catalog/oai_dc.h"
#include "catalog/record_json.h"

enum {
    LONGEST_TEXT = 16 * 1024 * 1024
};

static webarc_status parse_json(webarc_record *record, wa_str text)
{
    WA_JSON(object) = NULL;
    webarc_status status = wa_json_parse(&object, text);
    WA_TRY(status == WEBARC_ERR_DAMAGED ? WEBARC_ERR_INVALID : status);
    return wa_record_from_json(record, object);
}

static webarc_status parse(webarc_record *record, wa_str text)
{
    const wa_str byte_order_mark = WA_STR("\xEF\xBB\xBF");
    if (text.len > LONGEST_TEXT)
        return wa_fail(WEBARC_ERR_INVALID, "a record's text is at most 16 MiB");
    if (wa_str_starts(text, byte_order_mark))
        text = wa_str_from(text, byte_order_mark.len);
    text = wa_str_trim(text);
    if (wa_str_starts(text, WA_STR("<")))
        return wa_oai_dc_parse(record, text);
    if (wa_str_starts(text, WA_STR("{")))
        return parse_json(record, text);
    return wa_fail(WEBARC_ERR_INVALID, "the text is neither XML nor a JSON object");
}

webarc_status webarc_record_parse(webarc_record **out, const char *text)
{
    WA_NEED_OUT(out);
    WA_NEED_TEXT(text);
    WA_RECORD(record);
    WA_TRY(webarc_record_new(&record));
    WA_TRY(parse(record, wa_str_of(text)));
    *out = WA_TAKE(record);
    return WEBARC_OK;
}

webarc_status webarc_record_write(char **out, const webarc_record *record,
                                  webarc_record_format format)
{
    WA_NEED_OUT(out);
    WA_NEED(record);
    WA_NEED_RANGE(format, WEBARC_RECORD_FORMAT_JSON, WEBARC_RECORD_FORMAT_OAI_DC);
    WA_BUF(text);
    if (format == WEBARC_RECORD_FORMAT_JSON)
        WA_TRY(wa_record_write_json(&text, record));
    else
        wa_oai_dc_write(&text, record);
    return wa_buf_take(out, &text);
}
