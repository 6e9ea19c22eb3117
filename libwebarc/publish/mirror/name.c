#include "publish/mirror/name.h"

#include <utf8proc.h>

#include "base/digest.h"
#include "base/utf8.h"
#include "format/percent.h"
#include "format/words.h"
#include "publish/mirror/ending.h"

enum {
    LONGEST_PART = 80,     /* bytes of a folder's name, or of a file's before its hash */
    LONGEST_FOLDERS = 120, /* folders that would begin after so many bytes are left out */
    MOST_DECODED = 4 * LONGEST_PART,
    USUAL_HASH_DIGITS = 10,
    SPARE_HASH_DIGITS = 32
};

typedef struct naming {
    wa_buf path;
    bool is_lossy; /* another URL could give the same path */
} naming;

static void naming_free(naming *n)
{
    wa_buf_free(&n->path);
}

/* As file systems that ignore case or normalise see it. */
static webarc_status fold(wa_buf *out, wa_str escaped)
{
    WA_BUF(bytes);
    WA_BUF(text);
    wa_percent_decode(&bytes, escaped);
    for (wa_str rest = wa_buf_str(&bytes); rest.len > 0 && text.len < MOST_DECODED;)
        wa_utf8_add(&text, wa_utf8_next(&rest));
    WA_TRY(bytes.failed ? wa_no_memory() : wa_buf_status(&text));
    WA_AUTO(wa_free_p) utf8proc_uint8_t *folded = NULL;
    utf8proc_ssize_t length = utf8proc_map(
        (const utf8proc_uint8_t *)wa_buf_text(&text), (utf8proc_ssize_t)text.len, &folded,
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    if (length < 0)
        return wa_no_memory();
    wa_buf_add(out, (wa_str){(const char *)folded, (size_t)length});
    return wa_buf_status(out);
}

/* Windows compares in upper case, where a dotless i is an I. */
static uint32_t safe_character(uint32_t c)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)c);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND)
        return (uint32_t)utf8proc_tolower(utf8proc_toupper((utf8proc_int32_t)c));
    return c == '-' || c == '.' ? c : '_';
}

static bool is_device(wa_str name)
{
    wa_str stem = wa_str_cut(&name, '.');
    bool is_numbered = stem.len == strlen("com1") && wa_is_digit(stem.data[3]);
    return is_numbered ? wa_words_have(WA_STR("com lpt"), wa_str_first(stem, 3))
                       : wa_words_have(WA_STR("con prn aux nul"), stem);
}

static webarc_status make_safe(wa_buf *out, wa_str escaped)
{
    WA_BUF(folded);
    WA_TRY(fold(&folded, escaped));
    wa_buf_add_text(out, folded.len == 0 || is_device(wa_buf_str(&folded)) ? "_" : "");
    for (wa_str rest = wa_buf_str(&folded); rest.len > 0 && out->len < LONGEST_PART;)
        wa_utf8_add(out, safe_character(wa_utf8_next(&rest)));
    WA_TRY(wa_buf_status(out));
    if (strchr(".-", out->data[0]))
        out->data[0] = '_';
    if (out->data[out->len - 1] == '.')
        out->data[out->len - 1] = '_';
    return WEBARC_OK;
}

/* Apache may run "a.php.txt" too. */
static bool is_program_ending(wa_str ending)
{
    return wa_str_starts(ending, WA_STR("php")) ||
           wa_words_have(WA_STR("pht phtml phar cgi fcgi pl py rb asp aspx jsp cfm shtml"), ending);
}

/* Takes away the dots that begin such an ending. */
static void drop_endings(wa_buf *part, bool (*is_unwanted)(wa_str ending))
{
    for (char *dot = strchr(part->data, '.'); dot; dot = strchr(dot + 1, '.'))
        if (is_unwanted((wa_str){dot + 1, strcspn(dot + 1, ".")}))
            *dot = '_';
}

static webarc_status add_part(naming *n, wa_str escaped, bool (*is_unwanted)(wa_str ending))
{
    WA_BUF(part);
    WA_BUF(as_url);
    WA_TRY(make_safe(&part, escaped));
    drop_endings(&part, is_unwanted);
    wa_percent_encode(&as_url, wa_buf_str(&part), WA_PERCENT_CONTROL);
    n->is_lossy |= !wa_str_equal(wa_buf_str(&as_url), escaped);
    wa_buf_add(&n->path, wa_buf_str(&part));
    return wa_buf_status(&as_url);
}

