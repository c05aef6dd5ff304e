import Outline

/// What was read from a file.
package struct Imported {
    package var branch: Branch
    /// What was left out, or read in a way that the user might not expect.
    package var remarks: [String] = []
    package var reading: Reading = .tasks

    /// How the file was read, unless that was as a plain list.
    package func summary(today: Day) -> String? {
        guard reading != .tasks else { return nil }
        let items = branch.map(\.element)
        let meetings = items.filter(\.kind.isMeeting)
        let tasks = counted(items.count(where: \.kind.countsAsWork), reading == .minutes ? "action" : "task")
        let rest = [
            counted(items.count(where: \.kind.isResolution), "decision"),
            counted(items.count(where: \.kind.isTalk), "remark"),
        ]
        guard reading == .minutes else {
            return "notes: \(tasks) and \(rest[1]); `--as tasks` or `--as minutes` reads it otherwise"
        }
        let name = { (day: Day) in
            "\(day.dayOfMonth) \(Day.monthNames[Int(day.month) - 1])" + (day.year == today.year ? "" : " \(day.year)")
        }
        let days = meetings.compactMap(\.date).sorted().map(name)
        let span =
            days.isEmpty
            ? "with no day" : days.count == 1 ? "on \(days[0])" : "from \(days[0]) to \(days[days.count - 1])"
        let absent = meetings.flatMap(\.absent).eachNameOnce.count
        let people =
            ["\(meetings.flatMap(\.present).eachNameOnce.count) present"]
            + (absent > 0 && meetings.count == 1 ? ["\(absent) absent"] : [])
        return "\(meetings.count == 1 ? "a meeting" : counted(meetings.count, "meeting")) \(span): "
            + (people + [tasks] + rest).joined(separator: ", ")
    }

    /// Moves needs that cannot be met into notes, and says how many rules are only in those.
    mutating func settleRules() {
        if branch.contains(where: { !$0.element.needs.isEmpty }) { settleNeeds() }
        let count = branch.count { !$0.element.note.isEmpty && $0.element.note[...].has(Item.unheldRule) }
        if count > 0 {
            remarks.append("\(counted(count, "item")) had a rule that sprig cannot hold; it is kept in the note")
        }
    }

    private mutating func settleNeeds() {
        let known = Dictionary(branch.map(\.element).filter { !$0.uid.isEmpty }.map { ($0.uid, $0) }) { first, _ in
            first
        }
        let hasPrivate = branch.contains(where: \.element.isPrivate)
        for index in branch.indices where !branch[index].element.needs.isEmpty {
            let unmet = branch[index].element.needs.filter {
                known[$0].map { $0.every != nil || !$0.kind.countsAsWork } ?? true
            }
            branch[index].element.needs.removeAll(where: Set(unmet).contains)
            for uid in unmet {
                // In a file with anything private, the title may be too.
                branch[index].element.keep(rule: "depends on \((hasPrivate ? nil : known[uid]?.title) ?? uid)")
            }
        }
    }
}

extension Item {
    fileprivate static let unheldRule: String = "Not kept up by sprig: "

    /// Keeps in the note another program's rule that no field can hold.
    mutating func keep(rule: some StringProtocol) { appendToNote(Self.unheldRule + rule) }
}
