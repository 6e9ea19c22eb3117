#include "web/reading/filing.h"

#include <utf8proc.h>

#include "web/support/try.h"

enum {
    LONGEST_KEY = 120
};

static bool is_cyrillic(utf8proc_int32_t c)
{
    return c >= 0x400 && c <= 0x52F;
}

/* й is a letter of its own and ё is not. A stroke is no accent to Unicode, but is one to a reader.
 */
static utf8proc_int32_t base_letter(utf8proc_int32_t c)
{
    static const utf8proc_int32_t bases[][2] = {{U'ё', U'е'}, {U'đ', 'd'}, {U'ð', 'd'},
                                                {U'ø', 'o'},  {U'œ', 'o'}, {U'æ', 'a'},
                                                {U'ł', 'l'},  {U'ß', 's'}};
    utf8proc_int32_t parts[4] = {c};
    for (size_t i = 0; i < COUNT(bases); i++)
        if (c == bases[i][0])
            return bases[i][1];
    if (c >= 0x80 && !is_cyrillic(c))
        utf8proc_decompose_char(c, parts, COUNT(parts), UTF8PROC_DECOMPOSE, &(int){0});
    return parts[0];
}

static bool is_filed(utf8proc_int32_t c)
{
    utf8proc_category_t category = utf8proc_category(c);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

void web_filing_key(web_text *out, const char *title)
{
    const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)title;
    utf8proc_int32_t c;
    for (utf8proc_ssize_t size;
         *at && out->length < LONGEST_KEY && (size = utf8proc_iterate(at, -1, &c)) > 0;
         at += size) {
        utf8proc_uint8_t bytes[4];
        if (is_filed(c))
            web_text_add(out, (char *)bytes,
                         (size_t)utf8proc_encode_char(base_letter(utf8proc_tolower(c)), bytes));
        else if (c == ' ' && out->length > 0 && out->data[out->length - 1] != ' ')
            web_text_put(out, " ");
    }
}

web_initial web_filing_initial(const char *key)
{
    web_initial initial = {"#"};
    utf8proc_int32_t c;
    utf8proc_iterate((const utf8proc_uint8_t *)key, -1, &c);
    if ((c >= 'a' && c <= 'z') || is_cyrillic(c))
        utf8proc_encode_char(utf8proc_toupper(c), (utf8proc_uint8_t *)initial.text);
    return initial;
}
