import CSimdJSON
import FoundationEssentials
import Outline

/// Reads JSON with simdjson, a value at a time, so that a large file needs no second copy of itself in memory.
package struct JSONReader {
    /// How many bytes to leave spare after a text, which is otherwise copied to make room for them.
    package static let padding = Int(JSONPadding)

    private struct Refusal: Error {}

    let byteCount: Int
    private let cursor: OpaquePointer

    /// Hands `body` a reader that stands inside the list or object that is the whole text.
    /// If the text is broken anywhere, that is the error, whatever `body` makes of it.
    static func read<Value>(
        _ json: consuming Data, as kind: JSONTokenKind, else wrongShape: SprigError,
        _ body: (JSONReader) throws -> Value
    ) throws -> Value {
        do { return try parse(&json, as: kind, else: wrongShape, body) } catch is Refusal {}
        // Outlines with a trailing comma, or in UTF-16, have always opened.
        var strict = try RefusedJSON(json).mended()
        do { return try parse(&strict, as: kind, else: wrongShape, body) } catch is Refusal { throw wrongShape }
    }

    private static func parse<Value>(
        _ json: inout Data, as kind: JSONTokenKind, else wrongShape: SprigError, _ body: (JSONReader) throws -> Value
    ) throws -> Value {
        let start = json.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0
        let count = json.count - start
        json.append(contentsOf: repeatElement(0, count: padding))
        defer { json.count -= padding }
        return try json.withUnsafeBytes { bytes in
            let reader = JSONReader(byteCount: count, cursor: json_open(bytes.baseAddress?.advanced(by: start), count))
            defer { json_close(reader.cursor) }
            do {
                guard try reader.restart() == kind else { throw wrongShape }
                return try body(reader)
            } catch let error as SprigError {
                try reader.checkSyntax()
                throw error
            }
        }
    }

    /// Goes back to just inside the outermost list or object, and says which it is.
    @discardableResult
    func restart() throws -> JSONTokenKind {
        let kind = json_start(cursor).kind
        guard kind != .broken else { throw Refusal() }
        return kind
    }

    /// The next value of the list or object that the reader is in, or nil at its end.
    /// If that is itself a list or an object, the reader is then inside it.
    @inline(__always) func next() throws -> JSONToken? {
        let token = json_next(cursor)
        guard token.kind != .broken else { throw Refusal() }
        return token.kind == .end ? nil : token
    }

    /// Passes over the value that `next` just gave, without checking it.
    func skip(_ token: JSONToken) { if token.isContainer { json_skip(cursor) } }

    /// Skips on to the member with a key.
    func member(_ key: String) throws -> JSONToken? {
        while let token = try next() {
            if token.key.string == key { return token }
            skip(token)
        }
        return nil
    }

    /// The whole of the value that `next` just gave. Of two members with one key, the first counts.
    func value(_ token: JSONToken) throws -> JSONValue {
        switch token.kind {
        case .null, .end, .broken: .null
        case .yes, .no: .bool(token.kind == .yes)
        case .integer: .integer(token.integer)
        case .number: .verbatim(token.text.string)
        case .string: .string(token.text.string)
        case .array: .array(try elements())
        case .object: .object(try members())
        }
    }

    /// The rest of the list that the reader is in.
    func elements() throws -> [JSONValue] {
        var elements: [JSONValue] = []
        while let token = try next() { elements.append(try value(token)) }
        return elements
    }

    fileprivate func members() throws -> [String: JSONValue] {
        var members: [String: JSONValue] = [:]
        while let token = try next() { members.keepFirst(try value(token), for: token.key.string) }
        return members
    }

    private func checkSyntax() throws {
        try restart()
        var depth = 1
        while depth > 0 { depth += try next().map { $0.isContainer ? 1 : 0 } ?? -1 }
    }
}

extension JSONToken {
    var isContainer: Bool { kind == .array || kind == .object }
}

extension JSONBytes {
    var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: count) }
    var string: String { String(decoding: bytes, as: UTF8.self) }
}

extension Dictionary {
    mutating func keepFirst(_ value: Value, for key: Key) { if self[key] == nil { self[key] = value } }
}

extension [JSONValue] {
    /// Reads a text that is one list.
    package init(json: Data, else wrongShape: SprigError) throws {
        self = try JSONReader.read(json, as: .array, else: wrongShape) { try $0.elements() }
    }
}

extension [String: JSONValue] {
    /// Reads a text that is one object.
    package init(json: Data, else wrongShape: SprigError) throws {
        self = try JSONReader.read(json, as: .object, else: wrongShape) { try $0.members() }
    }
}
