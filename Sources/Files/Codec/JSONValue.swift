import Outline

/// Any value that JSON can hold.
package enum JSONValue: Equatable, Sendable {
    case null
    case bool(Bool)
    case integer(Int)
    /// JSON that is written as it stands: any other number, so that its digits survive a save, or a foreign value.
    case verbatim(String)
    case string(String)
    case array([JSONValue])
    case object([String: JSONValue])

    package init(_ text: String?) { self = text.map(JSONValue.string) ?? .null }
    package init(_ number: Int?) { self = number.map(JSONValue.integer) ?? .null }
    package init(_ foreign: ForeignValue) { self = .verbatim(foreign.source) }
    package init(_ texts: [String]) { self = .array(texts.map(JSONValue.string)) }

    init(_ stored: StoredValue) {
        switch stored {
        case .text(let text): self = .string(text)
        case .number(let number): self = .integer(number)
        case .flag(let isOn): self = .bool(isOn)
        case .list(let texts): self.init(texts)
        case .table(let table): self = .object(table.mapValues(JSONValue.init))
        case .agreed(let agreed): self = agreed.json
        }
    }

    package var elements: [JSONValue]? { if case .array(let elements) = self { elements } else { nil } }
    package var members: [String: JSONValue]? { if case .object(let members) = self { members } else { nil } }

    /// The value as a list of strings, without any null.
    var texts: [String]? {
        guard let elements = elements?.filter({ $0 != .null }) else { return nil }
        return elements.allSatisfy { $0 == .string($0.text) } ? elements.map(\.text) : nil
    }

    /// The value as an integer. That includes `1.0` and `1e3`, which some programs write.
    package var wholeNumber: Int? {
        switch self {
        case .integer(let number): number
        case .verbatim(let digits): Double(digits).flatMap { Int(exactly: $0) }
        case .null, .bool, .string, .array, .object: nil
        }
    }

    /// The text of a string, or the JSON of any other value.
    package var text: String {
        if case .string(let text) = self { return text }
        return json
    }

    /// The value as compact JSON, with sorted keys.
    package var json: String {
        var writer = JSONWriter()
        writer.write(self)
        return writer.text
    }
}

extension ForeignValue {
    init(_ value: JSONValue) { self.init(source: value.json, text: value.text) }
}
