import Intents
import Outline

/// The commands about who was there and who owns what.
enum PeopleCommands {
    static let all: [Command] = [
        attendance("present", .present, summary: "say who is at the meeting"),
        attendance("absent", .absent, summary: "say who is missing"),
        Command(
            name: "reassign", usage: "@OLD @NEW", summary: "give one person's open tasks to another",
            detail: """
                It takes the tasks in the zoom, or the matches of --where. Finished tasks, and the minutes of past \
                meetings, keep the old name.
                """,
            examples: ["reassign @dee @cy", "reassign @dee @cy --where #hiring"], flags: [.matching], values: [.owner]
        ) { context, arguments in
            let (old, new) = try pair(in: arguments, signs: "@")
            let names = try [old, new].map { try context.state.person(typed: String($0.name)) }
            let found = arguments.has(.matching) ? try context.selection(arguments, words: []) : nil
            return .apply(Reassign(from: names[0], to: names[1], among: found))
        },
        Command(
            name: "rename", usage: "@OLD @NEW | #OLD #NEW", summary: "change a name or a tag everywhere",
            detail:
                """
                It changes every title, note and list of attendees, in past meetings too. In a shell, put a #tag in \
                quotes.
                """,
            examples: ["rename @rob @robert", "rename #q1 #spring"], values: [.text]
        ) { context, arguments in
            let isTitle = { (word: String) in
                !context.outline.items(titled: word, below: nil).isEmpty
                    && context.outline.items(titled: "@" + word, below: nil).isEmpty
                    && context.state.people.fitting(word).isEmpty
            }
            if let first = arguments.words.first,
                !arguments.words.contains(where: { "@#".contains($0.text.prefix(1)) }),
                first.isNumeral || arguments.words.count > 2 || isTitle(first.text)
            {
                let words = arguments.words.map(\.text).joined(separator: " ").excerpt(60)
                throw SprigError("rename is for @names and #tags; to change a title, run `edit \(words)`")
            }
            let (old, new) = try pair(in: arguments, signs: "@#")
            return .apply(Rename(old, to: new))
        },
    ]

    private static let meeting = Flag(
        name: "meeting", valueName: "ID", value: .item, summary: "instead of the meeting in view")
    private static let remove = Flag(name: "remove", summary: "take them off every list")
    private static let rest = Flag(name: "all", summary: "everyone expected who is not marked yet")

    private static func attendance(_ name: String, _ mark: RecordAttendance.Mark, summary: String) -> Command {
        Command(
            name: name, usage: "[--meeting ID] [--all] [NAMES]", summary: summary,
            detail: """
                It adds to the list, and takes the names off the other one. With no names, it shows who is present, absent \
                and expected. After `next`, last time's people are expected. Capitalised words in a row are one name, and \
                commas part the names. A role goes in round brackets, and an address in angle brackets.
                """,
            examples: ["\(name) ana ben", "\(name) Dana Roy (Chair) <dana@example.org>, Ben Okafor", "\(name) --all"],
            flags: [meeting, rest, remove], values: [.owner]
        ) { context, arguments in
            try context.withMeetingUnderWay(arguments[meeting].map { try context.path($0) }) { meeting, context in
                let state = context.state
                let words = arguments.words.map {
                    $0.text.lowercased() == "me" ? state.me : $0.text + ($0.isQuoted ? "," : "")
                }
                var known = state.people
                known.learn(from: meeting.entry.item)
                let names = try TypedNames(words.joined(separator: " "), known: known).entries
                return .apply(
                    RecordAttendance(
                        names, andTheRest: arguments.has(rest), as: arguments.has(remove) ? .unexpected : mark,
                        at: meeting))
            }
        }
    }

    /// Reads two names or two tags. A word with no sign takes the other's, or else is a name.
    private static func pair(in arguments: Arguments, signs: String) throws -> (old: Mention, new: Mention) {
        let words = arguments.words.map(\.text)
        guard words.count == 2 else {
            throw arguments.misuse("\(arguments.command.name) needs the old name and the new one")
        }
        let sign = words.compactMap(\.first).first(where: signs.contains) ?? "@"
        let mentions = try words.map { word in
            guard let mention = Mention(word: word.first == sign ? word : "\(sign)\(word)") else {
                throw arguments.misuse(
                    "\(word.quoted) is not a \(sign == "@" ? "name such as @ana" : "tag such as #launch")")
            }
            return mention
        }
        return (mentions[0], mentions[1])
    }
}
