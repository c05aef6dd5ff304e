import Codec
import Foundation

// A reading that shares nothing with sprig's own, to compare that with.
extension JSONValue: Decodable {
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
}

extension SingleValueDecodingContainer {
    fileprivate func decodeIfItIs<Value: Decodable>(_ type: Value.Type) throws -> Value? {
        do { return try decode(type) } catch DecodingError.typeMismatch { return nil }
    }
}
