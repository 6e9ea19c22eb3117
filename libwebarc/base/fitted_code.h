/* A Huffman code for deflate that is fitted to the texts of late. A stream that is written with it
 * needs one pass, and no code of its own. Any bytes can be, but unlike ones take more room. */
#ifndef WA_BASE_FITTED_CODE_H
#define WA_BASE_FITTED_CODE_H

#include <isa-l/igzip_lib.h>

#include "base/str.h"

/* All zeroes has seen no text. */
typedef struct wa_fitted_code {
    struct isal_huff_histogram counts;
    struct isal_hufftables code;
    uint32_t texts;
    bool is_ready;
} wa_fitted_code;

/* Learns from some of the texts that it is shown. Gives NULL until it has seen enough. */
struct isal_hufftables *wa_fitted_code_for(wa_fitted_code *fitted, wa_str text);

#endif
