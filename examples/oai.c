/* Answers one OAI-PMH request, as a CGI program does: the status and the headers, and then the
 * body. SRU, CDX and replay differ only in the protocol's name.
 *
 *     oai STORE '?verb=ListRecords&metadataPrefix=oai_dc'
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

#include "check.h"

static void send_response(webarc_response *response)
{
    const webarc_head *head;
    char buffer[8192];
    size_t count;

    check(webarc_response_head(&head, response));
    printf("Status: %" PRId64 "\n", head->status);
    for (const webarc_pair *header = head->headers; header->name; header++)
        printf("%s: %s\n", header->name, header->value);
    putchar('\n');
    while (check(webarc_response_read(&count, response, buffer, sizeof buffer)))
        fwrite(buffer, 1, count, stdout);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: oai STORE QUERY\n", stderr);
        return 2;
    }
    webarc_store *store;
    webarc_request *request;
    webarc_response *response;

    check(webarc_store_open(&store, argv[1], 0));
    check(webarc_request_new(&request, "GET", "http://localhost/oai", argv[2]));
    check(webarc_store_answer(&response, store, WEBARC_PROTOCOL_OAI, request));
    send_response(response);

    webarc_response_free(response);
    webarc_request_free(request);
    webarc_store_free(store);
    return EXIT_SUCCESS;
}
