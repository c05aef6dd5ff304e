// libxml2, loaded only when XML is read. Linked in the usual way, it would load its ICU at every start.

typedef enum __attribute__((enum_extensibility(closed))) {
    XMLEventKindStart,
    XMLEventKindEnd,
    XMLEventKindText,
    XMLEventKindComment,
    XMLEventKindEntity,
    XMLEventKindError,
} XMLEventKind;

// Something that the parser has met. Its pointers last only while it is being handled.
typedef struct {
    XMLEventKind kind;
    int line;
    // An element's name, or the text. It need not end in a zero.
    const unsigned char *text;
    int length;
    // Names and values in turn, and then NULL.
    const unsigned char **attributes;
    // libxml2's number for an error.
    int code;
} XMLEvent;

// Returns whether to go on.
typedef _Bool (*XMLHandler)(void *context, XMLEvent event);

// Parses a document, without reading any other file. Returns NULL, or else why the library could not be loaded.
const char *xml_parse(const char *bytes, long count, XMLHandler handle, void *context);
