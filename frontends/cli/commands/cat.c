/* webarc cat */
#include <inttypes.h>

#include "commands/capture_lookup.h"
#include "commands/commands.h"
#include "common/scoped.h"
#include "print/body.h"
#include "support/output.h"

static exit_code print_part(webarc_store *store, const webarc_capture *capture, webarc_part part)
{
    SCOPED(body) webarc_body *body = NULL;
    webarc_status status = webarc_body_open(&body, store, capture->id, part);
    if (status == WEBARC_ERR_UNSUPPORTED)
        return FAIL(EXIT_FAILED, "%s; --raw writes it as it was sent", webarc_error_message());
    CHECK(status);
    return print_body(body);
}

static void note_status(const webarc_capture *capture)
{
    if (capture->redirect)
        complain("%s answered %" PRId64 ", a redirect to %s", capture->url, capture->status,
                 capture->redirect);
    else if (capture->status >= 300)
        complain("%s answered %" PRId64, capture->url, capture->status);
}

static exit_code print_capture(const invocation *call, webarc_store *store,
                               const webarc_capture *capture)
{
    bool raw = has_flag(call, OPTION_RAW);
    if (has_flag(call, OPTION_HEADERS)) {
        TRY(print_part(store, capture, WEBARC_PART_HEADERS));
        if (!raw)
            return EXIT_DONE;
    }
    TRY(print_part(store, capture, raw ? WEBARC_PART_PAYLOAD : WEBARC_PART_CONTENT));
    note_status(capture);
    if (capture->truncated)
        return FAIL(EXIT_ATTENTION, "the body of %s is truncated (%s)", capture->url,
                    capture->truncated);
    return EXIT_DONE;
}

exit_code run_cat(const invocation *call)
{
    return with_capture(call, print_capture);
}
