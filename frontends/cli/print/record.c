#include "print/record.h"

#include <inttypes.h>
#include <string.h>

#include "common/scoped.h"
#include "print/figure.h"
#include "print/flow.h"
#include "print/table.h"
#include "support/output.h"

enum {
    WIDEST_LABEL = 30
};

static char *label_of(const webarc_statement *s)
{
    return text_format("%s%s%s%s%s", s->term->name, s->scheme ? "/" : "",
                       s->scheme ? s->scheme : "", s->language ? "@" : "",
                       s->language ? s->language : "");
}

static int label_width(const webarc_record *record)
{
    const webarc_statement *each;
    int widest = 0;
    for (size_t i = 0; (each = webarc_record_statement_at(record, i)); i++) {
        SCOPED(memory) char *label = label_of(each);
        if (text_width(label) > widest && text_width(label) <= WIDEST_LABEL)
            widest = text_width(label);
    }
    return widest;
}

static void print_statement(const webarc_statement *statement, int width)
{
    SCOPED(memory) char *label = label_of(statement);
    SCOPED(memory) char *lines = text_format("%s", statement->value);
    for (char *rest = lines; rest; label[0] = '\0')
        print_line("  %-*s  %s", width, label, strsep(&rest, "\n"));
}

static exit_code print_standing(const webarc_card *card)
{
    SCOPED(text) char *link = NULL;
    CHECK(webarc_row_text(&link, card, WEBARC_CARD_LINK));
    print_detail("Added", "%s%s%s", as_moment(card->added).text, card->owner ? " by " : "",
                 card->owner ? card->owner : "");
    print_detail("Changed", "%s, revision %" PRId64, as_moment(card->changed).text, card->revision);
    if (card->link_checked != WEBARC_NONE)
        print_detail("Link", "%s, %s%s%s", link, as_moment(card->link_checked).text,
                     card->link_detail ? ": " : "", card->link_detail ? card->link_detail : "");
    return EXIT_DONE;
}

exit_code print_record(const webarc_card *card, const webarc_record *record)
{
    SCOPED(text) char *state = NULL;
    const webarc_statement *each;
    int width = label_width(record);
    CHECK(webarc_row_text(&state, card, WEBARC_CARD_STATE));
    print_line("Record %s, %s", card->id, state);
    end_line();
    for (size_t i = 0; (each = webarc_record_statement_at(record, i)); i++)
        print_statement(each, width);
    end_line();
    return print_standing(card);
}

void print_terms(void)
{
    table_column columns[] = {{"term"}, {"element"}, {"meaning"}};
    table *grid = table_begin(columns, COUNT(columns));
    const webarc_term *term;
    for (size_t i = 0; (term = webarc_term_at(i)); i++) {
        table_add(grid, term->name);
        table_add(grid, term->element ? term->element : "");
        table_add(grid, term->help);
    }
    table_end(grid);
}
