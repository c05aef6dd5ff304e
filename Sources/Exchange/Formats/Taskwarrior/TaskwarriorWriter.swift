import Codec
import Foundation
import Markup
import Outline

/// What `task import` reads. A task's uuid comes from its uid, so importing it again updates it.
@Sendable func writeTaskwarrior(_ branch: Branch, context: ExportContext) -> String {
    let stamp = { (day: Day?) in day.map { JSONValue.string(universalTime(context.startOfDay($0))) } }
    let list = { (values: [JSONValue]) in values.isEmpty ? nil : JSONValue.array(values) }
    let lines = branch.tasksByProject.flatMap { task, project in
        let entered = context.startOfDay(task.created ?? task.closed ?? context.today)
        let period = task.status == .open ? task.every.flatMap(taskwarriorPeriod) : nil
        let status =
            period != nil
            ? "recurring" : task.status == .open ? "pending" : task.status == .done ? "completed" : "deleted"
        // Taskwarrior tells annotations apart by their times.
        let annotations = task.note.lines.filter { !$0.isBlank }.enumerated().map {
            JSONValue.object([
                "entry": .string(universalTime(entered + $0)), "description": .string(ControlEscape.encode($1)),
            ])
        }
        let names = project.map { ControlEscape.encode($0).replacing(".", with: "·") }
        let members: [(String, JSONValue?)] = [
            ("uuid", .string(uuid(for: task.uid))),
            ("description", .string(task.title.isBlank ? "(no title)" : ControlEscape.encode(task.title))),
            ("status", .string(status)), ("entry", .string(universalTime(entered))),
            ("end", task.isClosed ? stamp(task.closed ?? context.today) : nil),
            ("wait", stamp(task.start)), ("due", stamp(task.due)), ("recur", period.map(JSONValue.string)),
            ("priority", task.priority.map { .string(["H", "M", "L"][$0 - 1]) }),
            ("project", names.isEmpty ? nil : .string(names.joined(separator: "."))),
            ("tags", list(task.tags.map(JSONValue.string))),
            ("depends", list(task.needs.map { .string(uuid(for: $0)) })), ("annotations", list(annotations)),
            ("private", task.isPrivate ? .string("yes") : nil),
        ]
        let objects = period == nil ? [members] : series(of: task, template: members, context: context)
        return objects.map { members in
            var writer = JSONWriter()
            writer.write(object: members.compactMap { key, value in value.map { (key, $0) } })
            return writer.text
        }
    }
    return "[\n" + lines.joined(separator: ",\n") + "\n]\n"
}

/// A recurring task's template, and its occurrences up to the first after today. If Taskwarrior were left to make those, it
/// would make them again after each import.
private func series(of task: Item, template: [(String, JSONValue?)], context: ExportContext) -> [[(String, JSONValue?)]]
{
    guard let due = task.due, let period = task.every else { return [template] }
    let days = Array(
        sequence(first: due) { $0 > context.today ? nil : period.day(after: $0, anchor: task.anchor ?? due) }.prefix(
            100))
    func object(on day: Day, with own: [(String, JSONValue?)]) -> [(String, JSONValue?)] {
        // Taskwarrior counts a week in seconds, so from midnight a clock change would take it to the day before.
        let wait = task.start?.adding(days: day.days(since: due)).map { context.startOfDay($0) + 2 * 3_600 }
        let changes =
            own + [
                ("due", .string(universalTime(context.startOfDay(day) + 12 * 3_600))),
                ("wait", wait.map { .string(universalTime($0)) }),
            ]
        return template.filter { member in !changes.contains { $0.0 == member.0 } } + changes
    }
    return [object(on: due, with: [("mask", .string(String(repeating: "-", count: days.count)))])]
        + days.enumerated().map { index, day in
            object(
                on: day,
                with: [
                    ("uuid", .string(taskwarriorUUID(ofOccurrence: index, in: uuid(for: task.uid)))),
                    ("status", .string("pending")),
                    ("parent", .string(uuid(for: task.uid))), ("imask", .integer(index)),
                ])
        }
}

/// Taskwarrior has only the plain rule.
func taskwarriorPeriod(_ period: Period) -> String? {
    guard period.rule == .plain && !period.namesDays else { return nil }
    guard period.unit != .weekday else { return period.count == 1 ? "weekdays" : nil }
    // Only in this spelling are months and years those of the calendar.
    let named: [Period.Unit: String] = [.day: "daily", .week: "weekly", .month: "monthly", .year: "yearly"]
    return period.count == 1
        ? named[period.unit]
        : period.unit == .week
            ? "\(period.count)weeks"
            : period.unit == .year
                ? "P\(period.count * 12)M" : "P\(period.count)\(period.unit.rawValue.prefix(1).uppercased())"
}

/// The uuid that sprig gives an occurrence of the series that has a template.
func taskwarriorUUID(ofOccurrence index: Int, in template: String) -> String { uuid(for: "\(template)/\(index)") }

private func uuid(for uid: String) -> String {
    let digits = (0..<3).flatMap { UID.derived(from: "uuid", uid, String($0)).utf8.prefix(10) }.map {
        String($0 & 15, radix: 16)
    }
    let part = { (range: Range<Int>) in digits[range].joined() }
    return "\(part(0..<8))-\(part(8..<12))-4\(part(12..<15))-8\(part(15..<18))-\(part(18..<30))"
}
