#include "base/map.h"

#include <xxhash.h>

typedef struct wa_map_entry {
    struct wa_map_entry *next;
    void *value;
    size_t key_length;
    char key[];
} entry;

static wa_str key_of(const entry *e)
{
    return (wa_str){e->key, e->key_length};
}

/* Keys come from the web. The table's address, which a site cannot know, seeds their hash. */
static entry **bucket_of(const wa_map *map, wa_str key)
{
    uint64_t hash = XXH3_64bits_withSeed(key.data, key.len, (uintptr_t)map->buckets);
    return &map->buckets[hash & (map->bucket_count - 1)];
}

static void link_entry(wa_map *map, entry *e)
{
    entry **bucket = bucket_of(map, key_of(e));
    e->next = *bucket;
    *bucket = e;
}

static webarc_status grow(wa_map *map)
{
    wa_map larger = {.bucket_count = WA_MAX(map->bucket_count * 2, 16u), .count = map->count};
    larger.buckets = calloc(larger.bucket_count, sizeof(entry *));
    if (!larger.buckets)
        return wa_no_memory();
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (entry *e = map->buckets[i], *next; e; e = next) {
            next = e->next;
            link_entry(&larger, e);
        }
    }
    free(map->buckets);
    *map = larger;
    return WEBARC_OK;
}

/* What points at the key's entry, or NULL if it has none. */
static entry **link_to(const wa_map *map, wa_str key)
{
    if (map->count == 0)
        return NULL;
    entry **link = bucket_of(map, key);
    while (*link && !wa_str_equal(key_of(*link), key))
        link = &(*link)->next;
    return *link ? link : NULL;
}

static void drop_entry(wa_map *map, entry **link)
{
    entry *e = *link;
    *link = e->next;
    map->count--;
    free(e);
}

void *wa_map_get(const wa_map *map, wa_str key)
{
    entry **link = link_to(map, key);
    return link ? (*link)->value : NULL;
}

void wa_map_remove(wa_map *map, wa_str key)
{
    entry **link = link_to(map, key);
    if (link)
        drop_entry(map, link);
}

webarc_status wa_map_put(wa_map *map, wa_str key, void *value)
{
    if (map->count == map->bucket_count)
        WA_TRY(grow(map));
    entry *e = malloc(sizeof *e + key.len);
    if (!e)
        return wa_no_memory();
    e->value = value;
    e->key_length = key.len;
    if (key.len > 0)
        memcpy(e->key, key.data, key.len);
    link_entry(map, e);
    map->count++;
    return WEBARC_OK;
}

webarc_status wa_map_include(wa_map *map, wa_str key)
{
    return link_to(map, key) ? WEBARC_END : wa_map_put(map, key, map);
}

void wa_map_sweep(wa_map *map, bool (*drop)(void *value, void *context), void *context)
{
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (entry **link = &map->buckets[i]; *link;) {
            if (drop((*link)->value, context))
                drop_entry(map, link);
            else
                link = &(*link)->next;
        }
    }
}

static bool release_value(void *value, void *context)
{
    void (**release)(void *) = context;
    if (*release)
        (*release)(value);
    return true;
}

void wa_map_clear(wa_map *map, void (*release)(void *value))
{
    wa_map_sweep(map, release_value, &release);
    free(map->buckets);
    *map = (wa_map){0};
}
