import Outline

enum NavigatingCommands {
    static let all: [Command] = [
        Command(
            name: "cd", usage: "ID|..|/", summary: "zoom in or out",
            detail:
                "Inside a zoom, new items go last in it, and views, searches and pieces of titles look there first.",
            values: [.item], access: .read, run: zoom),
        Command(
            name: "go", usage: "next|prev|first|last|parent|ID", summary: "choose the current item",
            detail:
                "The current item is the last one touched, and `.` means it wherever an id goes. first and last are its children.",
            values: [.item, .words(["next", "prev", "first", "last", "parent"])], access: .read, run: go),
    ]

    private static func zoom(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let word = try arguments.optionalWord() ?? Word(text: "/")
        let left = session.zoom
        session.zoom =
            word.keyword == "/"
            ? nil : word.keyword == ".." ? left.flatMap(session.outline.parent) : try session.id(word)
        session.current = word.keyword == ".." ? left : session.zoom ?? session.current
        return Reply(
            lines: {
                guard session.mode == .repl else { return [] }
                let rows =
                    try session.search == nil ? session.rows(from: session.zoom, limit: 41) : session.rowsInView()
                return session.draw(Array(rows.prefix(40)))
                    + (rows.count > 40 ? session.screen.prose("… `show` has the rest", .detail) : [])
            }, rows: { try session.zoom.map { [try session.row($0)] } ?? [] })
    }

    private static func go(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let word = try arguments.requiredWord("somewhere to go")
        let isVisible = try session.visibility()
        let from = { try session.id(Word(text: ".")) }
        let target: Int?
        switch word.keyword {
        case "next", "prev":
            target = try session.siblings(of: from(), forward: word.keyword == "next", limit: 1, isVisible: isVisible)
                .first
        case "first", "last":
            let (parent, forward) = (session.current ?? session.zoom, word.keyword == "first")
            let end = session.outline.tree.child(
                at: forward ? 0 : session.outline.end(of: parent).index - 1, of: parent)?.element
            target = end.flatMap {
                isVisible($0)
                    ? $0.id : session.siblings(of: $0.id, forward: forward, limit: 1, isVisible: isVisible).first
            }
        case "parent": target = session.outline.parent(of: try from())
        default: target = try session.id(word)
        }
        guard let target else {
            let missing =
                ["next": "next sibling", "prev": "sibling before it", "parent": "parent"][word.keyword ?? ""]
                ?? "children"
            throw SprigError("\(session.current.map { session.summary(of: [$0]) } ?? "the view") has no \(missing)")
        }
        var reply = Reply(session.mode == .repl ? "" : "at \(session.summary(of: [target]))", focus: target)
        reply.objects = { [try session.row(target).json] }
        return reply
    }
}
