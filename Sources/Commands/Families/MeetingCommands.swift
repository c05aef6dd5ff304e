import Formats
import Outline
import Rendering

enum MeetingCommands {
    static let all: [Command] = [
        Command(
            name: "meeting", usage: "[--on DAY] [PLACE] TEXT", summary: "start a meeting",
            detail:
                "It is today unless you say otherwise, and the REPL zooms into it. The @names in its note are the attendees.",
            examples: ["meeting Weekly sync", "note . @ana @ben @cy"], flags: [.on] + Flag.place, values: [.text],
            textAfter: 0, run: meeting),
        Command(
            name: "minutes", usage: "[--format F] [-o FILE] [ID]", summary: "minutes, ready to send",
            detail: defaultMeeting,
            examples: ["minutes", "minutes -o sync.html"], flags: [minutesFormat, .output], values: [.item],
            access: .read, run: minutes),
        Command(
            name: "next", usage: "[--on DAY] [ID]", summary: "carry over to the next meeting",
            detail: """
                Open tasks move to the following meeting, under copies of their topics, and leave a carried record behind. \
                Open topics come along even when empty. The day is one usual interval later, else a week. Run again on \
                the same meeting, it carries only what was added since. \(defaultMeeting)
                """,
            flags: [.on], values: [.item], run: next),
        Command(
            name: "review", usage: "[ID]", summary: "what to read out",
            detail:
                "Closed since the last meeting, overdue, carried three times or more, and actions with no owner or day. \(defaultMeeting)",
            values: [.item], access: .read
        ) { session, arguments in
            let meeting = try session.meeting(arguments)
            var reply = session.report(
                session.outline.review(of: meeting, today: session.today), namesMeetings: false,
                else: "Nothing to read out.")
            reply.message = session.name(of: meeting)
            return reply
        },
        Command(
            name: "owners", usage: "[NAME]", summary: "what each person owes",
            detail:
                "Across all meetings. A subtask with no owner takes its nearest ancestor task's. The bar is the share of that person's tasks that are done.",
            values: [.owner], access: .read
        ) { session, arguments in
            let name = try arguments.optionalWord().map { String($0.text.drop { $0 == "@" }) }
            return session.report(
                session.outline.debts(of: name), else: name.map { "@\($0) owes nothing." } ?? "There are no open tasks."
            )
        },
        Command(
            name: "agenda", summary: "tasks by due day",
            detail: "Overdue, today, the next seven days and later, across all meetings.", access: .read
        ) {
            session, arguments in
            try arguments.expectNoWords()
            return session.report(session.outline.agenda(today: session.today), else: "No open task has a due day.")
        },
    ]

    private static let defaultMeeting: String = "Without an id, it is the meeting in view, else the latest."
    private static let minutesFormat: Flag = .format(MinutesFormat.allCases.map(\.rawValue))

    private static func meeting(_ session: Session, _ arguments: Arguments) throws -> Reply {
        var item = try session.newItem(.meeting, from: arguments)
        item.date = try arguments[.on].map { try Day(typed: $0.text, today: session.today) } ?? session.today
        // Last in the zoom would put it inside the meeting before.
        let enclosing = session.zoom.flatMap(session.outline.meeting(around:))
        let destination =
            try session.destination(arguments)
            ?? .inside(enclosing.map { session.outline.parent(of: $0.id) } ?? session.zoom, index: nil)
        let id = try session.outline.add(item, at: destination.place(in: session.outline))
        var reply = Reply("started \(id), \(session.name(of: item))", focus: id, reveals: true)
        if session.mode == .repl {
            (session.zoom, session.search) = (id, nil)
            reply.lines = {
                session.screen.prose("`note . @ana @ben` lists who is here, and `capture` takes the agenda.", .detail)
            }
        }
        return reply
    }

    private static func minutes(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let minutes = Minutes(of: try session.meeting(arguments), in: session.outline)
        let ending = arguments[.output]?.text.split(separator: ".").last.map {
            $0.lowercased() == "htm" ? "html" : $0.lowercased()
        }
        let format: MinutesFormat
        do {
            format =
                try arguments[minutesFormat].map { try MinutesFormat(named: $0.text) } ?? ending.flatMap(
                    MinutesFormat.init) ?? .md
        } catch {
            throw arguments.misuse("\(error)")
        }
        var reply = try session.deliver(
            format.write(minutes), describedAs: "the minutes of \(session.name(of: minutes.meeting))", arguments)
        reply.objects = {
            let sections = [
                ("meeting", [minutes.meeting]), ("decisions", minutes.decisions),
                ("discussion", minutes.discussion.map(\.item) + minutes.quietTopics),
            ]
            var rows = try sections.flatMap { key, items in
                try session.rows(for: items.map(\.id)) { _ in [("section", .string(key))] }
            }
            rows[0].extras.append(("attendees", JSONValue(minutes.meeting.attendees)))
            var seen: Set<Int> = []
            rows += minutes.actions.flatMap(\.actions).filter { seen.insert($0.entry.id).inserted }.map {
                Row($0, section: "actions")
            }
            return rows.lazy.map(\.json)
        }
        return reply
    }

    private static func next(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let (source, day) = (
            try session.meeting(arguments), try arguments[.on].map { try Day(typed: $0.text, today: session.today) }
        )
        let result = try session.outline.carryOver(from: source, on: day, today: session.today)
        let name = "\(result.meeting), \(session.name(of: try session.outline.item(result.meeting)))"
        let carried = counted(result.carried, "task")
        var reply = Reply(
            result.isNew
                ? "made \(name), and carried \(carried) there" : "\(name), was already there; carried \(carried) more",
            focus: result.meeting)
        if session.mode == .repl {
            reply.lines = {
                try session.draw(session.rows(from: result.meeting))
                    + session.screen.prose("`cd \(result.meeting)` goes there.", .detail)
            }
        }
        return reply
    }
}

extension Session {
    /// The one named, else the one in view, else the latest.
    fileprivate func meeting(_ arguments: Arguments) throws -> Item {
        if let word = try arguments.optionalWord() {
            let item = try outline.item(id(word))
            guard item.kind == .meeting else { throw SprigError("\(item.label) is a \(item.kind), not a meeting") }
            return item
        }
        guard
            let meeting = zoom.flatMap(outline.meeting(around:)) ?? outline.latestMeeting(below: zoom)
                ?? outline.latestMeeting(below: nil)
        else {
            throw SprigError("there is no meeting yet; start one with `meeting TEXT`")
        }
        return meeting
    }

    fileprivate func name(of meeting: Item) -> String {
        meeting.title.excerpt() + (meeting.date.map { " on \($0.short(near: today))" } ?? "")
    }

    fileprivate func report(_ sections: [ReportSection], namesMeetings: Bool = true, else nothing: String) -> Reply {
        let sections = sections.filter { !$0.actions.isEmpty }
        return Reply(
            lines: { [self] in
                let parents = outline.inOutlineOrder(
                    sections.flatMap(\.actions).map(\.entry.id).filter { outline.tree.numberOfChildren(of: $0) > 0 })
                let tallies = Dictionary(uniqueKeysWithValues: zip(parents, outline.tallies(of: parents)))
                let view = ReportView(on: screen, text: itemText, namesMeetings: namesMeetings, tallies: tallies)
                return sections.isEmpty ? screen.prose(nothing) : view.lines(sections)
            }, rows: { sections.flatMap { section in section.actions.map { Row($0, section: section.key) } } })
    }
}
