#include "store/query.h"

#include <utf8proc.h>

#include "base/argument.h"
#include "base/json.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "db/url_key.h"
#include "format/quantity.h"
#include "format/url.h"

webarc_status webarc_query_new(webarc_query **out, webarc_kind kind)
{
    WA_NEED_OUT(out);
    WA_NEED_THAT(kind, wa_kind_of(kind), "is out of range");
    WA_NEED_THAT(kind, wa_kind_of(kind)->from, "is of rows that only a report gives");
    *out = calloc(1, sizeof **out);
    if (!*out)
        return wa_no_memory();
    (*out)->kind = wa_kind_of(kind);
    (*out)->limit = INT64_MAX;
    return WEBARC_OK;
}

void webarc_query_free(webarc_query *query)
{
    if (!query)
        return;
    wa_buf_free(&query->where);
    wa_arena_free(&query->arena);
    free(query->after);
    free(query);
}

webarc_status wa_query_copy_arguments(wa_value *to, wa_arena *arena, const webarc_query *query)
{
    WA_TRY(wa_buf_status(&query->where));
    WA_TRY(wa_arena_status(&query->arena));
    for (int i = 0; i < query->argument_count; i++) {
        to[i] = query->arguments[i];
        to[i].bytes.data = wa_arena_copy(arena, query->arguments[i].bytes);
    }
    return wa_arena_status(arena);
}

webarc_status wa_query_permit(const webarc_query *query, const wa_actor *actor)
{
    for (size_t i = 0; i <= query->condition_count; i++) {
        const wa_column *column =
            i < query->condition_count ? query->conditions[i].column : query->sort;
        if (column && wa_kind_withholds(query->kind, column, actor))
            return wa_fail(WEBARC_ERR_DENIED, "only staff may ask about the field %s",
                           column->info.name);
    }
    return WEBARC_OK;
}

/* Returns the parameter's number. */
static int add_argument(webarc_query *query, wa_value value)
{
    value.bytes.data = wa_arena_copy(&query->arena, value.bytes);
    query->arguments[query->argument_count++] = value;
    return query->argument_count;
}

static webarc_status end_condition(webarc_query *query)
{
    query->conditions[query->condition_count++].end = query->where.len;
    WA_TRY(wa_arena_status(&query->arena));
    return wa_buf_status(&query->where);
}

static webarc_status compare(webarc_query *query, const char *sql, webarc_operator op,
                             wa_value value)
{
    static const char *const signs[] = {"=", "<>", "<", "<=", ">", ">="};
    wa_buf *where = &query->where;
    int n = add_argument(query, value);
    query->conditions[query->condition_count].equal_to = op == WEBARC_EQ ? n : 0;
    wa_buf_add_text(where, " AND ");
    if (op == WEBARC_STARTS)
        wa_buf_printf(where, "substr(%s, 1, length(?%d)) = ?%d", sql, n, n);
    else if (op == WEBARC_NE)
        wa_buf_printf(where, "(%s IS NULL OR %s <> ?%d)", sql, sql, n);
    else
        wa_buf_printf(where, "%s %s ?%d", sql, signs[op], n);
    return end_condition(query);
}

/* Both get one character for each of the text's. A capital never stands for two small letters. */
static void add_both_cases(wa_buf *small, wa_buf *capital, wa_str text)
{
    while (text.len > 0) {
        utf8proc_int32_t typed = (utf8proc_int32_t)wa_utf8_next(&text);
        utf8proc_int32_t lower = utf8proc_tolower(typed), upper = utf8proc_toupper(typed);
        wa_utf8_add(small, (uint32_t)lower);
        wa_utf8_add(capital, (uint32_t)(utf8proc_tolower(upper) == lower ? upper : typed));
    }
}

/* The engines' lower() depends on their locale, so the text's own letters are translated instead.
 * Items are searched as webarc_row_text writes them, not as the JSON that holds them. */
