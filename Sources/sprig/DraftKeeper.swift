import Storage

/// Keeps what is typed for a command on disk until that command has finished, and reports what earlier runs left.
final class DraftKeeper {
    private let folder: String
    private let printer: Printer
    private var draft: Draft?
    /// A copy of all that has been kept, in case the file could not be written.
    private var text: String = ""
    private var hasFailed: Bool = false
    private var isWantedBack: Bool = false

    init(folder: String, printer: Printer) {
        self.folder = folder
        self.printer = printer
    }

    /// Adds text to the draft. A failure is reported once and stops nothing, since the outline may still be saved.
    func keep(_ text: String) {
        self.text += text
        guard !text.isEmpty && !hasFailed else { return }
        do {
            draft = try draft ?? Draft(in: folder)
            try draft?.append(text)
        } catch {
            hasFailed = true
            printer.complain("\(error); what you type will be lost if sprig is stopped before it saves", role: .detail)
        }
    }

    /// Has the draft outlast its command, since the person gave up but may want the text later.
    func setAside() { isWantedBack = true }

    /// Ends the draft when its command is over. Unless the text was used, it stays on disk, and the notice says where.
    func finish(isUsed: Bool) -> [String] {
        defer {
            draft = nil
            text = ""
            hasFailed = false
            isWantedBack = false
        }
        guard !text.isEmpty && (isWantedBack || !isUsed) else {
            draft?.discard()
            return []
        }
        guard let draft, !hasFailed else { return ["what you typed was:\n\(text)"] }
        return ["what you typed is kept in \(draft.keepForGood())"]
    }

    /// Says where earlier runs left typed text. Each is named only once, so this waits for a run whose messages go
    /// somewhere.
    func announceAbandoned() {
        guard !StandardStreams.discardsErrors else { return }
        for path in Draft.claimAbandoned(in: folder) {
            printer.complain(
                "an earlier run ended while you were typing; what you typed is kept in \(path)", role: .detail)
        }
    }
}
