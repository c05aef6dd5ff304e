import Intents
import Outline
import Rendering
import Storage

/// The commands that go back: undo and the backups.
enum HistoryCommands {
    static let all: [Command] = [
        Command(
            name: "undo", summary: "take back the last change",
            detail:
                "Undo survives a restart, and is shared by every window on the file. It refuses if the items have changed since by other means."
        ) { try replay(undoing: true, $1) },
        Command(name: "redo", summary: "make an undone change again") { try replay(undoing: false, $1) },
        Command(
            name: "history", usage: "[ID]", summary: "list what can be undone",
            detail:
                "With a task, it tells that task's life instead: when it was made, each meeting that it was in, what was said and decided there, and when it was closed.",
            examples: ["history", "history runbook"], values: [.item], avoidsTalk: true, onlyLooks: true, read: history),
        Command(name: "backups", summary: "list the outline's backups", needsOutline: false, read: backups),
        Command(
            name: "recover", usage: "[N]", summary: "restore a backup",
            detail:
                "N is a number from `backups`, by default 1, the newest. The current file is set aside next to it, and undo starts afresh.",
            needsOutline: false, replacesFile: true, read: recover),
    ]

    private static func replay(undoing: Bool, _ arguments: Arguments) throws -> Instruction {
        try arguments.expectNoWords()
        return .replay(undoing: undoing)
    }

    private static func history(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        if let word = try arguments.optionalItem() {
            return .apply(ShowHistory(of: try context.path(word, includingArchived: true)))
        }
        return .job { transaction, _ in
            let log = transaction.undoLog
            if log.isDamaged { throw log.damage }
            let steps = log.done.map { (step: $0, isUndone: false) } + log.undone.reversed().map { ($0, true) }
            let entries = steps.map { step, isUndone in
                Page.Block.entry(
                    StyledText(step.label, isUndone ? .closed : nil),
                    after: StyledText(LocalTime(step.time).short + "  ", .detail),
                    details: isUndone ? [StyledText("(undone)", .detail)] : [])
            }
            var page = Page(steps.isEmpty ? [.prose("there is nothing to undo")] : entries)
            page.objects = steps.map {
                [("label", .string($0.label)), ("time", .string(LocalTime($0.time).full)), ("undone", .bool($1))]
            }
            return Reply(.page(page))
        }
    }

    private static func backups(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        try arguments.expectNoWords()
        return .job { transaction, _ in
            let store = transaction.store
            let backups = store.file.backups.all.enumerated().map { (number: $0 + 1, backup: $1) }
            let origins = Dictionary(store.file.backups.log.entries.map { ($0.backup, $0.origin) }) { first, _ in first
            }
            let entries = backups.map { number, backup in
                Page.Block.entry(
                    StyledText(LocalTime(backup.time).short),
                    after: StyledText((number < 10 ? " " : "") + "\(number)  ", .id),
                    details: ([counted(backup.size, "byte")] + words(for: origins[backup.path.fileName])).map {
                        StyledText($0, .detail)
                    })
            }
            let footer = Page.Block.prose("`recover N` restores one. They are in \(store.file.backups.folder)", .detail)
            var page = Page(
                backups.isEmpty ? [.prose("there are no backups of \(store.file.path) yet")] : entries + [footer])
            page.objects = backups.map {
                [
                    ("number", .integer($0)), ("time", .string(LocalTime($1.time).full)), ("bytes", .integer($1.size)),
                    ("path", .string($1.path)),
                ]
            }
            return Reply(.page(page))
        }
    }

    /// What is worth saying of how a backup's version came about.
    private static func words(for origin: SaveLog.Origin?) -> [String] {
        switch origin {
        case .new: ["a new outline"]
        case .found: ["from another program"]
        case .recovered: ["recovered"]
        case .merged, .synced: ["merged"]
        case .saved, nil: []
        }
    }

    private static func recover(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        let word = try arguments.optionalWord()?.text ?? "1"
        return .job { transaction, _ in
            let store = transaction.store
            let backups = store.file.backups.all
            guard !backups.isEmpty else { throw SprigError("there are no backups of \(store.file.path)") }
            let named = backups.enumerated().first { $0 + 1 == word.digitsValue || $1.path.fileName == word.fileName }
            guard let backup = named?.element else {
                throw SprigError("there is no backup \(word.quoted); `backups` lists 1 to \(backups.count)")
            }
            let (aside, keptPrivate) = try transaction.recover(from: backup)
            let recovered =
                "recovered \(counted(store.state.outline.tree.count, "item")) from \(LocalTime(backup.time).short)"
            let privacy = keptPrivate.isEmpty ? [] : ["still private: " + store.state.outline.names(of: keptPrivate)]
            return Reply(
                messages: [recovered] + privacy + (aside.map { ["the file that was there is now \($0)"] } ?? []))
        }
    }
}