static webarc_status look_within(webarc_query *query, const wa_column *column, wa_str text)
{
    WA_BUF(small);
    WA_BUF(capital);
    add_both_cases(&small, &capital, text);
    WA_TRY(wa_buf_status(&small));
    WA_TRY(wa_buf_status(&capital));
    int n = add_argument(query, (wa_value){WA_VALUE_TEXT, 0, wa_buf_str(&small)});
    add_argument(query, (wa_value){WA_VALUE_TEXT, 0, wa_buf_str(&capital)});
    wa_buf_printf(&query->where,
                  wa_column_is_list(column) ? " AND has_item(translate(%s, ?%d, ?%d), ?%d) = 1"
                                            : " AND instr(translate(%s, ?%d, ?%d), ?%d) > 0",
                  column->sql, n + 1, n, n);
    return end_condition(query);
}

/* With a comma for each bracket, every item of the list's JSON stands between two commas. */
static webarc_status compare_with_each_item(webarc_query *query, const wa_column *column,
                                            webarc_operator op, wa_str text)
{
    WA_JSON(item) = json_stringn(text.data, text.len);
    WA_BUF(between);
    wa_buf_add_char(&between, ',');
    WA_TRY(wa_json_write(&between, item, JSON_ENCODE_ANY));
    wa_buf_add_char(&between, ',');
    WA_TRY(wa_buf_status(&between));
    wa_buf_printf(&query->where,
                  " AND %sEXISTS (SELECT 1 FROM (SELECT ',' || rtrim(substr(%s, 2), ']') || ','"
                  " AS items) listed WHERE replace(items, ?%d, '') <> items)",
                  op == WEBARC_EQ ? "" : "NOT ", column->sql,
                  add_argument(query, wa_span(wa_buf_str(&between))));
    return end_condition(query);
}

static webarc_status compare_with_collection(webarc_query *query, webarc_operator op, wa_str name)
{
    int n = add_argument(query, wa_span(name));
    wa_buf_printf(&query->where,
                  " AND %s(EXISTS (SELECT 1 FROM membership m JOIN collection k"
                  " ON k.id = m.collection_id WHERE m.site_id = s.id AND k.name = ?%d)",
                  op == WEBARC_EQ ? "" : "NOT ", n);
    if (query->kind->kind == WEBARC_KIND_CARD)
        wa_buf_printf(&query->where,
                      " OR EXISTS (SELECT 1 FROM record_collection m JOIN collection k"
                      " ON k.id = m.collection_id WHERE m.record_id = r.id AND k.name = ?%d)",
                      n);
    wa_buf_add_char(&query->where, ')');
    return end_condition(query);
}

static webarc_status compare_with_null(webarc_query *query, const char *sql, webarc_operator op)
{
    if (op > WEBARC_NE)
        return wa_fail(WEBARC_ERR_INVALID, "null can only be equal or not equal");
    wa_buf_printf(&query->where, " AND %s IS %sNULL", sql, op == WEBARC_EQ ? "" : "NOT ");
    return end_condition(query);
}

static webarc_status compare_with_period(webarc_query *query, const char *sql, webarc_operator op,
                                         const char *text)
{
    webarc_time first, last;
    WA_TRY(webarc_time_parse(&first, &last, text));
    if (op > WEBARC_NE)
        return compare(query, sql, op, wa_int(op == WEBARC_LT || op == WEBARC_GE ? first : last));
    int n = add_argument(query, wa_int(first));
    add_argument(query, wa_int(last));
    wa_buf_printf(&query->where, " AND coalesce(%s, -1) %sBETWEEN ?%d AND ?%d", sql,
                  op == WEBARC_EQ ? "" : "NOT ", n, n + 1);
    return end_condition(query);
}

static webarc_status compare_with_url(webarc_query *query, const char *sql, webarc_operator op,
                                      wa_str typed)
{
    WA_URL(url);
    wa_url_key key;
    WA_TRY(wa_url_read_argument(&url, typed));
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url.href)));
    return compare(query, sql, op, key.url);
}

