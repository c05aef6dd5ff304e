import Outline
import Rendering

/// What a command has to say. Only the form that is asked for is worked out.
struct Reply {
    var message: String = ""
    /// Follows the message.
    var lines: (() throws -> [String])?
    /// For `--json`. Without it, the rows are the items that the command made, changed or deleted.
    var objects: (() throws -> any Sequence<JSONWriter.Members>)?
    /// A file's contents, printed as they are.
    var document: String?
    /// Becomes the current item, and in the REPL is shown among its neighbours.
    var focus: Int?
    /// How many rows of the focus's own subtree to show with it.
    var rowsBelowFocus: Int = 4
    /// The focus has been put somewhere new, which the REPL unfolds.
    var revealsFocus: Bool = false
    /// Its edits are an undo or a redo, not a new step.
    var isReplay: Bool = false

    init(_ message: String = "", focus: Int? = nil, reveals: Bool = false) {
        (self.message, self.focus, revealsFocus) = (message, focus, reveals)
    }

    init(lines: @escaping () throws -> [String], rows: @escaping () throws -> [Row]) {
        self.init(lines: lines, objects: { try rows().lazy.map(\.json) })
    }

    init(lines: @escaping () throws -> [String], objects: @escaping () throws -> any Sequence<JSONWriter.Members>) {
        (self.lines, self.objects) = (lines, objects)
    }

    init(document: String) { self.document = document }

    /// For commands that are not about items: in JSON, an object for each line.
    init(messages: [String]) {
        message = messages.joined(separator: "\n")
        objects = { messages.map { [("message", .string($0))] } }
    }
}

/// What to print for a command or a script, and how it ended.
package struct Response {
    package enum Piece {
        /// For standard output, ready to print.
        case output(String)
        /// For standard error, as plain text.
        case error(String)
        case notice(String)
    }

    package var pieces: [Piece] = []
    package var status: Int32 = 0
    package var hasSaved: Bool = false
    package var quits: Bool = false

    mutating func fail(_ error: any Error, prefix: String = "") {
        pieces.append(.error(prefix + String(describing: error)))
        status = (error as? SprigError)?.isUsage == true ? 2 : 1
    }
}
