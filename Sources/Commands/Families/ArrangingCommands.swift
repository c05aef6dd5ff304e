import Outline

enum ArrangingCommands {
    static let all: [Command] = [
        Command(
            name: "move", aliases: ["mv"], usage: "IDS under ID [at N] | before ID | after ID | top [at N]",
            summary: "move, with all below",
            examples: ["move 7 before 3", "move 7 8 under release at 1", "move 7 top", "move --where #hiring under 6"],
            flags: Flag.place + [.matching], values: [.item, .words(prepositions + ["at"])], run: move),
        stepper("up", summary: "move above the sibling before", isBackwards: false, blocked: "is already first") {
            session, id, isVisible in
            session.siblings(of: id, forward: false, limit: 1, isVisible: isVisible).first.map(Destination.before)
        },
        stepper("down", summary: "move below the sibling after", isBackwards: true, blocked: "is already last") {
            session, id, isVisible in
            session.siblings(of: id, forward: true, limit: 1, isVisible: isVisible).first.map(Destination.after)
        },
        stepper(
            "indent", summary: "move into the sibling before", isBackwards: false,
            blocked: "has no sibling before it to go under"
        ) {
            session, id, isVisible in
            session.siblings(of: id, forward: false, limit: 1, isVisible: isVisible).first.map {
                .inside($0, index: nil)
            }
        },
        stepper(
            "outdent", summary: "move out, after the parent", isBackwards: true, blocked: "is already at the top level"
        ) { session, id, _ in
            session.outline.parent(of: id).map(Destination.after)
        },
        Command(
            name: "drag", usage: "ID", summary: "move with the arrow keys",
            detail: """
                Up and Down (k, j) carry the item through every visible gap, and Left and Right (h, l) change its depth. \
                Page Up, Page Down, Home and End go further. Enter drops it; Esc or Ctrl-C leaves all as it was.
                """,
            values: [.item], access: .read, run: drag),
        Command(
            name: "sort", usage: "ID by title|due|pri|status", summary: "sort an item's children",
            detail: "Equal items keep their order. Without an id, it sorts the zoom.",
            examples: ["sort release by due"],
            values: [.item, .words(["by"] + SortKey.allCases.map(\.rawValue))], run: sort),
        Command(
            name: "copy", usage: "ID [PLACE]", summary: "copy, with all below", examples: ["copy 2 --after 2"],
            flags: Flag.place, values: [.item]
        ) {
            session, arguments in
            let source = try session.id(arguments.requiredWord("an id"))
            let id = try session.outline.copy(source, to: session.place(arguments), today: session.today)
            return Reply("copied \(source) to \(id)\(session.whereabouts(of: id))", focus: id, reveals: true)
        },
    ]

    private static let prepositions: [String] = ["under", "before", "after", "top"]

    private static func move(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let words = arguments.words
        let split =
            words.dropFirst(arguments.has(.matching) ? 0 : 1).firstIndex { prepositions.contains($0.keyword ?? "") }
            ?? words.count
        let (flagged, spoken) = (
            try session.destination(arguments), try destination(words[split...], session, arguments)
        )
        guard let destination = flagged ?? spoken, flagged == nil || spoken == nil else {
            throw arguments.misuse("move needs one place to go to")
        }
        let named = try session.ids(arguments, words: Array(words[..<split]))
        let outermost = Set(session.outline.inOutlineOrder(named, outermost: true))
        let ids = named.filter(outermost.contains)
        guard let first = ids.first else { return Reply("moved 0 items") }
        guard try session.outline.move(ids, to: destination) else {
            return Reply("nothing moved: that is where it is", focus: first)
        }
        return moved(ids, in: session, arguments)
    }

    private static func moved(_ ids: [Int], in session: Session, _ arguments: Arguments) -> Reply {
        let position = (session.outline.tree.position(of: ids[0])?.index ?? 0) + 1
        let parent = session.whereabouts(of: ids[0])
        return Reply(
            "moved \(session.summary(of: ids, arguments)) to position \(position)\(parent.isEmpty ? " at the top level" : parent)",
            focus: ids[0], reveals: true)
    }

    private static func destination(_ words: ArraySlice<Word>, _ session: Session, _ arguments: Arguments) throws
        -> Destination?
    {
        guard let preposition = words.first?.keyword else { return nil }
        var rest = words.dropFirst()
        let target = preposition == "top" ? nil : try rest.popFirst().map { try session.id($0) }
        guard preposition == "top" || target != nil else { throw arguments.misuse("\(preposition) needs an id") }
        if rest.isEmpty, let target, preposition != "under" {
            return preposition == "before" ? .before(target) : .after(target)
        }
        guard
            rest.isEmpty || (rest.count == 2 && rest.first?.keyword == "at" && ["under", "top"].contains(preposition))
        else {
            throw arguments.misuse(
                "cannot read \(rest.map(\.text).joined(separator: " ").quoted) here; a phrase needs quotes")
        }
        return .inside(target, index: try rest.last.map(arguments.index))
    }

    /// Items step one at a time, from the side that they move toward, so that they keep their order.
    private static func stepper(
        _ name: String, summary: String, isBackwards: Bool, blocked: String,
        destination: @escaping @Sendable (Session, Int, (Entry) -> Bool) -> Destination?
    ) -> Command {
        Command(name: name, usage: "IDS", summary: summary, values: [.item]) { session, arguments in
            let ids = session.outline.inOutlineOrder(try session.ids(arguments), outermost: true)
            let isVisible = try session.visibility()
            for id in isBackwards ? ids.reversed() : ids {
                guard let destination = destination(session, id, isVisible) else {
                    throw SprigError("\(session.summary(of: [id])) \(blocked)")
                }
                _ = try session.outline.move([id], to: destination)
            }
            return moved(ids, in: session, arguments)
        }
    }

    private static func drag(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let item = try session.outline.item(session.id(arguments.requiredWord("an id")))
        let advice = "drag needs a terminal; use `move \(item.id) before ID`, `after ID` or `under ID`"
        guard session.surroundings.environment["TERM"] != "dumb" else { throw SprigError(advice) }
        let terminal = try session.terminal(else: advice)
        var drag = try Drag(item.id, in: session)
        guard terminal.steer(&drag), let (anchor, destination) = try drag.landing() else {
            return Reply("nothing moved", focus: item.id)
        }
        try session.prepare(for: .write)
        guard [item, anchor].allSatisfy({ $0 == nil || session.outline.item(uid: $0?.uid)?.id == $0?.id }) else {
            throw SprigError("the items there were changed elsewhere during the drag, so nothing moved")
        }
        _ = try session.outline.move([item.id], to: destination)
        return moved([item.id], in: session, arguments)
    }

    private static func sort(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let words = arguments.words
        guard (2...3).contains(words.count), words[words.count - 2].keyword == "by" else {
            throw arguments.misuse("sort needs an id and what to sort by")
        }
        let key = try SortKey(named: words[words.count - 1].text)
        let parent = words.count == 3 ? try session.id(words[0]) : session.zoom
        let changed = try session.outline.sortChildren(of: parent, by: key)
        let count = counted(session.outline.tree.numberOfChildren(of: parent), "item")
        var reply = Reply(changed ? "sorted \(count) by \(key)" : "already in order by \(key)", focus: parent)
        reply.rowsBelowFocus = 20
        return reply
    }
}
