#include "crawl/serial/likeness.h"

enum {
    MOST_TRAITS = 2000
};

static const uint64_t of_text = UINT64_C(0xCBF29CE484222325);
static const uint64_t of_link = UINT64_C(0x9E3779B97F4A7C15);

void wa_traits_free(wa_traits *traits)
{
    wa_buf_free(&traits->hashes);
    wa_buf_free(&traits->url);
}

void wa_traits_begin(wa_traits *traits, wa_str url)
{
    wa_buf_add(&traits->url, url);
}

webarc_status wa_traits_status(const wa_traits *traits)
{
    WA_TRY(wa_buf_status(&traits->url));
    return wa_buf_status(&traits->hashes);
}

static size_t count_of(const wa_traits *traits)
{
    return traits->hashes.len / sizeof(uint64_t);
}

static uint64_t trait_at(const wa_traits *traits, size_t index)
{
    uint64_t hash;
    memcpy(&hash, traits->hashes.data + index * sizeof hash, sizeof hash);
    return hash;
}

static bool has(const wa_traits *traits, uint64_t hash)
{
    for (size_t i = 0; i < count_of(traits); i++)
        if (trait_at(traits, i) == hash)
            return true;
    return false;
}

static void add(wa_traits *traits, uint64_t hash)
{
    if (count_of(traits) < MOST_TRAITS && !has(traits, hash))
        wa_buf_add(&traits->hashes, (wa_str){(const char *)&hash, sizeof hash});
}

static uint64_t hash_on(uint64_t hash, wa_str bytes)
{
    for (size_t i = 0; i < bytes.len; i++)
        hash = (hash ^ (unsigned char)bytes.data[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static bool next_word(wa_str *out, wa_str *rest)
{
    while (rest->len > 0 && !wa_is_in_word(rest->data[0]))
        *rest = wa_str_from(*rest, 1);
    size_t length = 0;
    while (length < rest->len && wa_is_in_word(rest->data[length]))
        length++;
    *out = wa_str_first(*rest, length);
    *rest = wa_str_from(*rest, length);
    return length > 0;
}

static bool tells_something(const wa_traits *traits, wa_str word)
{
    for (size_t i = 0; i < word.len; i++)
        if (wa_is_digit(word.data[i]))
            return false;
    for (wa_str rest = wa_buf_str(&traits->url), echoed; next_word(&echoed, &rest);)
        if (wa_str_equal_nocase(word, echoed))
            return false;
    return true;
}

static void add_words(wa_traits *traits, wa_str text, uint64_t start)
{
    uint64_t hash = start;
    for (wa_str word; next_word(&word, &text);)
        if (tells_something(traits, word))
            hash = hash_on(hash, word);
    if (hash != start)
        add(traits, hash);
}

void wa_traits_add_text(wa_traits *traits, wa_str text)
{
    while (text.len > 0)
        add_words(traits, wa_str_cut(&text, '\n'), of_text);
}

/* Links such as "1.html" and "../../texts/17" have few words, so their depth counts too. */
void wa_traits_add_link(wa_traits *traits, wa_str url)
{
    uint64_t start = of_link;
    for (size_t i = 0; i < url.len; i++)
        start += url.data[i] == '/' || url.data[i] == '.';
    add(traits, start);
    add_words(traits, url, start);
}

void wa_traits_add_digest(wa_traits *traits, wa_str digest)
{
    add(traits, hash_on(of_text, digest));
}

static size_t count_having(wa_samples samples, uint64_t hash)
{
    size_t count = 0;
    for (size_t i = 0; i < samples.count; i++)
        count += has(&samples.items[i], hash);
    return count;
}

size_t wa_traits_beyond(const wa_traits *answer, wa_samples others)
{
    size_t count = 0;
    for (size_t i = 0; i < count_of(answer); i++)
        count += count_having(others, trait_at(answer, i)) == 0;
    return count;
}

/* How many signs of a kind of answer there are, and how many of them one answer shows. */
typedef struct signs {
    size_t count, shown;
} signs;

/* A sign is what every sample of the kind has, and none of the others. */
static signs signs_of(wa_samples kind, wa_samples others, const wa_traits *answer)
{
    signs found = {0};
    for (size_t i = 0; kind.count > 0 && i < count_of(kind.items); i++) {
        uint64_t hash = trait_at(kind.items, i);
        bool is_sign = count_having(kind, hash) == kind.count && count_having(others, hash) == 0;
        found.count += is_sign;
        found.shown += is_sign && has(answer, hash);
    }
    return found;
}

static bool are_all_files(wa_samples samples)
{
    for (size_t i = 0; i < samples.count; i++)
        if (samples.items[i].is_page)
            return false;
    return samples.count > 0;
}

/* What two error pages differ in is a banner or the like, and so much proves nothing. */
static bool exceeds_noise(const wa_traits *answer, wa_samples errors)
{
    size_t noise = wa_traits_beyond(&errors.items[errors.count - 1], (wa_samples){errors.items, 1});
    return wa_traits_beyond(answer, errors) > 2 * noise;
}

bool wa_traits_are_an_issues(const wa_traits *answer, wa_samples errors, wa_samples issues)
{
    if (answer->is_page && are_all_files(issues))
        return false;
    signs issue = signs_of(issues, errors, answer), error = signs_of(errors, issues, answer);
    if (errors.count == 0)
        return !answer->is_page || answer->leads_on || issues.count < 2 ||
               issue.shown == issue.count;
    if (issues.count > 0 && issue.shown != error.shown)
        return issue.shown > error.shown;
    return error.shown < error.count || exceeds_noise(answer, errors);
}
