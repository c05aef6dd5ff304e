import CXML
import FoundationEssentials
import Outline

/// An OPML file as its rows and head, before any program's dialect is applied.
final class OPMLDocument {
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
    private var problem: SprigError?
    private let progress: (Int) throws -> Void

    init(_ data: Data, progress: @escaping (Double) throws -> Void) throws {
        let lineCount = data.withUnsafeBytes { $0.count { $0 == 0x0A } } + 1
        self.progress = { try progress(Double($0) / Double(lineCount)) }
        let handle: XMLHandler = { document, event in
            document.map { Unmanaged<OPMLDocument>.fromOpaque($0).takeUnretainedValue().goesOn(after: event) } ?? false
        }
        let failure = data.withUnsafeBytes {
            xml_parse($0.baseAddress, $0.count, handle, Unmanaged.passUnretained(self).toOpaque())
        }
        if let failure { throw SprigError("reading OPML needs libxml2: \(String(cString: failure))") }
        if let problem { throw problem }
        guard isComplete else {
            throw SprigError(
                elements.last.map { "line \(lineCount): the file ends inside <\($0)>; it may be cut off" }
                    ?? "line 1: \(Self.notOPML)")
        }
    }

    private func goesOn(after event: XMLEvent) -> Bool {
        do { try read(event) } catch { problem = SprigError("line \(event.line): \(error)") }
        return problem == nil
    }

    private func read(_ event: XMLEvent) throws {
        let text = String(decoding: UnsafeBufferPointer(start: event.text, count: Int(event.length)), as: UTF8.self)
        switch event.kind {
        case .start:
            try start(text.lowercased(), attributes: event.attributesByName, line: Int(event.line))
        case .end:
            if elements.popLast() == "outline" { _ = openRows.popLast() }
            isComplete = elements.isEmpty
        case .text where elements.count == 3 && elements[1] == "head":
            head[elements[2], default: ""] += text
        case .text:
            addContent(text)
        case .comment:
            if text.trimmedStart.starts("<editor") { hasOmniOutlinerComment = true }
        case .entity:
            // No outliner declares one, and refusing them rules out bombs and reading other files.
            throw SprigError("the file declares an entity, which is not allowed")
        case .error:
            if let cause = cause(ofError: event.code) { throw SprigError(cause) }
        }
    }

    private func start(_ name: String, attributes: [String: String], line: Int) throws {
        if elements.isEmpty && name != "opml" {
            throw SprigError("this is not OPML: it starts with <\(name.excerpt())>")
        }
        if elements.last == "head" { head[name] = "" }
        elements.append(name)
        guard name == "outline" else {
            for (key, value) in attributes.sorted(by: <) { addContent("\(key): \(value)\n") }
            return
        }
        guard openRows.count < Limits.formatLevels else {
            throw SprigError("the nesting is over the limit of \(Limits.formatLevels) levels")
        }
        if rows.count.isMultiple(of: 4_096) { try progress(line) }
        openRows.append(rows.count)
        rows.append(Row(depth: openRows.count - 1, line: line, attributes: attributes))
    }

    private func addContent(_ text: String) {
        if let row = openRows.last, !rows[row].content.isEmpty || !text[...].isBlank { rows[row].content += text }
    }

    /// What one of libxml2's codes means. It is nil for a complaint about XML's version, which changes nothing here.
    private func cause(ofError code: Int32) -> String? {
        switch code {
        case 97...100: nil
        case 4: Self.notOPML
        case 5 where elements.isEmpty && !isComplete: Self.notOPML
        case 5 where !isComplete, 40, 73, 77: "a tag is never closed; the file may be cut off"
        case 9, 31, 32, 81, 6_003: "there is a character that XML, or the file's encoding, does not allow"
        case 23, 26, 27, 68: "the XML is broken or cut off; an & or < in text must be written &amp; or &lt;"
        case 76: "a closing tag does not match the one that is open"
        default: "the XML is broken or cut off"
        }
    }
}

extension XMLEvent {
    package var attributesByName: [String: String] {
        var found: [String: String] = [:]
        var pair = attributes
        while let name = pair?[0], let value = pair?[1] {
            found[String(cString: name)] = String(cString: value)
            pair = pair?.advanced(by: 2)
        }
        return found
    }
}
