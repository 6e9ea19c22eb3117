#include <libxml/parser.h>

#include "catalog/record.h"
#include "support/check.h"

#define DC_OPEN                                                                          \
    "<dc xmlns:e='http://purl.org/dc/elements/1.1/' xmlns:t='http://purl.org/dc/terms/'" \
    " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' xml:lang='hr'>"

static void expect_reading(const char *text, const char *json)
{
    WA_RECORD(record);
    WA_AUTO(wa_free_p) char *written = NULL;
    MUST(webarc_record_parse(&record, text));
    MUST(webarc_record_write(&written, record, WEBARC_RECORD_FORMAT_JSON));
    EXPECT_TEXT(written, json);
}

Test(record, reads_qualified_xml)
{
    expect_reading("\xEF\xBB\xBF<?xml version='1.0' encoding='koi8-r'?>" DC_OPEN
                   "<t:abstract xml:lang='*'> one\r\n\n\n two </t:abstract><e:creator/>"
                   "<e:title>Ж <i>&amp;</i><![CDATA[ <b>]]></e:title><title>no</title>"
                   "<t:site>no</t:site><e:subject xml:lang='' i:type='t:udc'>34</e:subject></dc>",
                   "{\"title\":[\"Ж & <b>\"],\"subject\":[\"34\"],\"abstract\":[\"one\\n\\ntwo\"],"
                   "\"languages\":{\"title\":[\"hr\"]},\"schemes\":{\"subject\":[\"UDC\"]}}");
}

Test(record, reads_json_as_people_write_it)
{
    expect_reading("{\"id\": 17, \"date\": 1998, \"dc:Title\": [{\"value\": \"A\"}, null, \" \"],"
                   " \"owner\": \"x\"}",
                   "{\"title\":[\"A\"],\"date\":[\"1998\"],\"external_id\":\"17\"}");
}

static void fail_the_test(void *context, const char *format, ...)
{
    (void)context;
    cr_expect_fail("the host's handler heard: %s", format);
}

Test(record, refuses_bad_text_whatever_the_host_has_told_libxml2)
{
    static const char *const cases[][2] = {
        {"<!DOCTYPE dc [<!ENTITY a 'b'>]>" DC_OPEN "<e:title>&a;</e:title></dc>", "no DOCTYPE"},
        {DC_OPEN "\n<e:title>", "bad XML in line 2"},
        {"<dc><dc:title>A</dc:title></dc>", "prefix dc"},
        {"<html/>", "no Dublin Core"},
        {"{\"title\": ", "bad JSON in line 1"},
        {"{\"titel\": \"A\"}", "did you mean"},
        {"{\"title\": [[]]}", "title: a value is text"},
        {"{\"title\": {\"value\": \"A\", \"language\": \"en\\\"\"}}", "not a tag"},
        {"{\"cost\": [\"free\", \"paid\"]}", "takes one value"},
        {"", "neither XML nor"},
    };
    xmlSubstituteEntitiesDefault(1);
    xmlSetGenericErrorFunc(NULL, fail_the_test);
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        webarc_record *record;
        EXPECT_FAILURE(webarc_record_parse(&record, cases[i][0]), WEBARC_ERR_INVALID, cases[i][1]);
        xmlCleanupParser();
    }
}

Test(record, is_bounded)
{
    WA_RECORD(record);
    WA_BUF(text);
    MUST(webarc_record_new(&record));
    wa_buf_printf(&text, "a%*sb%0*d", 10, "", WA_RECORD_MOST_BYTES, 0);
    EXPECT_FAILURE(webarc_record_add(record, "abstract", text.data, NULL, NULL), WEBARC_ERR_INVALID,
                   "1 MiB");
    for (int i = 0; i < WA_RECORD_MOST_STATEMENTS; i++)
        MUST(webarc_record_add(record, "creator", "Ann", NULL, NULL));
    EXPECT_FAILURE(webarc_record_add(record, "title", "A", NULL, NULL), WEBARC_ERR_INVALID,
                   "10000 values");
}
