import Outline
import Rendering
import TreeKit

enum FoldingCommands {
    static let all: [Command] = [
        folder("collapse", summary: "fold", flags: []) { _ in true },
        folder("expand", summary: "unfold", flags: [level]) { _ in false },
        folder("toggle", summary: "fold or unfold", flags: []) { !$0 },
    ]

    private static let level: Flag = Flag(name: "level", valueName: "N", summary: "show N levels, and fold the rest")

    /// `fold` gives the new state from the old one, with true for collapsed.
    private static func folder(_ name: String, summary: String, flags: [Flag], fold: @escaping @Sendable (Bool) -> Bool)
        -> Command
    {
        Command(
            name: name, usage: flags.isEmpty ? "IDS|all" : "IDS|all|--level N", summary: summary,
            detail: "Folds are saved, and are not undo steps. Inside a search they last only as long as the search.",
            flags: flags,
            values: [.item, .words(["all"])], access: .read
        ) { session, arguments in
            if session.search == nil { try session.prepare(for: .write) }
            let isAll = arguments.has(level) || arguments.words.map(\.keyword) == ["all"]
            let named = isAll ? [] : try session.ids(arguments)
            let shown = try session.search.map {
                Dictionary(uniqueKeysWithValues: try session.rows(of: $0).rows.map { ($0.id, $0.hidesChildren) })
            }
            let isCollapsed = { (id: Int) in shown?[id] ?? (session.outline.tree.node(id)?.isCollapsed == true) }
            let wanted =
                isAll
                ? try foldsOfAll(session, arguments, isCollapsed: isCollapsed, fold: fold)
                : named.filter { session.outline.tree.numberOfChildren(of: $0) > 0 }.map { ($0, fold(isCollapsed($0))) }
            let changed = wanted.filter { isCollapsed($0) != $1 }.map(\.0)
            for (id, collapsed) in wanted {
                if shown != nil {
                    session.search?.state.folds[id] = collapsed
                } else {
                    try session.outline.fold { try $0.setCollapsed(collapsed, for: id) }
                }
            }
            var reply = Reply(focus: named.last)
            reply.rowsBelowFocus = .max
            reply.objects = { try session.rows(for: changed).lazy.map(\.json) }
            if !isAll && wanted.isEmpty {
                reply.message = "\(session.summary(of: named)): there is nothing below to fold"
            } else if session.mode != .repl {
                reply.message =
                    "\(wanted.allSatisfy(\.1) ? "folded" : wanted.contains(where: \.1) ? "changed the folds of" : "unfolded") \(session.summary(of: changed))"
            } else if named.count != 1 || shown != nil {
                reply.lines = { session.draw(try session.rowsInView()) }
            }
            return reply
        }
    }

    /// The fold wanted for every parent in the zoom, or below the item that goes with `--level`.
    private static func foldsOfAll(
        _ session: Session, _ arguments: Arguments, isCollapsed: (Int) -> Bool, fold: (Bool) -> Bool
    ) throws -> [(Int, Bool)] {
        var (root, levels) = (session.zoom, Int.max)
        if let word = arguments[level] {
            guard let number = word.text.digitsValue else {
                throw SprigError("\(word.text.quoted) is not a number of levels")
            }
            levels = number
            if let word = try arguments.optionalWord(), word.keyword != "all" { root = try session.id(word) }
        }
        var parents: [(id: Int, depth: Int)] = []
        session.outline.tree.scan(below: root) { entry, point in
            if point.hasChildren { parents.append((entry.id, point.depth)) }
            return true
        }
        let opened = root.map { root == session.zoom ? [] : [($0, false)] } ?? []
        // Toggling everything folds it, unless the top is all folded already.
        if !arguments.has(level) && fold(parents.allSatisfy { $0.depth > 0 || isCollapsed($0.id) }) { levels = 1 }
        return opened + parents.map { ($0.id, $0.depth + 1 >= levels) }
    }
}
