// libcurl, loaded only when a request is made. Linked in the usual way, it would load its TLS library at every start.

typedef struct {
    const char *method;
    const char *url;
    // The lines of the header, with line feeds between them.
    const char *headers;
    const char *body;
    // With no password, libcurl looks for one in this file.
    const char *netrc;
    const char *user;
    const char *password;
    _Bool uses_digest;
    _Bool avoids_proxy;
    // A file of the authorities to trust, or NULL for the system's.
    const char *authorities;
    // The seconds after which a silent server is given up.
    long patience;
} HTTPRequest;

typedef struct {
    // libcurl's number for what went wrong, or 0, and its words for that.
    int error;
    const char *reason;
    long status;
    // Where a redirect leads, or NULL. It lasts until the next request.
    const char *location;
    _Bool offers_only_digest;
} HTTPReply;

// Takes a piece of a reply's body, or no bytes while waiting. Returns whether to go on.
typedef _Bool (*HTTPHandler)(void *context, const char *bytes, long count);

// Opens a session, which keeps its connection between requests. Returns NULL and sets `problem` if it cannot.
void *http_open(const char **problem);
void http_close(void *session);

// Makes one request. It follows no redirect, and speaks nothing but HTTP and HTTPS.
HTTPReply http_send(void *session, HTTPRequest request, HTTPHandler handle, void *context);
