import Foundation
import FoundationXML
import Outline

/// An OPML file as its rows and head, before any program's dialect is applied.
final class OPMLDocument: NSObject, XMLParserDelegate {
    struct Row {
        let depth: Int
        let line: Int
        var attributes: [String: String]
        /// Text and elements inside the row that OPML has no meaning for.
        var content: String = ""
    }

    private static let notOPML: String = "this is not OPML, which starts with <opml>"

    private(set) var rows: [Row] = []
    private(set) var head: [String: String] = [:]
    private(set) var hasOmniOutlinerComment: Bool = false
    private var elements: [String] = []
    private var openRows: [Int] = []
    private var isComplete: Bool = false
    private var problem: String?
    private let progress: (Int) throws -> Void

    init(_ data: Data, progress: @escaping (Double) throws -> Void) throws {
        let lineCount = data.withUnsafeBytes { $0.count { $0 == 0x0A } } + 1
        self.progress = { try progress(Double($0) / Double(lineCount)) }
        super.init()
        try Self.refuseUnsafeMarkup(in: data)
        let parser = XMLParser(stream: InputStream(data: data))
        parser.shouldResolveExternalEntities = false
        parser.delegate = self
        let hasParsed = parser.parse()
        if let problem { throw SprigError(problem) }
        guard hasParsed && isComplete else {
            throw SprigError(
                elements.isEmpty
                    ? "line 1: \(Self.notOPML)"
                    : "line \(lineCount): the file ends inside <\(elements[elements.count - 1])>; it may be cut off")
        }
    }

    /// Refuses declarations and the like. No outliner writes these. Refusing entities rules out bombs and reading other
    /// files, and must be done here because Foundation does not report them on Linux. On the other three, it crashes.
    private static func refuseUnsafeMarkup(in data: Data) throws {
        // Without its zeros, UTF-16 is covered too.
        var bytes = [UInt8](data)
        if bytes.contains(0) { bytes.removeAll { $0 == 0 } }
        let declarations = ["ENTITY": "an entity", "ATTLIST": "an attribute list", "NOTATION": "a notation"]
        for start in bytes.indices where bytes[start] == UInt8(ascii: "<") {
            let rest = bytes[(start + 1)...]
            var problem: String?
            if rest.first == UInt8(ascii: "!") {
                problem = declarations.first { rest.dropFirst().starts(with: $0.key.utf8) }.map {
                    "declares \($0.value)"
                }
            } else if rest.first == UInt8(ascii: "?"),
                rest.dropFirst().drop(while: { $0 > 0x20 && !"?<".utf8.contains($0) }).starts(with: "?>".utf8)
            {
                problem = "has an empty processing instruction"
            }
            if let problem {
                throw SprigError(
                    "line \(bytes[..<start].count { $0 == 0x0A } + 1): the file \(problem), which is not allowed")
            }
        }
    }

    private func stop(_ parser: XMLParser, _ cause: String) {
        problem = problem ?? "line \(parser.lineNumber): \(cause)"
        parser.abortParsing()
    }

    func parser(
        _ parser: XMLParser, didStartElement name: String, namespaceURI: String?, qualifiedName: String?,
        attributes: [String: String]
    ) {
        let name = name.lowercased()
        if elements.isEmpty && name != "opml" {
            return stop(parser, "this is not OPML: it starts with <\(name.excerpt())>")
        }
        if elements.last == "head" { head[name] = "" }
        elements.append(name)
        guard name == "outline" else {
            for (key, value) in attributes.sorted(by: <) { addContent("\(key): \(value)\n") }
            return
        }
        guard openRows.count < Limits.formatLevels else {
            return stop(parser, "the nesting is over the limit of \(Limits.formatLevels) levels")
        }
        do { if rows.count % 4_096 == 0 { try progress(parser.lineNumber) } } catch { return stop(parser, "\(error)") }
        openRows.append(rows.count)
        rows.append(Row(depth: openRows.count - 1, line: parser.lineNumber, attributes: attributes))
    }

    func parser(_ parser: XMLParser, didEndElement name: String, namespaceURI: String?, qualifiedName: String?) {
        if elements.popLast() == "outline" { _ = openRows.popLast() }
        isComplete = elements.isEmpty
    }

    func parser(_ parser: XMLParser, foundCharacters text: String) {
        if elements.count == 3 && elements[1] == "head" {
            head[elements[2], default: ""] += text
        } else {
            addContent(text)
        }
    }

    func parser(_ parser: XMLParser, foundCDATA block: Data) {
        self.parser(parser, foundCharacters: String(decoding: block, as: UTF8.self))
    }

    private func addContent(_ text: String) {
        if let row = openRows.last, !rows[row].content.isEmpty || !text[...].isBlank { rows[row].content += text }
    }

    func parser(_ parser: XMLParser, foundComment comment: String) {
        if comment.trimmedStart.starts("<editor") { hasOmniOutlinerComment = true }
    }

    /// Stops at once: left to recover, Foundation's parser traps on a name that is not UTF-8.
    func parser(_ parser: XMLParser, parseErrorOccurred error: any Error) {
        // The codes are libxml2's.
        switch (error as NSError).code {
        case 97...100, 200...205: break  // Complaints about versions and namespaces, which change nothing here.
        case 4: stop(parser, Self.notOPML)
        case 5 where !isComplete, 40, 73, 77: stop(parser, "a tag is never closed; the file may be cut off")
        case 9, 31, 32, 81: stop(parser, "there is a character that XML, or the file's encoding, does not allow")
        case 23, 26, 68: stop(parser, "the XML is broken or cut off; an & or < in text must be written &amp; or &lt;")
        case 76: stop(parser, "a closing tag does not match the one that is open")
        default: stop(parser, "the XML is broken or cut off")
        }
    }
}
