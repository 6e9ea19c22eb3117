#include "catalog/oai_dc.h"

#include "catalog/identifier.h"
#include "format/xml_text.h"

static wa_str str_of(const xmlChar *text)
{
    return wa_str_of((const char *)text);
}

static const webarc_term *term_of(const xmlNode *node)
{
    if (node->type != XML_ELEMENT_NODE ||
        !(wa_xml_is_in(node->ns, WA_NAMESPACE_DC) || wa_xml_is_in(node->ns, WA_NAMESPACE_DCTERMS)))
        return NULL;
    const webarc_term *term = wa_term_named(str_of(node->name));
    return term && term->vocabulary != WEBARC_VOCABULARY_WEBARC ? term : NULL;
}

/* Its `data` is NULL if the element has no such attribute. */
static wa_str attribute(const xmlNode *element, const char *space, const char *name)
{
    for (const xmlAttr *each = element->properties; each; each = each->next)
        if (wa_xml_is_in(each->ns, space) && wa_str_is(str_of(each->name), name))
            return each->children ? wa_str_trim(str_of(each->children->content)) : WA_STR("");
    return (wa_str){0};
}

/* What is no tag, such as the "*" of some repositories, is no reason to lose the value. */
static wa_str language_of(const xmlNode *node)
{
    for (; node && node->type == XML_ELEMENT_NODE; node = node->parent) {
        wa_str tag = attribute(node, (const char *)XML_XML_NAMESPACE, "lang");
        if (tag.data)
            return wa_is_language_tag(tag) ? tag : WA_STR("");
    }
    return WA_STR("");
}

static wa_str scheme_of(const xmlNode *element)
{
    wa_str type = attribute(element, WA_NAMESPACE_XSI, "type");
    size_t colon = wa_str_find(type, ':');
    return colon < type.len ? wa_str_from(type, colon + 1) : type;
}

static webarc_status read_children(webarc_record *record, const xmlNode *container)
{
    WA_BUF(value);
    for (const xmlNode *child = container->children; child; child = child->next) {
        const webarc_term *term = term_of(child);
        if (!term)
            continue;
        wa_buf_clear(&value);
        wa_xml_add_content(&value, child);
        WA_TRY(wa_buf_status(&value));
        WA_TRY(wa_record_put(record, wa_term_id_of(term), wa_buf_str(&value), language_of(child),
                             scheme_of(child)));
    }
    return WEBARC_OK;
}

static bool is_record(const xmlNode *root)
{
    for (const xmlNode *child = root->children; child; child = child->next)
        if (term_of(child))
            return true;
    return wa_xml_is_in(root->ns, WA_NAMESPACE_OAI_DC);
}

webarc_status wa_oai_dc_parse(webarc_record *record, wa_str text)
{
    WA_XML_TREE(document);
    WA_TRY(wa_xml_parse(&document, text));
    const xmlNode *root = xmlDocGetRootElement(document);
    if (!root || !is_record(root))
        return wa_fail(WEBARC_ERR_INVALID, "the XML's root holds no Dublin Core elements");
    return read_children(record, root);
}

static void write_element(wa_buf *out, const char *element, const char *language, const char *label,
                          const char *value)
{
    wa_buf_add_text(out, "  <dc:");
    wa_buf_add_text(out, element);
    if (language)
        wa_buf_printf(out, " xml:lang=\"%s\"", language);
    wa_buf_add_char(out, '>');
    wa_buf_add_text(out, label);
    wa_xml_add_text(out, wa_str_of(value));
    wa_buf_add_text(out, "</dc:");
    wa_buf_add_text(out, element);
    wa_buf_add_text(out, ">\n");
}

/* Simple Dublin Core has no place for these but a note. */
static const char *const labels[WA_TERM_COUNT] = {[WA_TERM_YEARS] = "Years available: ",
                                                  [WA_TERM_CONTENT] = "Content: ",
                                                  [WA_TERM_COST] = "Cost: ",
                                                  [WA_TERM_INDEXED_IN] = "Indexed in: "};

static void write_notes(wa_buf *out, const webarc_record *record)
{
    wa_statements all = wa_record_all(record);
    for (const webarc_statement *each = all.at; each < all.at + all.count; each++)
        if (labels[wa_term_id_of(each->term)])
            write_element(out, "description", NULL, labels[wa_term_id_of(each->term)], each->value);
}

