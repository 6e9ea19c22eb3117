/* The kinds of row that tell of users and rights. */
#ifndef WA_STORE_KINDS_ACCESS_H
#define WA_STORE_KINDS_ACCESS_H

#include "store/kinds.h"

extern const char *const wa_extent_names[];

#endif
