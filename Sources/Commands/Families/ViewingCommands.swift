import Outline
import Rendering

enum ViewingCommands {
    static let all: [Command] = [
        Command(
            name: "show", aliases: ["ls"], usage: "[--all] [ID]", summary: "show the outline", flags: [unfolded],
            values: [.item], access: .read, run: show),
        Command(
            name: "find", usage: "QUERY", summary: "search, keeping parents",
            detail:
                "/QUERY is short for it. In the REPL the search stays in force until a bare `find`. `help query` has the language.",
            examples: ["find offer", "/@ana is:open due:<fri", "find \"dry run\" or rehearsal -#later"],
            values: [.query], access: .read,
            textAfter: 0, run: find),
        Command(name: "info", usage: "ID", summary: "one item in full", values: [.item], access: .read, run: info),
        Command(
            name: "columns", usage: "[ID]", summary: "three levels side by side", values: [.item], access: .read,
            run: columns),
    ]

    private static let unfolded: Flag = Flag(name: "all", summary: "ignore the folds")
    private static let columnHeight: Int = 15

    private static func show(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let named = try arguments.optionalWord().map { try session.id($0) }
        if named == nil, var search = session.search {
            if arguments.has(unfolded) {
                for item in session.outline.descendants(of: nil) { search.state.folds[item.id] = false }
            }
            return try results(of: search, in: session)
        }
        let root = named ?? session.zoom
        return Reply(
            lines: {
                let ignoresFolds = arguments.has(unfolded)
                let rows = try session.rows(from: root) { _ in ignoresFolds }
                let isEmpty = named == nil && rows.count == (root == nil ? 0 : 1)
                return session.draw(rows) + (isEmpty ? session.screen.prose(session.emptyViewAdvice) : [])
            },
            rows: { try session.rows(from: root) { _ in true } })
    }

    private static func find(_ session: Session, _ arguments: Arguments) throws -> Reply {
        guard !arguments.text.isBlank else {
            guard session.mode != .command else { throw arguments.misuse("find needs something to look for") }
            defer { session.search = nil }
            return Reply(session.search == nil ? "no search is in force" : "the search is off")
        }
        let search = Session.Search(query: try session.query(arguments.text))
        let reply = try results(of: search, in: session)
        if session.mode == .repl { session.search = search }
        return reply
    }

    static func results(of search: Session.Search, in session: Session) throws -> Reply {
        let (rows, count) = try session.rows(of: search)
        return Reply(
            lines: {
                var footer = count == 0 ? "no matches" : count == 1 ? "1 match" : "\(count) matches"
                if count == 0 && session.zoom != nil { footer += " in the zoom; `cd /` widens it" }
                if session.mode == .repl { footer += "; a bare `find` ends the search" }
                return session.draw(rows, text: session.itemText(highlighting: search.query))
                    + (count == 0 || session.mode == .repl ? session.screen.prose(footer, .detail) : [])
            }, rows: { rows })
    }

    private static func info(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let row = try session.tallied([session.row(session.id(arguments.requiredWord("an id")))])[0]
        let (item, path) = (row.entry.item, session.path(to: row.parent))
        let linked = { (uid: String?) in
            uid.map { session.outline.item(uid: $0).map { session.describe($0.id) } ?? "deleted" }
        }
        let links = [
            ("in", path.isEmpty ? nil : path.joined(separator: " › ")), ("now", linked(item.carriedTo)),
            ("repeats", linked(item.repeats)),
            ("follows", linked(item.follows)),
        ]
        session.current = item.id
        return Reply(
            lines: { InfoView(on: session.screen, text: session.itemText).lines(for: row, links: links) },
            rows: { [row] })
    }

    private static func columns(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let visibleChildren = { (parent: Int?) in session.outline.children(of: parent).filter { !$0.isArchived } }
        guard
            let id = try arguments.optionalWord().map({ try session.id($0) }) ?? session.current ?? session.zoom
                ?? visibleChildren(nil).first?.id
        else { return Reply(session.emptyViewAdvice) }
        session.current = id
        let parent = session.outline.parent(of: id)
        let levels: [(name: String, items: [Item], selected: Int?)] = [
            ("parents", parent.map { visibleChildren(session.outline.parent(of: $0)) } ?? [], parent),
            ("siblings", visibleChildren(parent), id), ("children", visibleChildren(id), nil),
        ]
        return Reply(
            lines: {
                let columns = levels.map { _, items, selected in
                    let centre = items.firstIndex { $0.id == selected } ?? 0
                    let shown = items.dropFirst(max(0, min(centre - columnHeight / 2, items.count - columnHeight)))
                        .prefix(columnHeight)
                    return ColumnsView.Column(
                        rows: shown.map { ($0, visibleChildren($0.id).count) }, selected: selected,
                        omitted: (shown.startIndex, items.count - shown.endIndex))
                }
                let path = session.path(to: id).joined(separator: " › ")
                return ColumnsView(on: session.screen, text: session.itemText).lines(path: path, columns: columns)
            },
            rows: {
                try levels.flatMap { level in
                    try session.rows(for: level.items.map(\.id)) { id in
                        [("column", .string(level.name)), ("children", .integer(visibleChildren(id).count))]
                    }
                }
            })
    }
}
