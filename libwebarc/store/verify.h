/* What the parts of webarc_store_verify share. */
#ifndef WA_STORE_VERIFY_H
#define WA_STORE_VERIFY_H

#include <webarc/verify.h>

#include "base/bits.h"
#include "base/digest.h"
#include "base/file.h"
#include "store/store.h"

#define WA_AGREEMENTS_FOLDER "agreements"

typedef struct wa_verifier {
    webarc_store *store;
    webarc_task *task;
    webarc_problem_fn on_problem;
    void *context;
    int64_t problems;

    /* The ids of the rows that have been found to agree with a sound record. */
    wa_bits sound_captures, sound_payloads;
} wa_verifier;

void wa_verifier_free(wa_verifier *verifier);

/* Reports this thread's message as a problem. No statement may be open. */
void wa_verifier_report(wa_verifier *verifier, const char *file, int64_t offset, const char *url);

typedef struct wa_file_row {
    int64_t id, length;
    bool closed;
    wa_buf path;
} wa_file_row;

/* Checks each record of a file and its rows, and reports what is wrong. */
webarc_status wa_verify_file(wa_verifier *verifier, const wa_file_row *file);

/* The part of that for an open file that was imported with this digest. */
webarc_status wa_verify_imported(wa_verifier *verifier, const wa_file_row *row, const wa_file *file,
                                 const wa_digest *digest);

webarc_status wa_verify_agreements(wa_verifier *verifier);

/* WEBARC_ERR_DAMAGED unless the agreement at `path` is named after this digest of its bytes. */
webarc_status wa_agreement_check_name(const char *path, const wa_digest *digest);

/* Some of the store's WARC files, in the order of their ids. */
typedef struct wa_slice {
    int64_t after; /* the file with this id */
    int64_t bytes; /* no further file is begun once so many are read */
    int64_t last;  /* these two are results */
    bool is_last;
} wa_slice;

/* Checks those files, and reports the captures that their faults affect. The first slice has the
 * database too, and the last the store's other files. */
webarc_status wa_verify(wa_verifier *verifier, wa_slice *slice);

#endif
