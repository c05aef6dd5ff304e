import Intents
import Outline
import Rendering

// Which meeting a command means.
extension Context {
    typealias MeetingPlan = (Path, Context) throws -> Instruction

    private static let offerLimit: Int = 9

    /// Goes on with the meeting named, else the one in view, else the latest. With several series, a person is asked
    /// instead; `choose` picks the meeting to offer for a series that has none today.
    func withMeeting(_ named: Path?, offering choose: @escaping (Series) -> Item, _ go: @escaping MeetingPlan) throws
        -> Instruction
    {
        if let meeting = try named.map(meeting(at:)) ?? meetingOfSelection ?? state.meetingInView {
            return try go(outline.path(to: meeting.id), self)
        }
        guard let latest = state.latestMeeting else {
            throw SprigError("there is no meeting yet; start one with `meeting TEXT`")
        }
        return ask(offering: choose, otherwise: latest, go)
    }

    /// The same for what is done during a meeting, where the one last touched, or else today's, comes before the latest.
    func withMeetingUnderWay(_ named: Path?, _ go: @escaping MeetingPlan) throws -> Instruction {
        let today = today
        let touched = state.cursor.flatMap { outline.meeting(around: $0.id) }
        if let meeting = try named.map(meeting(at:)) ?? meetingOfSelection ?? state.meetingInView ?? touched {
            return try go(outline.path(to: meeting.id), self)
        }
        guard let nearest = state.meetingsToOffer(choosing: { $0.coming(on: today) }).first else {
            throw SprigError("there is no meeting yet; start one with `meeting TEXT`")
        }
        return ask(offering: { $0.coming(on: today) }, otherwise: nearest, go)
    }

    /// The meeting that the cursor of the full screen is in.
    private var meetingOfSelection: Item? {
        state.selection.isEmpty ? nil : state.cursor.flatMap(outline.meeting(showing:))?.entry.item
    }

    private func ask(offering choose: @escaping (Series) -> Item, otherwise fallback: Item, _ go: @escaping MeetingPlan)
        -> Instruction
    {
        // The outline may be read again before the plan runs.
        func plan(_ meeting: Item) -> Plan {
            { context in try go(context.outline.refreshed(Path(Entry(meeting))), context) }
        }
        let question = Request.Choice(question: "Which meeting?", otherwise: plan(fallback)) { state in
            state.meetingsToOffer(choosing: choose).prefix(Self.offerLimit).map { meeting in
                (meeting.occasion(today: state.today) + (meeting.date == state.today ? " (today)" : ""), plan(meeting))
            }
        }
        return .ask(.choice(question))
    }

    private func meeting(at path: Path) throws -> Item {
        let item = path.entry.item
        guard item.kind.isMeeting else { throw SprigError("\(item.label) is a \(item.kind), not a meeting") }
        return item
    }
}
