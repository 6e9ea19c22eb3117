/* Rows as JSON, as CSV, and as text for people. */
#include "base/argument.h"
#include "base/clock.h"
#include "base/setting_table.h"
#include "format/csv.h"
#include "store/row.h"

static bool repeats(const char *setting_name)
{
    for (size_t i = 0; i < WA_SETTING_COUNT; i++)
        if (strcmp(wa_setting_table[i].info.name, setting_name) == 0)
            return wa_setting_table[i].info.flags & WEBARC_SETTING_REPEATS;
    return false;
}

static webarc_status fill_with_pairs(json_t *object, const webarc_pair *pair, wa_column_form form)
{
    for (; pair->name; pair++) {
        /* A list is an array even when it has one item, so that scripts see one type. */
        if (form == WA_FORM_SETTINGS && repeats(pair->name) && !json_object_get(object, pair->name))
            WA_TRY(wa_json_set(object, pair->name, json_array()));
        WA_TRY(wa_json_add_pair(object, pair->name, pair->value));
    }
    return WEBARC_OK;
}

static webarc_status fill_list(json_t *json, const wa_column *column, const void *items)
{
    if (column->info.type == WEBARC_FIELD_TYPE_PAIRS)
        return fill_with_pairs(json, items, column->form);
    if (column->info.type == WEBARC_FIELD_TYPE_LIST) {
        for (const char *const *item = items; *item; item++)
            WA_TRY(wa_json_append(json, json_string(*item)));
        return WEBARC_OK;
    }
    for (const webarc_count *count = items; count->name; count++)
        WA_TRY(wa_json_set(json, count->name, json_integer(count->count)));
    return WEBARC_OK;
}

static json_t *list_to_json(const wa_column *column, const void *items)
{
    WA_JSON(json) = column->info.type == WEBARC_FIELD_TYPE_LIST ? json_array() : json_object();
    return fill_list(json, column, items) == WEBARC_OK ? WA_TAKE(json) : NULL;
}

static json_t *text_to_json(const char *text)
{
    return text ? json_string(text) : json_null();
}

static json_t *number_to_json(int64_t number, bool is_time)
{
    if (number == WEBARC_NONE)
        return json_null();
    return is_time ? json_string(wa_time_rfc3339(number).text) : json_integer(number);
}

/* NULL for want of memory. */
static json_t *member_to_json(const wa_row *row, const wa_column *column)
{
    const void *member = (const char *)&row->as + column->offset;
    switch (column->info.type) {
    case WEBARC_FIELD_TYPE_TEXT:
        return text_to_json(*(const char *const *)member);
    case WEBARC_FIELD_TYPE_INTEGER:
    case WEBARC_FIELD_TYPE_TIME:
        return number_to_json(*(const int64_t *)member,
                              column->info.type == WEBARC_FIELD_TYPE_TIME);
    case WEBARC_FIELD_TYPE_REAL:
        return *(const double *)member < 0 ? json_null() : json_real(*(const double *)member);
    case WEBARC_FIELD_TYPE_BOOLEAN:
        return json_boolean(*(const int *)member);
    case WEBARC_FIELD_TYPE_ENUM:
        return text_to_json(*(const int *)member < 0 ? NULL
                                                     : column->info.words[*(const int *)member]);
    default:
        return list_to_json(column, *(const void *const *)member);
    }
}

webarc_status wa_row_to_json(json_t **out, const wa_row *row)
{
    WA_JSON(object) = json_object();
    for (size_t i = 0; i < row->kind->column_count; i++) {
        const wa_column *column = &row->kind->columns[i];
        WA_TRY(wa_json_set(object, column->info.name, member_to_json(row, column)));
    }
    *out = WA_TAKE(object);
    return WEBARC_OK;
}

static webarc_status add_scalar(wa_buf *out, const json_t *value)
{
    if (!json_is_string(value) && !json_is_null(value))
        return wa_json_write(out, value, JSON_ENCODE_ANY);
    wa_buf_add_text(out, json_string_value(value));
    return WEBARC_OK;
}

/* Appends a scalar, or each item of an array, as "name=value" if there is a name. */
static webarc_status add_items(wa_buf *out, const char *name, const json_t *value)
{
    bool is_array = json_is_array(value);
    for (size_t i = 0; i < (is_array ? json_array_size(value) : 1); i++) {
        wa_buf_add_text(out, out->len > 0 ? ", " : "");
        if (name)
            wa_buf_printf(out, "%s=", name);
        WA_TRY(add_scalar(out, is_array ? json_array_get(value, i) : value));
    }
    return wa_buf_status(out);
}

static webarc_status member_to_text(wa_buf *out, const wa_row *row, const wa_column *column)
{
    WA_JSON(json) = member_to_json(row, column);
    const char *name;
    json_t *value;
    wa_buf_clear(out);
    if (!json_is_object(json))
        return add_items(out, NULL, json);
    json_object_foreach (json, name, value)
        WA_TRY(add_items(out, name, value));
    return WEBARC_OK;
}

static webarc_status add_csv(wa_buf *out, const wa_row *row)
{
    WA_BUF(cell);
    for (size_t i = 0; i < row->kind->column_count; i++) {
        WA_TRY(member_to_text(&cell, row, &row->kind->columns[i]));
        wa_buf_add_text(out, i > 0 ? "," : "");
        wa_csv_add_cell(out, wa_buf_text(&cell));
    }
    return WEBARC_OK;
}

static webarc_status add_json(wa_buf *out, const wa_row *row)
{
    WA_JSON(object) = NULL;
    WA_TRY(wa_row_to_json(&object, row));
    return wa_json_write(out, object, JSON_COMPACT);
}

webarc_status webarc_row_text(char **out, const void *row, webarc_field field)
{
    WA_NEED_OUT(out);
    WA_NEED(row);
    WA_BUF(text);
    const wa_column *column;
    WA_TRY(wa_kind_column(&column, wa_row_of(row)->kind, field));
    WA_TRY(member_to_text(&text, wa_row_of(row), column));
    return wa_buf_take(out, &text);
}

webarc_status webarc_row_write(char **out, const void *row, webarc_row_format format)
{
    WA_NEED_OUT(out);
    WA_NEED(row);
    WA_NEED_RANGE(format, WEBARC_ROW_FORMAT_JSON, WEBARC_ROW_FORMAT_CSV);
    WA_BUF(text);
    WA_TRY((format == WEBARC_ROW_FORMAT_JSON ? add_json : add_csv)(&text, wa_row_of(row)));
    return wa_buf_take(out, &text);
}
