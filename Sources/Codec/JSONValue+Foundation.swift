import Foundation
import Outline

// For a text that simdjson has refused.
extension JSONValue: Decodable {
    /// An error says where and how the text is broken.
    init(readingWithFoundation json: Data) throws {
        do { self = try JSONDecoder().decode(JSONValue.self, from: json) } catch {
            throw SprigError(Self.explain(error, in: json))
        }
    }

    package init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if value.decodeNil() {
            self = .null
        } else if let text = try value.decodeIfItIs(String.self) {
            self = .string(text)
        } else if let flag = try value.decodeIfItIs(Bool.self) {
            self = .bool(flag)
        } else if var list = try? decoder.unkeyedContainer() {
            var elements: [JSONValue] = []
            while !list.isAtEnd { elements.append(try list.decode(JSONValue.self)) }
            self = .array(elements)
        } else if let members = try value.decodeIfItIs([String: JSONValue].self) {
            self = .object(members)
        } else {
            let digits = try (try? value.decode(Decimal.self).description) ?? value.decode(Double.self).description
            self = Int(digits).map(JSONValue.integer) ?? .verbatim(digits)
        }
    }

    /// Says where and why a text is not JSON. On Linux, JSONDecoder says neither where nor why. JSONSerialization says
    /// both, with a byte offset.
    private static func explain(_ failure: any Error, in json: Data) -> String {
        var cause = "\(failure)"
        if case DecodingError.dataCorrupted(let context) = failure { cause = context.debugDescription }
        do { _ = try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed) } catch {
            cause = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? cause
        }
        let words = cause.trimmingCharacters(in: ["."]).words
        let offset = words.dropLast().last == "character" ? words.last?.digitsValue : nil
        let problem = words.dropLast(offset == nil ? 0 : 3).joined(separator: " ")
        guard let end = offset ?? (cause.contains("end of file") ? json.count : nil) else {
            return "broken JSON: \(problem)"
        }
        return "broken JSON at line \(json.prefix(end).count { $0 == 0x0A } + 1): \(problem)"
    }
}

extension SingleValueDecodingContainer {
    fileprivate func decodeIfItIs<Value: Decodable>(_ type: Value.Type) throws -> Value? {
        do { return try decode(type) } catch DecodingError.typeMismatch { return nil }
    }
}
