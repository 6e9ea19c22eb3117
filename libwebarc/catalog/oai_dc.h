/* Records as oai_dc XML. */
#ifndef WA_CATALOG_OAI_DC_H
#define WA_CATALOG_OAI_DC_H

#include "catalog/record.h"
#include "format/xml_tree.h"

#define WA_NAMESPACE_DC "http://purl.org/dc/elements/1.1/"
#define WA_NAMESPACE_DCTERMS "http://purl.org/dc/terms/"
#define WA_NAMESPACE_OAI_DC "http://www.openarchives.org/OAI/2.0/oai_dc/"
#define WA_NAMESPACE_XSI "http://www.w3.org/2001/XMLSchema-instance"

/* Adds what the children of a UTF-8 document's root say in DC or DCMI terms, and passes over the
 * rest. It expands no entity. */
webarc_status wa_oai_dc_parse(webarc_record *record, wa_str text);

/* Appends an oai_dc:dc element that declares its namespaces, and is valid whatever the record says.
 */
void wa_oai_dc_write(wa_buf *out, const webarc_record *record);

/* Appends only its children, for a container that declares the prefix "dc". */
void wa_oai_dc_write_elements(wa_buf *out, const webarc_record *record);

/* Gives back to a record that has been through oai_dc what that could not say of `whole`: to each
 * value that is still there its term and scheme, and the terms that refine no element. The notes
 * that stood for the library's own terms are dropped. */
webarc_status wa_oai_dc_restore(webarc_record **out, const webarc_record *flat,
                                const webarc_record *whole);

#endif
