import FoundationEssentials
import Outline

/// Goes through a text that simdjson has refused. Neither that nor `JSONDecoder` says where a text is broken.
struct RefusedJSON {
    private enum Expected: String {
        case value = "a value"
        case key = "a key"
        case colon = "a colon"
        case comma = "a comma or a closing bracket"
        case end = "the end"
    }

    private static let depthLimit: Int = 512
    private let bytes: [UInt8]

    /// Takes UTF-8, UTF-16 or UTF-32. JSON starts with ASCII, so the zeros among its first bytes tell which it is.
    init(_ json: Data) {
        let start = Array(json.prefix(4))
        let isBig = start.first == 0 || start.first == 0xFE
        let zeros = start.count { $0 == 0 }
        let isWide = start.starts(with: [0, 0]) || start.suffix(2) == [0, 0]
        let encoding: String.Encoding =
            isWide ? (isBig ? .utf32BigEndian : .utf32LittleEndian) : isBig ? .utf16BigEndian : .utf16LittleEndian
        let text = zeros == 0 ? nil : String(data: json, encoding: encoding)
        bytes = Array((text.map { Array($0.utf8) } ?? Array(json)).trimmingPrefix([0xEF, 0xBB, 0xBF]))
    }

    /// The text as UTF-8 with no trailing commas. For any other fault, it throws an error that names the line.
    func mended() throws -> Data {
        var result = bytes
        var open: [UInt8] = []
        var expected = Expected.value
        var previous = 0
        var index = 0
        while let start = bytes[index...].firstIndex(where: { !" \t\r\n".utf8.contains($0) }) {
            let byte = bytes[start]
            let isAtEntry = expected == .key || (expected == .value && open.last == UInt8(ascii: "]"))
            index = start + 1
            switch (Unicode.Scalar(byte), expected) {
            case ("{", .value), ("[", .value):
                // Each closing bracket is two characters after its opening one.
                open.append(byte + 2)
                expected = byte == UInt8(ascii: "{") ? .key : .value
                guard open.count <= Self.depthLimit else { throw fault("it is nested too deeply", at: start) }
            case _ where byte == open.last && (isAtEntry || expected == .comma):
                if bytes[previous] == UInt8(ascii: ",") { result[previous] = 0x20 }
                open.removeLast()
                expected = open.isEmpty ? .end : .comma
            case (",", .comma): expected = open.last == UInt8(ascii: "}") ? .key : .value
            case (":", .colon): expected = .value
            case ("\"", .key), (_, .value):
                index = try byte == UInt8(ascii: "\"") ? endOfString(at: start) : endOfWord(at: start)
                expected = expected == .key ? .colon : open.isEmpty ? .end : .comma
            default: throw fault("\(expected.rawValue) should come next", at: start)
            }
            previous = start
        }
        guard expected == .end else { throw fault("the file ends too soon, and may be cut off", at: bytes.count) }
        return Data(result)
    }

    private func endOfString(at start: Int) throws -> Int {
        var index = start + 1
        while index < bytes.count && bytes[index] != UInt8(ascii: "\"") {
            index += bytes[index] == UInt8(ascii: "\\") ? 2 : 1
        }
        guard index < bytes.count else { throw fault("a text in quotes never ends", at: start) }
        let text = bytes[start...index]
        let isPlain = text.allSatisfy { (0x20..<0x80).contains($0) && $0 != UInt8(ascii: "\\") }
        guard isPlain || (try? JSONDecoder().decode(String.self, from: Data(text))) != nil else {
            throw fault("a text in quotes has a line break, a bad escape or a byte that is not UTF-8", at: start)
        }
        return index + 1
    }

    private func endOfWord(at start: Int) throws -> Int {
        let end = bytes[start...].firstIndex(where: " \t\r\n,]}".utf8.contains) ?? bytes.count
        let word = String(decoding: bytes[start..<end], as: UTF8.self)
        guard
            ["true", "false", "null"].contains(word) || Int(word)?.description == word
                || word.wholeMatch(of: #/-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?/#) != nil
        else { throw fault("a value should come next", at: start) }
        return end
    }

    private func fault(_ problem: String, at offset: Int) -> SprigError {
        SprigError("broken JSON at line \(bytes.prefix(offset).count { $0 == 0x0A } + 1): \(problem)")
    }
}
