#include "store/fixture.h"

TestSuite(row, WITH_STORE);

static const void *first_row(webarc_kind kind)
{
    const void *row;
    MUST(webarc_cursor_next(&row, cursor_of(query_of(kind))));
    return row;
}

static void expect_within(const void *row, webarc_row_format format, const char *part)
{
    WA_AUTO(wa_free_p) char *line = NULL;
    MUST(webarc_row_write(&line, row, format));
    cr_expect(strstr(line, part), "%s is not in %s", part, line);
}

Test(row, members_have_their_c_types)
{
    add_sample_rows();
    const webarc_snapshot *snapshot = first_row(WEBARC_KIND_SNAPSHOT);
    cr_expect(snapshot->state == WEBARC_SNAPSHOT_STATE_COMPLETE && snapshot->current == 1);
    cr_expect(snapshot->changed_percent == 12.5 && snapshot->lost_percent == WEBARC_NONE);
    cr_expect(snapshot->ended == 1000 && !snapshot->reason);
    EXPECT_TEXT(snapshot->seeds[1], "http://b/");
    EXPECT_TEXT(snapshot->meta[1].name, "a");
    EXPECT_TEXT(snapshot->statuses[1].name, "404");
    cr_expect_eq(snapshot->statuses[1].count, 1);
    cr_expect(!snapshot->seeds[2] && !snapshot->meta[3].name && !snapshot->refused[0].name);
}

Test(row, each_type_has_its_text_and_its_json)
{
    static const struct {
        webarc_field field;
        const char *text, *json;
    } cases[] = {
        {WEBARC_SNAPSHOT_NUMBER, "1", "\"number\":1,"},
        {WEBARC_SNAPSHOT_STATE, "complete", "\"state\":\"complete\","},
        {WEBARC_SNAPSHOT_REASON, "", "\"reason\":null,"},
        {WEBARC_SNAPSHOT_CURRENT, "true", "\"current\":true,"},
        {WEBARC_SNAPSHOT_CHANGED_PERCENT, "12.5", "\"changed_percent\":12.5,"},
        {WEBARC_SNAPSHOT_LOST_PERCENT, "", "\"lost_percent\":null,"},
        {WEBARC_SNAPSHOT_STARTED, "1970-01-01T00:00:00.000Z", "\"started\":\"1970-01-01T00:"},
        {WEBARC_SNAPSHOT_TITLE, "100% Ёж", "\"title\":\"100% Ёж\","},
        {WEBARC_SNAPSHOT_SEEDS, "http://a/, http://b/", "\"seeds\":[\"http://a/\",\"http://b/\"]"},
        {WEBARC_SNAPSHOT_META, "a=1, a=x\"y, b=2",
         "\"meta\":{\"a\":[\"1\",\"x\\\"y\"],\"b\":\"2\"}"},
        {WEBARC_SNAPSHOT_STATUSES, "200=2, 404=1", "\"statuses\":{\"200\":2,\"404\":1}"},
        {WEBARC_SNAPSHOT_REFUSED, "", "\"refused\":{}"},
    };
    add_sample_rows();
    const void *row = first_row(WEBARC_KIND_SNAPSHOT);
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        EXPECT_TEXT(field_text(row, cases[i].field), cases[i].text);
        expect_within(row, WEBARC_ROW_FORMAT_JSON, cases[i].json);
    }
}

Test(row, digests_are_text_and_open_files_say_so)
{
    add_sample_rows();
    const void *row = first_row(WEBARC_KIND_CAPTURE);
    expect_within(row, WEBARC_ROW_FORMAT_JSON, "\"digest\":\"sha256:01010101");
    expect_within(row, WEBARC_ROW_FORMAT_JSON, "\"content_digest\":null");
    expect_within(row, WEBARC_ROW_FORMAT_JSON, "\"file\":\"a.warc.gz.open\"");
}

Test(row, a_setting_that_repeats_is_always_an_array)
{
    expect_within(add_site("a.test", "depth=1 exclude=a"), WEBARC_ROW_FORMAT_JSON,
                  "\"settings\":{\"depth\":\"1\",\"exclude\":[\"a\"]}");
}

Test(row, csv_is_quoted_and_runs_no_formula)
{
    static const char *const cases[][2] = {
        {"a b", "a b"},       {"a,b", "\"a,b\""},    {"a;b", "\"a;b\""}, {"a\"b", "\"a\"\"b\""},
        {"a\nb", "\"a\nb\""}, {"=1+1", "'=1+1"},     {"+1", "'+1"},      {"-1", "'-1"},
        {"@a", "'@a"},        {"\t=a", "\"'\t=a\""}, {"a=b", "a=b"},
    };
    run_sql("INSERT INTO event (time, type) VALUES (0, '')");
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        WA_BUF(expected);
        wa_buf_printf(&expected, "1970-01-01T00:00:00.000Z,%s,,,", cases[i][1]);
        MUST(wa_db_run(store->db, "UPDATE event SET type = ?1", WA_ARGS(wa_text(cases[i][0]))));
        expect_within(first_row(WEBARC_KIND_EVENT), WEBARC_ROW_FORMAT_CSV, expected.data);
    }
}

Test(row, refuses_a_foreign_field_and_an_unknown_format)
{
    char *text;
    const webarc_site *site = add_site("a.test", "");
    EXPECT_FAILURE(webarc_row_text(&text, site, WEBARC_CAPTURE_URL), WEBARC_ERR_INVALID,
                   "not one of a site's");
    EXPECT_FAILURE(webarc_row_write(&text, site, (webarc_row_format)2), WEBARC_ERR_INVALID,
                   "`format`");
}

Test(row, every_field_is_numbered_in_order_and_found_by_name)
{
    const webarc_field_info *info, *found;
    for (webarc_kind kind = WEBARC_KIND_SITE; kind <= WEBARC_KIND_EVENT; kind++) {
        for (int i = 0; (info = webarc_field_at(kind, i)); i++) {
            cr_expect_eq(info->field, 100 * (int)kind + i, "%s", info->name);
            MUST(webarc_field_find(&found, kind, info->name));
            cr_expect_eq(found, info);
        }
    }
    MUST(webarc_field_find(&found, WEBARC_KIND_CAPTURE, "media-type"));
    EXPECT_FAILURE(webarc_field_find(&found, WEBARC_KIND_CAPTURE, "mediatype"), WEBARC_ERR_INVALID,
                   "did you mean \"media_type\"?");
    cr_expect_null(found);
}
