#include "format/html/element.h"

#include <endian.h>

enum {
    VOID = WA_ELEMENT_VOID,
    LINE = WA_ELEMENT_LINE,
    APART = WA_ELEMENT_APART,
    UNSEEN = WA_ELEMENT_UNSEEN,
    FLOW = WA_ELEMENT_LINE | WA_ELEMENT_BLOCK | WA_ELEMENT_CLOSES_P,
    SCOPE = WA_ELEMENT_SCOPE | WA_ELEMENT_BLOCK,
    OF_TABLE = WA_ELEMENT_OF_TABLE,
    OF_HEAD = WA_ELEMENT_OF_HEAD,
    HEADING = WA_ELEMENT_HEADING,
    NAME_SIZE = 12
};

typedef struct element {
    char name[NAME_SIZE];
    unsigned traits;
} element;

/* Sorted by name. */
static const element elements[] = {
    {"address", FLOW},
    {"applet", SCOPE},
    {"area", VOID},
    {"article", FLOW},
    {"aside", FLOW},
    {"audio", APART},
    {"base", VOID | OF_HEAD},
    {"basefont", VOID | OF_HEAD},
    {"bgsound", VOID | OF_HEAD},
    {"blockquote", FLOW},
    {"body", LINE},
    {"br", LINE | VOID},
    {"button", APART},
    {"canvas", APART},
    {"caption", LINE | SCOPE | OF_TABLE},
    {"center", FLOW},
    {"col", VOID | OF_TABLE},
    {"colgroup", OF_TABLE},
    {"dd", FLOW},
    {"details", FLOW},
    {"dialog", FLOW},
    {"dir", FLOW},
    {"div", FLOW},
    {"dl", FLOW},
    {"dt", FLOW},
    {"embed", APART | VOID},
    {"fieldset", FLOW},
    {"figcaption", FLOW},
    {"figure", FLOW},
    {"footer", FLOW},
    {"form", FLOW},
    {"frame", VOID},
    {"frameset", LINE},
    {"h1", FLOW | HEADING},
    {"h2", FLOW | HEADING},
    {"h3", FLOW | HEADING},
    {"h4", FLOW | HEADING},
    {"h5", FLOW | HEADING},
    {"h6", FLOW | HEADING},
    {"head", LINE},
    {"header", FLOW},
    {"hgroup", FLOW},
    {"hr", FLOW | VOID},
    {"html", LINE},
    {"iframe", APART | UNSEEN},
    {"img", APART | VOID},
    {"input", APART | VOID},
    {"keygen", VOID},
    {"legend", LINE},
    {"li", FLOW},
    {"link", VOID | OF_HEAD},
    {"listing", FLOW},
    {"main", FLOW},
    {"marquee", SCOPE},
    {"menu", FLOW},
    {"meta", VOID | OF_HEAD},
    {"nav", FLOW},
    {"noembed", UNSEEN},
    {"noframes", UNSEEN | OF_HEAD},
    {"noscript", OF_HEAD},
    {"object", APART | SCOPE},
    {"ol", FLOW},
    {"optgroup", LINE},
    {"option", LINE},
    {"p", FLOW},
    {"param", VOID},
    {"plaintext", FLOW},
    {"pre", FLOW},
    {"rt", APART},
    {"script", UNSEEN | OF_HEAD},
    {"search", FLOW},
    {"section", FLOW},
    {"select", APART},
    {"source", VOID},
    {"style", UNSEEN | OF_HEAD},
    {"summary", FLOW},
    {"svg", APART},
    {"table", FLOW | SCOPE | OF_TABLE},
    {"tbody", OF_TABLE},
    {"td", APART | SCOPE | OF_TABLE},
    {"template", UNSEEN | SCOPE | OF_HEAD},
    {"textarea", LINE},
    {"tfoot", OF_TABLE},
    {"th", APART | SCOPE | OF_TABLE},
    {"thead", OF_TABLE},
    {"title", LINE | OF_HEAD},
    {"tr", LINE | OF_TABLE},
    {"track", VOID},
    {"ul", FLOW},
    {"video", APART},
    {"wbr", VOID},
    {"xmp", FLOW},
};

/* No two names have the same first eight bytes. */
static uint64_t rank_of(const char name[NAME_SIZE])
{
    uint64_t start;
    memcpy(&start, name, sizeof start);
    return be64toh(start);
}

/* Every tag is looked up, so this binary search has no branch that depends on the name. */
unsigned wa_html_traits_of(wa_str name)
{
    char lower[NAME_SIZE] = {0};
    if (name.len >= sizeof lower)
        return 0;
    for (size_t i = 0; i < name.len; i++)
        lower[i] = wa_lower(name.data[i]);
    size_t at = 0;
    for (size_t count = WA_COUNT(elements); count > 1; count -= count / 2)
        at += count / 2 * (rank_of(elements[at + count / 2].name) <= rank_of(lower));
    return memcmp(elements[at].name, lower, sizeof lower) == 0 ? elements[at].traits : 0;
}
