// libical, loaded only when a calendar is read. Linked in the usual way, it would load its ICU at every start.
#include <libical/ical.h>

// Version 4 hands rules around by reference.
#if ICAL_MAJOR_VERSION >= 4
#define CICAL_RULE_FUNCTIONS(F) F(icalrecurrencetype_new_from_string) F(icalrecurrencetype_unref)
#else
#define CICAL_RULE_FUNCTIONS(F) F(icalrecurrencetype_from_string)
#endif

#define CICAL_FUNCTIONS(F) \
    F(icalerror_set_errors_are_fatal) F(icalparser_parse_string) \
    F(icalcomponent_free) F(icalcomponent_isa) F(icalcomponent_get_timezone) F(icalcomponent_as_ical_string) \
    F(icalcomponent_get_first_component) F(icalcomponent_get_next_component) \
    F(icalcomponent_get_first_property) F(icalcomponent_get_next_property) \
    F(icalproperty_get_property_name) F(icalproperty_get_value) F(icalproperty_get_value_as_string) \
    F(icalproperty_as_ical_string) \
    F(icalproperty_get_first_parameter) F(icalproperty_get_parameter_as_string) F(icalparameter_get_tzid) \
    F(icalvalue_isa) F(icalvalue_get_text) F(icalvalue_get_x) \
    F(icaltime_from_string) F(icaltime_as_timet_with_zone) F(icaldurationtype_from_string) \
    F(icaltimezone_get_builtin_timezone) F(icaltimezone_get_builtin_timezone_from_tzid) \
    F(icalrecur_iterator_new) F(icalrecur_iterator_next) F(icalrecur_iterator_free) CICAL_RULE_FUNCTIONS(F)

// The functions that sprig calls, under their own names and with the types that libical's headers give them.
typedef struct {
#define CICAL_MEMBER(name) __typeof__(name) *name;
    CICAL_FUNCTIONS(CICAL_MEMBER)
} cical_functions;

// Loads the library and fills in its functions. Returns NULL, or else what went wrong.
const char *cical_load(cical_functions *functions);

// Starts to go through the times of a rule, from `first` to `last`. Returns NULL if the rule cannot be read.
icalrecur_iterator *cical_iterate(
    const cical_functions *functions, const char *text, struct icaltimetype first, struct icaltimetype last);

// Whether a time is a day alone.
static inline _Bool cical_is_day(struct icaltimetype time) { return time.is_date; }

// The length of a duration such as PT1H30M.
long cical_seconds(const cical_functions *functions, const char *duration);
