/* The sites from A to Z. Which title a site has depends on who asks, so no index can hold this
 * order: all sites are read, and a page of them is kept. */
#include "web/reading/filing.h"
#include "web/reading/reading.h"

enum {
    SITES_ON_A_PAGE = 100
};

typedef struct shelf {
    const char *letter, *after; /* or NULL */
    json_t *counts;             /* by initial */
    json_t *rows;               /* in the order of their `key`, and one more than a page at most */
} shelf;

static size_t place_for(const json_t *rows, const char *key)
{
    size_t place = json_array_size(rows);
    while (place > 0 && strcmp(web_json_get_text(json_array_get(rows, place - 1), "key"), key) > 0)
        place--;
    return place;
}

static webarc_status keep(shelf *s, const webarc_site *site, const char *key, const char *initial)
{
    size_t place = place_for(s->rows, key);
    if (place > SITES_ON_A_PAGE)
        return WEBARC_OK;
    json_t *row =
        json_pack("{s:s, s:s, s:s, s:s, s:s, s:s?, s:I, s:I}", "key", key, "initial", initial,
                  "name", site->name, "title", site->title ? site->title : site->name, "seed",
                  site->seeds[0] ? site->seeds[0] : "", "publisher", site->publisher, "harvested",
                  (json_int_t)site->harvested, "bytes", (json_int_t)site->bytes);
    if (json_array_insert_new(s->rows, place, row) != 0)
        return WEBARC_ERR_MEMORY;
    json_array_remove(s->rows, SITES_ON_A_PAGE + 1);
    return WEBARC_OK;
}

static webarc_status shelve(shelf *s, const webarc_site *site)
{
    WEB_TEXT(key);
    web_filing_key(&key, site->title ? site->title : site->name);
    web_initial initial = web_filing_initial(web_text_string(&key));
    web_text_put(&key, "\t");
    web_text_put(&key, site->name);
    TRY(web_text_status(&key));
    json_int_t count = json_integer_value(json_object_get(s->counts, initial.text));
    TRY(web_json_set(s->counts, initial.text, json_integer(count + 1)));
    if ((s->letter && !text_equals(s->letter, initial.text)) ||
        (s->after && strcmp(key.data, s->after) <= 0))
        return WEBARC_OK;
    return keep(s, site, key.data, initial.text);
}

static webarc_status shelve_all(shelf *s, webarc_store *store)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_site *site;
    webarc_status status;
    TRY(webarc_query_new(&query, WEBARC_KIND_SITE));
    TRY(webarc_query_where_text(query, WEBARC_SITE_HARVESTED, WEBARC_NE, NULL));
    TRY(webarc_query_run(&cursor, store, query));
    while ((status = webarc_site_next(&site, cursor)) == WEBARC_OK)
        TRY(shelve(s, site));
    return end_is_ok(status);
}

/* The usual letters of each script that is in use, and then the other initials that there are. */
static webarc_status put_letters(web_call *call, json_t *counts)
{
    static const char *const alphabets[] = {"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                            "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЭЮЯ"};
    SCOPED(json) json_t *others = json_copy(counts);
    json_t *lines = json_array();
    TRY(web_put(call, "alphabets", lines));
    for (size_t i = 0; i < COUNT(alphabets); i++) {
        SCOPED(json) json_t *line = json_object();
        size_t width = i + 1, before = json_object_size(others); /* of a letter, in bytes */
        for (const char *letter = alphabets[i]; *letter; letter += width) {
            json_t *count = json_object_getn(counts, letter, width);
            if (json_object_setn(line, letter, width, count ? count : json_null()) != 0)
                return WEBARC_ERR_MEMORY;
            json_object_deln(others, letter, width);
        }
        if (json_object_size(others) < before)
            TRY(web_json_append(lines, TAKE(line)));
    }
    json_t *last = json_array_get(lines, json_array_size(lines) - 1);
    return last && json_object_update(last, others) == 0 ? WEBARC_OK
                                                         : web_json_append(lines, TAKE(others));
}

webarc_status web_show_alphabet(web_call *call)
{
    SCOPED(json) json_t *counts = json_object();
    SCOPED(json) json_t *rows = json_array();
    TRY(shelve_all(
        &(shelf){web_argument(call, "letter"), web_argument(call, "after"), counts, rows},
        call->store));
    bool has_more = json_array_remove(rows, SITES_ON_A_PAGE) == 0;
    json_t *next =
        has_more ? json_object_get(json_array_get(rows, SITES_ON_A_PAGE - 1), "key") : NULL;
    TRY(web_put(call, "sites",
                json_pack("{s:O, s:O?, s:b}", "rows", rows, "next", next, "is_filtered",
                          json_object_size(counts) > 0)));
    return put_letters(call, counts);
}
