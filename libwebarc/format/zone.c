#include "format/zone.h"

#include <sys/stat.h>

#include "base/file.h"
#include "format/calendar.h"
#include "format/zone_rule.h"

/* RFC 8536 describes the files, and sets this bound. */
#define LARGEST_OFFSET (26 * WA_HOUR)

enum {
    LARGEST_FILE = 1024 * 1024,
    COUNTS_AT = 20,
    HEADER_SIZE = 44,
    TYPE_SIZE = 6
};

struct wa_zone {
    wa_zone_rule rule; /* holds after the last span */
    size_t count;
    wa_zone_span spans[];
};

/* A file has one block with times of 4 bytes, and from version 2 a second with times of 8. */
typedef struct {
    size_t time_size, time_count, type_count, leap_count;
    const char *times, *type_indexes, *types;
} block;

static uint64_t read_unsigned(const char *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | (unsigned char)bytes[i];
    return value;
}

static int64_t read_signed(const char *bytes, size_t size)
{
    uint64_t value = read_unsigned(bytes, size);
    return size == 4 ? (int32_t)value : (int64_t)value;
}

static bool take_block(block *out, wa_str *rest, size_t time_size)
{
    enum {
        UT_FLAGS,
        STANDARD_FLAGS,
        LEAPS,
        TIMES,
        TYPES,
        LETTERS,
        COUNTS
    };
    if (rest->len < HEADER_SIZE || !wa_str_starts(*rest, WA_STR("TZif")))
        return false;
    uint64_t count[COUNTS];
    for (size_t i = 0; i < COUNTS; i++)
        count[i] = read_unsigned(rest->data + COUNTS_AT + 4 * i, 4);
    uint64_t size = HEADER_SIZE + count[TIMES] * (time_size + 1) + count[TYPES] * TYPE_SIZE +
                    count[LETTERS] + count[LEAPS] * (time_size + 4) + count[STANDARD_FLAGS] +
                    count[UT_FLAGS];
    if (size > rest->len || count[TYPES] == 0)
        return false;
    *out = (block){time_size, count[TIMES], count[TYPES], count[LEAPS],
                   .times = rest->data + HEADER_SIZE};
    out->type_indexes = out->times + out->time_count * time_size;
    out->types = out->type_indexes + out->time_count;
    *rest = wa_str_from(*rest, size);
    return true;
}

/* The offset that holds once `changes` of the block's times have passed. */
static bool read_offset(int64_t *out, const block *from, size_t changes)
{
    size_t type = changes ? (unsigned char)from->type_indexes[changes - 1] : 0;
    if (type >= from->type_count)
        return false;
    *out = read_signed(from->types + type * TYPE_SIZE, 4) * WA_SECOND;
    return *out > -LARGEST_OFFSET && *out < LARGEST_OFFSET;
}

static bool read_spans(wa_zone *zone, const block *from)
{
    const int64_t farthest = INT64_MAX / WA_SECOND; /* some files start at the Big Bang */
    for (size_t i = 0; i < from->time_count; i++) {
        int64_t seconds = read_signed(from->times + i * from->time_size, from->time_size);
        wa_zone_span *span = &zone->spans[zone->count++];
        span->until = WA_MAX(-farthest, WA_MIN(seconds, farthest)) * WA_SECOND;
        if (!read_offset(&span->offset, from, i) || (i > 0 && span->until < span[-1].until))
            return false;
    }
    return read_offset(&zone->rule.standard, from, from->time_count);
}

static bool read_footer(wa_zone_rule *rule, wa_str footer)
{
    if (footer.len < 2 || footer.data[0] != '\n')
        return false;
    wa_str rest = wa_str_from(footer, 1);
    size_t length = wa_str_find(rest, '\n');
    return length < rest.len &&
           (length == 0 || wa_zone_rule_parse(rule, wa_str_first(rest, length)));
}

static webarc_status new_zone(wa_zone **out, size_t spans)
{
    *out = calloc(1, sizeof **out + spans * sizeof(wa_zone_span));
    return *out ? WEBARC_OK : wa_no_memory();
}

static webarc_status parse(wa_zone **out, wa_str rest, const char *path)
{
    block data;
    bool has_footer = rest.len > 4 && rest.data[4] != '\0';
    if (!take_block(&data, &rest, 4) || (has_footer && !take_block(&data, &rest, 8)))
        return wa_fail(WEBARC_ERR_INVALID, "%s is not a whole time zone file", path);
    if (data.leap_count > 0)
        return wa_fail(WEBARC_ERR_INVALID, "%s counts leap seconds, which times here do not", path);
    WA_ZONE(zone);
    WA_TRY(new_zone(&zone, data.time_count));
    if (!read_spans(zone, &data) || (has_footer && !read_footer(&zone->rule, rest)))
        return wa_fail(WEBARC_ERR_INVALID, "the time zone file %s is damaged", path);
    *out = WA_TAKE(zone);
    return WEBARC_OK;
}

/* Without dots, a name cannot lead out of the folder. */
static bool is_zone_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!wa_is_alpha(*c) && !wa_is_digit(*c) && !strchr("/_+-", *c))
            return false;
    return wa_is_alpha(name[0]);
}

webarc_status wa_zone_load(wa_zone **out, const char *name)
{
    *out = NULL;
    if (wa_str_is_nocase(wa_str_of(name), "UTC"))
        return new_zone(out, 0);
    const char *folder = getenv("TZDIR");
    folder = folder && *folder ? folder : "/usr/share/zoneinfo";
    WA_BUF(path);
    wa_buf_printf(&path, "%s/%s", folder, name);
    WA_TRY(wa_buf_status(&path));
    struct stat about;
    if (!is_zone_name(name) || stat(path.data, &about) != 0 || !S_ISREG(about.st_mode))
        return wa_fail(
            WEBARC_ERR_INVALID,
            "there is no time zone \"%.100s\" in %s; write UTC or one like Europe/Ljubljana", name,
            folder);
    WA_BUF(bytes);
    WA_TRY(wa_path_read(&bytes, path.data, LARGEST_FILE));
    return parse(out, wa_buf_str(&bytes), path.data);
}

void wa_zone_free(wa_zone *zone)
{
    free(zone);
}

static wa_zone_span span_at(const wa_zone *zone, webarc_time time)
{
    size_t low = 0, high = zone->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (zone->spans[middle].until <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low < zone->count ? zone->spans[low] : wa_zone_rule_span(&zone->rule, time);
}

wa_local_time wa_zone_to_local(const wa_zone *zone, webarc_time time)
{
    return time + span_at(zone, time).offset;
}

webarc_time wa_zone_from_local(const wa_zone *zone, wa_local_time local)
{
    webarc_time from = local - LARGEST_OFFSET;
    wa_zone_span span = span_at(zone, from);
    while (local - span.offset >= span.until) {
        from = span.until;
        span = span_at(zone, from);
    }
    return WA_MAX(from, local - span.offset);
}
