import Formats
import Foundation
import Intents
import Outline
import Storage

/// The commands that import and export.
enum ExchangeCommands {
    static let all: [Command] = [
        Command(
            name: "import", usage: "[--format F] [--as READING] [--dry-run] [PLACE] FILE [FILE ...]",
            summary: "read another program's file",
            detail:
                "The format comes from --format, else from the file's name. - is standard input. It is one undo step. `help formats` lists them. Markdown, Org or text that lists its attendees is read as minutes, and meetings with one title become a series. In other Markdown and Org that marks an open task, unmarked bullets are remarks.",
            examples: [
                "import --dry-run notes.org", "import january.md february.md",
                "import -u inbox --format todotxt tasks.txt",
            ],
            flags: [importFormat, reading, dryRun] + Flag.place,
            values: [.file], read: importFile),
        Command(
            name: "export", usage: "[--format F] [-o FILE] [ID]", summary: "write for another program",
            detail:
                "It takes an item, the matches of --where with their parents, or else the zoom, with anything archived. Without -o it prints, by default as Markdown.",
            examples: ["export -o plan.opml", "export --format ics --where \"@ana is:open\""],
            flags: [exportFormat, .output, .matching],
            values: [.item], read: export),
    ]

    private static let importFormat: Flag = .format(Format.readable.map(\.name))
    private static let exportFormat: Flag = .format(Format.writable.map(\.name))
    private static let reading = Flag(
        name: "as", valueName: "READING", value: .words(Reading.allCases.map(\.rawValue)),
        summary: "minutes, tasks or notes, whatever the file looks like")
    private static let dryRun = Flag(name: "dry-run", summary: "say what would be added, and change nothing")

    private static func importFile(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard !arguments.words.isEmpty else { throw arguments.misuse("import needs a file") }
        let files = try arguments.words.map(\.text).map {
            (
                path: $0,
                format: try Format.choose(named: arguments[importFormat]?.text, file: $0, among: Format.readable)
            )
        }
        let reading: Reading?
        do { reading = try arguments[self.reading].map { try Reading(named: $0.text) } } catch {
            throw arguments.misuse("\(error)")
        }
        if reading ?? .tasks != .tasks, let format = files.map(\.format).first(where: { !$0.hasReadings }) {
            throw arguments.misuse("--as is for md, org and txt; \(format.name) says itself what its items are")
        }
        // A wrong place is refused before any work is done.
        _ = try context.destination(arguments)
        guard files.contains(where: { $0.path == "-" }) else {
            return add(files, as: reading, input: Data(), arguments)
        }
        return .ask(.standardInput { input in { _ in add(files, as: reading, input: input, arguments) } })
    }

    private static func add(
        _ files: [(path: String, format: Format)], as reading: Reading?, input: Data, _ arguments: Arguments
    ) -> Instruction {
        .use { transaction, surroundings in
            let today = transaction.store.state.today
            var batch = Import.Batch()
            for (path, format) in files {
                let name = path == "-" ? "the input" : path
                try surroundings.report(Activity("reading \(name.fileName)"))
                let data = path == "-" ? input : try Files.read(surroundings.locations.expanding(path))
                var setting = ImportContext(
                    today: today, localDay: { LocalTime(seconds: $0).day },
                    progress: { try surroundings.report(Activity("reading \(name.fileName): \(Int($0 * 100))%")) })
                setting.fileName = path == "-" ? "" : path.fileName
                setting.reading = reading
                let imported: Imported
                do { imported = try format.read(data, context: setting) } catch {
                    throw SprigError("cannot import \(name) as \(format.name): \(error)")
                }
                let source = files.count > 1 ? name.fileName + " " : ""
                batch.branch += files.count > 1 ? imported.branch.withFreshUIDs : imported.branch
                batch.readings += imported.summary(today: today).map { ["read \(source)as \($0)"] } ?? []
                batch.remarks += imported.remarks.map { (source.isEmpty ? "" : name.fileName + ": ") + $0 }
                if imported.reading == .minutes { batch.hasMinutes = true }
            }
            if files.count > 1 && batch.hasMinutes { batch.branch.linkMeetings { $0.title.lowercased() } }
            try surroundings.report(Activity("adding \(counted(batch.branch.count, "item"))"))
            return { context in
                .apply(Import(batch, at: try context.namedDestination(arguments), isRehearsal: arguments.has(dryRun)))
            }
        }
    }

