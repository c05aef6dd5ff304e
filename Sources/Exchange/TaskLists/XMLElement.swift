import CXML
import Formats
import FoundationEssentials
import Outline

/// An element of a server's reply, under its name without any prefix.
final class XMLElement {
    private static let depthLimit: Int = 40

    let name: String
    /// The value of its attribute `name`.
    private(set) var label: String?
    private(set) var children: [XMLElement] = []
    private var bytes: [UInt8] = []
    /// While a document is read, these are the elements that are open.
    private var open: [XMLElement] = []
    private var isBroken: Bool = false

    private init(name: String) { self.name = name }

    /// Reads a document, and returns its root. It is nil unless the document is whole.
    static func root(of data: Data) throws -> XMLElement? {
        let document = XMLElement(name: "")
        let handle: XMLHandler = { document, event in
            document.map { Unmanaged<XMLElement>.fromOpaque($0).takeUnretainedValue().goesOn(after: event) } ?? false
        }
        let failure = data.withUnsafeBytes {
            xml_parse($0.baseAddress, $0.count, handle, Unmanaged.passUnretained(document).toOpaque())
        }
        if let failure { throw SprigError("task lists need libxml2: \(String(cString: failure))") }
        return document.isBroken || !document.open.isEmpty ? nil : document.children.first
    }

    var text: String { String(String(decoding: bytes, as: UTF8.self).trimmed) }

    /// The elements of a name anywhere below it, but not inside each other.
    func all(_ name: String) -> [XMLElement] { children.flatMap { $0.name == name ? [$0] : $0.all(name) } }

    /// The text of the first such element that has any.
    subscript(name: String) -> String? { all(name).lazy.map(\.text).first { !$0.isEmpty } }

    private func goesOn(after event: XMLEvent) -> Bool {
        let text = UnsafeBufferPointer(start: event.text, count: Int(event.length))
        switch event.kind {
        case .start:
            let element = XMLElement(
                name: String(decoding: text.split(separator: UInt8(ascii: ":")).last ?? text[...], as: UTF8.self))
            element.label = event.attributesByName["name"]
            (open.last ?? self).children.append(element)
            open.append(element)
            isBroken = open.count > Self.depthLimit
        case .end: _ = open.popLast()
        case .text: open.last?.bytes += text
        case .comment: break
        case .entity, .error: isBroken = true
        }
        return !isBroken
    }
}
