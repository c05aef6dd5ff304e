import Intents
import Outline
import Platform
import Rendering
import Storage
import Sync

/// The commands that share an outline between machines.
enum SharingCommands {
    static let all: [Command] = [
        Command(
            name: "sync", usage: "[--with-private]", summary: "share the outline with your team through git",
            detail: """
                For an outline in a git work tree: it commits that file alone, merges the upstream branch and pushes \
                where `git push` would. It never forces, and leaves your other changes as they are. It sends the \
                whole file, so a terminal is asked before private items first go.
                """, flags: [withPrivate], replacesFile: true, read: sync),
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

    private static let withPrivate = Flag(
        name: "with-private", summary: "agree, once for this clone, to push private items")

    private static func sync(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        try arguments.expectNoWords()
        guard !arguments.has(withPrivate) else { return sync(agreeing: true) }
        return .use { transaction, surroundings in
            let count = try GitSync(in: transaction, environment: surroundings.environment) { _ in }
                .unagreedPrivateCount()
            guard count > 0 else { return { _ in sync(agreeing: false) } }
            let warning =
                "sync sends the whole file, with \(counted(count, "private item")) that anyone who has the repository can read"
            return { _ in
                .confirm(
                    "S\(warning.dropFirst()). Send \(count == 1 ? "it" : "them"), now and from now on?", usually: false
                ) { answer in
                    guard let isAgreed = answer else {
                        let ending = "; it is going ahead, and `--with-private` stops this warning"
                        return sync(agreeing: false, warning: warning + ending)
                    }
                    guard isAgreed else { return .job { _, _ in throw SprigError("nothing was committed or sent") } }
                    return sync(agreeing: true)
                }
            }
        }
    }

    private static func sync(agreeing: Bool, warning: String? = nil) -> Instruction {
        .job { transaction, surroundings in
            var done: [String] = []
            let sync = try GitSync(in: transaction, environment: surroundings.environment) { done.append($0) }
            if agreeing { try sync.agreeToSendPrivateItems() }
            warning.map(transaction.note)
            do { try sync.run(program: SystemPaths.installedProgram) } catch {
                throw PartialFailure(done: done, cause: error)
            }
            var page = Page(messages: done)
            guard let (before, authors) = sync.merged else { return Reply(.page(page)) }
            let state = transaction.store.state
            let arrivals = Arrivals(from: before, to: state.outline, me: state.me)
            page.blocks += ArrivalsWording(arrivals, today: state.today, author: authors.author).blocks
            return Reply(.page(page))
        }
    }

    private static func merge(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard [1, 3].contains(arguments.words.count) else { throw arguments.misuse("merge needs one file or three") }
        return .use { transaction, surroundings in
            let paths = arguments.words.map { surroundings.locations.expanding($0.text) }
            if paths.count == 3 {
                let (remarks, notices) = try MergeDriver.merge(
                    base: paths[0], ours: paths[1], theirs: paths[2], environment: surroundings.environment)
                return Reply(messages: remarks.flatMap(\.lines) + notices).plan
            }
            try transaction.requireWritten(paths[0])
            let other = try OutlineFile.read(paths[0])
            try transaction.beginWriting()
            let base = try transaction.store.file.base(sharedWith: other, at: paths[0])
            return { _ in .apply(MergeCopy(other, named: paths[0].fileName, base: base)) }
        }
    }
}