    private static func export(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        // A stream's name says nothing of the format.
        let file = arguments[.output].flatMap { $0.text == "-" || DescriptorLink($0.text) != nil ? nil : $0.text }
        let format = try Format.choose(
            named: arguments[exportFormat]?.text, file: file ?? ".md", among: Format.writable)
        let root = try context.optionalPath(arguments)?.id ?? context.state.root
        let matches = try arguments.has(.matching) ? context.selection(arguments).paths.map(\.id) : nil
        func part(of outline: Outline) throws -> Branch {
            if let matches { return try outline.branch(leadingTo: matches) }
            return try root.map(outline.tree.contains) == false ? [] : outline.branchThroughMirrors(root)
        }
        let source = try format.publishes ? PublicOutline(context.outline).outline : context.outline
        let branch = try source.sealed(part(of: source))
        let hasLeftOut = source.tree.count < context.outline.tree.count
        let privateCount = try hasLeftOut ? part(of: context.outline).count - branch.count : 0
        let title = root.flatMap { source[$0]?.title }
        return .job { transaction, surroundings in
            let store = transaction.store
            let fileTitle = (store.path.fileName as NSString).deletingPathExtension
            if format.isDated { waitForANewSecond(since: store.path) }
            let setting = ExportContext(
                title: title ?? fileTitle, today: store.state.today, now: Int(Date().timeIntervalSince1970),
                startOfDay: LocalTime.start)
            try surroundings.report(Activity("writing \(counted(branch.count, "item"))"))
            let text = try format.write(branch, context: setting)
            var reply = try deliver(text, describedAs: counted(branch.count, "item"), arguments, store, surroundings)
            reply.notices += notices(ofPrivate: privateCount) + format.remarks(onWriting: branch)
            return reply
        }
    }

    /// Times are in whole seconds, so an export from before the last change may have this very one.
    static func waitForANewSecond(since path: String) {
        let changed =
            (try? FileManager.default.attributesOfItem(atPath: Files.realPath(of: path)))?[.modificationDate] as? Date
        let wait = changed.map { $0.timeIntervalSince1970.rounded(.down) + 1 - Date().timeIntervalSince1970 } ?? 0
        if wait > 0 && wait <= 1 { Thread.sleep(forTimeInterval: wait) }
    }

    static func notices(ofPrivate count: Int) -> [String] {
        count > 0 ? ["left out \(counted(count, "private item"))"] : []
    }

    /// Prints a document, or writes it to the file that `-o` names.
    static func deliver(
        _ document: String, describedAs what: String, _ arguments: Arguments, _ store: OutlineStore,
        _ surroundings: Surroundings
    ) throws -> Reply {
        guard let name = arguments[.output]?.text, name != "-" else { return Reply(.document(document)) }
        let path = surroundings.locations.expanding(name)
        guard !store.isSameFile(as: path) else {
            throw SprigError("\(name) is the outline itself; choose another file")
        }
        guard access(path, F_OK) != 0 || Backups(of: Files.realPath(of: path), in: surroundings.locations).all.isEmpty
        else {
            throw SprigError(
                "\(name) is another outline that sprig has edited; delete it first, or choose another file")
        }
        // As with `-o -`, no message follows the document, unless a program is waiting to read one.
        if !arguments.wantsJSON && DescriptorLink(path)?.isStandardOutput == true { return Reply(.document(document)) }
        let notices = try Files.export(Array(document.utf8), to: path)
        return Reply(messages: ["wrote \(what) to \(name)"], notices: notices)
    }
}
