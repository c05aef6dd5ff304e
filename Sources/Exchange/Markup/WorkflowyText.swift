import Outline

/// Workflowy's inline HTML as plain text. Only the tags that it writes are taken out; anything else is text.
package struct WorkflowyText {
    private static let styleTags: Set<Substring> = [
        "b", "i", "u", "s", "em", "strong", "span", "code", "mark", "a", "time", "mention", "del", "sub", "sup",
    ]

    package private(set) var text: String = ""
    /// The first date, which is then left out of the text.
    package private(set) var day: Day?
    /// The first day of that date, if it is a range. `day` is then its last.
    package private(set) var start: Day?

    package static func isHTML(_ text: String) -> Bool {
        guard text.utf8.contains(UInt8(ascii: ";")) || text.utf8.contains(UInt8(ascii: "<")) else { return false }
        return ["&amp;", "&lt;", "&gt;", "&quot;", "&#39;"].contains(where: text[...].has)
            || styleTags.contains { text[...].has("</\($0)>") }
    }

    package init(_ html: String, liftsDay: Bool = true) {
        var rest = html[...]
        var link: (address: Substring, start: Int)?
        while let index = rest.utf8.firstIndex(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) {
            text += rest[..<index]
            rest = rest[index...]
            if let (scalar, after) = rest.entity {
                text.unicodeScalars.append(scalar)
                rest = after
            } else if let (tag, after) = Self.tag(at: rest) {
                rest = after
                if tag.firstWord == "a", let address = Self.attribute("href", in: tag) {
                    link = (address, text.utf8.count)
                }
                if tag == "/a", let (address, start) = link.take(), !address.isEmpty,
                    !text.utf8.dropFirst(start).elementsEqual(address.utf8)
                {
                    let plain = address.replacing("&amp;", with: "&")
                    text += text.utf8.count == start ? plain : " (\(plain))"
                }
                // A mention has only a space in it, and Workflowy looks the name up.
                if tag.firstWord == "mention", let after = rest.trimmedStart.after("</mention>") {
                    rest = text.last == " " ? after.trimmedStart : after
                }
                guard liftsDay, day == nil, let found = Self.day("start", in: tag) else { continue }
                let end = Self.day("end", in: tag).flatMap { $0 > found ? $0 : nil }
                day = end ?? found
                start = end == nil ? nil : found
                // A time of day says more than the days do, so its wording stays.
                let saysMore = Self.attribute("startHour", in: tag) != nil
                if !saysMore, let end = rest.firstRange(of: "</time>") {
                    (text, rest) = (String(text.trimmedEnd), rest[end.upperBound...])
                }
            } else {
                text += Substring(rest.utf8.prefix(1))
                rest = Substring(rest.utf8.dropFirst())
            }
        }
        text += rest
    }

    private static func tag(at text: Substring) -> (tag: Substring, rest: Substring)? {
        guard let body = text.after("<"), let end = body.utf8.firstIndex(where: { "<>".utf8.contains($0) }),
            let rest = body[end...].after(">"), styleTags.contains((body[..<end].after("/") ?? body[..<end]).firstWord)
        else { return nil }
        return (body[..<end], rest)
    }

    private static func attribute(_ name: String, in tag: Substring) -> Substring? {
        tag.firstRange(of: " \(name)=\"").flatMap { tag[$0.upperBound...].cut(at: "\"")?.head }
    }

    private static func day(_ side: String, in tag: Substring) -> Day? {
        guard tag.firstWord == "time" else { return nil }
        let parts = ["Year", "Month", "Day"].compactMap { attribute(side + $0, in: tag)?.digitsValue }
        return parts.count == 3 ? Day(year: parts[0], month: parts[1], day: parts[2]) : nil
    }
}
