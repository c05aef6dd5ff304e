#include "cursor.h"

// Its assertions double the time. A debug build, which the tests use, keeps them.
#ifdef __OPTIMIZE__
#define NDEBUG
#endif
#include <simdjson.h>

#include <algorithm>
#include <cstring>
#include <vector>

using namespace simdjson;

static_assert(JSONPadding >= SIMDJSON_PADDING);

/// A list or object that is being read. Only the innermost may advance. Any empty iterator stands for the end.
struct Level {
    ondemand::value value;
    bool isObject;
    bool hasBegun = false;
    ondemand::array array = {};
    ondemand::object object = {};
    ondemand::array_iterator element = {};
    ondemand::object_iterator member = {};
};

struct JSONCursor {
    ondemand::parser parser;
    ondemand::document document;
    error_code error;
    std::vector<Level> levels;
    std::string_view text;
    /// The first one at or after the last string that was read, or else the end of the text.
    const char *backslash;
};

/// Foundation's limit. Deeper values would overflow the stack of whatever walks them.
static const size_t deepestLevel = 512;
static const JSONToken broken = {};

/// A string with no escapes is used where it lies, which saves a second copy of nearly the whole file.
/// Its closing quote is the last one before `following`.
static bool isPlain(JSONCursor &cursor, const char *start, const char *following, JSONBytes &bytes) {
    const char *end = following - 1;
    while (*end != '"') end--;
    bytes = {start, size_t(end - start)};
    if (cursor.backslash < start) {
        size_t found = cursor.text.find('\\', start - cursor.text.data());
        cursor.backslash = cursor.text.data() + std::min(found, cursor.text.size());
    }
    return cursor.backslash > end;
}

static error_code take(simdjson_result<std::string_view> unescaped, JSONBytes &bytes) {
    std::string_view text;
    SIMDJSON_TRY(std::move(unescaped).get(text));
    bytes = {text.data(), text.size()};
    return SUCCESS;
}

/// Whether a token is a number by JSON's grammar. simdjson would refuse one that no double can hold, such as 1e999.
static bool isNumber(std::string_view token) {
    auto skip = [&](const char *set, size_t most = std::string_view::npos) {
        size_t count = std::min({token.find_first_not_of(set), token.size(), most});
        token.remove_prefix(count);
        return count > 0;
    };
    const char *digits = "0123456789";
    skip("-", 1);
    if (!skip("0", 1) && !skip(digits)) return false;
    if (skip(".", 1) && !skip(digits)) return false;
    if (skip("eE", 1)) {
        skip("+-", 1);
        if (!skip(digits)) return false;
    }
    skip(" \t\r\n");
    return token.empty();
}

static error_code read(JSONCursor &cursor, ondemand::value value, JSONToken &token) {
    std::string_view raw = value.raw_json_token();
    const char *start = raw.data();
    switch (*start) {
    case '[':
    case '{':
        token.kind = *start == '{' ? JSONTokenKindObject : JSONTokenKindArray;
        cursor.levels.push_back({value, *start == '{'});
        return cursor.levels.size() > deepestLevel ? DEPTH_ERROR : SUCCESS;
    case '"':
        token.kind = JSONTokenKindString;
        return isPlain(cursor, start + 1, start + raw.size(), token.text) ? value.get_raw_json_string().error()
                                                                          : take(value.get_string(), token.text);
    case 'n':
        token.kind = JSONTokenKindNull;
        return value.is_null().error();
    case 't':
    case 'f':
        token.kind = *start == 't' ? JSONTokenKindYes : JSONTokenKindNo;
        return value.get_bool().error();
    default:
        token.kind = JSONTokenKindInteger;
        // As an integer, -0 would lose its sign.
        if (strncmp(start, "-0", 2) != 0 && value.get_int64().get(token.integer) == SUCCESS) return SUCCESS;
        token.kind = JSONTokenKindNumber;
        token.text = {start, strspn(start, "0123456789+-.eE")};
        return isNumber(raw) ? SUCCESS : NUMBER_ERROR;
    }
}

/// Moves on to a level's next value. The level keeps its container, which must outlive the iterator.
template <typename Container, typename Iterator>
static error_code step(Level &level, Container &container, Iterator &iterator) {
    if (level.hasBegun) {
        ++iterator;
        return SUCCESS;
    }
    level.hasBegun = true;
    SIMDJSON_TRY(level.value.get(container));
    return container.begin().get(iterator);
}

static error_code advance(JSONCursor &cursor, JSONToken &token) {
    Level &level = cursor.levels.back();
    if (level.isObject) {
        SIMDJSON_TRY(step(level, level.object, level.member));
        if (level.member != ondemand::object_iterator()) {
            ondemand::field field;
            SIMDJSON_TRY((*level.member).get(field));
            if (!isPlain(cursor, field.key().raw(), field.value().raw_json_token().data(), token.key)) {
                SIMDJSON_TRY(take(field.unescaped_key(), token.key));
            }
            return read(cursor, field.value(), token);
        }
    } else {
        SIMDJSON_TRY(step(level, level.array, level.element));
        if (level.element != ondemand::array_iterator()) {
            ondemand::value value;
            SIMDJSON_TRY((*level.element).get(value));
            return read(cursor, value, token);
        }
    }
    token.kind = JSONTokenKindEnd;
    cursor.levels.pop_back();
    return cursor.levels.empty() && cursor.document.current_location().error() != OUT_OF_BOUNDS ? TAPE_ERROR : SUCCESS;
}

JSONCursor *json_open(const char *text, size_t count) {
    JSONCursor *cursor = new JSONCursor;
    cursor->text = {text, count};
    cursor->error = cursor->parser.iterate(text, count, count + JSONPadding).get(cursor->document);
    return cursor;
}

void json_close(JSONCursor *cursor) { delete cursor; }

JSONToken json_start(JSONCursor *cursor) {
    if (cursor->error) return broken;
    cursor->document.rewind();
    cursor->levels.clear();
    cursor->backslash = cursor->text.data();
    ondemand::value root;
    JSONToken token = {};
    return cursor->document.get_value().get(root) || read(*cursor, root, token) ? broken : token;
}

JSONToken json_next(JSONCursor *cursor) {
    JSONToken token = {};
    // With one thing to return, it is built in the caller's place and not copied there.
    if (advance(*cursor, token)) token.kind = JSONTokenKindBroken;
    return token;
}

void json_skip(JSONCursor *cursor) { cursor->levels.pop_back(); }
