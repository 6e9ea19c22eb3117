#include "print/words.h"

#include <inttypes.h>
#include <string.h>

#include "common/scoped.h"
#include "print/advice.h"
#include "print/figure.h"
#include "print/notation.h"
#include "support/output.h"

enum {
    LONGEST_RUN = 1000 /* bytes */
};

static void print_run(const char *opening, const char *words, int64_t count, const char *closing)
{
    size_t length = strnlen(words, LONGEST_RUN);
    while (length > 0 && (words[length] & 0xC0) == 0x80)
        length--;
    if (words[length])
        print(" %s%.*s... (%s in all)%s", opening, (int)length, words,
              as_amount(count, "word").text, closing);
    else if (length > 0)
        print(" %s%s%s", opening, words, closing);
}

static void print_hunk(const webarc_hunk *hunk)
{
    print("   ");
    print_run("", hunk->before, 0, "");
    print_run("[-", hunk->gone, hunk->gone_words, "-]");
    print_run("{+", hunk->added, hunk->added_words, "+}");
    print_run("", hunk->after, 0, "");
    end_line();
}

/* `last` is the heading so far, for free. */
static void print_heading_if_new(char **last, const webarc_hunk *hunk)
{
    char *heading = advice_flag(hunk->setting, hunk->rule);
    if (!*last || !text_equals(heading, *last))
        print_line("%s", heading);
    free(*last);
    *last = heading;
}

exit_code print_changed_words(webarc_diff *diff, size_t most)
{
    SCOPED(memory) char *heading = NULL;
    size_t count = 0;
    for (const webarc_hunk *hunk; !output_error(); count++) {
        CHECK(webarc_diff_hunk_at(&hunk, diff, count));
        if (!hunk)
            break;
        if (count < most && hunk->rule)
            print_heading_if_new(&heading, hunk);
        if (count < most)
            print_hunk(hunk);
    }
    if (count > most)
        print_line("    and %s", as_amount((int64_t)(count - most), "more place").text);
    return EXIT_DONE;
}

exit_code print_hunks_as_json(webarc_diff *diff)
{
    const webarc_hunk *hunk;
    for (size_t i = 0; !output_error(); i++) {
        CHECK(webarc_diff_hunk_at(&hunk, diff, i));
        if (!hunk)
            break;
        print("{\"position\":%" PRId64 ",\"gone_words\":%" PRId64 ",\"added_words\":%" PRId64,
              hunk->position, hunk->gone_words, hunk->added_words);
        print_json_text(",\"before\":", hunk->before);
        print_json_text(",\"gone\":", hunk->gone);
        print_json_text(",\"added\":", hunk->added);
        print_json_text(",\"after\":", hunk->after);
        print_json_text(",\"setting\":", hunk->setting);
        print_json_text(",\"rule\":", hunk->rule);
        print_line("}");
    }
    return EXIT_DONE;
}
