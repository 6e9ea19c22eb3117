#include "schedule/domain_list.h"

#include <inttypes.h>

#include "archive/directory/field.h"
#include "base/address.h"
#include "base/task.h"
#include "base/utf8.h"

enum {
    ROWS_PER_TRANSACTION = 10 * 1000,
    MOST_ROWS_LOGGED = 1000,
    LONGEST_NAME = 253 + sizeof ":65535"
};

/* Two labels or more, none empty. No top-level domain has one letter, as "d.o.o" would. */
static bool is_domain_name(wa_str host)
{
    size_t labels = 0;
    wa_str label = {0};
    for (wa_str rest = host; rest.len > 0; labels++)
        if ((label = wa_str_cut(&rest, '.')).len == 0)
            return false;
    for (size_t i = 0; i < host.len; i++)
        if (!wa_is_alpha(host.data[i]) && !wa_is_digit(host.data[i]) &&
            !strchr(".-_", host.data[i]))
            return false;
    return labels >= 2 && label.len >= 2;
}

/* A title, a date or a price may pass for a host with the URL parser. */
static bool is_domain(const wa_url *url, const char *cell)
{
    wa_str host = wa_url_host(url);
    wa_address address;
    if (wa_url_has_credentials(url) || wa_url_authority(url).len > LONGEST_NAME)
        return false;
    if (wa_address_parse(&address, host))
        return memmem(cell, strlen(cell), host.data, host.len);
    return is_domain_name(host);
}

/* A path would narrow the crawl to a folder, and a zone file's last dot makes another host. */
static webarc_status cut_to_root(wa_url *url)
{
    WA_BUF(root);
    wa_buf_add(&root, wa_str_first(wa_url_origin(url),
                                   url->port_at - wa_str_ends(wa_url_host(url), WA_STR("."))));
    wa_buf_add(&root, wa_str_from(wa_url_origin(url), url->port_at));
    WA_TRY(wa_buf_status(&root));
    return wa_url_parse(url, wa_buf_str(&root), NULL, NULL);
}

/* WEBARC_ERR_INVALID if it has none. */
static webarc_status read_cell(wa_url *seed, const char *cell)
{
    webarc_status status = wa_url_parse_typed(seed, wa_str_of(cell));
    if (status == WEBARC_ERR_MEMORY)
        return status;
    return status == WEBARC_OK && is_domain(seed, cell) ? cut_to_root(seed) : WEBARC_ERR_INVALID;
}

/* WEBARC_ERR_INVALID if it has no domain. */
static webarc_status next_row(wa_domain_list *list)
{
    WA_TRY(wa_table_next(&list->row, list->table));
    webarc_status status = WEBARC_ERR_INVALID;
    size_t end = list->row->fault ? 0 : list->has_column ? list->column + 1 : list->row->count;
    for (size_t i = list->column; i < end && status == WEBARC_ERR_INVALID; i++)
        status = read_cell(&list->seed, wa_table_cell(list->row, i));
    return status;
}

static bool heads_domains(const char *heading)
{
    static const char *const headings[] = {"domain", "domains", "domain name"};
    for (size_t i = 0; i < WA_COUNT(headings); i++)
        if (wa_headings_match(wa_str_of(heading), wa_str_of(headings[i])))
            return true;
    return false;
}

/* A register names each domain's registrar and name server too, and may have those first. */
static void read_header(wa_domain_list *list)
{
    for (size_t i = 0; i < list->row->count; i++) {
        const char *heading = wa_table_cell(list->row, i);
        if (heads_domains(heading) ||
            (!list->has_column && wa_directory_field_of(heading) == WA_SET_SEED)) {
            list->has_column = true;
            list->column = i;
        }
    }
}

static void report_bad_row(wa_domain_list *list)
{
    const wa_table_row *row = list->row;
    WA_BUF(cell);
    wa_task_add(list->task, WEBARC_FIGURE_FAILED, 1);
    wa_utf8_add_line(&cell, wa_str_of(wa_table_cell(row, list->column)), LONGEST_NAME);
    if (list->bad_rows++ >= MOST_ROWS_LOGGED)
        return;
    if (row->fault)
        wa_store_log(list->store, WEBARC_LOG_LEVEL_WARNING, "line %" PRId64 ": %s", row->line,
                     row->fault);
    else
        wa_store_log(list->store, WEBARC_LOG_LEVEL_WARNING, "line %" PRId64 ": \"%s\" is no domain",
                     row->line, wa_buf_text(&cell));
}

/* Goes on to the next row that has a domain. */
static webarc_status next_domain(wa_domain_list *list)
{
    webarc_status status;
    while ((status = next_row(list)) == WEBARC_ERR_INVALID)
        report_bad_row(list);
    return status;
}

