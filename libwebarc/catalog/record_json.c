#include "catalog/record_json.h"

#include <inttypes.h>
#include <stdio.h>

#include "store/kinds/catalog.h"

static wa_str str_of(const json_t *string)
{
    return (wa_str){json_string_value(string), json_string_length(string)};
}

static const json_t *item_at(const json_t *list, size_t index)
{
    return json_is_array(list) ? json_array_get(list, index) : index == 0 ? list : NULL;
}

static webarc_status read_value(webarc_record *record, wa_term_id term, const json_t *value,
                                const json_t *language, const json_t *scheme)
{
    char digits[32];
    if (json_is_object(value)) {
        language = json_object_get(value, "language");
        scheme = json_object_get(value, "scheme");
        value = json_object_get(value, "value");
    }
    wa_str text = str_of(value);
    if (json_is_integer(value)) {
        snprintf(digits, sizeof digits, "%" PRId64, (int64_t)json_integer_value(value));
        text = wa_str_of(digits);
    } else if (!json_is_string(value) && !json_is_null(value)) {
        return wa_fail(WEBARC_ERR_INVALID, "%s: a value is text, or an object with a \"value\"",
                       wa_terms[term].name);
    }
    return wa_record_put(record, term, text, str_of(language), str_of(scheme));
}

static webarc_status read_term(webarc_record *record, const webarc_term *term, const json_t *object,
                               const char *key)
{
    const json_t *values = json_object_get(object, key), *value;
    const json_t *languages = json_object_get(json_object_get(object, "languages"), key);
    const json_t *schemes = json_object_get(json_object_get(object, "schemes"), key);
    if (!term->repeats && json_array_size(values) > 1)
        return wa_fail(WEBARC_ERR_INVALID, "%s: this term takes one value", term->name);
    for (size_t i = 0; (value = item_at(values, i)); i++)
        WA_TRY(read_value(record, wa_term_id_of(term), value, item_at(languages, i),
                          item_at(schemes, i)));
    return WEBARC_OK;
}

static webarc_status read_state(webarc_record *record, const json_t *name)
{
    if (!name || json_is_null(name))
        return WEBARC_OK;
    record->state = wa_record_state_named(str_of(name));
    if (record->state == WEBARC_RECORD_STATE_NONE)
        return wa_fail(WEBARC_ERR_INVALID, "state: it is draft, published or withdrawn");
    return WEBARC_OK;
}

static bool is_other_key(const char *key)
{
    const webarc_field_info *field;
    for (size_t i = 0; (field = webarc_field_at(WEBARC_KIND_CARD, i)); i++)
        if (strcmp(field->name, key) == 0)
            return true;
    return strcmp(key, "languages") == 0 || strcmp(key, "schemes") == 0 ||
           strcmp(key, "based_on") == 0;
}

static webarc_status read_id(webarc_record *record, const json_t *id)
{
    if (json_is_integer(id) && !wa_record_first(record, WA_TERM_EXTERNAL_ID))
        return read_value(record, WA_TERM_EXTERNAL_ID, id, NULL, NULL);
    return wa_record_identify(record, str_of(id));
}

webarc_status wa_record_from_json(webarc_record *record, json_t *object)
{
    const char *key;
    json_t *value;
    if (!json_is_object(object))
        return wa_fail(WEBARC_ERR_INVALID, "a record is a JSON object");
    json_object_foreach (object, key, value) {
        const webarc_term *term = wa_term_named(wa_str_of(key));
        if (!term && is_other_key(key))
            continue;
        if (!term)
            WA_TRY(webarc_term_find(&term, key));
        WA_TRY(read_term(record, term, object, key));
    }
    WA_TRY(read_state(record, json_object_get(object, "state")));
    wa_record_base_on(record, str_of(json_object_get(object, "based_on")));
    return read_id(record, json_object_get(object, "id"));
}

typedef const char *part_fn(const webarc_statement *statement);

static const char *value_of(const webarc_statement *statement)
{
    return statement->value;
}

static const char *language_of(const webarc_statement *statement)
{
    return statement->language;
}

static const char *scheme_of(const webarc_statement *statement)
{
    return statement->scheme;
}

/* `*out` stays NULL if none has that part. */
static webarc_status make_list(json_t **out, wa_statements statements, part_fn *part)
{
    size_t first = 0;
    while (first < statements.count && !part(&statements.at[first]))
        first++;
    if (first == statements.count)
        return WEBARC_OK;
    *out = json_array();
    for (size_t i = 0; i < statements.count; i++) {
        const char *text = part(&statements.at[i]);
        WA_TRY(wa_json_append(*out, text ? json_string_nocheck(text) : json_null()));
    }
    return WEBARC_OK;
}

static webarc_status set_terms(json_t *object, const webarc_record *record, part_fn *part,
                               bool with_names)
{
    for (wa_term_id id = 0; id < WA_TERM_COUNT; id++) {
        WA_JSON(list) = NULL;
        if (with_names || (id != WA_TERM_SITE && id != WA_TERM_COLLECTION))
            WA_TRY(make_list(&list, wa_record_term(record, id), part));
        if (list)
            WA_TRY(wa_json_set(object, wa_terms[id].name,
                               json_incref(wa_terms[id].repeats ? list : json_array_get(list, 0))));
    }
    return WEBARC_OK;
}

static webarc_status set_qualifiers(json_t *object, const char *key, const webarc_record *record,
                                    part_fn *part)
{
    WA_JSON(lists) = json_object();
    WA_TRY(set_terms(lists, record, part, true));
    return json_object_size(lists) > 0 ? wa_json_set(object, key, WA_TAKE(lists)) : WEBARC_OK;
}

static webarc_status write_with_terms(wa_buf *out, json_t *object, const webarc_record *record,
                                      bool with_names)
{
    WA_TRY(set_terms(object, record, value_of, with_names));
    WA_TRY(set_qualifiers(object, "languages", record, language_of));
    WA_TRY(set_qualifiers(object, "schemes", record, scheme_of));
    return wa_json_write(out, object, JSON_COMPACT);
}

webarc_status wa_record_write_json(wa_buf *out, const webarc_record *record)
{
    WA_JSON(object) = json_object();
    if (record->id[0])
        WA_TRY(wa_json_set(object, "id", json_string(record->id)));
    if (record->state != WEBARC_RECORD_STATE_NONE)
        WA_TRY(wa_json_set(object, "state", json_string(wa_record_state_names[record->state])));
    if (record->based_on[0])
        WA_TRY(wa_json_set(object, "based_on", json_string(record->based_on)));
    return write_with_terms(out, object, record, true);
}

webarc_status wa_record_pack(wa_buf *out, const webarc_record *record, bool with_names)
{
    WA_JSON(object) = json_object();
    return write_with_terms(out, object, record, with_names);
}

webarc_status wa_record_unpack(webarc_record **out, wa_str packed)
{
    WA_RECORD(record);
    WA_JSON(object) = NULL;
    WA_TRY(wa_json_parse(&object, packed));
    WA_TRY(webarc_record_new(&record));
    WA_TRY(wa_record_from_json(record, object));
    *out = WA_TAKE(record);
    return WEBARC_OK;
}

webarc_status wa_statements_write_json(wa_buf *out, wa_statements statements)
{
    WA_JSON(list) = NULL;
    WA_TRY(make_list(&list, statements, value_of));
    return list ? wa_json_write(out, list, JSON_COMPACT) : WEBARC_OK;
}
