import Outline
import Rendering

struct Help {
    private let screen: Screen

    init(on screen: Screen) { self.screen = screen }

    /// Fits on one screen, for the REPL.
    var overview: [String] {
        table(CommandTable.families.map { ($0.title, $0.commands.map(\.name).joined(separator: " ")) }, indent: 0) + [
            ""
        ]
            + screen.prose(
                "For example:\n  add Write the runbook @ana due:fri\n  add --under runbook Ask for a review\n  move 7 before 3\n  done runbook"
            )
            + [""] + footer
    }

    /// Every command with its summary, for the shell.
    var manual: [String] {
        var lines =
            screen.prose("sprig: a terminal outliner for nested tasks, made for running meetings") + [""]
            + table(HelpTopic.calls)
        for family in CommandTable.families {
            lines +=
                [""] + screen.prose(family.title, .heading)
                + table(family.commands.map { ($0.name, $0.summary) }, termWidth: 8)
        }
        return lines + [""] + footer
    }

    private var footer: [String] {
        screen.prose(
            "`help COMMAND` explains one. There is also help on \(listed(HelpTopic.all.map(\.name), joiner: "and")).")
    }

    func page(for command: Command) -> [String] {
        let aliases = command.aliases.isEmpty ? "" : " Also \(listed(command.aliases))."
        var blocks = [
            screen.hang(StyledText(command.usage), after: StyledText(command.name + " ", .heading)),
            screen.prose("\(command.sentence)\(aliases)"), table(command.flags.map { ($0.synopsis, $0.summary) }),
        ]
        if !command.examples.isEmpty {
            blocks.append(screen.prose((["For example:"] + command.examples).joined(separator: "\n  ")))
        }
        return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    func page(for topic: HelpTopic) -> [String] { screen.prose(topic.title, .heading) + table(topic.entries) }

    /// Terms beside their meanings, or above them where the screen is too narrow for both.
    private func table(_ entries: [(term: String, meaning: String)], indent: Int = 2, termWidth: Int? = nil) -> [String]
    {
        let width = (termWidth ?? entries.map(\.term.count).max() ?? 0) + 2
        return entries.flatMap { term, meaning in
            guard indent + width <= screen.width / 2 else {
                return screen.hang(StyledText(term, .heading), after: .spaces(indent))
                    + screen.hang(StyledText(meaning), after: .spaces(indent + 2))
            }
            return screen.hang(
                StyledText(meaning), after: .spaces(indent) + screen.pad(StyledText(term, .heading), to: width))
        }
    }
}

extension Command {
    /// The summary as a sentence, and the detail.
    var sentence: String {
        summary.prefix(1).uppercased() + summary.dropFirst() + "." + (detail.isEmpty ? "" : " " + detail)
    }
}
