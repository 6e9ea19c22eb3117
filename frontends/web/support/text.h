/* Text that grows. It remembers a failure to grow, so only its last user need check. */
#ifndef WEB_SUPPORT_TEXT_H
#define WEB_SUPPORT_TEXT_H

#include <jansson.h>
#include <stdarg.h>

#include "common/text.h"

/* All zeroes is empty. */
typedef struct web_text {
    char *data;
    size_t length, capacity;
    bool has_failed;
} web_text;

#define WEB_TEXT(name) __attribute__((cleanup(web_text_free))) web_text name = {0}

void web_text_free(web_text *text);

void web_text_add(web_text *text, const char *bytes, size_t length);

/* NULL adds nothing. */
void web_text_put(web_text *text, const char *string);

PRINTF_LIKE(2, 3) void web_text_printf(web_text *text, const char *format, ...);
PRINTF_LIKE(2, 0) void web_text_vprintf(web_text *text, const char *format, va_list arguments);

/* Adds it with percent escapes, so that it can stand in any part of a URL. */
void web_text_encode(web_text *text, const char *string);

/* Adds it without its percent escapes. In a form, "+" is a space. */
void web_text_decode(web_text *text, const char *bytes, size_t length, bool is_form);

/* Keeps that many bytes at most, and no part of a character. */
void web_text_shorten(web_text *text, size_t length);

/* Removes the first `count` bytes. */
void web_text_drop(web_text *text, size_t count);

/* Never NULL. */
const char *web_text_string(const web_text *text);

webarc_status web_text_status(const web_text *text);

/* Whether it is UTF-8 without a NUL. */
bool web_text_is_valid(const web_text *text);

/* A new JSON string; or NULL if it has failed or is not valid. */
json_t *web_text_json(const web_text *text);

/* Likewise of the start of `string`, which may be NULL. It is cut after `longest` bytes, with a
 * mark. */
json_t *web_json_excerpt(const char *string, size_t longest);

#endif
