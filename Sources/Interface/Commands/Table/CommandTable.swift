import Outline

/// Every command, by family and by name.
enum CommandTable {
    static let families: [(title: String, commands: [Command])] = [
        ("To add and change items", WritingCommands.all), ("To nest and reorder", ArrangingCommands.all),
        ("To show, search and fold", ViewingCommands.all + FoldingCommands.all + NavigatingCommands.all),
        ("To finish and tidy up", FinishingCommands.all), ("To run a meeting", MeetingCommands.all),
        ("To plan your day", PlanningCommands.all), ("To say who came, and who does what", PeopleCommands.all),
        ("To share, import and export", ExchangeCommands.all + SharingCommands.all + OutlineCommands.all),
        ("To go back", HistoryCommands.all), ("To get help, and leave", ProgramCommands.all),
    ]
    static let all: [Command] = families.flatMap(\.commands)

    private static let byName: [String: Command] = Dictionary(
        uniqueKeysWithValues: all.flatMap { command in ([command.name] + command.aliases).map { ($0, command) } })

    /// What other outliners and to-do tools call some of the commands.
    private static let foreignWords: [String: String] = Dictionary(
        uniqueKeysWithValues: [
            "collapse": "close hide", "expand": "open", "cd": "zoom focus hoist narrow",
            "cd /": "unzoom widen home",
            "find": "filter grep", "done": "complete finish check tick",
            "reopen": "uncheck untick undone uncomplete",
            "drop": "cancel abandon", "delete": "remove del trash", "add": "new create insert todo task",
            "move": "refile",
            "indent": "demote", "outdent": "promote dedent unindent", "copy": "duplicate dup cp clone",
            "show": "view tree print",
            "set": "modify mod assign owner due schedule deadline priority pri prioritize", "note": "annotate comment",
            "postpone": "defer snooze delay reschedule", "edit": "retitle", "restore": "unarchive", "next": "carry",
            "sync": "push pull",
        ].flatMap { command, words in words.words.map { (String($0), command) } })

    static func command(named name: String) throws -> Command {
        if let command = byName[name.lowercased()] { return command }
        let advice =
            (foreignWords[name.lowercased()] ?? nearest(to: name, among: all.map(\.name))).map { "did you mean \($0)?" }
            ?? "`add TEXT` adds a task, and `help` lists the rest"
        throw SprigError.usage("\(name.quoted) is not a command; \(advice)")
    }
}
