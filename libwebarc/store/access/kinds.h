/* The kinds of row that tell of users and rights. */
#ifndef WA_STORE_ACCESS_KINDS_H
#define WA_STORE_ACCESS_KINDS_H

#include "store/kinds.h"

/* As wa_kind_of, among these kinds. */
const wa_kind *wa_access_kind_of(webarc_kind kind);

extern const char *const wa_extent_names[];

#endif
