#include "ccurl.h"

// The checking macros would call the library by its linked names.
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTIONS(F) \
    F(curl_easy_init) F(curl_easy_reset) F(curl_easy_setopt) F(curl_easy_perform) F(curl_easy_getinfo) \
    F(curl_easy_strerror) F(curl_easy_cleanup) F(curl_slist_append) F(curl_slist_free_all)

typedef struct {
#define MEMBER(name) __typeof__(name) *name;
    FUNCTIONS(MEMBER)
    CURL *handle;
    HTTPHandler handler;
    void *context;
} Session;

static size_t on_bytes(char *bytes, size_t size, size_t count, Session *session) {
    return session->handler(session->context, bytes, (long)count) ? count : 0;
}

static int on_wait(Session *session, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
    return !session->handler(session->context, NULL, 0);
}

void *http_open(const char **problem) {
    Session session = {0};
    void *library = dlopen("libcurl.so.4", RTLD_LAZY | RTLD_LOCAL);
    if (!library) return *problem = dlerror(), NULL;
#define LOAD(name) if (!(session.name = dlsym(library, #name))) return *problem = dlerror(), NULL;
    FUNCTIONS(LOAD)
    session.handle = session.curl_easy_init();
    Session *kept = session.handle ? malloc(sizeof session) : NULL;
    if (!kept) return *problem = "it could not start", NULL;
    *kept = session;
    return kept;
}

void http_close(void *opened) {
    Session *session = opened;
    session->curl_easy_cleanup(session->handle);
    free(session);
}

HTTPReply http_send(void *opened, HTTPRequest request, HTTPHandler handle, void *context) {
    Session *session = opened;
    session->handler = handle;
    session->context = context;
    struct curl_slist *headers = NULL;
    char *lines = strdup(request.headers);
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) headers = session->curl_slist_append(headers, line);
    free(lines);
    session->curl_easy_reset(session->handle);
#define SET(option, value) (session->curl_easy_setopt)(session->handle, CURLOPT_##option, value)
    SET(URL, request.url);
    SET(CUSTOMREQUEST, request.method);
    SET(HTTPHEADER, headers);
    if (*request.body) SET(POSTFIELDS, request.body);
    SET(USERAGENT, "sprig");
    SET(ACCEPT_ENCODING, "");
    SET(HTTPAUTH, request.uses_digest ? CURLAUTH_DIGEST : CURLAUTH_BASIC);
    if (request.user) SET(USERNAME, request.user);
    if (request.password) SET(PASSWORD, request.password);
    SET(NETRC, request.password ? (long)CURL_NETRC_IGNORED : (long)CURL_NETRC_OPTIONAL);
    SET(NETRC_FILE, request.netrc);
    if (request.avoids_proxy) SET(NOPROXY, "*");
    if (request.authorities) SET(CAINFO, request.authorities);
    SET(NOSIGNAL, 1L);
    SET(CONNECTTIMEOUT, request.patience);
    SET(LOW_SPEED_LIMIT, 16L);
    SET(LOW_SPEED_TIME, request.patience);
    SET(TIMEOUT, request.patience * 10);
    SET(WRITEFUNCTION, on_bytes);
    SET(WRITEDATA, session);
    SET(XFERINFOFUNCTION, on_wait);
    SET(XFERINFODATA, session);
    SET(NOPROGRESS, 0L);
    HTTPReply reply = {.error = session->curl_easy_perform(session->handle)};
    reply.reason = session->curl_easy_strerror(reply.error);
    long offers = 0;
#define GET(name, place) (session->curl_easy_getinfo)(session->handle, CURLINFO_##name, place)
    GET(RESPONSE_CODE, &reply.status);
    GET(REDIRECT_URL, &reply.location);
    GET(HTTPAUTH_AVAIL, &offers);
    reply.offers_only_digest = (offers & CURLAUTH_DIGEST) && !(offers & CURLAUTH_BASIC);
    session->curl_slist_free_all(headers);
    return reply;
}
