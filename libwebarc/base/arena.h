/* Many small allocations that are freed together. */
#ifndef WA_BASE_ARENA_H
#define WA_BASE_ARENA_H

#include "base/error.h"
#include "base/str.h"

/* All zeroes is the empty arena. Like a buffer, it remembers failure. */
typedef struct wa_arena {
    struct wa_arena_block *block;
    bool failed;
} wa_arena;

/* Zeroed and aligned for any type; NULL for want of memory. */
void *wa_arena_alloc(wa_arena *arena, size_t size);

/* A copy that ends in NUL. NULL for want of memory, and for a run whose `data` is NULL. */
char *wa_arena_copy(wa_arena *arena, wa_str text);

static inline webarc_status wa_arena_status(const wa_arena *arena)
{
    return arena->failed ? wa_no_memory() : WEBARC_OK;
}

/* As wa_arena_copy, for a member in which empty text is NULL. */
static inline const char *wa_arena_keep(wa_arena *arena, wa_str text)
{
    return text.len > 0 ? wa_arena_copy(arena, text) : NULL;
}

/* Leaves the arena empty, and ready for more. */
void wa_arena_free(wa_arena *arena);

#endif
