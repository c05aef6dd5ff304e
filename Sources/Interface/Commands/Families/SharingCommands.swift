import Intents
import Outline
import Rendering
import Storage
import Sync

/// The commands that share an outline between machines.
enum SharingCommands {
    static let all: [Command] = [
        Command(
            name: "sync", usage: "[--with-private]", summary: "exchange changes with git and with task lists",
            detail: """
                For an outline in a git work tree: it commits that file alone, merges the upstream branch and pushes \
                where `git push` would. It never forces, and leaves your other changes as they are. It sends no \
                private text without a yes: a terminal is asked, and a script fails.

                It also exchanges changes with each list that `caldav` has added. One that fails does not stop the others.
                """, flags: [SyncCommand.withPrivate], replacesFile: true, read: SyncCommand.read),
        CalDAVCommand.command,
        Command(
            name: "merge", usage: "OTHER | BASE OURS THEIRS",
            summary: "merge another copy of the outline into this one",
            detail: """
                With one file, it brings in what was changed in that copy since it was made, as one undo step. With \
                three, it is a git merge driver, and writes OURS. Where both sides changed a field, ours stays and \
                theirs is shown beside it. `find #conflict` lists those items.
                """,
            values: [.file], needsOutline: false, read: merge),
    ]

    private static func merge(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard [1, 3].contains(arguments.words.count) else { throw arguments.misuse("merge needs one file or three") }
        return .use { transaction, surroundings in
            let paths = arguments.words.map { surroundings.locations.expanding($0.text) }
            if paths.count == 3 {
                let (remarks, notices) = try MergeDriver.merge(
                    base: paths[0], ours: paths[1], theirs: paths[2], environment: surroundings.environment,
                    today: surroundings.today())
                return Reply(messages: remarks.flatMap(\.lines) + notices).plan
            }
            try transaction.requireWritten(paths[0])
            let other = try OutlineFile.read(paths[0])
            try transaction.beginWriting()
            let base = try transaction.store.file.base(sharedWith: other, at: paths[0])
            var merge = MergeCopy(other, named: paths[0].fileName, base: base)
            merge.werePrivate = transaction.store.file.backups.lastKnownAsPrivate
            return { [merge] _ in .apply(merge) }
        }
    }
}
