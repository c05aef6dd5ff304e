import Markup
import Outline

/// What the description of an event has for a meeting: a list of topics, and perhaps the link to a call.
struct EventDescription {
    /// What the addresses of the usual services for calls have in them.
    private static let callHosts: [String] = [
        "meet.", "zoom.us/", "teams.microsoft.com/", "webex.com/", "whereby.com/",
    ]

    private(set) var topics: [Item] = []
    let callLink: String?

    init(_ description: String) {
        let text = Self.plain(description)
        let addresses = WebAddress.pieces(of: text).filter(\.isAddress).map { String($0.text) }
        callLink = addresses.first { address in Self.callHosts.contains { address.contains($0) } }
        var margin = Int.max
        // A calendar program puts its own text, with its lists of numbers to dial, below a rule.
        for line in text.lines.prefix(while: { !Self.isRule($0) }) {
            guard let point = line.trimmed.afterBullet?.trimmed, Self.isTopic(point) else { continue }
            let indent = line.prefix(while: \.isWhitespace).count
            margin = min(margin, indent)
            if indent > margin {
                topics[topics.count - 1].appendToNote(point)
            } else {
                topics.append(Self.topic(point))
            }
        }
    }

    /// A description as plain text. Google writes it as HTML.
    private static func plain(_ text: String) -> String {
        guard ["<br", "<li", "<p>", "</a>", "</b>"].contains(where: text.contains) else { return text }
        var depth = 0
        let lines = text.replacing(#/(?i)<(/?)(br|p|div|ul|ol|li|h[1-6]|html-blob)\b[^<>]{0,500}>/#) { tag in
            let isEnd = !tag.1.isEmpty
            if ["ul", "ol"].contains(tag.2.lowercased()) { depth = min(max(depth + (isEnd ? -1 : 1), 0), 9) }
            return tag.2.lowercased() == "li" && !isEnd ? "\n" + String(repeating: "  ", count: depth) + "- " : "\n"
        }
        return WorkflowyText(lines.replacing(#/- \n+/#, with: "- "), liftsDay: false).text
    }

    private static func isRule(_ line: Substring) -> Bool {
        line.count { !$0.isWhitespace } >= 10 && !line.contains { $0.isLetter || $0.isNumber }
    }

    /// Whether a point is a topic. An action, a number to dial and a bare link are not.
    private static func isTopic(_ point: Substring) -> Bool {
        point.checkbox == nil && !point.hasPrefix("+")
            && WebAddress.pieces(of: String(point)).contains { !$0.isAddress && $0.text.contains(where: \.isLetter) }
    }

    /// Reads `14:10 Budget (15 min)`, with or without the times.
    private static func topic(_ point: Substring) -> Item {
        var words = point.words[...]
        if words.count > 1, words[0].contains(":"), (try? TimeOfDay(typed: words[0])) != nil { words.removeFirst() }
        var topic = Item(title: words.joined(separator: " "), kind: .topic)
        guard topic.title.hasSuffix(")"), let open = topic.title.lastIndex(of: "("), open > topic.title.startIndex,
            case let inside = topic.title[open...].dropFirst().dropLast(), inside.contains(where: \.isLetter),
            let length = try? Length.minutes(typed: inside)
        else { return topic }
        topic.length = length
        topic.title = String(topic.title[..<open].trimmedEnd)
        return topic
    }
}
