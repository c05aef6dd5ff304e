import Codec
import FoundationEssentials
import Markup
import Outline
import TreeKit

extension Format {
    static let taskwarrior = Format(
        name: "taskwarrior", summary: "the output of `task export`", endings: [],
        reader: { try Taskwarrior(context: $1).read($0) }, writer: writeTaskwarrior, nests: false,
        holdsPeriod: { $0.due != nil && $0.every.flatMap(taskwarriorPeriod) != nil })
}

/// Reads `task export`. A dotted project gives the nesting, and `parent` links an occurrence to its recurring task.
private struct Taskwarrior {
    typealias Task = [String: JSONValue]

    /// Taskwarrior's own bookkeeping, which means nothing outside it.
    private static let internalKeys: Set<String> = [
        "id", "uuid", "urgency", "modified", "mask", "imask", "rtype", "parent", "owners",
    ]
    private static let periods: [String: String] = [
        "daily": "day", "weekdays": "weekday", "weekly": "week", "biweekly": "2w", "fortnight": "2w",
        "monthly": "month",
        "quarterly": "3m", "semiannual": "6m", "yearly": "year", "annual": "year", "biannual": "2y", "biyearly": "2y",
        "bimonthly": "2m", "sennight": "week",
    ]

    let context: ImportContext

    func read(_ data: Data) throws -> Imported {
        let tasks = try decode(data)
        let series = Series(tasks)
        var tree = Tree<Item>()
        var projects = [ArraySlice<Substring>: Int]()
        // A project that has only private tasks may have a private name.
        let open = tasks.filter { $0["private"] != .string("yes") }
        let hasPrivate = open.count < tasks.count
        let openProjects = hasPrivate ? open.compactMap { $0["project"]?.text.split(separator: ".") } : []
        let publicProjects = Set(
            openProjects.flatMap { names in names.indices.prefix(Limits.formatLevels).map { names[...$0] } })
        func add(_ item: Item, to parent: Int?) throws -> Int {
            var item = item
            item.id = tree.count + 1
            try Limits.check(item)
            try tree.addChild(item, to: parent)
            return item.id
        }
        for (index, task) in tasks.enumerated() where !series.spent.contains(index) {
            if index % 4_096 == 0 { try context.progress(Double(index) / Double(tasks.count)) }
            do {
                let names = task["project"]?.text.split(separator: ".") ?? []
                guard names.count < Limits.formatLevels else {
                    throw SprigError("the project is over the limit of \(Limits.formatLevels) levels")
                }
                var parent: Int?
                for level in names.indices {
                    var topic = Item(title: String(names[level]), kind: .topic)
                    topic.isPrivate = hasPrivate && !publicProjects.contains(names[...level])
                    parent = try projects[names[...level]] ?? add(topic, to: parent)
                    projects[names[...level]] = parent
                }
                var item = try item(from: task, recurs: series.heads[index] != nil)
                // A template whose occurrences are all closed is next due after them.
                if let period = item.every {
                    for _ in 0..<series.heads[index, default: 0] { try item.advance(by: period) }
                }
                _ = try add(item, to: parent)
            } catch {
                throw SprigError("task \(index + 1): \(error)")
            }
        }
        var imported = Imported(branch: tree.entries)
        imported.owners = tasks.flatMap { list($0["owners"]) }
        return imported
    }

    /// Which one task of each recurring series goes on recurring: its last open occurrence, or else its template.
    private struct Series {
        /// The index of each such task, with how many of its steps are behind it.
        private(set) var heads: [Int: Int] = [:]
        /// The indices of the templates and occurrences that are left out, because another task stands for them.
        private(set) var spent: Set<Int> = []

        init(_ tasks: [Task]) {
            let isOpen = { (index: Int) in
                !["completed", "deleted"].contains(tasks[index]["status"]?.text.lowercased())
            }
            let isDueEarlier = { (left: Int, right: Int) in
                tasks[left]["due"]?.text ?? "" < tasks[right]["due"]?.text ?? ""
            }
            let recurring = tasks.indices.filter { tasks[$0]["recur"] != nil || tasks[$0]["parent"] != nil }
            for members in Dictionary(
                grouping: recurring, by: { (tasks[$0]["parent"] ?? tasks[$0]["uuid"])?.text ?? "\($0)" }
            ).values {
                let template = members.first { tasks[$0]["parent"] == nil }
                // The occurrences that sprig wrote are one task, which is at the first that is open.
                let own = members.filter { index in
                    guard isOpen(index), let parent = tasks[index]["parent"]?.text,
                        let step = tasks[index]["imask"]?.text.digitsValue
                    else { return false }
                    return tasks[index]["uuid"]?.text == taskwarriorUUID(ofOccurrence: step, in: parent)
                }
                spent.formUnion(own.sorted(by: isDueEarlier).dropFirst())
                let last = members.filter { $0 != template && isOpen($0) && !spent.contains($0) }.max(by: isDueEarlier)
                if let template, last != nil || (members.count > 1 && !isOpen(template)) { spent.insert(template) }
                if let template, !isOpen(template) { continue }
                guard let head = last ?? template else { continue }
                heads[head] =
                    last == nil ? min(max(tasks[head]["mask"]?.text.count ?? 0, members.count - 1), 10_000) : 0
            }
        }
    }

