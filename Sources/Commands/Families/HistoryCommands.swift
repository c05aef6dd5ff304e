import Foundation
import Outline
import Rendering
import Storage

enum HistoryCommands {
    static let all: [Command] = [
        Command(
            name: "undo", summary: "take back the last change",
            detail:
                "Undo survives a restart, and is shared by every window on the file. It refuses if the items have changed since by other means."
        ) { try replay(undoing: true, $0, $1) },
        Command(name: "redo", summary: "make an undone change again") { try replay(undoing: false, $0, $1) },
        Command(name: "history", summary: "list what can be undone", access: .read, run: history),
        Command(name: "backups", summary: "list the dated copies", access: .none, run: backups),
        Command(
            name: "recover", usage: "[N]", summary: "restore a backup",
            detail:
                "N is a number from `backups`, by default 1, the newest. The current file is set aside next to it, and undo starts afresh.",
            access: .none, replacesFile: true, run: recover),
    ]

    private static func replay(undoing: Bool, _ session: Session, _ arguments: Arguments) throws -> Reply {
        try arguments.expectNoWords()
        let (verb, store) = (undoing ? "undo" : "redo", session.store)
        let log = store.undoLog
        guard let step = (undoing ? log.done : log.undone).last else {
            throw log.isDamaged ? log.damage : SprigError("there is nothing to \(verb)")
        }
        let edits = try undoing ? log.edits(of: step).inverse : log.edits(of: step)
        do { for edit in edits { try session.outline.apply(edit) } } catch {
            throw SprigError("cannot \(verb) \(step.label): \(error)")
        }
        store.undoLog = log
        store.undoLog.turn(undoing: undoing)
        let focus = (undoing ? edits.reversed() : edits).lazy.compactMap(\.itemIDs.first).first(
            where: session.outline.tree.contains)
        var reply = Reply("\(undoing ? "undid" : "redid"): \(step.label)", focus: focus)
        reply.isReplay = true
        return reply
    }

    private static func history(_ session: Session, _ arguments: Arguments) throws -> Reply {
        try arguments.expectNoWords()
        let log = session.store.undoLog
        if log.isDamaged { throw log.damage }
        let steps = log.done.map { (step: $0, isUndone: false) } + log.undone.reversed().map { ($0, true) }
        return Reply(
            lines: {
                let screen = session.screen
                guard !steps.isEmpty else { return screen.prose("there is nothing to undo") }
                return steps.flatMap { step, isUndone in
                    screen.hang(
                        StyledText(step.label, isUndone ? .closed : nil),
                        after: StyledText(LocalTime(step.time).short + "  ", .detail),
                        details: isUndone ? [StyledText("(undone)", .detail)] : [])
                }
            },
            objects: {
                steps.map {
                    [("label", .string($0.label)), ("time", .string(LocalTime($0.time).full)), ("undone", .bool($1))]
                }
            })
    }

    private static func backups(_ session: Session, _ arguments: Arguments) throws -> Reply {
        try arguments.expectNoWords()
        let backups = session.store.backups.all.enumerated().map { (number: $0 + 1, backup: $1) }
        return Reply(
            lines: {
                let screen = session.screen
                guard !backups.isEmpty else { return screen.prose("there are no backups of \(session.store.path) yet") }
                return backups.flatMap { number, backup in
                    screen.hang(
                        StyledText(LocalTime(backup.time).short),
                        after: StyledText(String(format: "%2d  ", number), .id),
                        details: [StyledText(counted(backup.size, "byte"), .detail)])
                } + screen.prose("`recover N` restores one. They are in \(session.store.backups.folder)", .detail)
            },
            objects: {
                backups.map {
                    [
                        ("number", .integer($0)), ("time", .string(LocalTime($1.time).full)),
                        ("bytes", .integer($1.size)), ("path", .string($1.path)),
                    ]
                }
            })
    }

    private static func recover(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let (backups, word) = (session.store.backups.all, try arguments.optionalWord()?.text ?? "1")
        guard !backups.isEmpty else { throw SprigError("there are no backups of \(session.store.path)") }
        guard
            let backup = backups.enumerated().first(where: {
                $0 + 1 == word.digitsValue || $1.path.fileName == word.fileName
            })?.element
        else {
            throw SprigError("there is no backup \(word.quoted); `backups` lists 1 to \(backups.count)")
        }
        let aside = try session.store.recover(from: backup)
        let recovered = "recovered \(counted(session.outline.tree.count, "item")) from \(LocalTime(backup.time).short)"
        return Reply(messages: [recovered] + (aside.map { ["the file that was there is now \($0)"] } ?? []))
    }
}
