import Outline

enum ProgramCommands {
    static let version: String = "1.0.0"

    static let all: [Command] = [
        Command(
            name: "help", aliases: ["?"], usage: "[COMMAND]", summary: "explain a command or a topic",
            values: [.command], access: .none, run: help),
        Command(name: "quit", aliases: ["exit"], summary: "leave; all is saved already", access: .none) { session, _ in
            session.isQuitting = true
            return Reply()
        },
        Command(
            name: "demo", usage: "[COMMAND]", summary: "open a sample outline",
            detail:
                "From the shell only. It opens your own copy of three weeks of one team's meetings, which keeps your changes.",
            values: [.command], access: .none
        ) { _, _ in throw SprigError("demo opens another file, so run it from the shell: sprig demo") },
        Command(name: "version", summary: "print the version", access: .none) { _, _ in
            Reply(messages: ["sprig \(version)"])
        },
        Command(
            name: "generate", usage: "man|bash|zsh|fish", summary: "print the man page or a completion",
            values: [.words(["man"] + Shell.allCases.map(\.rawValue))], access: .none
        ) { _, arguments in
            let kind = try arguments.requiredWord("what to print").text
            guard let document = kind == "man" ? ManPage.text : Shell(rawValue: kind)?.completionScript else {
                throw arguments.misuse("cannot generate \(kind.quoted)")
            }
            return Reply(document: document)
        },
    ]

    private static func help(_ session: Session, _ arguments: Arguments) throws -> Reply {
        let (help, name) = (Help(on: session.screen), try arguments.optionalWord()?.text.lowercased())
        if let topic = HelpTopic.all.first(where: { $0.name == name }) {
            return Reply(
                lines: { help.page(for: topic) },
                objects: { topic.entries.map { [("term", .string($0)), ("meaning", .string($1))] } })
        }
        let command = try name.map(CommandTable.command(named:))
        return Reply(
            lines: { command.map(help.page(for:)) ?? (session.mode == .repl ? help.overview : help.manual) },
            objects: {
                (command.map { [$0] } ?? CommandTable.all).map {
                    [
                        ("name", .string($0.name)), ("aliases", JSONValue($0.aliases)), ("usage", .string($0.synopsis)),
                        ("summary", .string($0.summary)), ("flags", JSONValue($0.allFlags.flatMap(\.spellings))),
                    ]
                }
            })
    }
}
