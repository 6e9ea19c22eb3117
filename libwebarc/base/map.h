/* A hash table from runs of bytes to pointers. */
#ifndef WA_BASE_MAP_H
#define WA_BASE_MAP_H

#include "base/error.h"
#include "base/str.h"

/* All zeroes is the empty map. It copies its keys, and does not own its values. */
typedef struct wa_map {
    struct wa_map_entry **buckets;
    size_t bucket_count;
    size_t count;
} wa_map;

/* NULL if the key is not there. */
void *wa_map_get(const wa_map *map, wa_str key);

/* The key must not be there yet. */
webarc_status wa_map_put(wa_map *map, wa_str key, void *value);

/* For a map that is only a set of keys. WEBARC_END if this one is there already. */
webarc_status wa_map_include(wa_map *map, wa_str key);

/* It is no failure if the key is not there. */
void wa_map_remove(wa_map *map, wa_str key);

/* Removes the entries for whose value `drop` says true; it may free those values. */
void wa_map_sweep(wa_map *map, bool (*drop)(void *value, void *context), void *context);

/* Empties the map, and gives each value to `release` unless that is NULL. */
void wa_map_clear(wa_map *map, void (*release)(void *value));

#endif
