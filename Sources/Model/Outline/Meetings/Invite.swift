/// The agenda that is sent before a meeting, before any format is chosen. Private items are not in it.
package struct Invite {
    /// One point of the agenda.
    package struct Point {
        package let topic: Item
        /// How many topics it is inside.
        package let depth: Int
        package let start: TimeOfDay?
        package let length: Int?
    }

    /// The outline that it is made from.
    package let source: PublicOutline
    package let meeting: Item
    package let attendance: Attendance
    package let timetable: Timetable
    package private(set) var points: [Point] = []
    /// The open tasks of the meeting, and those of its series that have yet to be carried there.
    package let actions: [(owner: String?, actions: [Action])]
    /// How many private topics and open tasks were left out.
    package let privateCount: Int
    private let people: People
    private let known: People

    /// The name that it gives to the owner with a handle.
    package func name(ofOwner handle: String) -> String { (people[handle] ?? known[handle])?.name ?? handle }

    package init(to meeting: Item, in whole: Outline, people: People = People()) throws {
        if let hiding = whole.privateItem(hiding: meeting.id) {
            throw SprigError(
                "\(hiding.label) is private, so there is no invitation; `set \(hiding.id) private:no` allows one")
        }
        source = try PublicOutline(whole)
        let outline = source.outline
        let series = whole.series(endingAt: meeting)
        func matters(in outline: Outline) -> [Action] {
            series.filter { outline[$0.id] != nil }.flatMap { held in
                outline.placed(below: held.id, skipping: \.isArchived) {
                    $0.isOpenTask || ($0.kind.isAgendaPoint && held.id == meeting.id)
                }
            }
        }
        let shown = matters(in: outline)
        privateCount = outline.tree.count < whole.tree.count ? max(matters(in: whole).count - shown.count, 0) : 0
        self.meeting = try outline.item(meeting.id)
        try outline.requireSettled([self.meeting] + shown.map(\.item))
        attendance = Invitations().attendance(of: meeting, in: outline)
        self.people = People(at: meeting)
        known = people
        timetable = Timetable(of: meeting, in: whole)
        actions = outline.eachTaskOnce(shown.filter(\.item.isOpenTask)).byOwner
        outline.tree.scan(below: meeting.id) { entry, point in
            let item = entry.item
            guard item.kind.isAgendaPoint && !item.isArchived && item.status != .dropped else { return false }
            let slot = timetable.slots[item.id]
            points.append(
                Point(
                    topic: item, depth: point.depth, start: slot.flatMap { meeting.time?.adding(minutes: $0.start) },
                    length: slot?.length))
            return true
        }
    }
}
