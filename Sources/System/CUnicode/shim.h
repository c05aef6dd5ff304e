// utf8proc, for folding, and PCRE2 for patterns in UTF-8.
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <utf8proc.h>
