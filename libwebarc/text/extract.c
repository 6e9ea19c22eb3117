#include "text/extract.h"

#include "base/clock.h"
#include "base/task.h"
#include "format/file_format.h"
#include "text/extract/draft.h"
#include "text/language.h"

enum {
    MOST_IN_MEMORY = 4 * 1024 * 1024,
    LARGEST_FILE = 1024 * 1024 * 1024
};

typedef webarc_status extractor(wa_draft *draft);

static extractor *extractor_of(const char *format)
{
    static const struct {
        const char *format;
        extractor *extract;
    } extractors[] = {
        {"html", wa_extract_html}, {"txt", wa_extract_plain},   {"xml", wa_extract_xml},
        {"fb2", wa_extract_xml},   {"pdf", wa_extract_pdf},     {"rtf", wa_extract_rtf},
        {"doc", wa_extract_doc},   {"xls", wa_extract_xls},     {"ppt", wa_extract_ppt},
        {"docx", wa_extract_docx}, {"xlsx", wa_extract_xlsx},   {"pptx", wa_extract_pptx},
        {"odt", wa_extract_odt},   {"ods", wa_extract_ods},     {"odp", wa_extract_odf},
        {"odg", wa_extract_odf},   {"other", wa_extract_other},
    };
    for (size_t i = 0; format && i < WA_COUNT(extractors); i++)
        if (strcmp(extractors[i].format, format) == 0)
            return extractors[i].extract;
    return NULL;
}

bool wa_format_may_have_text(const char *format)
{
    return extractor_of(format) != NULL;
}

void wa_extract_free(wa_extract *extract)
{
    wa_buf_free(&extract->reason);
    wa_buf_free(&extract->body);
    wa_buf_free(&extract->title);
    wa_buf_free(&extract->language);
    wa_buf_free(&extract->charset);
    json_decref(extract->meta);
    *extract = (wa_extract){0};
}

const char *wa_extract_meta(const wa_extract *extract, const char *name)
{
    return wa_json_first_text(extract->meta, name);
}

/* Stops as soon as the file is too large. */
static webarc_status take_in(wa_spool *file, wa_reader *content, webarc_task *task)
{
    wa_str chunk;
    webarc_status status = WEBARC_OK;
    while (file->size <= LARGEST_FILE && (status = wa_read(content, &chunk)) == WEBARC_OK) {
        WA_TRY(wa_task_poll(task));
        WA_TRY(wa_spool_add(file, chunk));
    }
    return wa_end_is_ok(status);
}

static webarc_status run_extractor(wa_draft *draft)
{
    if (draft->file->size == 0)
        return wa_draft_refuse(draft, WEBARC_TEXT_STATE_TEXTLESS, WA_EMPTY_REASON);
    WA_TRY(wa_file_format_of(&draft->extract->format, draft->file));
    extractor *extract = extractor_of(draft->extract->format);
    if (!extract)
        return wa_draft_refuse(draft, WEBARC_TEXT_STATE_TEXTLESS, WA_TEXTLESS_REASON);
    if (draft->file->size > LARGEST_FILE && extract != wa_extract_other)
        return wa_draft_refuse(draft, WEBARC_TEXT_STATE_OVER_LIMIT, "it is larger than 1 GiB");
    webarc_status status = extract(draft);
    if (status == WEBARC_ERR_DAMAGED || status == WEBARC_ERR_UNSUPPORTED)
        return wa_draft_refuse(draft, WEBARC_TEXT_STATE_DAMAGED, webarc_error_message());
    return status;
}

webarc_status wa_extract_from(wa_extract *out, wa_reader *content, const char *charset,
                              webarc_task *task)
{
    WA_AUTO(wa_spool_clear) wa_spool file = {wa_path_temporary(), MOST_IN_MEMORY};
    wa_draft draft = {out, &file, wa_str_of(charset), task};
    wa_extract_free(out);
    WA_TRY(take_in(&file, content, task));
    draft.deadline_us = wa_clock_us() + INT64_C(1000) * WA_DRAFT_TIME_LIMIT_MS;
    WA_TRY(wa_end_is_ok(run_extractor(&draft)));
    if (out->language.len == 0)
        wa_buf_add_text(&out->language, wa_language_guess(wa_buf_str(&out->body)));
    return wa_buf_status(&out->language);
}
