#include "format/headers.h"

wa_headers wa_headers_of(wa_str block)
{
    wa_str_cut(&block, '\n');
    return (wa_headers){.rest = block};
}

/* A line, with those that continue it. */
static wa_str take_line(wa_str *rest)
{
    wa_str all = *rest;
    do
        wa_str_cut(rest, '\n');
    while (rest->len > 0 && (rest->data[0] == ' ' || rest->data[0] == '\t'));
    return wa_str_first(all, all.len - rest->len);
}

/* Saves cutting most lines up. */
static bool has_other_initial(wa_str line, const char *name)
{
    return name && wa_is_alpha(line.data[0]) && wa_lower(line.data[0]) != wa_lower(name[0]);
}

bool wa_headers_next(wa_headers *headers, const char *name)
{
    while (headers->rest.len > 0) {
        wa_str line = take_line(&headers->rest);
        if (has_other_initial(line, name))
            continue;
        size_t colon = wa_str_find(line, ':');
        headers->name = wa_str_trim(wa_str_first(line, colon));
        if (colon < line.len && (!name || wa_str_is_nocase(headers->name, name))) {
            headers->value = wa_str_trim(wa_str_from(line, colon + 1));
            return true;
        }
    }
    return false;
}

wa_str wa_headers_get(wa_str block, const char *name)
{
    wa_headers headers = wa_headers_of(block);
    return wa_headers_next(&headers, name) ? headers.value : (wa_str){0};
}

static bool is_whole(wa_str block)
{
    return wa_str_ends(block, WA_STR("\n\r\n")) || wa_str_ends(block, WA_STR("\n\n"));
}

webarc_status wa_headers_read(wa_buf *block, wa_reader *source)
{
    wa_buf_clear(block);
    while (!is_whole(wa_buf_str(block))) {
        wa_str chunk;
        webarc_status status = wa_read(source, &chunk);
        if (status == WEBARC_END || block->len > WA_HEADERS_MAX_SIZE)
            return wa_fail(WEBARC_ERR_DAMAGED, "the headers have no end");
        WA_TRY(status);
        wa_str line = wa_str_first(chunk, wa_str_find(chunk, '\n') + 1);
        wa_unread(source, wa_str_from(chunk, line.len));
        wa_buf_add(block, line);
        WA_TRY(wa_buf_status(block));
    }
    return WEBARC_OK;
}
