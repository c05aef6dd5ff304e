import Outline

/// What to print for a command or a script, and how it ended.
struct Response {
    enum Piece {
        /// Text for standard output, ready to print.
        case output(String)
        /// Plain text for standard error.
        case error(String)
        /// An aside for standard error, which is not a failure.
        case notice(String)
    }

    var pieces: [Piece] = []
    var status: Int32 = 0
    var hasSaved: Bool = false
    var quits: Bool = false

    mutating func fail(_ error: any Error, prefix: String = "") {
        pieces.append(.error(prefix + String(describing: error)))
        status = 1
        if let error = error as? SprigError, error.isUsage { status = 2 }
    }

    /// Adds notices after an error, which reads best first, but before a reply, since they are about where it started.
    mutating func add(notices: [String]) {
        pieces.insert(contentsOf: notices.map(Piece.notice), at: status == 0 ? 0 : pieces.count)
    }
}