    private func decode(_ data: Data) throws -> [Task] {
        var text = try String(utf8Text: data)
        // With json.array=off, the export is one object a line.
        if text.trimmedStart.starts("{") {
            let lines = String(text.trimmedEnd).lines.map(\.trimmedEnd)
            let separated = lines.dropLast().map { $0.before("}") == nil ? $0 : $0 + "," }
            text = "[" + (separated + lines.suffix(1)).joined(separator: "\n") + "]"
        }
        let wrongShape = SprigError("line 1: this is not a list of tasks from `task export`")
        return try [JSONValue](json: Data(text.utf8), else: wrongShape).map {
            guard let task = $0.members else { throw wrongShape }
            return task.filter { $0.value != .null }
        }
    }

    private func item(from task: Task, recurs: Bool) throws -> Item {
        guard case .string(let description) = task["description"] else { throw SprigError("it has no \"description\"") }
        let lines = description.lines
        let tags = list(task["tags"]).without(names: Mention.names(after: "#", in: description))
        var item = Item(title: ([String(lines[0])] + tags.map { "#" + $0 }).joined(separator: " "))
        // The occurrence that recurs stands for its whole series.
        item.uid = ((recurs ? task["parent"] : nil) ?? task["uuid"])?.text ?? ""
        var notes = lines.dropFirst().map(String.init)
        for (key, value) in task.sorted(by: { $0.key < $1.key }) where !Self.internalKeys.contains(key) {
            let day = day(value.text)
            switch (key, value) {
            case ("description", _), ("tags", _), ("project", _): break
            case ("status", _) where ["pending", "waiting", "recurring"].contains(value.text.lowercased()): break
            case ("status", _) where value.text.lowercased() == "completed": item.status = .done
            case ("status", _) where value.text.lowercased() == "deleted": item.status = .dropped
            case ("due", _) where day != nil: item.due = day
            case ("entry", _) where day != nil: item.created = day
            case ("end", _) where day != nil: item.closed = day
            case ("priority", _) where ["H", "M", "L"].contains(value.text.uppercased()):
                item.priority = ["H": 1, "M": 2, "L": 3][value.text.uppercased()]
            case ("recur", _) where recurs: item.every = period(value.text)
            case ("wait", _) where day != nil, ("scheduled", _) where day != nil:
                // It is ready only when both have come.
                if let other = item.start, let day, other != day {
                    notes.append(day < other ? "wait: \(day)" : "scheduled: \(other)")
                }
                item.start = [item.start, day].compactMap { $0 }.max()
            case ("private", .string("yes")): item.isPrivate = true
            case ("depends", _): item.needs = list(value)
            case ("annotations", .array(let annotations)):
                notes += annotations.map { ($0.members?["description"] ?? $0).text }
            default: notes.append("\(key): \(day?.description ?? value.text)")
            }
        }
        item.note = notes.joined(separator: "\n")
        if recurs && item.every == nil, let rule = task["recur"] { item.keep(rule: "recur: \(rule.text)") }
        if recurs && task["until"] != nil { item.keep(rule: "it stops recurring on its until day") }
        return item
    }

    /// The elements of a list, which older versions of Taskwarrior write as one string with commas.
    private func list(_ value: JSONValue?) -> [String] {
        if case .array(let elements) = value { return elements.map(\.text) }
        return value?.text.split(separator: ",").map(String.init) ?? []
    }

    /// Reads a period such as `2weeks`. A bare `m` is no unit, since Taskwarrior has used it for minutes.
    private func period(_ text: String) -> Period? {
        if let iso = text[...].after("P"), !iso.contains("T") { return Period(iso) }
        let count = text.prefix(while: \.isNumber)
        let unit = text.dropFirst(count.count).trimmedStart
        if count.isEmpty { return Period(Self.periods[text] ?? text) }
        if unit.hasPrefix("q") { return count.digitsValue.flatMap { $0 < 1_000 ? Period("\($0 * 3)m") : nil } }
        return ["d", "w", "mo", "mth", "mnth", "y"].contains(where: unit.hasPrefix)
            ? Period(count + unit.prefix(1)) : nil
    }

    /// Reads `20260711T010000Z`.
    private func day(_ stamp: String) -> Day? {
        guard stamp.utf8.count == 16, let (date, rest) = stamp[...].cut(at: "T"), let digits = date.digitsValue,
            let time = rest.before("Z")?.digitsValue, time < 240_000, let epoch = Day(year: 1970, month: 1, day: 1),
            let day = Day(year: digits / 10_000, month: digits / 100 % 100, day: digits % 100)
        else { return nil }
        return context.localDay(
            day.days(since: epoch) * 86_400 + time / 10_000 * 3_600 + time / 100 % 100 * 60 + time % 100)
    }
}
