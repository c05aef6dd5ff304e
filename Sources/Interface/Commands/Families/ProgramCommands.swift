import Outline
import Rendering

enum ProgramCommands {
    static let version: String = "2.0.0"

    static let all: [Command] = [
        Command(
            name: "help", aliases: ["?"], usage: "[COMMAND]", summary: "explain a command or a topic",
            values: [.command], needsOutline: false, read: help),
        Command(
            name: "quit", aliases: ["exit"], summary: "leave sprig; everything is saved already", needsOutline: false
        ) { _, _ in
            .reply(Reply(.page(Page(messages: [])), quits: true))
        },
        Command(
            name: "demo", usage: "[COMMAND]", summary: "open a sample outline",
            detail:
                "From the shell only. It opens your own copy of one team's meetings and plan, which keeps your changes.",
            values: [.command], needsOutline: false
        ) { _, _ in throw SprigError("demo opens another file, so run it from the shell: sprig demo") },
        Command(name: "version", summary: "print the version", needsOutline: false) { _, _ in
            .reply(Reply(messages: ["sprig \(version)"]))
        },
        Command(
            name: "generate", usage: "man|bash|zsh|fish", summary: "print the man page, or a shell's completion script",
            values: [.words(["man"] + Shell.allCases.map(\.rawValue))], needsOutline: false
        ) { _, arguments in
            let kind = try arguments.requiredWord("what to print").text
            guard let document = kind == "man" ? ManPage.text : Shell(rawValue: kind)?.completionScript else {
                throw arguments.misuse("cannot generate \(kind.quoted)")
            }
            return .reply(Reply(.document(document)))
        },
    ]

    private static func help(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard let name = try arguments.optionalWord()?.text.lowercased() else {
            return .reply(Reply(.page(Help.manual, brief: Help.overview)))
        }
        guard name != "all" else { return .reply(Reply(.page(Help.summaries))) }
        let topic = HelpTopic.all.first { $0.name == name }
        return .reply(Reply(.page(try topic.map(Help.page) ?? Help.page(for: CommandTable.command(named: name)))))
    }
}
