import Formats
import Foundation
import Intents
import Markup
import Outline
import Storage

/// The command that reads other programs' files, and people's minutes.
enum ImportCommand {
    static let command = Command(
        name: "import", usage: "[--format F] [--as READING] [--dry-run] [PLACE] FILE [FILE ...]",
        summary: "read another program's file",
        detail: """
            The format comes from --format, else from the file's name, and `help formats` lists them. - is standard input, and a \
            folder means its Markdown, Org and text files. It is one undo step. The reply says whether such a file was read as \
            minutes, notes or tasks, and what it was unsure of. Meetings with one title become a series.
            """,
        examples: ["import --dry-run notes.org", "import minutes/", "import -u inbox --format todotxt tasks.txt"],
        flags: [format, reading, dryRun] + Flag.place, values: [.file], read: read)

    private static let format: Flag = .format(Format.readable.map(\.name))
    private static let reading = Flag(
        name: "as", valueName: "READING", value: .words(Reading.allCases.map(\.rawValue)),
        summary: "minutes, tasks or notes, whatever the file looks like")
    private static let dryRun = Flag(name: "dry-run", summary: "say what would be added, and change nothing")

    private typealias File = (path: String, format: Format)

    private static func read(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard !arguments.words.isEmpty else { throw arguments.misuse("import needs a file") }
        let reading = try arguments.choice(for: reading).flatMap(Reading.init(rawValue:))
        // A wrong place is refused before any work is done.
        _ = try context.destination(arguments)
        return .use { _, surroundings in
            let files = try arguments.words.flatMap { try paths(in: $0.text, surroundings) }.map {
                (path: $0, format: try Format.choose(named: arguments[format]?.text, file: $0, among: Format.readable))
            }
            if reading ?? .tasks != .tasks, let format = files.map(\.format).first(where: { !$0.hasReadings }) {
                throw arguments.misuse("--as is for md, org and txt; \(format.name) says itself what its items are")
            }
            let add = { (input: Data) -> Plan in { _ in self.add(files, as: reading, input: input, arguments) } }
            return files.contains { $0.path == "-" } ? { _ in .ask(.standardInput(then: add)) } : add(Data())
        }
    }

    /// A file's own path, or those of the documents in a folder and the folders below it.
    private static func paths(in name: String, _ surroundings: Surroundings) throws -> [String] {
        let folder = surroundings.locations.expanding(name)
        guard name != "-", access(folder + "/.", F_OK) == 0 else { return [name] }
        let documents = Format.readable.filter(\.hasReadings)
        let paths = try FileManager.default.subpathsOfDirectory(atPath: folder).filter { path in
            !("/" + path).contains("/.") && (try? Format.choose(named: nil, file: path, among: documents)) != nil
        }
        guard !paths.isEmpty else { throw SprigError("\(name) is a folder with no Markdown, Org or text file in it") }
        return paths.sorted().map { name + (name.hasSuffix("/") ? "" : "/") + $0 }
    }

    private static func add(_ files: [File], as reading: Reading?, input: Data, _ arguments: Arguments) -> Instruction {
        .use { transaction, surroundings in
            let today = transaction.store.state.today
            for file in files { try transaction.requireWritten(surroundings.locations.expanding(file.path)) }
            let read = try files.map { try Self.read($0, as: reading, input: input, today: today, surroundings) }
            let batch = Import.Batch(read, today: today, listsEveryDoubt: arguments.has(dryRun))
            try surroundings.report(Activity("adding \(counted(batch.branch.count, "item"))"))
            let apply: Plan = {
                .apply(Import(batch, at: try $0.namedDestination(arguments), isRehearsal: arguments.has(dryRun)))
            }
            guard read.count == 1, read[0].contents.makesTasksOfSentences, !arguments.has(dryRun) else { return apply }
            let question =
                "This looks like sentences, and would become \(counted(batch.branch.count(where: \.element.kind.countsAsWork), "task")). What is it?"
            let again = { (reading: Reading) -> Plan in { _ in add(files, as: reading, input: input, arguments) } }
            let options = [
                ("the minutes of a meeting", again(.minutes)), ("notes", again(.notes)), ("a list of tasks", apply),
            ]
            return { _ in .ask(.choice(Request.Choice(question: question, otherwise: apply) { _ in options })) }
        }
    }

    private static func read(
        _ file: File, as reading: Reading?, input: Data, today: Day, _ surroundings: Surroundings
    ) throws -> (name: String, contents: Imported) {
        let isInput = file.path == "-"
        let name = isInput ? "the input" : file.path
        try surroundings.report(Activity("reading \(name.fileName)"))
        let data = isInput ? input : try Files.read(surroundings.locations.expanding(file.path))
        var setting = ImportContext(
            today: today, localDay: { LocalTime(seconds: $0).day },
            progress: { try surroundings.report(Activity("reading \(name.fileName): \(Int($0 * 100))%")) })
        setting.fileName = isInput ? "" : file.path.fileName
        setting.folders = file.path.split(separator: "/").dropLast().suffix(2).joined(separator: "/")
        setting.reading = reading
        do { return (name, try file.format.read(data, context: setting)) } catch {
            throw SprigError("cannot import \(name) as \(file.format.name): \(error)")
        }
    }
}
