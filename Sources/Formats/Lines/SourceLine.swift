import Foundation
import Outline

/// A line of a file, with its indent measured and its edges trimmed.
struct SourceLine {
    let raw: Substring
    let text: Substring
    let indent: Int

    init(_ raw: Substring, tabWidth: Int = 4) {
        self.raw = raw
        text = raw.trimmed
        indent = raw.withBytes { bytes in
            bytes.prefix(raw.utf8.distance(from: raw.startIndex, to: raw.trimmedStart.startIndex)).reduce(0) {
                $1 == 0x09 ? ($0 / tabWidth + 1) * tabWidth : UTF8.isContinuation($1) ? $0 : $0 + 1
            }
        }
    }

    /// The line without its first `columns` of indent, for text that must otherwise stay exactly as it is.
    func verbatim(outdentedBy columns: Int) -> String {
        var rest = raw.utf8
        var dropped = 0
        while dropped < columns, let byte = rest.first, byte == 0x20 || byte == 0x09 {
            dropped += byte == 0x09 ? 4 - dropped % 4 : 1
            rest = rest.dropFirst()
        }
        return String(Substring(rest))
    }
}

/// Reads a line-based format, one line at a time.
protocol LineReader {
    init(lines: [Substring], today: Day)
    mutating func read(_ raw: Substring, number: Int) throws
    func finish() throws -> Branch
    /// What to tell the user about how the file was read.
    var remarks: [String] { get }
}

extension LineReader {
    var remarks: [String] { [] }

    static func read(_ data: Data, context: ImportContext) throws -> Imported {
        let lines = try lines(of: data)
        let reader = try Self(lines: lines, today: context.today).reading(lines, context: context)
        return Imported(branch: try reader.finish(), remarks: reader.remarks)
    }

    static func lines(of data: Data) throws -> [Substring] {
        let lines = try String(utf8Text: data).lines
        let others = [("<?xml", "opml"), ("<opml", "opml"), ("{\"format\":", "json"), ("[{\"", "taskwarrior")]
        for (opening, format) in others where lines[0].starts(opening) {
            throw SprigError("line 1: this looks like \(format); give --format \(format)")
        }
        return lines
    }

    consuming func reading(_ lines: [Substring], context: ImportContext) throws -> Self {
        for (index, line) in lines.enumerated() {
            if index % 4_096 == 0 { try context.progress(Double(index) / Double(lines.count)) }
            do { try read(line, number: index + 1) } catch { throw SprigError("line \(index + 1): \(error)") }
        }
        return self
    }
}
