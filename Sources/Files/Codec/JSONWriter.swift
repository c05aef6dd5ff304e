import Outline

/// Lays out JSON in a chosen key order, one piece at a time, which `JSONEncoder` cannot do.
package struct JSONWriter {
    package typealias Members = [(key: String, value: JSONValue)]

    package var bytes: [UInt8] = []

    package init() {}

    package var text: String { String(decoding: bytes, as: UTF8.self) }

    package mutating func write(raw text: String) {
        var text = text
        text.withUTF8 { bytes.append(contentsOf: $0) }
    }

    package mutating func write(_ value: JSONValue) {
        switch value {
        case .null: write(raw: "null")
        case .bool(let flag): write(raw: flag ? "true" : "false")
        case .integer(let number): write(number)
        case .verbatim(let json): write(raw: json)
        case .string(let text): write(string: text)
        case .object(let members): write(object: members.sorted { $0.key < $1.key })
        case .array(let elements):
            bytes.append(UInt8(ascii: "["))
            for (index, element) in elements.enumerated() {
                if index > 0 { bytes.append(UInt8(ascii: ",")) }
                write(element)
            }
            bytes.append(UInt8(ascii: "]"))
        }
    }

    mutating func write(_ value: StoredValue) {
        switch value {
        case .text(let text): write(string: text)
        case .number(let number): write(number)
        case .flag, .list, .table, .agreed: write(JSONValue(value))
        }
    }

    package mutating func write(object members: Members) {
        bytes.append(UInt8(ascii: "{"))
        write(members: members)
        bytes.append(UInt8(ascii: "}"))
    }

    package mutating func write(members: Members) {
        for (index, member) in members.enumerated() {
            if index > 0 { bytes.append(UInt8(ascii: ",")) }
            write(member: member.key, member.value)
        }
    }

    mutating func write(member key: String, _ value: JSONValue) {
        write(string: key)
        bytes.append(UInt8(ascii: ":"))
        write(value)
    }

    /// Writes a number's digits directly. Making a string of each id takes as long as writing its title.
    private mutating func write(_ number: Int) {
        guard number >= 0 else { return write(raw: String(number)) }
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 19) { digits in
            var start = digits.count
            var rest = number
            repeat {
                start -= 1
                digits[start] = UInt8(ascii: "0") + UInt8(rest % 10)
                rest /= 10
            } while rest > 0
            bytes.append(contentsOf: UnsafeBufferPointer(rebasing: digits[start...]))
        }
    }

    /// Writes a string. It also escapes DEL and the C1 controls, which JSON allows raw but a terminal would obey.
    private mutating func write(string text: String) {
        var whole = text
        bytes.append(UInt8(ascii: "\""))
        whole.withUTF8 { utf8 in
            guard Self.mayNeedEscapes(utf8) else { return bytes.append(contentsOf: utf8) }
            for scalar in text.unicodeScalars { write(escaping: scalar) }
        }
        bytes.append(UInt8(ascii: "\""))
    }

    /// A table with 1 for each byte that may start something to escape, which saves a branch for each byte.
    private static let special: [UInt8] = (0...255).map { $0 < 0x20 || [0x22, 0x5C, 0x7F, 0xC2].contains($0) ? 1 : 0 }

    private static func mayNeedEscapes(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
        special.withUnsafeBufferPointer { special in text.reduce(0) { $0 | special[Int($1)] } != 0 }
    }

    private mutating func write(escaping scalar: Unicode.Scalar) {
        switch scalar {
        case "\"", "\\": bytes += [UInt8(ascii: "\\"), UInt8(scalar.value)]
        case "\n": write(raw: "\\n")
        case "\t": write(raw: "\\t")
        case "\0"..<" ", "\u{7F}"..."\u{9F}": write(raw: "\\u" + String(scalar.value + 0x10000, radix: 16).dropFirst())
        default: bytes += scalar.utf8
        }
    }
}
