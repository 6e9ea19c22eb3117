#include "format/html/element.h"

#include <pthread.h>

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
    NAME_SIZE = 12,
    SLOT_BITS = 10
};

typedef struct element {
    char name[NAME_SIZE];
    unsigned traits;
} element;

/* No two names have the same first eight bytes. */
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

/* Every tag is looked up. An element takes the first free slot from the one that its key names. */
static const element *slots[1 << SLOT_BITS];
static pthread_once_t slots_filled = PTHREAD_ONCE_INIT;

static const element **slot_of(wa_html_key key)
{
    size_t at = key * UINT64_C(0x9E3779B97F4A7C15) >> (sizeof key * CHAR_BIT - SLOT_BITS);
    while (slots[at] && wa_eight_at(slots[at]->name) != key)
        at = (at + 1) % WA_COUNT(slots);
    return &slots[at];
}

static void fill_slots(void)
{
    for (size_t i = 0; i < WA_COUNT(elements); i++)
        *slot_of(wa_eight_at(elements[i].name)) = &elements[i];
}

static unsigned traits_of(wa_str name, wa_html_key key)
{
    pthread_once(&slots_filled, fill_slots);
    const element *found = *slot_of(key);
    /* A key does not show whether its name ends in NULs. */
    bool key_tells = name.len < WA_EIGHT && name.data[name.len - 1] != '\0';
    return found && (key_tells || wa_html_name_is(name, wa_str_of(found->name))) ? found->traits
                                                                                 : 0;
}

unsigned wa_html_traits_of(wa_str name)
{
    return name.len > 0 ? traits_of(name, wa_html_key_of(name, name.len)) : 0;
}

unsigned wa_html_traits_of_tag(const wa_html_token *tag)
{
    return traits_of(tag->name, tag->key);
}
