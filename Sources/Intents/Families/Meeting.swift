import Outline

/// Adds a meeting, in which work then goes on.
package struct StartMeeting: Intent {
    private let item: Item
    private let destination: Destination?
    private let earlier: Path?

    /// With no day, it is today. With no destination, it goes last in the zoom, but never inside another meeting. It
    /// follows `earlier`, if there is one, and takes over that one's open tasks.
    package init(_ item: Item, at destination: Destination?, carryingFrom earlier: Path? = nil) {
        self.item = item
        self.destination = destination
        self.earlier = earlier
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        var item = item
        item.date = item.date ?? state.today
        item.created = state.today
        let id = try state.outline.add(
            item, at: (destination ?? state.destinationForMeeting).position(in: state.outline))
        let carried = try earlier.map(state.outline.item(at:)).map {
            (count: try state.outline.carryOver(from: $0, to: id, today: state.today).carried, from: $0)
        }
        let path = try state.outline.path(to: id)
        var outcome = Outcome(.startedMeeting(path.entry.item, carried: carried), focus: path, lead: .enter)
        outcome.scene = carried == nil ? .nothing : .subtrees([id])
        return outcome
    }
}

/// Carries what is open to the following meeting.
package struct NextMeeting: Intent {
    private let source: Path
    private let day: Day?

    package init(after source: Path, on day: Day?) {
        self.source = source
        self.day = day
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let result = try state.outline.carryOver(from: state.outline.item(at: source), on: day, today: state.today)
        let path = try state.outline.path(to: result.meeting)
        var outcome = Outcome(.carriedOver(result, to: path.entry.item), focus: path)
        outcome.scene = .subtrees([result.meeting])
        return outcome
    }
}

/// Lists tasks or decisions across meetings.
package enum ShowReport: Looking {
    case review(Path)
    /// What one person owes, or everyone.
    case debts(of: String?)
    case agenda(Query?)
    case decisions(Query?)

    package func apply(to state: inout EditorState) throws -> Outcome {
        let outline = state.outline
        switch self {
        case .decisions(let query):
            let log = try outline.decisions(matching: query, today: state.today, isCancelled: state.isCancelled)
            return Outcome(content: .decisions(log, query))
        case .review(let path):
            let meeting = try outline.item(at: path)
            return Outcome(
                content: .report(Report(.review(meeting: meeting), outline.review(of: meeting, today: state.today))))
        case .debts(let name):
            guard name?.lowercased() != "me" else {
                return Outcome(content: .report(Report(.debts(of: state.me), outline.debts(ofUser: state.me))))
            }
            return Outcome(content: .report(Report(.debts(of: name), outline.debts(of: name))))
        case .agenda(let query):
            let sections = try outline.agenda(matching: query, today: state.today, isCancelled: state.isCancelled)
            return Outcome(content: .report(Report(.agenda(query), sections)))
        }
    }
}

extension EditorState {
    /// The meeting that the view is zoomed into, or somewhere inside.
    package var meetingInView: Item? { root.flatMap(outline.meeting(around:)) }

    /// Where a new meeting goes: last in the zoom, but never inside another meeting.
    var destinationForMeeting: Destination {
        guard let meeting = meetingInView else { return .inside(zoom) }
        return .inside(try? outline.path(to: meeting.id).parent(in: outline))
    }

    /// With nothing touched yet, puts the cursor on today's meeting or the nearest, and not years before it.
    package mutating func startAtMeetingInHand() {
        guard cursor == nil && zoom == nil && outline.hasSeries else { return }
        let meeting = meetingsToOffer { $0.coming(on: today) }.first
        cursor = meeting.flatMap { try? outline.path(to: $0.id) }
    }

    /// The latest meeting in the zoom, else the latest of all.
    package var latestMeeting: Item? { outline.latestMeeting(below: root) ?? outline.latestMeeting(below: nil) }

    /// One meeting of each series in the zoom, or else anywhere, with today's first and then the nearest.
    /// `choose` picks for a series that has no meeting today.
    package func meetingsToOffer(choosing choose: (Series) -> Item) -> [Item] {
        let near = outline.allSeries(below: root)
        let meetings = (near.isEmpty ? outline.allSeries(below: nil) : near).map { series in
            series.meetings.last { $0.date == today } ?? choose(series)
        }
        let distance = { (meeting: Item) in meeting.date.map { abs($0.days(since: today)) } ?? .max }
        return meetings.sorted { distance($0) < distance($1) }
    }
}
