import Intents

/// The commands that move the zoom and the cursor.
enum NavigatingCommands {
    static let all: [Command] = [
        Command(
            name: "cd", usage: "ID|..|/", summary: "zoom into an item, or out again",
            detail:
                "Inside a zoom, new items go last in it, and views, searches and pieces of titles look there first.",
            values: [.item], onlyLooks: true, movesView: true, read: zoom),
        Command(
            name: "go", usage: "next|prev|first|last|parent|ID", summary: "choose the current item",
            detail:
                "The current item is the last one touched, and `.` means it wherever an id goes. first and last are its children.",
            values: [.item, .words(["next", "prev", "first", "last", "parent"])], onlyLooks: true, movesView: true,
            read: go),
    ]

    private static func zoom(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        guard let word = try arguments.optionalItem(), word.keyword != "/" else { return .apply(Zoom.into(nil)) }
        return .apply(word.keyword == ".." ? Zoom.out : Zoom.into(try context.path(word)))
    }

    private static func go(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        let word = try arguments.requiredWord("somewhere to go")
        switch word.keyword {
        case "next", "prev": return .apply(Go.sibling(of: try context.current(), forward: word.keyword == "next"))
        case "first", "last": return .apply(Go.child(first: word.keyword == "first"))
        case "parent": return .apply(Go.parent(of: try context.current()))
        default: return .apply(Go.to(try context.path(word)))
        }
    }
}
