import Markup
import Outline

extension Format {
    static let iCalendar = Format(
        name: "ics", summary: "iCalendar to-dos", endings: [".ics"], writer: ICalendar.write, nests: false,
        isDated: true, holdsPeriod: { RecurrenceRule.rule(for: $0) != nil })
}

/// Writes a VTODO for each live task, by RFC 5545. It has the task's uid, so that importing it again updates it.
package enum ICalendar {
    /// Names with their values, in order. Those without a value are left out.
    package typealias Properties = [(String, String?)]

    package static let opening: [String] = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//sprig//sprig//EN"]

    package static func status(of task: Item) -> String {
        task.status == .open ? "NEEDS-ACTION" : task.status == .done ? "COMPLETED" : "CANCELLED"
    }

    /// The text of a calendar that has some lines in it.
    package static func calendar(_ lines: [String]) -> String {
        (opening + lines + ["END:VCALENDAR"]).map(folded).joined()
    }

    /// A number for a version that is higher than any earlier one's. Counted from 2020, it fits 32 bits until 2088.
    package static func sequence(at now: Int) -> Int { max(now - 1_577_836_800, 0) }

    /// The lines of an item's component. They start with the properties by which a calendar knows the item again, and
    /// tells which of two versions is the newer.
    package static func component(_ name: String, uid: String, sequence: Int, now: Int, _ properties: Properties)
        -> [String]
    {
        let stamp = universalTime(now)
        let identity: Properties = [
            ("UID", text(uid)), ("DTSTAMP", stamp), ("LAST-MODIFIED", stamp), ("SEQUENCE", String(sequence)),
        ]
        let lines = (identity + properties).compactMap { key, value in value.map { "\(key):\($0)" } }
        return ["BEGIN:\(name)"] + lines + ["END:\(name)"]
    }

    @Sendable static func write(_ branch: Branch, context: ExportContext) -> String {
        var lines: [String] = []
        // For each level, the uid of the nearest task at or above it.
        var tasksAbove: [String?] = []
        for entry in branch {
            let item = entry.element
            tasksAbove.removeLast(tasksAbove.count - entry.depth)
            let parent = tasksAbove.last ?? nil
            tasksAbove.append(item.isLiveTask ? item.uid : parent)
            guard item.isTaskItself else { continue }

            let properties: Properties =
                [("SUMMARY", text(item.title)), ("DESCRIPTION", item.note.isEmpty ? nil : text(item.note))]
                + [("STATUS", status(of: item))] + days(of: item)
                + item.needs.map { ("RELATED-TO;RELTYPE=DEPENDS-ON", text($0) + Item.calendarEnding) } + [
                    // It must be a time in UTC, and noon is the same day in nearly every zone.
                    ("COMPLETED", item.status == .done ? item.closed.map { digits($0) + "T120000Z" } : nil),
                    ("PRIORITY", item.priority.map { String($0 * 4 - 3) }),
                    ("CATEGORIES", item.tags.isEmpty ? nil : item.tags.map(text).joined(separator: ",")),
                    ("RELATED-TO", parent.map { text($0) + Item.calendarEnding }),
                ]
            lines += component(
                "VTODO", uid: item.calendarUID, sequence: sequence(at: context.now), now: context.now, properties)
        }
        // A calendar must have something in it.
        let zone = [
            "BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000", "TZOFFSETFROM:+0000",
            "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE",
        ]
        return calendar(lines.isEmpty ? zone : lines)
    }

    /// A task's days and rule. A rule needs a start before the due time, so one day becomes its first and last second.
    private static func days(of item: Item) -> Properties {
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

    /// A line with its ending, folded so that no piece has more than 75 bytes.
    package static func folded(_ line: String) -> String {
        (line.utf8.count <= 75 ? line : line.pieces(ofAtMost: 74).joined(separator: "\r\n ")) + "\r\n"
    }
}