/* Only the mirror's own two files lie beside the hosts. */
static bool is_ending_at_top(wa_str ending)
{
    return wa_words_have(WA_STR("html xml"), ending);
}

/* Leaves the file's name in `rest`. Hosts that come out alike are as rare as twins, and are told
 * apart in the same way. */
static webarc_status add_folders(naming *n, wa_str *rest)
{
    WA_TRY(add_part(n, wa_str_cut(rest, '/'), is_ending_at_top));
    wa_buf_add_char(&n->path, '/');
    n->is_lossy = false;
    while (wa_str_find(*rest, '/') < rest->len) {
        wa_str folder = wa_str_cut(rest, '/');
        if (n->path.len > LONGEST_FOLDERS) {
            n->is_lossy = true;
            continue;
        }
        WA_TRY(add_part(n, folder, wa_mirror_gives_ending));
        wa_buf_add_char(&n->path, '/');
    }
    return WEBARC_OK;
}

/* Takes a fitting ending off the name, or else gives the usual one. */
static wa_str take_ending(naming *n, wa_str *name, wa_str endings)
{
    wa_str own = wa_after_last(*name, '.'), rest = endings;
    for (wa_str ending; own.len < name->len && (ending = wa_words_next(&rest)).len > 0;) {
        if (wa_str_equal_nocase(ending, own)) {
            n->is_lossy |= !wa_str_equal(ending, own);
            name->len -= own.len + strlen(".");
            return ending;
        }
    }
    n->is_lossy = true;
    return wa_words_next(&endings);
}

static webarc_status add_hash(wa_buf *out, wa_str url, int digits)
{
    wa_digest digest;
    WA_TRY(wa_digest_of(&digest, url));
    wa_buf_printf(out, "~%.*s", digits, wa_digest_digits(&digest).text);
    return WEBARC_OK;
}

static webarc_status add_stem(wa_str *ending, naming *n, wa_str name, wa_str query, wa_str endings)
{
    WA_BUF(stem);
    if (name.len == 0)
        name = wa_words_have(endings, WA_STR("html")) ? WA_STR(WA_MIRROR_INDEX) : WA_STR("index");
    n->is_lossy |= wa_str_ends(name, WA_STR(WA_MIRROR_METADATA)) || query.len > 0;
    *ending = take_ending(n, &name, endings);
    wa_buf_printf(&stem, "%.*s%.*s", WA_STR_ARG(name), WA_STR_ARG(query));
    WA_TRY(wa_buf_status(&stem));
    return add_part(n, wa_buf_str(&stem), is_program_ending);
}

webarc_status wa_mirror_name(wa_buf *out, wa_str url, wa_str endings, wa_name_choice choice)
{
    WA_AUTO(naming_free) naming n = {0};
    size_t slashes_at = wa_find_text(url, WA_STR("://"));
    wa_str place = slashes_at < url.len ? wa_str_from(url, slashes_at + strlen("://")) : url;
    wa_str path = wa_str_first(place, wa_str_find(place, '?')),
           query = wa_str_from(place, path.len);
    wa_str ending;
    WA_TRY(add_folders(&n, &path));
    WA_TRY(add_stem(&ending, &n, path, query, endings));
    if (choice == WA_NAME_SPARE)
        WA_TRY(add_hash(&n.path, url, SPARE_HASH_DIGITS));
    else if (n.is_lossy)
        WA_TRY(add_hash(&n.path, place, USUAL_HASH_DIGITS));
    WA_TRY(wa_buf_status(&n.path));
    wa_buf_printf(out, "%s.%.*s", n.path.data, WA_STR_ARG(ending));
    return wa_buf_status(out);
}

void wa_mirror_add_link(wa_buf *out, wa_str from, wa_str to)
{
    size_t shared = 0;
    for (size_t i = 0; i < WA_MIN(from.len, to.len) && from.data[i] == to.data[i]; i++)
        shared = from.data[i] == '/' ? i + 1 : shared;
    for (size_t i = shared; i < from.len; i++)
        wa_buf_add_text(out, from.data[i] == '/' ? "../" : "");
    wa_percent_encode(out, wa_str_from(to, shared), WA_PERCENT_CONTROL);
}
