/* The tokenizer cases of html5lib-tests. Tokens are compared; parse errors are not reported. */
#include <criterion/criterion.h>
#include <glob.h>
#include <jansson.h>

#include "doctype.h"
#include "format/html/decode.h"
#include "format/html/tokenizer.h"
#include "support/chunks.h"
#include "support/shared.h"

/* The cases that must not pass, by description. */
static const char *const exceptions[] = {
    /* These expect the optional coercion of tokens to XML, which would falsify a page. */
    "Non-XML character",
    "Non-XML space",
    "Double hyphen in comment",
    /* These have lone surrogates, which only a script can write: no charset decodes to one. */
    "Invalid Unicode character U+DFFF",
    "Invalid Unicode character U+D800",
    "Invalid Unicode character U+DFFF with valid preceding character",
    "Invalid Unicode character U+D800 with valid following character",
};

static const char *const state_names[] = {
    [WA_HTML_DATA] = "Data state",           [WA_HTML_RCDATA] = "RCDATA state",
    [WA_HTML_RAWTEXT] = "RAWTEXT state",     [WA_HTML_SCRIPT] = "Script data state",
    [WA_HTML_PLAINTEXT] = "PLAINTEXT state", [WA_HTML_CDATA] = "CDATA section state",
};

typedef struct {
    size_t cases, runs, excepted;
} tally;

static wa_str str_of_json(const json_t *string)
{
    return (wa_str){json_string_value(string), json_string_length(string)};
}

/* Undoes the second escaping of a "doubleEscaped" case. Other values stay as they are. */
static void unescape(json_t *string)
{
    WA_BUF(plain);
    for (wa_str rest = str_of_json(string); rest.len > 0;) {
        bool escaped = wa_str_starts(rest, WA_STR("\\u"));
        uint32_t character = escaped ? 0 : wa_utf8_next(&rest);
        for (size_t i = 2; escaped && i < 6; i++)
            character = character * 16 + (uint32_t)wa_hex_value(rest.data[i]);
        wa_utf8_add(&plain, character);
        rest = wa_str_from(rest, escaped ? 6 : 0);
    }
    json_string_setn_nocheck(string, wa_buf_text(&plain), plain.len);
}

static void unescape_case(json_t *test)
{
    unescape(json_object_get(test, "input"));
    json_t *output = json_object_get(test, "output");
    for (size_t i = 0; i < json_array_size(output); i++)
        unescape(json_array_get(json_array_get(output, i), 1));
}

static json_t *json_of_literal(wa_str raw, bool lower)
{
    if (!raw.data)
        return json_null();
    WA_BUF(scratch);
    WA_BUF(text);
    cr_assert_eq(wa_html_decode_literal(&raw, &scratch, raw, wa_charset_utf8()), WEBARC_OK);
    (lower ? wa_buf_add_lower : wa_buf_add)(&text, raw);
    return json_stringn(wa_buf_text(&text), text.len);
}

static json_t *json_of_start_tag(const wa_html_token *tag)
{
    WA_BUF(scratch);
    json_t *attributes = json_object();
    for (size_t i = 0; i < tag->attribute_count; i++) {
        json_auto_t *name = json_of_literal(tag->attributes[i].name, true);
        wa_str value = tag->attributes[i].value;
        cr_assert_eq(wa_html_decode_value(&value, &scratch, value, wa_charset_utf8()), WEBARC_OK);
        if (!json_object_get(attributes, json_string_value(name)))
            json_object_set_new(attributes, json_string_value(name),
                                json_stringn(value.len ? value.data : "", value.len));
    }
    return json_pack("[sooo*]", "StartTag", json_of_literal(tag->name, true), attributes,
                     tag->self_closing ? json_true() : NULL);
}

static json_t *json_of_doctype(const wa_html_token *token)
{
    wa_html_doctype doctype = wa_html_doctype_of(token);
    return json_pack("[sooob]", "DOCTYPE", json_of_literal(doctype.name, true),
                     json_of_literal(doctype.public_id, false),
                     json_of_literal(doctype.system_id, false), !doctype.force_quirks);
}

