import Outline

/// What to print for a command or a script, and how it ended.
struct Response {
    /// One thing to print.
    enum Piece {
        /// Text for standard output, ready to print.
        case output(String)
        /// Plain text for standard error.
        case error(String)
        case notice(String)
    }

    var pieces: [Piece] = []
    var status: Int32 = 0
    var hasSaved: Bool = false
    var quits: Bool = false

    mutating func fail(_ error: any Error, prefix: String = "") {
        pieces.append(.error(prefix + String(describing: error)))
        status = (error as? SprigError)?.isUsage == true ? 2 : 1
    }

    /// What went wrong reads best first; otherwise a notice is about the state that the reply starts from.
    mutating func add(notices: [String]) {
        pieces.insert(contentsOf: notices.map(Piece.notice), at: status == 0 ? 0 : pieces.count)
    }
}
