import Codec
import Outline
import Rendering

/// The pages of `help`, made from the command table.
enum Help {
    /// What a new user needs first, in that order.
    private static let firstSteps: KeyValuePairs<String, [(term: String, meaning: String)]> = [
        "Start here": [
            ("add Plan the trip", "add a task; it gets a number"), ("add -u 1 Book a room", "nest a task under task 1"),
            ("show", "show the outline"), ("move 2 first", "reorder; also last, up, down and under 3"),
            ("fold 1", "hide what is under a task, until unfold"), ("find room", "search, with the parents in view"),
            ("done 2", "tick a task off"), ("undo", "take back the last change"), ("ui", "edit on the full screen"),
        ],
        "To run a meeting": [
            ("meeting Weekly sync", "start a meeting"), ("scribe", "take notes, a line at a time"),
            ("minutes", "write the minutes, ready to send"), ("next", "carry open tasks to the next meeting"),
            ("today, owners", "see what is due for you, and who owes what"),
        ],
    ]

    /// The first steps, which fit on one screen.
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
        firstSteps.flatMap { [.prose($0, .heading), .table($1, termWidth: 20), .gap] } + [footer]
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
