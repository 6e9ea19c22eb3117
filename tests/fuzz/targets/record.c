#include "catalog/record.h"

#include "fuzz.h"

static webarc_record *read_back(const webarc_record *record, webarc_record_format form)
{
    WA_AUTO(wa_free_p) char *text = NULL;
    webarc_record *again;
    REQUIRE(webarc_record_write(&text, record, form) == WEBARC_OK);
    REQUIRE(webarc_record_parse(&again, text) == WEBARC_OK);
    return again;
}

/* The input is a record, or else a title and an identifier. */
void fuzz_record(wa_str input)
{
    WA_AUTO(wa_free_p) char *text = wa_str_dup(input);
    WA_RECORD(record);
    if (webarc_record_parse(&record, text) != WEBARC_OK) {
        REQUIRE(webarc_record_new(&record) == WEBARC_OK);
        if (wa_record_put_text(record, WA_TERM_TITLE, text) != WEBARC_OK ||
            wa_record_put_text(record, WA_TERM_IDENTIFIER, text) != WEBARC_OK)
            return;
    }
    REQUIRE(webarc_record_check(record, NULL) == WEBARC_OK);
    webarc_record_free(read_back(record, WEBARC_RECORD_FORMAT_OAI_DC));
    WA_RECORD(again);
    again = read_back(record, WEBARC_RECORD_FORMAT_JSON);
    REQUIRE(wa_statements_equal(wa_record_all(record), wa_record_all(again)));
}
