/* Describes a journal in Dublin Core, warns of what may be wrong, and prints the record as oai_dc
 * XML. It needs no store.
 *
 *     record TITLE ISSN
 */
#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

#include "check.h"

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: record TITLE ISSN\n", stderr);
        return 2;
    }
    webarc_record *record;
    const char *warning;
    char *xml;

    check(webarc_record_new(&record));
    check(webarc_record_add(record, "title", argv[1], NULL, NULL));
    check(webarc_record_add(record, "type", "journal", "en", NULL));
    check(webarc_record_add(record, "identifier", argv[2], NULL, "ISSN"));
    check(webarc_record_check(record, NULL));
    for (size_t i = 0; (warning = webarc_record_warning_at(record, i)); i++)
        fprintf(stderr, "%s\n", warning);
    check(webarc_record_write(&xml, record, WEBARC_RECORD_FORMAT_OAI_DC));
    puts(xml);

    webarc_text_free(xml);
    webarc_record_free(record);
    return EXIT_SUCCESS;
}
