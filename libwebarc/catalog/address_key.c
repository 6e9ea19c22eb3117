#include "catalog/address_key.h"

#include "format/percent.h"

enum {
    MOST_SORTED_PARAMETERS = 32
};

/* Each byte gets one spelling, but the escapes of delimiters stay. */
static void add_unescaped(wa_buf *out, wa_str text)
{
    while (text.len > 0) {
        int byte = wa_percent_escaped_byte(text);
        bool is_plain = byte > ' ' && byte <= '~' && !strchr("/?&=+#%", byte);
        wa_buf_add_char(out, (char)(is_plain ? byte : text.data[0]));
        text = wa_str_from(text, is_plain ? 3 : 1);
    }
}

static wa_str without_index(wa_str path)
{
    static const char *const names[] = {"/index.html", "/index.htm", "/index.php", "/"};
    for (size_t i = 0; i < WA_COUNT(names); i++)
        if (wa_str_ends(path, wa_str_of(names[i])))
            return wa_str_first(path, path.len - strlen(names[i]));
    return path;
}

static int compare_parameters(const void *first, const void *second)
{
    const wa_str *a = first, *b = second;
    int order = memcmp(a->data, b->data, WA_MIN(a->len, b->len));
    return order != 0 ? order : (a->len > b->len) - (a->len < b->len);
}

static void add_sorted_query(wa_buf *out, wa_str query)
{
    wa_str parameters[MOST_SORTED_PARAMETERS];
    size_t count = 0;
    while (query.len > 0 && count < MOST_SORTED_PARAMETERS) {
        parameters[count] = wa_str_cut(&query, '&');
        count += parameters[count].len > 0;
    }
    qsort(parameters, count, sizeof *parameters, compare_parameters);
    for (size_t i = 0; i < count; i++) {
        wa_buf_add_char(out, i == 0 ? '?' : '&');
        add_unescaped(out, parameters[i]);
    }
    wa_buf_add(out, query);
}

/* A fragment such as "#!/journal/7" or "#/journal/7" is the address of a page within a script. */
static wa_str route_of(wa_str typed)
{
    wa_str fragment = wa_str_from(typed, wa_str_find(typed, '#'));
    bool is_route = wa_str_starts(fragment, WA_STR("#!")) || wa_str_starts(fragment, WA_STR("#/"));
    return is_route && fragment.len > 2 ? fragment : WA_STR("");
}

void wa_address_key_add(wa_buf *out, const wa_url *url, wa_str typed)
{
    wa_str path = wa_url_path(url), authority = wa_url_bare_authority(url);
    wa_buf_add(out, wa_str_first(authority, authority.len - wa_str_ends(authority, WA_STR("."))));
    add_unescaped(out, without_index(path));
    add_sorted_query(out, wa_str_from(wa_url_target(url), path.len + 1));
    wa_buf_add(out, route_of(typed));
}