/* Some repositories cite an article by its journal's bare ISSN. As a plain identifier, that would
 * make all of the journal's articles one resource. */
static const char *label_of(const webarc_statement *statement)
{
    WA_IDENTIFIER(read);
    bool misleads = wa_term_id_of(statement->term) == WA_TERM_BIBLIOGRAPHIC_CITATION &&
                    wa_identifier_read(&read, statement->value, NULL) == WEBARC_OK &&
                    (read.kind == WA_IDENTIFIER_ISSN || read.kind == WA_IDENTIFIER_ISBN);
    return misleads ? "In: " : "";
}

void wa_oai_dc_write_elements(wa_buf *out, const webarc_record *record)
{
    for (wa_term_id id = 0; id < WA_TERM_COUNT; id++) {
        if (wa_terms[id].vocabulary != WEBARC_VOCABULARY_DC)
            continue;
        wa_statements found = wa_record_element(record, id);
        for (const webarc_statement *each = found.at; each < found.at + found.count; each++)
            write_element(out, wa_terms[id].name, each->language, label_of(each), each->value);
        if (id == WA_TERM_DESCRIPTION)
            write_notes(out, record);
    }
}

void wa_oai_dc_write(wa_buf *out, const webarc_record *record)
{
    wa_buf_add_text(out, "<oai_dc:dc xmlns:oai_dc=\"" WA_NAMESPACE_OAI_DC "\""
                         " xmlns:dc=\"" WA_NAMESPACE_DC "\" xmlns:xsi=\"" WA_NAMESPACE_XSI "\""
                         " xsi:schemaLocation=\"" WA_NAMESPACE_OAI_DC
                         " http://www.openarchives.org/OAI/2.0/oai_dc.xsd\">\n");
    wa_oai_dc_write_elements(out, record);
    wa_buf_add_text(out, "</oai_dc:dc>");
}

static bool is_note(const webarc_statement *statement, const webarc_record *whole)
{
    wa_str value = wa_str_of(statement->value);
    for (wa_term_id id = 0; id < WA_TERM_COUNT; id++)
        if (labels[id] && wa_str_starts(value, wa_str_of(labels[id])))
            return wa_record_has(whole, id, value.data + strlen(labels[id]));
    return false;
}

/* It looks from `*next` on and then from the start, so that equal values pair off in order. */
static const webarc_statement *find_value(wa_statements among, size_t *next, const char *value)
{
    for (size_t i = 0; i < among.count; i++) {
        size_t at = (*next + i) % among.count;
        if (strcmp(among.at[at].value, value) == 0) {
            *next = at + 1;
            return &among.at[at];
        }
    }
    return NULL;
}

static webarc_status restore_term(webarc_record *out, wa_term_id id, wa_statements flat,
                                  const webarc_record *whole)
{
    wa_statements known = wa_record_element(whole, id);
    for (size_t i = 0, next = 0; i < flat.count; i++) {
        const webarc_statement *same = find_value(known, &next, flat.at[i].value);
        webarc_statement restored = same ? *same : flat.at[i];
        restored.language = flat.at[i].language;
        if (same || id != WA_TERM_DESCRIPTION || !is_note(&restored, whole))
            WA_TRY(wa_record_put_all(out, (wa_statements){&restored, 1}));
    }
    return WEBARC_OK;
}

webarc_status wa_oai_dc_restore(webarc_record **out, const webarc_record *flat,
                                const webarc_record *whole)
{
    WA_RECORD(restored);
    WA_TRY(webarc_record_new(&restored));
    for (wa_term_id id = 0; id < WA_TERM_COUNT; id++) {
        const webarc_term *term = &wa_terms[id];
        bool has_no_place = term->vocabulary == WEBARC_VOCABULARY_DCTERMS && !term->element;
        wa_statements given = wa_record_term(has_no_place ? whole : flat, id);
        WA_TRY(term->vocabulary == WEBARC_VOCABULARY_DC ? restore_term(restored, id, given, whole)
                                                        : wa_record_put_all(restored, given));
    }
    *out = WA_TAKE(restored);
    return WEBARC_OK;
}
