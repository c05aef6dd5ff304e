import Codec
import Markup
import Outline

/// The members of a task's JSON object, in order. Those without a value are left out.
private typealias Members = [(String, JSONValue?)]

/// Writes tasks for `task import`. A task's uuid comes from its uid, so importing it again updates it.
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
        let members: Members = [
            ("uuid", .string(taskwarriorUUID(for: task.uid))),
            ("description", .string(task.title.isBlank ? "(no title)" : ControlEscape.encode(task.title))),
            ("status", .string(status)), ("entry", .string(universalTime(entered))),
            ("end", task.isClosed ? stamp(task.closed ?? context.today) : nil),
            ("wait", stamp(task.start)), ("due", stamp(task.due)), ("recur", period.map(JSONValue.string)),
            ("priority", task.priority.map { .string(["H", "M", "L"][$0 - 1]) }),
            ("project", names.isEmpty ? nil : .string(names.joined(separator: "."))),
            ("tags", list(task.tags.map(JSONValue.string))),
            ("depends", list(task.needs.map { .string(taskwarriorUUID(for: $0)) })), ("annotations", list(annotations)),
            ("private", task.isPrivate ? .string("yes") : nil),
            ("owners", task.title.mentionedPeople.map(JSONValue.string)),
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

/// A recurring task's template, and its occurrences up to the first after today. If Taskwarrior were left to make
/// those, it would make them again after each import.
private func series(of task: Item, template: Members, context: ExportContext) -> [Members] {
    guard let due = task.due, let period = task.every else { return [template] }
    let days = Array(
        sequence(first: due) { $0 > context.today ? nil : period.day(after: $0, anchor: task.anchor ?? due) }.prefix(
            100))
    func object(on day: Day, with own: Members) -> Members {
        // Taskwarrior counts a week in seconds, so from midnight a clock change would take it to the day before.
        let wait = task.start?.adding(days: day.days(since: due)).map { context.startOfDay($0) + 2 * 3_600 }
        let noon = universalTime(context.startOfDay(day) + 12 * 3_600)
        let changes = own + [("due", .string(noon)), ("wait", wait.map { .string(universalTime($0)) })]
        return template.filter { member in !changes.contains { $0.0 == member.0 } } + changes
    }
    let parent = taskwarriorUUID(for: task.uid)
    let occurrences = days.enumerated().map { index, day in
        let identity: Members = [
            ("uuid", .string(taskwarriorUUID(ofOccurrence: index, in: parent))), ("status", .string("pending")),
        ]
        return object(on: day, with: identity + [("parent", .string(parent)), ("imask", .integer(index))])
    }
    return [object(on: due, with: [("mask", .string(String(repeating: "-", count: days.count)))])] + occurrences
}

/// A period as Taskwarrior writes it, or nil if it cannot. It has only the plain rule.
func taskwarriorPeriod(_ period: Period) -> String? {
    guard period.rule == .plain && !period.namesDays else { return nil }
    // Only in these spellings are months and years those of the calendar.
    return switch period.unit {
    case .weekday: period.count == 1 ? "weekdays" : nil
    case .day: period.count == 1 ? "daily" : "P\(period.count)D"
    case .week: period.count == 1 ? "weekly" : "\(period.count)weeks"
    case .month: period.count == 1 ? "monthly" : "P\(period.count)M"
    case .year: period.count == 1 ? "yearly" : "P\(period.count * 12)M"
    }
}

/// The uuid that sprig gives an occurrence of the series that has a template.
func taskwarriorUUID(ofOccurrence index: Int, in template: String) -> String {
    taskwarriorUUID(for: "\(template)/\(index)")
}

func taskwarriorUUID(for uid: String) -> String {
    let digits = (0..<3).flatMap { UID.derived(from: "uuid", uid, String($0)).utf8.prefix(10) }.map {
        String($0 & 15, radix: 16)
    }
    let part = { (range: Range<Int>) in digits[range].joined() }
    return "\(part(0..<8))-\(part(8..<12))-4\(part(12..<15))-8\(part(15..<18))-\(part(18..<30))"
}