/* What comes before the first domain is a title or a header, unless a header has come. A title may
 * be one word such as "Domains", so only a row of several cells is a header. */
static webarc_status find_first(wa_domain_list *list)
{
    webarc_status status;
    while ((status = next_row(list)) == WEBARC_ERR_INVALID) {
        if (list->row->count > 1)
            read_header(list);
        if (list->has_column)
            return next_domain(list);
    }
    return status;
}

webarc_status wa_domain_list_open(wa_domain_list *list, const char *path)
{
    WA_TRY(wa_table_open(&list->table, path, NULL));
    list->path = realpath(path, NULL);
    const char *charset = wa_table_guessed_charset(list->table);
    if (charset)
        wa_store_log(list->store, WEBARC_LOG_LEVEL_WARNING,
                     "%s is read as %s; if that is wrong, save it as UTF-8", path, charset);
    webarc_status status = find_first(list);
    return status == WEBARC_END ? wa_fail(WEBARC_ERR_INVALID, "%s has no domain in it", path)
                                : status;
}

void wa_domain_list_close(wa_domain_list *list)
{
    wa_table_free(list->table);
    wa_url_free(&list->seed);
    free(list->path);
}

static webarc_status put(wa_db *db, const wa_url *seed, int64_t campaign_id, int64_t edition)
{
    return wa_db_post(
        db,
        "INSERT INTO domain (campaign_id, name, seed, edition, state)"
        " VALUES (?1, ?2, ?3, ?4, 'waiting')"
        " ON CONFLICT (campaign_id, name) DO UPDATE SET seed = ?3, edition = ?4,"
        " state = CASE domain.state WHEN 'unlisted' THEN 'waiting' ELSE domain.state END"
        " WHERE domain.edition < ?4",
        WA_ARGS(wa_int(campaign_id), wa_span(wa_url_bare_authority(seed)), wa_text(seed->href.data),
                wa_int(edition)));
}

/* Starts at the row that is in hand, and leaves the next one in hand. That may be a bad one, which
 * ends the transaction because it is told to a callback. */
static webarc_status put_some(wa_domain_list *list, int64_t campaign_id, int64_t edition)
{
    wa_db *db = list->store->db;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    webarc_status status = WEBARC_OK;
    for (int i = 0; i < ROWS_PER_TRANSACTION && status == WEBARC_OK; i++) {
        WA_TRY(put(db, &list->seed, campaign_id, edition));
        wa_task_add(list->task, WEBARC_FIGURE_DONE, 1);
        status = list->bad_rows < MOST_ROWS_LOGGED ? next_row(list) : next_domain(list);
    }
    WA_TRY(wa_transaction_commit(&transaction));
    return status;
}

/* One whose snapshot has begun stays until the list is next read, so that the snapshot ends. */
static webarc_status unlist_the_rest(wa_domain_list *list, int64_t campaign_id, int64_t edition)
{
    const wa_value *arguments = WA_ARGS(wa_int(campaign_id), wa_int(edition));
    int64_t listed;
    WA_TRY(wa_db_run(list->store->db,
                     "UPDATE domain SET state = 'unlisted' WHERE campaign_id = ?1 AND edition < ?2"
                     " AND state NOT IN ('running', 'unlisted') AND NOT EXISTS (SELECT 1"
                     " FROM snapshot n WHERE n.site_id = domain.site_id AND n.ended IS NULL)",
                     arguments));
    WA_TRY(wa_db_int(&listed, list->store->db,
                     "SELECT count(*) FROM domain WHERE campaign_id = ?1 AND edition = ?2",
                     arguments));
    wa_task_set(list->task, WEBARC_FIGURE_DONE, listed);
    return WEBARC_OK;
}

webarc_status wa_domain_list_import(wa_domain_list *list, int64_t campaign_id)
{
    int64_t edition;
    const char *path = wa_utf8_is_valid(wa_str_of(list->path)) ? list->path : NULL;
    WA_TRY(wa_db_int(
        &edition, list->store->db,
        "UPDATE campaign SET edition = edition + 1, list = ?2 WHERE id = ?1 RETURNING edition",
        WA_ARGS(wa_int(campaign_id), wa_text(path))));
    webarc_status status = WEBARC_OK;
    while (status == WEBARC_OK) {
        WA_TRY(wa_task_tick(list->task));
        status = put_some(list, campaign_id, edition);
        if (status == WEBARC_ERR_INVALID) {
            report_bad_row(list);
            status = next_domain(list);
        }
    }
    WA_TRY(wa_end_is_ok(status));
    return unlist_the_rest(list, campaign_id, edition);
}
