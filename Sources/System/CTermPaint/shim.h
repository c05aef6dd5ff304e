// Only the input parser is used: the rest waits for answers that some terminals never give.
#include <termpaint_input.h>
