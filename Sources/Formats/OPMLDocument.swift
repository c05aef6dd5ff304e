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

    private(set) var rows: [Row] = []
    private(set) var head: [String: String] = [:]
    private(set) var hasOmniOutlinerComment: Bool = false
    private var elements: [String] = []
    private var openRows: [Int] = []
    private var isComplete: Bool = false
    private var problem: String?
    private let progress: (Int) -> Void

    init(_ data: Data, progress: @escaping (Double) -> Void) throws {
        let lineCount = data.count { $0 == 0x0A } + 1
        self.progress = { progress(Double($0) / Double(lineCount)) }
        super.init()
        let parser = XMLParser(stream: InputStream(data: data))
        parser.shouldResolveExternalEntities = false
        parser.delegate = self
        let hasParsed = parser.parse()
        if let problem { throw SprigError(problem) }
        guard hasParsed && isComplete else {
            throw SprigError(
                elements.isEmpty
                    ? "line 1: this is not OPML, which starts with <opml>"
                    : "line \(lineCount): the file ends inside <\(elements[elements.count - 1])>; it may be cut off")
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
        if rows.count % 4_096 == 0 { progress(parser.lineNumber) }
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
        if let row = openRows.last, !rows[row].content.isEmpty || !text.isBlank { rows[row].content += text }
    }

    func parser(_ parser: XMLParser, foundComment comment: String) {
        if comment.trimmedStart.starts("<editor") { hasOmniOutlinerComment = true }
    }

    // No outliner declares entities, and refusing them all rules out both bombs and reading other files.
    func parser(_ parser: XMLParser, foundInternalEntityDeclarationWithName name: String, value: String?) {
        stop(parser, "the file declares an entity, \(name.quoted), which is not allowed")
    }

    func parser(
        _ parser: XMLParser, foundExternalEntityDeclarationWithName name: String, publicID: String?, systemID: String?
    ) {
        self.parser(parser, foundInternalEntityDeclarationWithName: name, value: nil)
    }

    func parser(_ parser: XMLParser, parseErrorOccurred error: any Error) {
        let detail =
            (error as NSError).userInfo[NSLocalizedDescriptionKey] as? String ?? "error \((error as NSError).code)"
        problem =
            problem ?? "line \(max(parser.lineNumber, 1)): the XML is broken or cut off: \(detail.trimmed.excerpt(100))"
    }
}
