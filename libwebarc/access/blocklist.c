#include "access/blocklist.h"

#include "base/json.h"

void wa_blocklist_free(wa_blocklist *list)
{
    wa_map_clear(&list->urls, NULL);
    wa_map_clear(&list->prefixes, NULL);
    wa_map_clear(&list->files, NULL);
    wa_buf_free(&list->place);
    *list = (wa_blocklist){0};
}

static webarc_status include(wa_map *set, wa_str key)
{
    return wa_end_is_ok(wa_map_include(set, key));
}

static bool find_place(wa_blocklist *list, wa_str url)
{
    if (list->place.failed)
        wa_buf_free(&list->place);
    wa_buf_clear(&list->place);
    wa_place_add(&list->place, url);
    return !list->place.failed;
}

static webarc_status include_file(wa_blocklist *list, wa_str digest, wa_str addresses)
{
    WA_JSON(urls) = NULL;
    WA_TRY(wa_json_parse(&urls, addresses));
    for (size_t i = 0; i < json_array_size(urls); i++) {
        if (!find_place(list, wa_str_of(json_string_value(json_array_get(urls, i)))))
            return wa_no_memory();
        WA_TRY(include(&list->files, wa_buf_str(&list->place)));
    }
    return include(&list->files, digest);
}

static webarc_status include_row(wa_blocklist *list, const wa_rows *rows)
{
    wa_str extent = wa_rows_str(rows, 0),
           place = wa_str_first(wa_rows_str(rows, 1), WA_LONGEST_PLACE);
    if (wa_str_is(extent, "bytes"))
        return include_file(list, wa_rows_str(rows, 2), wa_rows_str(rows, 3));
    if (wa_str_is(extent, "url"))
        return include(&list->urls, place);
    list->has_prefix_of_length[place.len] = true;
    return include(&list->prefixes, place);
}

webarc_status wa_blocklist_renew(wa_blocklist *list, wa_db *db)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, "SELECT count(*) + count(lifted) FROM block", NULL));
    int64_t edition = wa_rows_int(&rows, 0);
    wa_rows_close(&rows);
    if (edition == list->edition)
        return WEBARC_OK;
    wa_blocklist_free(list);
    webarc_status status = wa_db_query(
        &rows, db, "SELECT extent, place, target, addresses FROM block WHERE lifted IS NULL", NULL);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(include_row(list, &rows));
    WA_TRY(wa_end_is_ok(status));
    list->edition = edition;
    return WEBARC_OK;
}

static bool has_place(const wa_blocklist *list)
{
    wa_str place = wa_buf_str(&list->place);
    for (size_t length = 1; length <= WA_MIN(place.len, WA_LONGEST_PLACE); length++)
        if (list->has_prefix_of_length[length] &&
            wa_map_get(&list->prefixes, wa_str_first(place, length)))
            return true;
    return wa_map_get(&list->urls, place) != NULL;
}

bool wa_blocklist_stops(wa_blocklist *list, wa_str url)
{
    return list->edition > 0 && (!find_place(list, url) || has_place(list) ||
                                 wa_map_get(&list->files, wa_buf_str(&list->place)));
}

bool wa_blocklist_hides(wa_blocklist *list, wa_str word)
{
    return wa_map_get(&list->files, word) || !find_place(list, word) || has_place(list);
}
