#include "cical.h"

#include <dlfcn.h>
#include <stdio.h>

const char *cical_load(cical_functions *functions) {
    char name[32];
#if ICAL_MAJOR_VERSION >= 4
    snprintf(name, sizeof name, "libical.so.%d.%d", ICAL_MAJOR_VERSION, ICAL_MINOR_VERSION);
#else
    snprintf(name, sizeof name, "libical.so.%d", ICAL_MAJOR_VERSION);
#endif
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) return dlerror();
#define LOAD(name) if (!(functions->name = dlsym(library, #name))) return dlerror();
    CICAL_FUNCTIONS(LOAD)
    functions->icalerror_set_errors_are_fatal(0);
    return NULL;
}

icalrecur_iterator *cical_iterate(
    const cical_functions *functions, const char *text, struct icaltimetype first, struct icaltimetype last) {
#if ICAL_MAJOR_VERSION >= 4
    struct icalrecurrencetype *rule = functions->icalrecurrencetype_new_from_string(text);
    if (!rule) return NULL;
    // A rule may have a count or an end, but not both.
    if (rule->count == 0) rule->until = last;
    icalrecur_iterator *iterator = functions->icalrecur_iterator_new(rule, first);
    functions->icalrecurrencetype_unref(rule);
    return iterator;
#else
    struct icalrecurrencetype rule = functions->icalrecurrencetype_from_string(text);
    rule.until = last;
    return rule.freq == ICAL_NO_RECURRENCE ? NULL : functions->icalrecur_iterator_new(rule, first);
#endif
}

long cical_seconds(const cical_functions *functions, const char *duration) {
    struct icaldurationtype parts = functions->icaldurationtype_from_string(duration);
    long seconds = (((parts.weeks * 7L + parts.days) * 24 + parts.hours) * 60 + parts.minutes) * 60 + parts.seconds;
    return parts.is_neg ? -seconds : seconds;
}
