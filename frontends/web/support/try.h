/* Passing failures on. Scoped variables free what the function held. */
#ifndef WEB_SUPPORT_TRY_H
#define WEB_SUPPORT_TRY_H

#include <jansson.h>

#include "common/scoped.h"
#include "common/text.h"

DEFINE_SCOPED(json, json_decref)

/* Returns any status but WEBARC_OK to the caller. */
#define TRY(call)                      \
    do {                               \
        webarc_status tried_ = (call); \
        if (tried_ != WEBARC_OK)       \
            return tried_;             \
    } while (0)

/* For a loop that ran until there was no more. */
static inline webarc_status end_is_ok(webarc_status status)
{
    return status == WEBARC_END ? WEBARC_OK : status;
}

#endif
