#include "print/report.h"

#include "common/scoped.h"
#include "print/figure.h"
#include "print/table.h"
#include "support/output.h"

static const struct {
    const char *title, *first_column;
    bool is_by_site;
} sections[] = {
    [WEBARC_SECTION_SITE] = {"By site", "site", true},
    [WEBARC_SECTION_MONTH] = {"By month", "month", false},
    [WEBARC_SECTION_CLASSIFICATION] = {"By classification", "classification", false},
    [WEBARC_SECTION_FORMAT] = {"By format", "format", false},
    [WEBARC_SECTION_TOP_COUNT] = {"Sites with the most captures", "site", true},
    [WEBARC_SECTION_TOP_SIZE] = {"Sites with the most bytes", "site", true},
    [WEBARC_SECTION_TOTAL] = {"Total", NULL, false},
    [WEBARC_SECTION_ATTENTION] = {"Sites that need attention", "site", true},
    [WEBARC_SECTION_HOLDER] = {"By rights holder", "holder", false},
};

/* A cursor, and the row at which it stands, which is NULL at the end. */
typedef struct {
    webarc_cursor *cursor;
    const webarc_tally *row;
} reading;

static exit_code advance(reading *from)
{
    return conclude(webarc_tally_next(&from->row, from->cursor));
}

static exit_code add_sums(table *grid, const webarc_tally *row)
{
    table_add(grid, row->name ? row->name : "");
    table_add(grid, as_count(row->captures).text);
    table_add(grid, as_size(row->bytes).text);
    table_add(grid, as_count(row->duplicates + row->not_modified).text);
    table_add(grid, as_size(row->spared_bytes).text);
    table_add(grid, as_count(row->collected).text);
    table_add(grid, as_count(row->accepted).text);
    table_add(grid, as_count(row->rejected).text);
    if (!sections[row->section].is_by_site)
        table_add(grid, as_count(row->sites).text);
    return EXIT_DONE;
}

static exit_code add_concern(table *grid, const webarc_tally *row)
{
    SCOPED(text) char *concern = NULL;
    CHECK(webarc_row_text(&concern, row, WEBARC_TALLY_CONCERN));
    table_add(grid, row->name);
    table_add(grid, concern);
    table_add(grid, row->since == WEBARC_NONE ? "" : as_moment(row->since).text);
    table_add(grid, row->detail ? row->detail : "");
    return EXIT_DONE;
}

static exit_code add_holder(table *grid, const webarc_tally *row)
{
    table_add(grid, row->name ? row->name : "");
    table_add(grid, as_count(row->downloads).text);
    table_add(grid, as_count(row->sites).text);
    table_add(grid, as_count(row->agreements_asked).text);
    table_add(grid, as_count(row->agreements_signed).text);
    table_add(grid, as_count(row->agreements_refused).text);
    return EXIT_DONE;
}

static exit_code fill(table *grid, reading *from, exit_code (*add)(table *, const webarc_tally *))
{
    webarc_section section = from->row->section;
    while (from->row && from->row->section == section && !output_error()) {
        TRY(add(grid, from->row));
        TRY(advance(from));
    }
    return EXIT_DONE;
}

static exit_code print_sums(reading *from)
{
    webarc_section section = from->row->section;
    table_column columns[] = {{sections[section].first_column},
                              {"captures", true},
                              {"size", true},
                              {"repeats", true},
                              {"spared", true},
                              {"collected", true},
                              {"accepted", true},
                              {"rejected", true},
                              {"sites", true}};
    table *grid = table_begin(columns, COUNT(columns) - sections[section].is_by_site);
    exit_code code = fill(grid, from, add_sums);
    table_end(grid);
    return code;
}

static exit_code print_concerns(reading *from)
{
    table_column columns[] = {{"site"}, {"concern"}, {"since"}, {"detail"}};
    table *grid = table_begin(columns, COUNT(columns));
    exit_code code = fill(grid, from, add_concern);
    table_end(grid);
    return code;
}

static exit_code print_holders(reading *from)
{
    table_column columns[] = {{"holder"},      {"downloads", true}, {"sites", true},
                              {"asked", true}, {"signed", true},    {"refused", true}};
    table *grid = table_begin(columns, COUNT(columns));
    exit_code code = fill(grid, from, add_holder);
    table_end(grid);
    return code;
}

static exit_code print_total(reading *from)
{
    const webarc_tally *row = from->row;
    print_line("%s of %s, %s.", as_amount(row->captures, "capture").text,
               as_amount(row->sites, "site").text, as_size(row->bytes).text);
    if (row->bytes > 0)
        print_line("Deduplication spared %s (%.0f%%): %s, and %s not modified.",
                   as_size(row->spared_bytes).text,
                   100.0 * (double)row->spared_bytes / (double)row->bytes,
                   as_amount(row->duplicates, "duplicate").text, as_count(row->not_modified).text);
    if (row->collected > 0)
        print_line("%s collected: %s accepted, and %s rejected.",
                   as_amount(row->collected, "document").text, as_count(row->accepted).text,
                   as_count(row->rejected).text);
    return advance(from);
}

static exit_code print_section(reading *from)
{
    if (from->row->section == WEBARC_SECTION_TOTAL)
        return print_total(from);
    if (from->row->section == WEBARC_SECTION_HOLDER)
        return print_holders(from);
    return from->row->section == WEBARC_SECTION_ATTENTION ? print_concerns(from) : print_sums(from);
}

exit_code print_report(webarc_cursor *cursor, webarc_section asked)
{
    reading from = {cursor};
    TRY(advance(&from));
    if (asked != WEBARC_SECTION_NONE)
        return from.row ? print_section(&from) : EXIT_DONE;
    while (from.row && !output_error()) {
        webarc_section section = from.row->section;
        print_line("%s", sections[section].title);
        TRY(print_section(&from));
        if (section != WEBARC_SECTION_ATTENTION)
            end_line();
        if (!from.row && section != WEBARC_SECTION_ATTENTION)
            print_line("No site needs attention.");
    }
    return EXIT_DONE;
}