static webarc_status compare_with_text(webarc_query *query, const wa_column *column,
                                       webarc_operator op, wa_str text)
{
    wa_digest digest;
    if (column->form == WA_FORM_COLLECTIONS && op <= WEBARC_NE)
        return compare_with_collection(query, op, text);
    if (column->form == WA_FORM_ITEMS && op <= WEBARC_NE)
        return compare_with_each_item(query, column, op, text);
    if (op == WEBARC_CONTAINS)
        return look_within(query, column, text);
    if (column->form == WA_FORM_URL && op <= WEBARC_NE)
        return compare_with_url(query, column->key, op, text);
    if (column->form != WA_FORM_DIGEST)
        return compare(query, column->sql, op, (wa_value){WA_VALUE_TEXT, 0, text});
    WA_TRY(wa_digest_parse_typed(&digest, text));
    return compare(query, column->sql, op, wa_blob(wa_digest_str(&digest)));
}

static webarc_status compare_with_number(webarc_query *query, const wa_column *column,
                                         webarc_operator op, int64_t number)
{
    if (number == WEBARC_NONE)
        return compare_with_null(query, column->sql, op);
    if (column->info.type == WEBARC_FIELD_TYPE_BOOLEAN && number > 1)
        return wa_fail(WEBARC_ERR_INVALID, "`value` is neither 0 nor 1");
    if (column->info.type != WEBARC_FIELD_TYPE_ENUM)
        return compare(query, column->sql, op, wa_int(number));
    for (int64_t i = 0; column->info.words[i]; i++)
        if (i == number)
            return compare(query, column->sql, op, wa_text(column->info.words[i]));
    return wa_fail(WEBARC_ERR_INVALID, "`value` is out of range");
}

static webarc_status read_word(int64_t *out, const char *const *words, const char *text)
{
    WA_BUF(all);
    wa_suggestion match = {.typed = text};
    for (*out = 0; words[*out]; ++*out) {
        if (wa_suggestion_try(&match, words[*out]))
            return WEBARC_OK;
        wa_buf_printf(&all, "%s%s", all.len > 0 ? ", " : "", words[*out]);
    }
    return wa_fail(WEBARC_ERR_INVALID, "\"%s\" is not one of %s", text, wa_buf_text(&all));
}

webarc_status wa_field_read_number(int64_t *out, const webarc_field_info *info, const char *text)
{
    static const char *const truths[] = {"false", "true", "no", "yes", "0", "1", NULL};
    if (info->type == WEBARC_FIELD_TYPE_ENUM)
        return read_word(out, info->words, text);
    if (info->type == WEBARC_FIELD_TYPE_BOOLEAN) {
        WA_TRY(read_word(out, truths, text));
        *out %= 2;
        return WEBARC_OK;
    }
    bool read = info->type == WEBARC_FIELD_TYPE_REAL ? wa_decimal_parse(out, wa_str_of(text), 100)
                                                     : wa_size_parse(out, wa_str_of(text));
    return read ? WEBARC_OK : wa_fail(WEBARC_ERR_INVALID, "\"%s\" is not a number", text);
}

static bool is_text(const wa_column *column)
{
    return column->info.type == WEBARC_FIELD_TYPE_TEXT || wa_column_is_list(column);
}

static bool fits(const wa_column *column, webarc_operator op)
{
    webarc_field_type type = column->info.type;
    bool equals_items = column->form == WA_FORM_COLLECTIONS || column->form == WA_FORM_ITEMS;
    if (wa_column_is_list(column))
        return op == WEBARC_CONTAINS || (equals_items && op <= WEBARC_NE);
    if (type == WEBARC_FIELD_TYPE_ENUM || type == WEBARC_FIELD_TYPE_BOOLEAN ||
        column->form == WA_FORM_DIGEST)
        return op <= WEBARC_NE;
    return type == WEBARC_FIELD_TYPE_TEXT || op <= WEBARC_GE;
}

