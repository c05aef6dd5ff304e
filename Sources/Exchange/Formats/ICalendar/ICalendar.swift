import Markup
import Outline

extension Format {
    static let iCalendar = Format(
        name: "ics", summary: "iCalendar to-dos", endings: [".ics"], writer: ICalendar.write, nests: false,
        publishes: true, isDated: true, holdsPeriod: { RecurrenceRule.rule(for: $0) != nil })
}

/// One VTODO a live task, by RFC 5545. Its UID is the task's, so a calendar updates it instead of adding it again.
package enum ICalendar {
    package static let opening: [String] = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//sprig//sprig//EN"]

    /// The properties by which a calendar knows an item again, and tells which of two versions is the newer.
    package static func identity(of item: Item, now: Int) -> [(String, String?)] {
        [
            ("UID", text(item.calendarUID)), ("DTSTAMP", universalTime(now)), ("LAST-MODIFIED", universalTime(now)),
            // Calendars take the higher number for the newer. Counted from 2020, it fits 32 bits until 2088.
            ("SEQUENCE", String(max(now - 1_577_836_800, 0))),
        ]
    }

    @Sendable static func write(_ branch: Branch, context: ExportContext) -> String {
        var lines = opening
        // For each level, the uid of the nearest task at or above it.
        var tasksAbove: [String?] = []
        for entry in branch {
            let item = entry.element
            tasksAbove.removeLast(tasksAbove.count - entry.depth)
            let parent = tasksAbove.last ?? nil
            tasksAbove.append(item.isLiveTask ? item.uid : parent)
            guard item.isLiveTask && !item.isMirror else { continue }
            let properties: [(String, String?)] =
                identity(of: item, now: context.now) + [
                    ("SUMMARY", text(item.title)), ("DESCRIPTION", item.note.isEmpty ? nil : text(item.note)),
                    (
                        "STATUS",
                        item.status == .open ? "NEEDS-ACTION" : item.status == .done ? "COMPLETED" : "CANCELLED"
                    ),
                ] + days(of: item) + item.needs.map { ("RELATED-TO;RELTYPE=DEPENDS-ON", text($0) + "@sprig") } + [
                    // It must be a time in UTC, and noon is the same day in nearly every zone.
                    ("COMPLETED", item.status == .done ? item.closed.map { digits($0) + "T120000Z" } : nil),
                    ("PRIORITY", item.priority.map { String($0 * 4 - 3) }),
                    ("CATEGORIES", item.tags.isEmpty ? nil : item.tags.map(text).joined(separator: ",")),
                    ("RELATED-TO", parent.map { text($0) + "@sprig" }),
                ]
            lines +=
                ["BEGIN:VTODO"] + properties.compactMap { name, value in value.map { "\(name):\($0)" } } + ["END:VTODO"]
        }
        // A calendar must have something in it.
        let zone = [
            "BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000", "TZOFFSETFROM:+0000",
            "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE",
        ]
        return (lines + (lines.last == "END:VTODO" ? [] : zone) + ["END:VCALENDAR"]).map(folded).joined()
    }

    /// A rule needs a start, and a start must come before the due time; so on one day they are its first and last second.
    private static func days(of item: Item) -> [(String, String?)] {
        let rule = item.status == .open ? RecurrenceRule.rule(for: item) : nil
        let start = (item.start ?? (rule == nil ? nil : item.due)).map { min($0, item.due ?? $0) }
        guard let start, start == item.due else {
            return [
                ("DTSTART;VALUE=DATE", start.map(digits)), ("DUE;VALUE=DATE", item.due.map(digits)), ("RRULE", rule),
            ]
        }
        return [("DTSTART", digits(start) + "T000000"), ("DUE", digits(start) + "T235959"), ("RRULE", rule)]
    }

    package static func digits(_ day: Day) -> String { day.description.filter(\.isNumber) }

    package static func text(_ text: String) -> String {
        var result = ""
        for scalar in ControlEscape.encode(text, keepingNewlines: true).unicodeScalars {
            if "\\;,\n".unicodeScalars.contains(scalar) { result += "\\" }
            result.unicodeScalars.append(scalar == "\n" ? "n" : scalar)
        }
        return result
    }

    /// A line broken into pieces of at most 75 bytes, never inside a scalar.
    package static func folded(_ line: String) -> String {
        var result = ""
        var length = 0
        for scalar in line.unicodeScalars {
            if length + scalar.utf8.count > 75 {
                result += "\r\n "
                length = 1
            }
            result.unicodeScalars.append(scalar)
            length += scalar.utf8.count
        }
        return result + "\r\n"
    }
}
