import Formats
import FoundationEssentials
import Markup
import Outline

/// One task in a calendar file, as a `VTODO`. Changing it leaves all else in the file as it was.
package struct Todo {
    /// What opens the part of a description that says where a task is from. A bracket closes it, since people type on after it.
    private static let originLabel: String = "[From sprig: "

    package let uid: String
    /// Its title, note, days, priority and status.
    package private(set) var values: Item = .blank
    package private(set) var origin: String?
    package private(set) var parent: String?
    package private(set) var order: Int?
    /// Whether it has a rule of its own for coming round.
    package private(set) var recurs: Bool = false
    /// What sprig left to tell its own last writing from later changes, unless another program has dropped that.
    package private(set) var stamp: String?
    private var sequence: Int = -1
    /// The file's lines, apart from the task's own properties, which go between the two.
    private var frame: (before: [String], after: [String])
    private var lines: [String] = []

    package init(uid: String) {
        self.uid = uid
        frame = (ICalendar.opening + ["BEGIN:VTODO"], ["END:VTODO", "END:VCALENDAR"])
        lines = ["UID:" + ICalendar.text(uid)]
    }

    package init(_ text: String, clock: @escaping CalendarReader.Clock) throws {
        let file = try CalendarFile(Data(text.utf8))
        // The others are single rounds of a task that recurs.
        guard let index = file.todos.firstIndex(where: { $0.properties["RECURRENCE-ID"] == nil }),
            case let todo = file.todos[index], let uid = file.text("UID", of: todo)
        else { throw SprigError("it has no task with a UID") }
        try file.requireReadable(["SUMMARY", "DESCRIPTION", "DUE", "DTSTART", "STATUS", "PRIORITY"], in: todo)
        self.init(uid: uid)
        let value = { (name: String) in file.text(name, of: todo) }
        let day = { (name: String) in
            try file.moments(name, of: todo).first.flatMap { $0.hasZone ? clock(file.seconds(of: $0)).day : $0.day }
        }
        values.title = value("SUMMARY") ?? ""
        values.note = value("DESCRIPTION") ?? ""
        origin = values.note.lines.lazy.compactMap { $0.after(Self.originLabel)?.cut(at: "]")?.head }.last.map(
            String.init)
        values.due = try day("DUE")
        values.start = try day("DTSTART")
        values.priority = value("PRIORITY")?.digitsValue.flatMap { $0 == 0 ? nil : $0 < 5 ? 1 : $0 == 5 ? 2 : 3 }
        let isDone = value("STATUS") == "COMPLETED" || value("COMPLETED") != nil || value("PERCENT-COMPLETE") == "100"
        values.status = value("STATUS") == "CANCELLED" ? .dropped : isDone ? .done : .open
        values = Self.tidied(values)
        try Limits.check(values)
        parent = todo.properties["RELATED-TO"]?.first { file.parameter("RELTYPE", of: $0) ?? "PARENT" == "PARENT" }.map(
            file.text)
        order = value("X-APPLE-SORT-ORDER").flatMap { Int32($0) }.map(Int.init)
        stamp = value("X-SPRIG-STAMP")
        recurs = value("RRULE") != nil
        sequence = min(value("SEQUENCE")?.digitsValue ?? 0, Int(Int32.max) - 1)
        split(text, atTodo: index)
    }

    /// Some values as a calendar would give them back.
    package static func tidied(_ values: Item) -> Item {
        var tidy = values
        tidy.title = ControlEscape.encode(values.title.words.joined(separator: " "))
        let lines = values.note.lines.map { $0.after(originLabel)?.cut(at: "]")?.tail.trimmed ?? $0.trimmedEnd }
        tidy.note = ControlEscape.encode(lines.joined(separator: "\n").trimmed, keepingNewlines: true)
        return tidy
    }

    /// The whole file, with other values and a higher sequence. What has not changed keeps its lines.
    package func text(with new: Item, origin: String?, parent: String?, order: Int, stamp: String, now: Int) -> String {
        var lines = lines
        let name = { (line: String) in line.prefix { $0 != ":" && $0 != ";" }.uppercased() }
        func set(_ key: String, _ value: String?) {
            lines.removeAll { name($0) == name(key) }
            if let value { lines.append("\(key):\(value)") }
        }
        if new.title != values.title { set("SUMMARY", ICalendar.text(new.title)) }
        if new.note != values.note || origin != self.origin {
            let parts = [new.note, origin.map { Self.originLabel + $0 + "]" } ?? ""].filter { !$0.isEmpty }
            set("DESCRIPTION", parts.isEmpty ? nil : ICalendar.text(parts.joined(separator: "\n\n")))
        }
        if new.due != values.due || new.start != values.start {
            let timed = new.due == values.due ? lines.last { name($0) == "DUE" && $0.suffix(8).contains("T") } : nil
            if timed == nil { set("DUE;VALUE=DATE", new.due.map(ICalendar.digits)) }
            set("DTSTART;VALUE=DATE", timed == nil ? new.start.map(ICalendar.digits) : nil)
            if let timed, let lead = new.start.flatMap({ new.due?.days(since: $0) }) {
                lines += Self.start(lead, daysBefore: timed)
            }
            set("DURATION", nil)
        }
        if new.priority != values.priority { set("PRIORITY", new.priority.map { String($0 * 4 - 3) }) }
        if new.status != values.status || sequence < 0 {
            set("STATUS", ICalendar.status(of: new))
            set("COMPLETED", new.status == .done ? universalTime(now) : nil)
            set("PERCENT-COMPLETE", new.status == .done ? "100" : nil)
        }
        if parent != self.parent {
            lines.removeAll {
                name($0) == "RELATED-TO"
                    && (!$0.uppercased().contains("RELTYPE") || $0.uppercased().contains("=PARENT"))
            }
            if let parent { lines.append("RELATED-TO;RELTYPE=PARENT:" + ICalendar.text(parent)) }
        }
        set("X-APPLE-SORT-ORDER", String(order))
        set("X-SPRIG-STAMP", stamp)
        set("SEQUENCE", String(sequence + 1))
        for key in ["DTSTAMP", "LAST-MODIFIED"] { set(key, universalTime(now)) }
        return (frame.before + lines + frame.after).map(ICalendar.folded).joined()
    }

    /// The line for a start some days before a due time that a program has added. The two must be of one sort.
    private static func start(_ lead: Int, daysBefore due: String) -> [String] {
        let value = due.split(separator: ":").last ?? ""
        let day = value.prefix(8).digitsValue.flatMap { Day(year: $0 / 10_000, month: $0 / 100 % 100, day: $0 % 100) }
        return [day?.adding(days: -lead)].compactMap { $0 }.map {
            "DTSTART" + due.dropFirst(3).dropLast(value.count) + ICalendar.digits($0) + value.dropFirst(8)
        }
    }

    /// Sets the task's own properties apart from the rest of the file, which has its alarms.
    private mutating func split(_ text: String, atTodo wanted: Int) {
        (frame, lines) = (([], []), [])
        var whole: [String] = []
        for line in text.lines where !line.isEmpty {
            if !whole.isEmpty, let rest = line.after(" ") ?? line.after("\t") {
                whole[whole.count - 1] += rest
            } else {
                whole.append(String(line))
            }
        }
        var index = -1
        var depth = 0
        for line in whole {
            let start = line.prefix(11).uppercased()
            if start.hasPrefix("END:") { depth -= 1 }
            if index < wanted {
                frame.before.append(line)
                if start == "BEGIN:VTODO" { (index, depth) = (index + 1, 0) }
                continue
            }
            if start.hasPrefix("BEGIN:") { depth += 1 }
            if depth < 0 { index = .max }
            if index == wanted && depth == 0 && !start.hasPrefix("END:") {
                lines.append(line)
            } else {
                frame.after.append(line)
            }
        }
    }
}
