/* Answering the requests of other libraries' systems. The library makes the whole response, and
 * any HTTP server can carry it. */
#ifndef WEBARC_PROTOCOL_H
#define WEBARC_PROTOCOL_H

#include <stddef.h>
#include <stdint.h>

#include <webarc/row.h>
#include <webarc/store.h>

#ifdef __cplusplus
extern "C" {
#endif

/** An HTTP request: its method, address, headers and body. It belongs to no store. */
typedef struct webarc_request webarc_request;

/** An HTTP response, whose body is read as a stream. It needs the store handle no more. */
typedef struct webarc_response webarc_response;

/** What a request is written in. */
typedef enum webarc_protocol {
    WEBARC_PROTOCOL_OAI = 0, /**< OAI-PMH 2.0. */
    WEBARC_PROTOCOL_SRU = 1, /**< SRU 1.1 and 1.2, with CQL. */
    /** Archived pages and Memento. The base is the root of a host that serves nothing else, and the
     * rest is like "/web/20260314093000/https://example.org/". */
    WEBARC_PROTOCOL_REPLAY = 2,
    WEBARC_PROTOCOL_CDX = 3 /**< The CDX API: "?url=example.org/&matchType=prefix". */
} webarc_protocol;

/** What precedes a response's body. */
typedef struct webarc_head {
    int64_t status;             /**< As in HTTP. A protocol's own errors come with 200. */
    const webarc_pair *headers; /**< Ends with a NULL name. Content-Length is not among them. */
    int64_t length;             /**< Of the body, or WEBARC_NONE if that is not known ahead. */
} webarc_head;

/** Makes a request. `base` is the address at which the client reached the service, such as
 * "http://localhost:8080/oai". `rest` is what followed that, with its escapes as they were sent:
 * "?verb=Identify", or "".
 *
 * Ownership: free `*out` with webarc_request_free.
 * Errors: WEBARC_ERR_INVALID if `base` is no http or https URL, or `rest` is over 1 MiB.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_request_new(webarc_request **out, const char *method,
                                            const char *base, const char *rest);

/** Adds a header.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for a line break, and once the headers pass 1 MiB.
 * Threads: one at a time.
 */
WEBARC_API webarc_status webarc_request_add_header(webarc_request *request, const char *name,
                                                   const char *value);

/** Adds an argument to the query, and escapes it as needed.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID once the address passes 1 MiB.
 * Threads: one at a time.
 */
WEBARC_API webarc_status webarc_request_add_argument(webarc_request *request, const char *name,
                                                     const char *value);

/** Appends bytes to the body. That of a POST holds arguments, unless a Content-Type header says
 * that it is something other than application/x-www-form-urlencoded.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID once the body passes 1 MiB.
 * Threads: one at a time.
 */
WEBARC_API webarc_status webarc_request_feed(webarc_request *request, const void *bytes,
                                             size_t size);

/** Gives the first argument of this name in the query or the body, decoded; or WEBARC_END.
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: WEBARC_ERR_INVALID if its value is not UTF-8, or holds a NUL.
 * Threads: one at a time.
 */
WEBARC_API webarc_status webarc_request_argument(char **out, const webarc_request *request,
                                                 const char *name);

/** Frees a request.
 *
 * Ownership: takes `request`.
 * Errors: none.
 * Threads: one at a time.
 */
WEBARC_API void webarc_request_free(webarc_request *request);

/** Answers a request. A wrong request is no failure: the response says what is wrong, as the
 * protocol has it. HEAD is answered as GET, and the body is the carrier's to leave out. It answers
 * as to anonymous, unless the handle was made to act as a named user.
 *
 * Ownership: free `*out` with webarc_response_free.
 * Errors: only the common ones, for which a server would send 500 or 503.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_answer(webarc_response **out, webarc_store *store,
                                             webarc_protocol protocol,
                                             const webarc_request *request);

/** Gives the status and the headers.
 *
 * Ownership: `*out` is borrowed until the response is freed.
 * Errors: only the common ones.
 * Threads: one at a time.
 */
WEBARC_API webarc_status webarc_response_head(const webarc_head **out,
                                              const webarc_response *response);

/** Reads at least one byte of the body and up to `size`, and sets `*count`; or gives WEBARC_END.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_DAMAGED if replayed bytes are not those that were stored. The carrier must
 * then break the connection.
 * Threads: one at a time.
 */
WEBARC_API webarc_status webarc_response_read(size_t *count, webarc_response *response,
                                              void *buffer, size_t size);

/** Frees a response.
 *
 * Ownership: takes `response`.
 * Errors: none.
 * Threads: one at a time.
 */
WEBARC_API void webarc_response_free(webarc_response *response);

#ifdef __cplusplus
}
#endif

#endif
