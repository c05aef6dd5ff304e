import Codec
import Outline
import Rendering

/// The pages of `help`, made from the command table.
enum Help {
    /// The commands that a first meeting needs, in the order that it needs them.
    private static let firstSteps: [String] = [
        "meeting Weekly sync", "scribe", "add Call Ana due:fri", "done call", "find ana", "minutes", "next", "ui",
        "undo",
    ]

    /// The reports, each with when to use it.
    private static let reports: [(term: String, meaning: String)] = [
        ("today", "each morning: your meetings, and what is due or overdue for you"),
        ("agenda", "to plan ahead: everyone's tasks, by due day"),
        ("owners", "to chase people: what each one owes"),
        ("review", "in a meeting: what was closed, and what is late or unclear"),
    ]

    /// The first steps and the reports, which fit on one screen.
    static var overview: Page { Page(overviewBlocks, objects: CommandTable.all.map(\.json)) }

    /// The overview for someone at the shell, who must also learn how sprig is started.
    static var manual: Page {
        let title = "sprig: a terminal outliner for nested tasks, made for running meetings"
        return Page(
            [.prose(title), .gap, .table(HelpTopic.calls), .gap] + overviewBlocks, objects: CommandTable.all.map(\.json)
        )
    }

    /// Every command with its summary.
    static var summaries: Page {
        let blocks: [Page.Block] = CommandTable.families.flatMap { family -> [Page.Block] in
            [.prose(family.title, .heading), .table(family.commands.map { ($0.name, $0.summary) }, termWidth: 9), .gap]
        }
        return Page(blocks + [footer], objects: CommandTable.all.map(\.json))
    }

    private static var overviewBlocks: [Page.Block] {
        let steps = firstSteps.map { step in
            (step, CommandTable.all.first { $0.name == step.words[0] }?.summary ?? "")
        }
        return [
            .prose("Start here", .heading), .table(steps), .gap, .prose("To see what is owed", .heading),
            .table(reports), .gap, footer,
        ]
    }

    static func page(for command: Command) -> Page {
        let aliases = command.aliases.isEmpty ? "" : " Also \(listed(command.aliases))."
        var blocks: [Page.Block] = [
            .entry(StyledText(command.usage), after: StyledText(command.name + " ", .heading)), .gap,
            .prose(command.sentence + aliases),
        ]
        blocks += command.paragraphs.flatMap { [.gap, .prose($0)] }
        if !command.flags.isEmpty { blocks += [.gap, .table(command.flags.map { ($0.synopsis, $0.summary) })] }
        let examples = (["For example:"] + command.examples).joined(separator: "\n  ")
        if !command.examples.isEmpty { blocks += [.gap, .prose(examples)] }
        return Page(blocks, objects: [command.json])
    }

    static func page(for topic: HelpTopic) -> Page {
        Page(
            [.prose(topic.title, .heading), .table(topic.entries)],
            objects: topic.entries.map { [("term", .string($0)), ("meaning", .string($1))] })
    }

    private static var footer: Page.Block {
        .prose(
            "`help all` lists every command, and `help COMMAND` explains one. There is also help on \(listed(HelpTopic.all.map(\.name), joiner: "and"))."
        )
    }
}

extension Command {
    /// The summary, with a capital and a full stop.
    var sentence: String { summary.prefix(1).uppercased() + summary.dropFirst() + "." }
    var paragraphs: [String] { detail.split(separator: "\n").map(String.init) }

    fileprivate var json: JSONWriter.Members {
        [
            ("name", .string(name)), ("aliases", JSONValue(aliases)), ("usage", .string(synopsis)),
            ("summary", .string(summary)), ("flags", JSONValue(allFlags.flatMap(\.spellings))),
        ]
    }
}
