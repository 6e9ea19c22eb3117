#include "web/template/words.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>

#include "web/support/json.h"
#include "web/template/value.h"

#define BLANKS " \t\r"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    LONGEST_KEY = 200
};

static void add_trimmed(web_text *out, const char *start, const char *end)
{
    while (start < end && strchr(BLANKS, *start))
        start++;
    while (start < end && strchr(BLANKS, end[-1]))
        end--;
    web_text_add(out, start, (size_t)(end - start));
}

/* A language may have forms of the plural that the model lacks. */
static bool is_modelled(const json_t *model, const char *key)
{
    const char *dot = strrchr(key, '.');
    return json_object_get(model, key) ||
           (dot && json_object_getn(model, key, (size_t)(dot - key)));
}

/* Gives the line's fault, or NULL. */
static const char *read_line(json_t *words, const json_t *model, const char *line, const char *end)
{
    line += strspn(line, BLANKS);
    if (line >= end || *line == '#')
        return NULL;
    const char *sign = memchr(line, '=', (size_t)(end - line));
    if (!sign)
        return "write it as key = text";
    WEB_TEXT(key);
    WEB_TEXT(text);
    add_trimmed(&key, line, sign);
    add_trimmed(&text, sign + 1, end);
    if (!web_text_is_valid(&key) || !web_text_is_valid(&text))
        return "it is not UTF-8";
    if (model && !is_modelled(model, web_text_string(&key)))
        return "the interface has no such key";
    if (json_object_get(words, web_text_string(&key)))
        return "its key has a text already";
    return web_json_set(words, key.data, web_text_json(&text)) == WEBARC_OK ? NULL
                                                                            : "it has no key";
}

webarc_status web_words_read(json_t *words, const json_t *model, const char *text, web_text *fault)
{
    if (text_starts(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    for (int number = 1; *text; number++) {
        const char *end = text + strcspn(text, "\r\n");
        const char *problem = read_line(words, model, text, end);
        if (problem) {
            web_text_printf(fault, "line %d: %s", number, problem);
            return WEBARC_ERR_INVALID;
        }
        text = end + (text_starts(end, "\r\n") ? 2 : *end != '\0');
    }
    return WEBARC_OK;
}

void web_words_number(web_text *out, const json_t *words, int64_t number)
{
    const char *separator = web_json_get_text(words, "language.thousands");
    char digits[sizeof "-9223372036854775808"];
    int count = snprintf(digits, sizeof digits, "%" PRId64, number);
    for (int i = 0; i < count; i++) {
        if (i > (number < 0) && (count - i) % 3 == 0)
            web_text_put(out, text_equals(separator, "space") ? "\u202F" : separator);
        web_text_add(out, &digits[i], 1);
    }
}

void web_words_decimal(web_text *out, const json_t *words, double number)
{
    int64_t tenths = (int64_t)((number < 0 ? -number : number) * 10 + 0.5);
    web_text_put(out, number < 0 ? "-" : "");
    web_words_number(out, words, tenths / 10);
    web_text_put(out, web_json_get_text(words, "language.decimal"));
    web_text_printf(out, "%d", (int)(tenths % 10));
}

/* The rule is a list of FORM:PATTERN, and the first pattern that fits the digits wins. */
static const char *plural_text(const json_t *words, const char *key, int64_t count)
{
    const char *rule = web_json_get_text(words, "language.plural");
    char digits[sizeof "-9223372036854775808"], form[16], pattern[32], name[LONGEST_KEY];
    snprintf(digits, sizeof digits, "%" PRId64, count);
    for (int used; rule && sscanf(rule, " %15[a-z]:%31s%n", form, pattern, &used) == 2;
         rule += used)
        if (fnmatch(pattern, digits, 0) == 0) {
            snprintf(name, sizeof name, "%s.%s", key, form);
            return web_json_get_text(words, name);
        }
    return NULL;
}

static void fill_in(web_text *out, const json_t *words, const char *text, const json_t *values)
{
    for (const char *open, *close; (open = strchr(text, '{')) && (close = strchr(open, '}'));
         text = close + 1) {
        const json_t *value = json_object_getn(values, open + 1, (size_t)(close - open - 1));
        web_text_add(out, text, (size_t)((value ? open : close + 1) - text));
        if (text_starts(open, "{count}") && json_is_integer(value))
            web_words_number(out, words, json_integer_value(value));
        else
            web_value_write(out, value);
    }
    web_text_put(out, text);
}

bool web_words_say(web_text *out, const json_t *words, const char *key, const json_t *values)
{
    const json_t *count = json_object_get(values, "count");
    const char *text =
        json_is_integer(count) ? plural_text(words, key, json_integer_value(count)) : NULL;
    if (!text)
        text = web_json_get_text(words, key);
    if (text)
        fill_in(out, words, text, values);
    return text;
}