static void end_text(json_t *tokens, wa_buf *text)
{
    if (text->len > 0)
        json_array_append_new(tokens, json_pack("[ss%]", "Character", text->data, text->len));
    wa_buf_clear(text);
}

static void add_token(json_t *tokens, wa_buf *text, const wa_html_token *token)
{
    WA_BUF(scratch);
    wa_str content = {0};
    if (token->type == WA_HTML_TEXT || token->type == WA_HTML_COMMENT)
        cr_assert_eq(wa_html_decode_content(&content, &scratch, token, wa_charset_utf8()),
                     WEBARC_OK);
    if (token->type == WA_HTML_TEXT || token->type == WA_HTML_IGNORED) {
        wa_buf_add(text, content);
        return;
    }
    end_text(tokens, text);
    if (token->type == WA_HTML_START_TAG)
        json_array_append_new(tokens, json_of_start_tag(token));
    else if (token->type == WA_HTML_END_TAG)
        json_array_append_new(tokens,
                              json_pack("[so]", "EndTag", json_of_literal(token->name, true)));
    else if (token->type == WA_HTML_COMMENT)
        json_array_append_new(tokens, json_pack("[ss%]", "Comment", content.data, content.len));
    else
        json_array_append_new(tokens, json_of_doctype(token));
}

static json_t *tokenize(const json_t *test, wa_html_mode mode)
{
    CHUNKS(input, str_of_json(json_object_get(test, "input")), 3);
    WA_AUTO(wa_html_free) wa_html_tokenizer html;
    wa_html_init(&html, &input.reader);
    wa_html_set_mode(&html, mode, str_of_json(json_object_get(test, "lastStartTag")));
    WA_BUF(text);
    json_t *tokens = json_array();
    while (wa_html_next(&html) == WEBARC_OK) {
        add_token(tokens, &text, &html.token);
        /* The cases are for a tokenizer that no tree builder switches. */
        if (html.token.type == WA_HTML_START_TAG)
            wa_html_set_mode(&html, WA_HTML_DATA, WA_STR(""));
    }
    end_text(tokens, &text);
    return tokens;
}

static bool starts_in(const json_t *test, wa_html_mode mode)
{
    const json_t *states = json_object_get(test, "initialStates");
    for (size_t i = 0; i < json_array_size(states); i++) {
        if (wa_str_is(str_of_json(json_array_get(states, i)), state_names[mode]))
            return true;
    }
    return !states && mode == WA_HTML_DATA;
}

static void run_case(tally *counts, json_t *test)
{
    const char *description = json_string_value(json_object_get(test, "description"));
    bool excepted = false;
    for (size_t i = 0; i < WA_COUNT(exceptions); i++)
        excepted |= strcmp(description, exceptions[i]) == 0;
    if (json_is_true(json_object_get(test, "doubleEscaped")))
        unescape_case(test);
    for (wa_html_mode mode = 0; mode < WA_COUNT(state_names); mode++) {
        if (!starts_in(test, mode))
            continue;
        json_auto_t *tokens = tokenize(test, mode);
        bool passed = json_equal(tokens, json_object_get(test, "output"));
        cr_expect_neq(passed, excepted, "%s, in the %s", description, state_names[mode]);
        counts->runs++;
    }
    counts->cases++;
    counts->excepted += excepted;
}

Test(html5lib, tokenizer_cases)
{
    glob_t files;
    cr_assert_eq(glob(shared_path("conformance/html/tokenizer/*.test"), 0, NULL, &files), 0);
    tally counts = {0};
    for (size_t f = 0; f < files.gl_pathc; f++) {
        json_auto_t *file = json_load_file(files.gl_pathv[f], JSON_ALLOW_NUL, NULL);
        cr_assert_not_null(file, "%s", files.gl_pathv[f]);
        json_t *tests = json_object_iter_value(json_object_iter(file));
        for (size_t i = 0; i < json_array_size(tests); i++)
            run_case(&counts, json_array_get(tests, i));
    }
    globfree(&files);
    cr_expect_eq(counts.cases, 6810);
    cr_expect_eq(counts.runs, 7036);
    cr_expect_eq(counts.excepted, WA_COUNT(exceptions));
}
