import Outline

package struct StartMeeting: Intent {
    private let item: Item
    private let destination: Destination?

    /// With no day, it is today. With no destination, it goes last in the zoom, but never inside another meeting.
    package init(_ item: Item, at destination: Destination?) {
        self.item = item
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        var item = item
        item.date = item.date ?? state.today
        item.created = state.today
        let id = try state.outline.add(item, at: (destination ?? state.placeForMeeting).position(in: state.outline))
        var outcome = Outcome("started \(id), \(item.occasion(today: state.today))", focus: id, lead: .enter)
        outcome.scene = .nothing
        outcome.hint = "`present ana ben` says who is here, and `scribe` takes the notes."
        return outcome
    }
}

/// Carries what is open to the following meeting.
package struct NextMeeting: Intent {
    private let source: Item
    private let day: Day?

    package init(after source: Item, on day: Day?) {
        self.source = source
        self.day = day
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let result = try state.outline.carryOver(from: source, on: day, today: state.today)
        let name = "\(result.meeting), \(try state.outline.item(result.meeting).occasion(today: state.today))"
        let carried = counted(result.carried, "task")
        var outcome = Outcome(
            result.isNew
                ? "made \(name), and carried \(carried) there" : "\(name), was already there; carried \(carried) more",
            focus: result.meeting)
        if result.isNew, let day = state.outline[result.meeting]?.date, day < state.today {
            outcome.message += "\nthat day is already past; `set \(result.meeting) date:DAY` changes it"
        }
        outcome.scene = .subtrees([result.meeting])
        outcome.hint = "`cd \(result.meeting)` goes there."
        return outcome
    }
}

package enum ShowReport: Looking {
    case review(Item)
    /// Of one person, or of everyone.
    case debts(of: String?)
    case agenda(Query?)
    case decisions(Query?)

    package func apply(to state: inout EditorState) throws -> Outcome {
        switch self {
        case .decisions(let query):
            let log = try state.outline.decisions(matching: query, today: state.today, isCancelled: state.isCancelled)
            var outcome = Outcome(content: .decisions(log, query))
            if log.isEmpty { outcome.notices = query?.hints ?? [] }
            return outcome
        case .review(let meeting):
            let sections = state.outline.review(of: meeting, today: state.today)
            let report = Report(sections, namesMeetings: false, whenEmpty: "Nothing to read out.")
            return Outcome(meeting.occasion(today: state.today), content: .report(report))
        case .debts(let name):
            let nothing = name.map { "@\($0) owes nothing." } ?? "There are no open tasks."
            return Outcome(content: .report(Report(state.outline.debts(of: name), whenEmpty: nothing)))
        case .agenda(let query):
            let sections = try state.outline.agenda(matching: query, today: state.today, isCancelled: state.isCancelled)
            let report = Report(
                sections, whenEmpty: "No open task \(query == nil ? "" : "that matches ")has a due day.")
            var outcome = Outcome(content: .report(report))
            if report.sections.isEmpty { outcome.notices = query?.hints ?? [] }
            return outcome
        }
    }
}

extension EditorState {
    package var meetingInView: Item? { zoom.flatMap(outline.meeting(around:)) }

    /// Last in the zoom, but never inside another meeting.
    var placeForMeeting: Destination { .inside(meetingInView.map { outline.parent(of: $0.id) } ?? zoom, index: nil) }

    /// The latest meeting in the zoom, else the latest of all.
    package var latestMeeting: Item? { outline.latestMeeting(below: zoom) ?? outline.latestMeeting(below: nil) }

    /// One meeting of each series in the zoom, or else anywhere, with today's first and then the nearest.
    /// `choose` picks for a series that has no meeting today.
    package func meetingsToOffer(choosing choose: (Series) -> Item) -> [Item] {
        let near = outline.allSeries(below: zoom)
        let meetings = (near.isEmpty ? outline.allSeries(below: nil) : near).map { series in
            series.meetings.last { $0.date == today } ?? choose(series)
        }
        let distance = { (meeting: Item) in meeting.date.map { abs($0.days(since: today)) } ?? .max }
        return meetings.sorted { distance($0) < distance($1) }
    }
}
