import Intents
import Outline
import Platform
import Storage

/// The commands that share an outline between machines.
enum SharingCommands {
    static let all: [Command] = [
        Command(
            name: "sync", summary: "share through git",
            detail: """
                For an outline in a git work tree: it commits that file alone, merges the upstream branch and pushes \
                where `git push` would. It never forces, and leaves your other changes as they are.
                """, replacesFile: true, read: sync),
        Command(
            name: "merge", usage: "OTHER | BASE OURS THEIRS", summary: "merge another copy",
            detail: """
                With one file, it folds in a conflicted copy, deleting nothing, as one undo step. With three, it is a git \
                merge driver, and writes OURS. Where both sides changed a field, ours stays, theirs goes in the note, and \
                the item is tagged #conflict.
                """,
            values: [.file], needsOutline: false, read: merge),
    ]

    private static func sync(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        try arguments.expectNoWords()
        return .job { transaction, surroundings in
            var done: [String] = []
            let sync = try GitSync(in: transaction, environment: surroundings.environment) { done.append($0) }
            do { try sync.run(program: Files.realPath(of: SystemPaths.ownProgram)) } catch {
                throw PartialFailure(done: done, cause: error)
            }
            return Reply(messages: done)
        }
    }

    private static func merge(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard [1, 3].contains(arguments.words.count) else { throw arguments.misuse("merge needs one file or three") }
        return .use { _, surroundings in
            let paths = arguments.words.map { surroundings.locations.expanding($0.text) }
            if paths.count == 3 {
                let remarks = try MergeDriver.merge(base: paths[0], ours: paths[1], theirs: paths[2])
                return Reply(messages: remarks).plan
            }
            let other = try OutlineStore.read(paths[0])
            return { _ in .apply(MergeCopy(other, named: paths[0].fileName)) }
        }
    }
}
