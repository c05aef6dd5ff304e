import Outline

/// The line of `DEADLINE:`, `SCHEDULED:` and `CLOSED:` stamps that Org and Logseq put under a task.
enum PlanningLine {
    static func matches(_ line: Substring) -> Bool {
        line.starts("DEADLINE:") || line.starts("SCHEDULED:") || line.starts("CLOSED:")
    }

    /// Fills in the fields that the line gives. Returns the parts that say more than the fields hold. `isOwn` says that
    /// sprig wrote the line, so that the repeaters mean what sprig's rule does.
    static func read(_ line: Substring, into item: inout Item, isOwn: Bool = false) -> String? {
        var rest = line
        var unread: [String] = []
        while matches(rest), let (keyword, tail) = rest.cut(at: ":"),
            let (stamp, after) = tail.cut(at: tail.trimmedStart.starts("[") ? "]" : ">")
        {
            let written = rest[..<after.startIndex]
            rest = after.trimmedStart
            let words = stamp.trimmed.dropFirst().words
            let field = keyword == "DEADLINE" ? \Item.due : keyword == "SCHEDULED" ? \.start : \.closed
            guard let day = words.first.flatMap({ Day(numeric: $0) }), item[keyPath: field] == nil else {
                unread.append(String(written))
                continue
            }
            item[keyPath: field] = day
            let extras = words.dropFirst().filter { !$0.startsWithLetter && keyword != "CLOSED" }
            let repeater = extras.first { $0.contains("+") }
            let period = repeater.flatMap(period(ofRepeater:))
            // sprig keeps two days the same distance apart. Emacs moves each by its own repeater, or not at all.
            let isPair = keyword != "CLOSED" && item.start != nil && item.due != nil && !isOwn
            let driftsApart =
                isPair && (item.every != period || (period?.rule ?? .plain != .plain && item.start != item.due))
            if driftsApart || (repeater != nil && period == nil) {
                var kept = Item.blank
                kept.keep(rule: driftsApart ? line : written)
                unread.append(kept.note)
            } else if extras.contains(where: { $0 != repeater || $0.contains("/") }) {
                unread.append(String(written))
            }
            item.every = item.every ?? period
        }
        if !rest.isEmpty { unread.append(String(rest)) }
        return unread.isEmpty ? nil : unread.joined(separator: " ")
    }

    /// A period as an Org repeater, or nil if Org has no repeater for it.
    static func repeater(for period: Period) -> String? {
        guard period.unit != .weekday && !period.namesDays,
            let mark = marks.first(where: { $1 == period.rule })?.mark
        else { return nil }
        return "\(mark)\(period.count)\(period.unit.rawValue.prefix(1))"
    }

    private static let marks: [(mark: String, rule: Period.Rule)] = [("++", .skip), (".+", .done), ("+", .plain)]

    /// The period of a repeater. A habit's `.+2d/4d` recurs by its first part.
    private static func period(ofRepeater word: Substring) -> Period? {
        marks.lazy.compactMap { mark, rule in
            word.after(mark).flatMap { Period($0.prefix { $0 != "/" } + rule.rawValue) }
        }.first
    }

    /// The status that one of Org's or Logseq's finished keywords stands for.
    static func status(ofFinished keyword: Substring) -> Item.Status {
        if keyword == "CARRIED" { return .carried }
        return ["CANCELLED", "CANCELED", "DROPPED", "KILL", "KILLED", "WONTFIX"].contains(keyword) ? .dropped : .done
    }

    /// The note that keeps a keyword such as WAITING, which says more than a status does. It is empty for the others.
    static func note(forKeyword keyword: Substring) -> String {
        ["TODO", "LATER", "DONE", "CANCELLED", "CANCELED", "DROPPED", "CARRIED"].contains(keyword)
            ? "" : "State: \(keyword)"
    }
}
