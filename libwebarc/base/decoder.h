/* Decompressing a stream. */
#ifndef WA_BASE_DECODER_H
#define WA_BASE_DECODER_H

#include "base/reader.h"

typedef enum wa_codec {
    WA_CODEC_GZIP_MEMBER, /* just one; what follows it is left in the source */
    WA_CODEC_GZIP,
    WA_CODEC_ZLIB,
    WA_CODEC_DEFLATE,
    WA_CODEC_BROTLI,
    WA_CODEC_ZSTD
} wa_codec;

/* Gives WEBARC_ERR_UNSUPPORTED for a codec that the build left out. Reading gives
 * WEBARC_ERR_DAMAGED when the data is bad or ends early, after all that could be decoded. Bytes
 * after the end of the data are passed over, as browsers do. */
webarc_status wa_decoder_new(wa_reader **out, wa_codec codec, wa_reader *source);

/* Whether the damage that reading met is only that the data ends early. */
bool wa_decoder_is_cut(const wa_reader *reader);

/* Takes NULL, and leaves the source alone. */
void wa_decoder_free(wa_reader *reader);
WA_DEFINE_AUTO(wa_reader, wa_decoder_free)

/* Appends what a gzip member in memory holds, as wa_read_into does. */
webarc_status wa_gunzip(wa_buf *out, wa_str member, size_t limit);

#endif