static webarc_status find_column(const wa_column **out, const webarc_query *query,
                                 webarc_field field)
{
    WA_TRY(wa_kind_column(out, query->kind, field));
    if ((*out)->form == WA_FORM_UNLISTED)
        return wa_fail(WEBARC_ERR_INVALID, "%s: queries leave this field out", (*out)->info.name);
    return WEBARC_OK;
}

static webarc_status begin_condition(const wa_column **column, webarc_query *query,
                                     webarc_field field, webarc_operator op)
{
    WA_TRY(find_column(column, query, field));
    if (query->condition_count == WA_MAX_CONDITIONS)
        return wa_fail(WEBARC_ERR_INVALID, "a query takes up to %d conditions", WA_MAX_CONDITIONS);
    if (!fits(*column, op))
        return wa_fail(WEBARC_ERR_INVALID, "%s: %s", (*column)->info.name,
                       wa_column_is_list(*column) ? "a list can only be asked what it contains"
                                                  : "this field cannot be compared in that way");
    query->conditions[query->condition_count] = (wa_condition){*column};
    return WEBARC_OK;
}

static webarc_status compare_with_typed(webarc_query *query, const wa_column *column,
                                        webarc_operator op, const char *text)
{
    if (!text)
        return compare_with_null(query, column->sql, op);
    if (is_text(column))
        return compare_with_text(query, column, op, wa_str_of(text));
    if (column->info.type == WEBARC_FIELD_TYPE_TIME)
        return compare_with_period(query, column->sql, op, text);
    int64_t number;
    WA_TRY(wa_field_read_number(&number, &column->info, text));
    return compare_with_number(query, column, op, number);
}

webarc_status webarc_query_where_text(webarc_query *query, webarc_field field, webarc_operator op,
                                      const char *value)
{
    WA_NEED(query);
    WA_NEED_RANGE(op, WEBARC_EQ, WEBARC_CONTAINS);
    WA_NEED_TEXT_OR_NULL(value);
    const wa_column *column;
    WA_TRY(begin_condition(&column, query, field, op));
    return wa_context(compare_with_typed(query, column, op, value), "%s", column->info.name);
}

webarc_status webarc_query_where_int(webarc_query *query, webarc_field field, webarc_operator op,
                                     int64_t value)
{
    WA_NEED(query);
    WA_NEED_RANGE(op, WEBARC_EQ, WEBARC_CONTAINS);
    WA_NEED_RANGE(value, WEBARC_NONE, INT64_MAX);
    const wa_column *column;
    WA_TRY(begin_condition(&column, query, field, op));
    WA_NEED_THAT(field, !is_text(column), "holds text");
    if (column->info.type == WEBARC_FIELD_TYPE_REAL && value > 0)
        value = WA_MIN(value, INT64_MAX / 100) * 100;
    return wa_context(compare_with_number(query, column, op, value), "%s", column->info.name);
}

webarc_status webarc_query_sort(webarc_query *query, webarc_field field, webarc_order order)
{
    WA_NEED(query);
    WA_NEED_RANGE(order, WEBARC_ASCENDING, WEBARC_DESCENDING);
    const wa_column *column;
    WA_TRY(find_column(&column, query, field));
    if (wa_column_is_list(column))
        return wa_fail(WEBARC_ERR_INVALID, "%s: a list cannot be sorted by", column->info.name);
    query->sort = column;
    query->order = order;
    return WEBARC_OK;
}

webarc_status webarc_query_limit(webarc_query *query, int64_t count)
{
    WA_NEED(query);
    WA_NEED_RANGE(count, WEBARC_NONE, INT64_MAX);
    query->limit = count == WEBARC_NONE ? INT64_MAX : count;
    return WEBARC_OK;
}

webarc_status webarc_query_after(webarc_query *query, const char *token)
{
    WA_NEED(query);
    WA_NEED_TEXT(token);
    char *copy = strdup(token);
    if (!copy)
        return wa_no_memory();
    free(query->after);
    query->after = copy;
    return WEBARC_OK;
}
