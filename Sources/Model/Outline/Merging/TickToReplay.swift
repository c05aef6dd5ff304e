/// One occurrence of a recurring task that a side of a merge has ticked off, as its finished copy shows.
///
/// Ticking opens the task's steps again. Until every copy has had that, a step that was closed for this occurrence
/// would seem to be closed for the next.
struct TickToReplay {
    /// The task's uid.
    private let task: String
    /// The day of the occurrence, and the day on which it was ticked.
    private let day: Day
    private let today: Day

    /// The tick of the occurrence that a task has in the base, if a side has made it.
    init?(of task: Item, in base: Outline, madeIn sides: [Outline]) {
        guard task.isOpenTask, task.every != nil, let day = task.leadingDay else { return nil }
        let uid = UID.occurrence(of: task.uid, on: day)
        guard base.item(uid: uid) == nil, let first = sides.compactMap({ $0.item(uid: uid)?.closed }).min() else {
            return nil
        }
        self.task = task.uid
        self.day = day
        today = first
    }

    /// Whether an outline has had the tick, or still has that occurrence open.
    func fits(_ outline: Outline) -> Bool {
        guard !isMade(in: outline) else { return true }
        guard let item = outline.item(uid: task) else { return false }
        return item.isOpenTask && item.every != nil && item.leadingDay == day
    }

    /// Ticks the task off, unless the outline has had the tick.
    func run(in outline: inout Outline) throws {
        guard !isMade(in: outline), let item = outline.item(uid: task) else { return }
        outline.defersCounts = true
        try outline.setStatus(of: item.id, to: .done, today: today)
    }

    private func isMade(in outline: Outline) -> Bool { outline.item(uid: UID.occurrence(of: task, on: day)) != nil }
}
