#include "web/support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

void web_text_free(web_text *text)
{
    free(text->data);
    *text = (web_text){0};
}

static bool reserve(web_text *text, size_t more)
{
    if (text->has_failed || more < text->capacity - text->length)
        return !text->has_failed;
    size_t capacity = text->length + more + text->length / 2 + 64;
    char *data = realloc(text->data, capacity);
    text->has_failed = !data;
    if (data) {
        text->data = data;
        text->capacity = capacity;
    }
    return data;
}

void web_text_add(web_text *text, const char *bytes, size_t length)
{
    if (length == 0 || !reserve(text, length))
        return;
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void web_text_put(web_text *text, const char *string)
{
    if (string)
        web_text_add(text, string, strlen(string));
}

void web_text_vprintf(web_text *text, const char *format, va_list arguments)
{
    char *made;
    int length = vasprintf(&made, format, arguments);
    if (length < 0) {
        text->has_failed = true;
        return;
    }
    web_text_add(text, made, (size_t)length);
    free(made);
}

void web_text_printf(web_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    web_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void web_text_encode(web_text *text, const char *string)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";
    static const char digits[] = "0123456789ABCDEF";
    while (string && *string) {
        size_t run = strspn(string, plain);
        unsigned char byte = (unsigned char)*string;
        if (run > 0)
            web_text_add(text, string, run);
        else
            web_text_add(text, (char[]){'%', digits[byte >> 4], digits[byte & 15]}, 3);
        string += run > 0 ? run : 1;
    }
}

static bool is_escape(const char *bytes, size_t length)
{
    return length >= 3 && bytes[0] == '%' && isxdigit((unsigned char)bytes[1]) &&
           isxdigit((unsigned char)bytes[2]);
}

void web_text_decode(web_text *text, const char *bytes, size_t length, bool is_form)
{
    for (size_t i = 0; i < length; i++) {
        char byte = bytes[i];
        if (is_escape(bytes + i, length - i)) {
            byte = (char)strtol((char[]){bytes[i + 1], bytes[i + 2], '\0'}, NULL, 16);
            i += 2;
        } else if (byte == '+' && is_form) {
            byte = ' ';
        }
        web_text_add(text, &byte, 1);
    }
}

void web_text_shorten(web_text *text, size_t length)
{
    if (length >= text->length)
        return;
    while (length > 0 && (text->data[length] & 0xC0) == 0x80)
        length--;
    text->data[text->length = length] = '\0';
}

void web_text_drop(web_text *text, size_t count)
{
    if (count == 0)
        return;
    text->length -= count;
    memmove(text->data, text->data + count, text->length + 1);
}

const char *web_text_string(const web_text *text)
{
    return text->data ? text->data : "";
}

webarc_status web_text_status(const web_text *text)
{
    return text->has_failed ? WEBARC_ERR_MEMORY : WEBARC_OK;
}

bool web_text_is_valid(const web_text *text)
{
    for (size_t at = 0; at < text->length;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text->data + at,
                                                 (utf8proc_ssize_t)(text->length - at), &character);
        if (size <= 0 || character == 0)
            return false;
        at += (size_t)size;
    }
    return true;
}

json_t *web_text_json(const web_text *text)
{
    if (text->has_failed || !web_text_is_valid(text))
        return NULL;
    return json_stringn_nocheck(web_text_string(text), text->length);
}

json_t *web_json_excerpt(const char *string, size_t longest)
{
    WEB_TEXT(start);
    if (string)
        web_text_add(&start, string, strnlen(string, longest + 1));
    if (start.length > longest) {
        web_text_shorten(&start, longest);
        web_text_put(&start, "…");
    }
    return web_text_json(&start);
}
