import Foundation
import Outline

// These read a text that simdjson has refused. JSONDecoder would take time with the square of the depth for each value.
extension JSONValue {
    /// Reads JSON leniently. An error says where and how the text is broken.
    init(readingWithFoundation json: Data) throws {
        do { self.init(object: try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed)) } catch {
            throw SprigError(Self.explain(error, in: json))
        }
    }

    private init(object: Any) {
        switch object {
        case let text as String: self = .string(text)
        case let elements as [Any]: self = .array(elements.map(JSONValue.init(object:)))
        case let members as [String: Any]: self = .object(members.mapValues(JSONValue.init(object:)))
        case let number as NSNumber where type(of: number) == type(of: NSNumber(value: true)):
            self = .bool(number.boolValue)
        case let number as NSNumber:
            self = Int(number.description).map(JSONValue.integer) ?? .verbatim(number.description)
        default: self = .null
        }
    }

    /// Says where and why a text is not JSON, from an error that ends in a byte offset.
    private static func explain(_ failure: any Error, in json: Data) -> String {
        let cause = (failure as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? "\(failure)"
        let words = cause.trimmingCharacters(in: ["."]).words
        let offset = words.dropLast().last == "character" ? words.last?.digitsValue : nil
        let problem = words.dropLast(offset == nil ? 0 : 3).joined(separator: " ")
        guard let end = offset ?? (cause.contains("end of file") ? json.count : nil) else {
            return "broken JSON: \(problem)"
        }
        return "broken JSON at line \(json.prefix(end).count { $0 == 0x0A } + 1): \(problem)"
    }
}
