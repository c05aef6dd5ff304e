#include "cical.h"

#include <dlfcn.h>

const char *cical_load(cical_functions *functions) {
    char name[32];
    snprintf(name, sizeof name, "libical.so.%d", ICAL_MAJOR_VERSION);
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) return dlerror();
#define LOAD(name) if (!(functions->name = dlsym(library, #name))) return dlerror();
    CICAL_FUNCTIONS(LOAD)
    return NULL;
}
