/* The tokens of HTML, as spans of the bytes that were read. Nothing in them is decoded. */
#ifndef WA_FORMAT_HTML_TOKEN_H
#define WA_FORMAT_HTML_TOKEN_H

#include "base/eight.h"
#include "base/str.h"

enum {
    WA_HTML_MAX_TOKEN = 1024 * 1024,
    WA_HTML_MAX_ATTRIBUTES = 128
};

typedef enum wa_html_type {
    WA_HTML_TEXT,
    WA_HTML_START_TAG,
    WA_HTML_END_TAG,
    WA_HTML_COMMENT,
    WA_HTML_DOCTYPE,
    WA_HTML_IGNORED /* "</>", or a tag that the input ends in */
} wa_html_type;

/* The ways to read text, named after the standard's tokenizer states. */
typedef enum wa_html_mode {
    WA_HTML_DATA,
    WA_HTML_RCDATA,
    WA_HTML_RAWTEXT,
    WA_HTML_SCRIPT,
    WA_HTML_PLAINTEXT,
    WA_HTML_CDATA
} wa_html_mode;

typedef struct wa_html_attribute {
    wa_str name;
    wa_str value; /* without its quotes; `data` is NULL if there is no '=' */
    char quote;   /* or NUL */
} wa_html_attribute;

/* The first eight bytes of a name in lower case, as base/eight.h holds them. */
typedef uint64_t wa_html_key;

/* What exceeds a WA_HTML_MAX_* limit comes as several tokens. Text is not cut within a character,
 * a line break or a reference of ordinary length. Each piece of a tag has the tag's name and its
 * own attributes; an attribute that no piece has room for is only in `raw`. */
typedef struct wa_html_token {
    wa_html_type type;
    wa_str raw;      /* never empty; those of all tokens, in order, are the input */
    uint64_t offset; /* of `raw` in the input */
    bool continued;  /* an earlier piece began it */
    bool unfinished; /* another piece follows */
    bool foreign;    /* within an svg or math element */

    wa_str content;    /* of text, a comment or a doctype: `raw` without the delimiters */
    wa_html_mode mode; /* of text */

    wa_str name;     /* of a tag, in the case it was written in */
    wa_html_key key; /* of that name */
    bool self_closing;
    size_t attribute_count;
    wa_html_attribute attributes[WA_HTML_MAX_ATTRIBUTES]; /* as written, repeats included */
} wa_html_token;

/* WA_STR for static tables, where a compound literal is not allowed. */
/* clang-format off */
#define WA_HTML_NAME(literal) {"" literal, sizeof(literal) - 1}
/* clang-format on */

/* Compares a name as it was written with one in lower case. */
static inline bool wa_html_name_is(wa_str name, wa_str lower)
{
    if (name.len != lower.len)
        return false;
    for (size_t i = 0; i < name.len; i++) {
        if (wa_lower(name.data[i]) != lower.data[i])
            return false;
    }
    return true;
}

/* Of a name that is not empty. `room` is as for wa_eight_of. */
static inline wa_html_key wa_html_key_of(wa_str name, size_t room)
{
    return wa_eight_lower(wa_eight_of(name, room));
}

/* Of a name in lower case. The compiler can work this out. */
static inline wa_html_key wa_html_key_of_literal(wa_str lower)
{
    wa_html_key key = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof key; i++)
        key |= (wa_html_key)(i < lower.len ? (unsigned char)lower.data[i] : 0U) << i * CHAR_BIT;
    return key;
}

/* As wa_html_name_is, for a tag from the tokenizer. With a literal it takes one comparison. */
static inline bool wa_html_tag_is(const wa_html_token *tag, wa_str lower)
{
    return tag->key == wa_html_key_of_literal(lower) && wa_html_name_is(tag->name, lower);
}

/* The first attribute of that name, which is the one that counts, or NULL. */
static inline const wa_html_attribute *wa_html_find(const wa_html_token *tag, wa_str lower_name)
{
    for (size_t i = 0; i < tag->attribute_count; i++) {
        if (wa_html_name_is(tag->attributes[i].name, lower_name))
            return &tag->attributes[i];
    }
    return NULL;
}

/* The undecoded value of an attribute; empty if the tag lacks it. */
static inline wa_str wa_html_raw_value(const wa_html_token *tag, wa_str lower_name)
{
    const wa_html_attribute *attribute = wa_html_find(tag, lower_name);
    return attribute ? attribute->value : (wa_str){0};
}

/* Where in the input a content or an attribute's value starts. */
static inline uint64_t wa_html_offset_of(const wa_html_token *token, wa_str part)
{
    return token->offset + (uint64_t)(part.data - token->raw.data);
}

#endif
