/* Turning texts into lexemes. */
#ifndef WA_SEARCH_ANALYZER_H
#define WA_SEARCH_ANALYZER_H

#include "search/lexemes.h"
#include "search/vocabulary.h"

/* Starts as all zeroes. It remembers the words that it has met, so keep one for a thread. */
typedef struct wa_analyzer {
    wa_stemmings stemmings; /* that the last text was given */
    wa_stemmer stemmer;
    wa_vocabulary vocabulary;
    uint32_t passes;
} wa_analyzer;

#define WA_ANALYZER(name) WA_AUTO(wa_analyzer_free) wa_analyzer name = {0}

void wa_analyzer_free(wa_analyzer *analyzer);

/* Adds the lexemes of a text. Its words are stemmed as English or Russian, as in the `language`
 * that it declares, which may be empty, and as in the one that it seems to be in. If it is too
 * short to tell and declares none, they are stemmed in every way. */
webarc_status wa_analyze_text(wa_lexemes *out, wa_analyzer *analyzer, wa_str text, wa_str language);

/* Adds those of what belongs to the last text, and is in its language. `element` may be NULL. */
webarc_status wa_analyze_field(wa_lexemes *out, wa_analyzer *analyzer, wa_str text,
                               const char *element);

#endif
