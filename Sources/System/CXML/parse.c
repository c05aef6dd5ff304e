#include "cxml.h"

#include <dlfcn.h>
#include <libxml/parser.h>
#include <string.h>

#define LIBRARY (LIBXML_VERSION < 21400 ? "libxml2.so.2" : "libxml2.so.16")
#define FUNCTIONS(F) \
    F(xmlInitParser) F(xmlSetStructuredErrorFunc) F(xmlCreatePushParserCtxt) F(xmlCtxtUseOptions) F(xmlParseChunk) \
    F(xmlStopParser) F(xmlFreeDoc) F(xmlFreeParserCtxt)

// libxml2 refuses to look very far ahead, so it is fed this many bytes at a time.
static const long chunk_size = 1 << 17;

typedef struct {
#define MEMBER(name) __typeof__(name) *name;
    FUNCTIONS(MEMBER)
    xmlParserCtxtPtr parser;
    XMLHandler handle;
    void *context;
    _Bool has_stopped;
} Session;

static void report(Session *session, XMLEvent event) {
    if (session->has_stopped) return;
    event.line = session->parser && session->parser->input ? session->parser->input->line : 1;
    session->has_stopped = !session->handle(session->context, event);
    // Stopping frees the input, which the parser may still be using when it reports an error.
    if (session->has_stopped && event.kind != XMLEventKindError) session->xmlStopParser(session->parser);
}

static XMLEvent named(XMLEventKind kind, const xmlChar *name) {
    return (XMLEvent){.kind = kind, .text = name, .length = name ? (int)strlen((const char *)name) : 0};
}

static void on_start(void *session, const xmlChar *name, const xmlChar **attributes) {
    XMLEvent event = named(XMLEventKindStart, name);
    event.attributes = attributes;
    report(session, event);
}

static void on_end(void *session, const xmlChar *name) { report(session, named(XMLEventKindEnd, name)); }

static void on_comment(void *session, const xmlChar *text) { report(session, named(XMLEventKindComment, text)); }

static void on_text(void *session, const xmlChar *text, int length) {
    report(session, (XMLEvent){.kind = XMLEventKindText, .text = text, .length = length});
}

static void on_entity(void *session, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
                      xmlChar *content) {
    report(session, named(XMLEventKindEntity, name));
}

static void on_error(void *session, const xmlError *error) {
    if (error->level >= XML_ERR_ERROR) report(session, (XMLEvent){.kind = XMLEventKindError, .code = error->code});
}

const char *xml_parse(const char *bytes, long count, XMLHandler handle, void *context) {
    Session session = {.handle = handle, .context = context};
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library) return dlerror();
#define LOAD(name) if (!(session.name = dlsym(library, #name))) return dlerror();
    FUNCTIONS(LOAD)
    // These are the handlers of SAX 1, which gives names as they are written and knows nothing of namespaces.
    xmlSAXHandler handlers = {
        .startElement = on_start, .endElement = on_end, .characters = on_text, .ignorableWhitespace = on_text,
        .cdataBlock = on_text, .comment = on_comment, .entityDecl = on_entity, .initialized = 1,
    };
    session.xmlInitParser();
    // The first four bytes tell the encoding.
    long done = count < 4 ? count : 4;
    session.parser = session.xmlCreatePushParserCtxt(&handlers, &session, bytes, (int)done, NULL);
    if (!session.parser) return "there is no memory for a parser";
    session.xmlSetStructuredErrorFunc(&session, (xmlStructuredErrorFunc)on_error);
    // With no handler to look one up, only XML's own five entities can be replaced.
    session.xmlCtxtUseOptions(session.parser, XML_PARSE_NOENT | XML_PARSE_NONET);
    do {
        long length = count - done < chunk_size ? count - done : chunk_size;
        session.xmlParseChunk(session.parser, bytes + done, (int)length, done + length == count);
        done += length;
    } while (done < count && !session.has_stopped);
    session.xmlSetStructuredErrorFunc(NULL, NULL);
    session.xmlFreeDoc(session.parser->myDoc);
    session.xmlFreeParserCtxt(session.parser);
    return NULL;
}
