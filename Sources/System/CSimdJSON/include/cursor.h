// simdjson's On Demand parser, as a cursor that Swift can call.
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// simdjson reads this many bytes past the end of the text.
enum { JSONPadding = 64 };

typedef enum __attribute__((enum_extensibility(closed))) JSONTokenKind {
    /// The text is not JSON. Only `json_close` may follow.
    JSONTokenKindBroken,
    /// The list or object has no more values.
    JSONTokenKindEnd,
    JSONTokenKindNull,
    JSONTokenKindYes,
    JSONTokenKindNo,
    JSONTokenKindInteger,
    JSONTokenKindNumber,
    JSONTokenKindString,
    JSONTokenKindArray,
    JSONTokenKindObject,
} JSONTokenKind;

typedef struct {
    const char *_Nullable start;
    size_t count;
} JSONBytes;

typedef struct {
    JSONTokenKind kind;
    /// Of a value in an object. The padding can be read past its end too.
    JSONBytes key;
    /// A string without its escapes, or a number that is no integer as it is written.
    JSONBytes text;
    long integer;
} JSONToken;

typedef struct JSONCursor JSONCursor;

JSONCursor *_Nonnull json_open(const char *_Nullable text, size_t count);
void json_close(JSONCursor *_Nonnull cursor);
/// Goes to the start, and returns the list or object that is the whole text.
JSONToken json_start(JSONCursor *_Nonnull cursor);
/// The next value of the innermost list or object that has not ended.
JSONToken json_next(JSONCursor *_Nonnull cursor);
/// Passes over the list or object that was just returned, without checking it.
void json_skip(JSONCursor *_Nonnull cursor);

#ifdef __cplusplus
}
#endif
