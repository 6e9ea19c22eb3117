/* Says which of some files have the same bytes, the same text in whatever format, or nearly the
 * same text. It needs no store.
 *
 *     dedup FILE...
 */
#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

#include "check.h"

static void feed_file(webarc_dedup *dedup, const char *path)
{
    char buffer[65536];
    size_t count;
    FILE *file = fopen(path, "rb");
    while (file && (count = fread(buffer, 1, sizeof buffer, file)) > 0)
        check(webarc_dedup_feed(dedup, buffer, count));
    if (!file || ferror(file)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
}

static void print_match(const char *path, const webarc_match *match)
{
    if (match->likeness == WEBARC_LIKENESS_COPY)
        printf("%s is a copy of %s\n", path, match->key);
    else if (match->likeness == WEBARC_LIKENESS_TWIN)
        printf("%s has the text of %s\n", path, match->key);
    else if (match->likeness == WEBARC_LIKENESS_NEAR)
        printf("%s is %d%% like %s\n", path, (int)match->similarity, match->key);
}

int main(int argc, char **argv)
{
    webarc_dedup *dedup;
    check(webarc_dedup_open(&dedup, NULL));
    check(webarc_dedup_look_for(dedup, WEBARC_LIKENESS_NEAR));
    for (int i = 1; i < argc; i++) {
        const webarc_match *match;
        feed_file(dedup, argv[i]);
        check(webarc_dedup_add(&match, dedup, argv[i]));
        print_match(argv[i], match);
    }
    webarc_dedup_free(dedup);
    return EXIT_SUCCESS;
}
