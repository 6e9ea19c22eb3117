/* Ids for the captures of other tools' records. The same record always gets the same. */
#ifndef WA_ARCHIVE_IMPORT_WARC_ID_H
#define WA_ARCHIVE_IMPORT_WARC_ID_H

#include "base/random.h"

/* A UUID that is made of a hash of `text`. */
webarc_status wa_warc_id_derive(wa_uuid_text *out, wa_str text);

/* The id as it is written if that is a UUID, and otherwise one that is derived from it. */
webarc_status wa_warc_id_adopt(wa_uuid_text *out, wa_str written);

#endif
