import Outline

enum FinishingCommands {
    static let all: [Command] = [
        statusCommand(
            "done", status: .done, verb: "finished", summary: "tick off",
            detail: "A recurring task leaves a finished copy, keeps its id and moves on to its next day."),
        statusCommand("drop", status: .dropped, verb: "dropped", summary: "close without doing"),
        statusCommand("reopen", status: .open, verb: "reopened", summary: "open again"),
        Command(
            name: "delete", aliases: ["rm"], usage: "IDS", summary: "delete, with all below",
            examples: ["delete 7 8", "delete \"old notes\""],
            flags: [.matching], values: [.item], run: delete),
        Command(
            name: "archive", usage: "[IDS]", summary: "hide what is finished",
            detail:
                "With no ids, it takes every closed item in the zoom that has nothing open below. They stay in the file, in place, and `find is:archived` shows them.",
            values: [.item], run: archive),
        Command(name: "restore", usage: "IDS", summary: "bring back from the archive", values: [.item], run: restore),
    ]

    private static let subtree: Flag = Flag(name: "all", summary: "the tasks below them too")

    private static func statusCommand(
        _ name: String, status: Item.Status, verb: String, summary: String, detail: String = ""
    ) -> Command {
        Command(
            name: name, usage: "[--all] IDS", summary: summary, detail: detail,
            examples: ["\(name) 3 4", "\(name) --all release", "\(name) --where \"@ana #launch\""],
            flags: [subtree, .matching], values: [.item]
        ) { session, arguments in
            var ids = try session.ids(arguments)
            if arguments.has(.matching) { ids.removeAll { session.outline[$0]?.isRecord == true } }
            let tops = session.outline.inOutlineOrder(ids, outermost: true)
            if arguments.has(subtree) {
                let named = Set(ids)
                ids += tops.flatMap { top in
                    session.outline.descendants(of: top) {
                        status == .open ? $0.isClosed && !$0.isRecord && $0.repeats == nil : $0.isOpenTask
                    }
                }.map(\.id).filter { !named.contains($0) }
            }
            let changed = try ids.filter { try session.outline.setStatus(of: $0, to: status, today: session.today) }
            // An open task must not stay hidden.
            if status == .open { try session.outline.restore(changed) }
            var message = "\(verb) \(session.summary(of: changed, arguments))"
            if changed.isEmpty && ids.count == 1 {
                message = "\(session.summary(of: ids)) is already \(status.rawValue)"
            }
            let recurring = status == .done ? changed.compactMap { session.outline[$0] }.filter(\.isOpenTask) : []
            for task in recurring.prefix(5) {
                message += "; \(task.id) is next due \(task.due?.short(near: session.today) ?? "")"
            }
            let open =
                status == .open
                ? 0 : tops.reduce(0) { $0 + session.outline.descendants(of: $1, where: \.isOpenTask).count }
            if open > 0 { message += "; \(counted(open, "task")) below \(open == 1 ? "stays" : "stay") open" }
            return Reply(message, focus: tops.last)
        }
    }

    private static func delete(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let ids = session.outline.inOutlineOrder(try session.ids(arguments), outermost: true)
        guard let last = ids.last else { return Reply("deleted 0 items") }
        let (label, isVisible, gone) = (session.summary(of: [last]), try session.visibility(), Set(ids))
        let neighbours = [true, false].flatMap {
            session.siblings(of: last, forward: $0, limit: 1) { isVisible($0) && !gone.contains($0.id) }
        }
        let neighbour = neighbours.first ?? session.outline.parent(of: last)
        let zoomPath = session.zoom.map { session.outline.ancestors(of: $0).map(\.id) + [$0] } ?? []
        let open = ids.reduce(0) { $0 + session.outline.descendants(of: $1, where: \.isOpenTask).count }
        let count = try ids.reduce(0) { try $0 + session.outline.delete($1) }
        session.zoom = zoomPath.last(where: session.outline.tree.contains)
        session.current = nil
        let what = ids.count == 1 ? ": \(label)" + (count > 1 ? " and what was below it" : "") : ""
        let warning = open > 0 ? ", including \(counted(open, "open task"))" : ""
        var reply = Reply("deleted \(counted(count, "item"))\(what)\(warning)")
        if session.mode == .repl, let neighbour {
            reply.lines = { try session.neighbourhood(of: neighbour, rowsBelow: 0) }
        }
        return reply
    }

    private static func archive(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let ids =
            arguments.words.isEmpty
            ? session.outline.archivable(below: session.zoom)
            : session.outline.inOutlineOrder(try session.ids(arguments), outermost: true)
        let count = session.outline.tallies(of: ids).reduce(ids.count) { $0 + $1.items }
        guard try ids.filter({ try session.outline.archive($0) }).count > 0 else {
            return Reply("there is nothing to archive")
        }
        if let zoom = session.zoom, let hidden = ids.first(where: { session.outline.tree.subtree($0, contains: zoom) })
        {
            session.zoom = session.outline.parent(of: hidden)
        }
        return Reply("archived \(counted(count, "item")); `find is:archived` shows \(count == 1 ? "it" : "them")")
    }

    private static func restore(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let ids = try session.ids(arguments, includingArchived: true)
        let below = session.outline.inOutlineOrder(ids, outermost: true).flatMap {
            session.outline.descendants(of: $0, where: \.isArchived)
        }
        let restored = try session.outline.restore(ids + below.map(\.id))
        guard !restored.isEmpty else { throw SprigError("\(session.summary(of: ids)): nothing there is archived") }
        return Reply("restored \(session.summary(of: restored))", focus: ids.last, reveals: true)
    }
}
