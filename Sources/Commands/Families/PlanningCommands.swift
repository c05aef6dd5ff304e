import Intents
import Outline

/// The commands that plan a day: `today`, `mirror` and `postpone`.
enum PlanningCommands {
    static let all: [Command] = [
        Command(
            name: "today", usage: "[@NAME]", summary: "your day, or someone's",
            detail: """
                Today's meetings, then the ready tasks that are overdue, due today or start today. With no name they \
                are those of $SPRIG_ME, by default @me, and those with no owner outside meetings.
                """,
            values: [.owner]
        ) { _, arguments in .apply(ShowDay(of: try arguments.optionalName())) },
        Command(
            name: "mirror", usage: "ID [PLACE]", summary: "show a task in another place too",
            detail: """
                Editing, ticking or adding below a mirror acts on the original; moving or deleting it acts on the mirror. \
                A deleted original takes its first mirror's place. It is owed once.
                """,
            examples: ["mirror runbook --under release"], flags: Flag.place, values: [.item], avoidsTalk: true
        ) { context, arguments in
            .apply(
                try AddMirrors(
                    of: Selection([context.path(arguments.requiredWord("an id"))]), at: context.destination(arguments)))
        },
        Command(
            name: "postpone", usage: "[--all] [IDS] PERIOD", summary: "shift start and due days",
            detail: "Both move together, from where they are, by a period such as 3d, 2weekdays, 1w or month.",
            examples: ["postpone 4 1w", "postpone --all release 3d", "postpone --where is:overdue week"],
            flags: [.subtree, .matching], values: [.item], defaultsToCurrent: true, avoidsTalk: true, read: postpone),
    ]

    private static func postpone(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard let word = arguments.words.last?.text else {
            throw arguments.misuse("postpone needs a period, such as 3d")
        }
        guard let period = Period(word.trimmingPrefix("+")), period.rule == .plain else {
            throw SprigError("\(word.quoted) is not a period to postpone by; use 3d, 2weekdays, 1w or month")
        }
        let selection = try context.selection(arguments, words: arguments.words.dropLast())
        return .apply(Postpone(selection, by: period, includingSubtasks: arguments.has(.subtree)))
    }
}
