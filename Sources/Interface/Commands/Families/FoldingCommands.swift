import Intents
import Outline

enum FoldingCommands {
    static let all: [Command] = [
        folder("collapse", or: ["fold"], .collapse, summary: "fold an item, to hide what is under it"),
        folder("expand", or: ["unfold"], .expand, summary: "unfold an item", flags: [level]),
        folder("toggle", .toggle, summary: "fold an item, or unfold it"),
    ]

    private static let level = Flag(name: "level", valueName: "N", summary: "show N levels, and fold the rest")

    private static func folder(
        _ name: String, or aliases: [String] = [], _ manner: Fold.Manner, summary: String, flags: [Flag] = []
    ) -> Command {
        Command(
            name: name, aliases: aliases, usage: flags.isEmpty ? "[IDS|all]" : "[IDS|all|--level N]",
            summary: summary,
            detail: "Folds are saved, and are not undo steps. Inside a search they last only as long as the search.",
            flags: flags,
            values: [.item, .words(["all"])], defaultsToCurrent: true, onlyLooks: true
        ) { context, arguments in
            guard let levels = arguments[level]?.text else {
                let isAll = arguments.words.map(\.keyword) == ["all"]
                return .apply(Fold(isAll ? .all(manner) : .items(try context.selection(arguments), manner)))
            }
            guard let count = levels.digitsValue else { throw SprigError("\(levels.quoted) is not a number of levels") }
            let root = try arguments.optionalItem().flatMap { $0.keyword == "all" ? nil : try context.path($0) }
            return .apply(Fold(.levels(count, below: root)))
        }
    }
}
