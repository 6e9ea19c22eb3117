#include "store/row.h"

#include "base/digest.h"

_Static_assert(sizeof(webarc_snapshot_state) == sizeof(int),
               "enum members are read and written as int");

webarc_status wa_row_new(wa_row **out, webarc_kind kind)
{
    *out = calloc(1, sizeof **out);
    if (!*out)
        return wa_no_memory();
    (*out)->kind = wa_kind_of(kind);
    return WEBARC_OK;
}

void wa_row_free(wa_row *row)
{
    if (row)
        wa_arena_free(&row->arena);
    free(row);
}

void webarc_row_free(void *row)
{
    if (row)
        wa_row_free(wa_row_of(row));
}

void wa_row_add_columns(wa_buf *sql, const wa_kind *kind, const webarc_store *store)
{
    wa_buf_add_text(sql, kind->id);
    for (size_t i = 0; i < kind->column_count; i++) {
        const wa_column *column = &kind->columns[i];
        wa_buf_printf(sql, ", %s",
                      wa_kind_withholds(kind, column, &store->actor) ? "NULL" : column->sql);
    }
}

static void add_start_page(wa_buf *sql, const wa_actor *actor)
{
    if (wa_sees_all(actor)) {
        wa_buf_add_text(sql, " CROSS JOIN (SELECT 1 AS id) start");
        return;
    }
    wa_buf_add_text(sql, " LEFT JOIN capture start ON start.id = n.start_id AND ");
    wa_sight_of_capture_id(sql, actor, "start.id");
}

void wa_row_add_source(wa_buf *sql, const wa_kind *kind, const webarc_store *store)
{
    wa_buf_printf(sql, " FROM %s", kind->from);
    if (kind->needs_start)
        add_start_page(sql, &store->actor);
    wa_buf_add_text(sql, " WHERE ");
    if (kind->is_apart)
        wa_buf_add_text(sql, "TRUE");
    else
        (kind->sight ? kind->sight : wa_sight_of_administrators)(sql, &store->actor);
}

static const char *copy_string(wa_arena *arena, const json_t *string)
{
    return wa_arena_copy(arena, wa_str_of(json_is_string(string) ? json_string_value(string) : ""));
}

static const char **make_list(wa_arena *arena, const json_t *array)
{
    const char **list = wa_arena_alloc(arena, (json_array_size(array) + 1) * sizeof(const char *));
    for (size_t i = 0; list && i < json_array_size(array); i++)
        list[i] = copy_string(arena, json_array_get(array, i));
    return list;
}

/* A name with an array gives one pair for each item. */
static size_t pair_count(const json_t *value)
{
    return json_is_array(value) ? json_array_size(value) : 1;
}

webarc_pair *wa_row_pairs(wa_arena *arena, json_t *object)
{
    const char *name;
    json_t *value;
    size_t count = 0;
    json_object_foreach (object, name, value)
        count += pair_count(value);
    webarc_pair *pairs = wa_arena_alloc(arena, (count + 1) * sizeof *pairs), *next = pairs;
    json_object_foreach (object, name, value) {
        for (size_t i = 0; pairs && i < pair_count(value); i++, next++) {
            next->name = wa_arena_copy(arena, wa_str_of(name));
            next->value =
                copy_string(arena, json_is_array(value) ? json_array_get(value, i) : value);
        }
    }
    return pairs;
}

static webarc_count *make_counts(wa_arena *arena, json_t *object)
{
    const char *name;
    json_t *value;
    webarc_count *counts = wa_arena_alloc(arena, (json_object_size(object) + 1) * sizeof *counts);
    webarc_count *next = counts;
    json_object_foreach (object, name, value) {
        if (counts)
            *next++ =
                (webarc_count){wa_arena_copy(arena, wa_str_of(name)), json_integer_value(value)};
    }
    return counts;
}

static webarc_status read_list(void *member, wa_arena *arena, webarc_field_type type, wa_str text)
{
    WA_JSON(json) = NULL;
    if (text.len > 0)
        WA_TRY(wa_json_parse(&json, text));
    if (type == WEBARC_FIELD_TYPE_LIST)
        *(const char ***)member = make_list(arena, json);
    else if (type == WEBARC_FIELD_TYPE_PAIRS)
        *(webarc_pair **)member = wa_row_pairs(arena, json);
    else
        *(webarc_count **)member = make_counts(arena, json);
    return WEBARC_OK;
}

static const char *read_text(wa_arena *arena, wa_column_form form, wa_str bytes)
{
    wa_digest digest;
    if (form != WA_FORM_DIGEST)
        return wa_arena_copy(arena, bytes);
    if (!wa_digest_from_bytes(&digest, bytes))
        return NULL;
    return wa_arena_copy(arena, wa_str_of(wa_digest_format(&digest).text));
}

static webarc_status read_member(wa_row *row, const wa_column *column, wa_value value)
{
    void *member = (char *)&row->as + column->offset;
    bool is_null = value.type == WA_VALUE_NULL;
    switch (column->info.type) {
    case WEBARC_FIELD_TYPE_TEXT:
        *(const char **)member = read_text(&row->arena, column->form, value.bytes);
        return WEBARC_OK;
    case WEBARC_FIELD_TYPE_INTEGER:
    case WEBARC_FIELD_TYPE_TIME:
        *(int64_t *)member = is_null ? WEBARC_NONE : value.number;
        return WEBARC_OK;
    case WEBARC_FIELD_TYPE_REAL:
        *(double *)member = is_null ? WEBARC_NONE : (double)value.number / 100;
        return WEBARC_OK;
    case WEBARC_FIELD_TYPE_BOOLEAN:
        *(int *)member = value.number != 0;
        return WEBARC_OK;
    case WEBARC_FIELD_TYPE_ENUM:
        *(int *)member = wa_str_index(value.bytes, column->info.words);
        return WEBARC_OK;
    default:
        return read_list(member, &row->arena, column->info.type, value.bytes);
    }
}

webarc_status wa_row_read(wa_row *row, const wa_rows *rows)
{
    wa_arena_free(&row->arena);
    row->id = wa_rows_int(rows, 0);
    for (size_t i = 0; i < row->kind->column_count; i++)
        WA_TRY(read_member(row, &row->kind->columns[i], wa_rows_value(rows, (int)i + 1)));
    return wa_arena_status(&row->arena);
}

webarc_status wa_row_select(wa_row **out, webarc_store *store, webarc_kind kind,
                            const char *condition, const wa_value *arguments)
{
    WA_ROW(row);
    WA_BUF(sql);
    WA_ROWS(rows);
    WA_TRY(wa_row_new(&row, kind));
    wa_buf_add_text(&sql, "SELECT ");
    wa_row_add_columns(&sql, row->kind, store);
    wa_row_add_source(&sql, row->kind, store);
    wa_buf_printf(&sql, " AND %s LIMIT 1", condition);
    WA_TRY(wa_buf_status(&sql));
    WA_TRY(wa_db_query(&rows, store->db, sql.data, arguments));
    WA_TRY(wa_row_read(row, &rows));
    *out = WA_TAKE(row);
    return WEBARC_OK;
}
