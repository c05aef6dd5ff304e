import Intents
import Outline
import Rendering
import Storage

/// One outline file, and the state of the work on it. All reading and changing happens inside ``transact(_:)``.
package final class OutlineStore {
    package let file: OutlineFile
    package var state: EditorState
    /// Whether a command that only looks is refused while there is no file, since the name is probably mistyped.
    package var isExpected: Bool = false

    /// The revision that is on disk. It is nil until the outline has been read, and again when it must be read afresh.
    var savedRevision: Int?

    package init(path: String, state: EditorState, locations: Locations) {
        file = OutlineFile(path: path, locations: locations)
        self.state = state
    }

    /// Runs `body`, saves what it changed and releases the lock. If it throws, or the save fails, the file is as it
    /// was and the next transaction starts from the file.
    package func transact<Value>(_ body: (Transaction) throws -> Value) -> Transaction.Ending<Value> {
        let transaction = Transaction(on: self)
        let result = Result {
            let value = try body(transaction)
            try transaction.commit()
            return value
        }
        return transaction.end(with: result)
    }

    /// Whether the outline has been read, and the file has not changed since.
    package var isCurrent: Bool { hasBeenRead && file.isUnchanged }
    var hasBeenRead: Bool { savedRevision != nil }
    var hasUnsavedChanges: Bool { hasBeenRead && state.outline.revision != savedRevision }

    /// Refuses to show an outline as empty when its file was expected, and is not there.
    package func requireFile() throws {
        if isExpected && !hasUnsavedChanges { try file.requireExisting() }
    }

    /// Reads the file if it is not as last seen, and then returns anything to tell the user. Otherwise it returns nil.
    func readIfChanged() throws -> [String]? {
        if isCurrent { return nil }
        let (outline, notices, repairs) = try file.read()
        state.reload(outline)
        savedRevision = outline.revision
        return notices + repairs.flatMap(\.lines)
    }
}
