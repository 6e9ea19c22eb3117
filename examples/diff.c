/* Shows the words that differ between two files, be they HTML, PDF or office files. What matches a
 * pattern is left out of the comparison. It needs no store.
 *
 *     diff OLD NEW [PATTERN]
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

#include "check.h"

typedef struct content {
    char *bytes;
    size_t size;
} content;

static content read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    if (!bytes || fread(bytes, 1, (size_t)size, file) != (size_t)size) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return (content){bytes, (size_t)size};
}

static webarc_diff *compare(const char *old_path, const char *new_path, const char *pattern)
{
    content before = read_file(old_path), after = read_file(new_path);
    webarc_settings *rules;
    webarc_diff *diff;

    check(webarc_settings_new(&rules));
    check(webarc_settings_set(rules, "cut", pattern));
    check(webarc_diff_buffers(&diff, before.bytes, before.size, after.bytes, after.size, NULL,
                              rules, NULL));

    webarc_settings_free(rules);
    free(after.bytes);
    free(before.bytes);
    return diff;
}

int main(int argc, char **argv)
{
    if (argc != 3 && argc != 4) {
        fputs("usage: diff OLD NEW [PATTERN]\n", stderr);
        return 2;
    }
    webarc_diff *diff = compare(argv[1], argv[2], argv[3]);
    const webarc_diff_summary *summary;
    const webarc_hunk *hunk;

    for (size_t i = 0; check(webarc_diff_hunk_at(&hunk, diff, i)); i++)
        printf("%s [-%s-] {+%s+} %s\n", hunk->before, hunk->gone, hunk->added, hunk->after);
    check(webarc_diff_summarize(&summary, diff));
    if (summary->by_words)
        printf("%" PRId64 " gone, %" PRId64 " added\n", summary->gone_words, summary->added_words);
    else
        puts(summary->differs ? "other bytes" : "the same bytes");

    webarc_diff_free(diff);
    return EXIT_SUCCESS;
}
