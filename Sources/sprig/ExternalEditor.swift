import Commands
import Glibc
import Outline
import Platform
import Storage

/// The user's own editor, for notes.
struct ExternalEditor {
    private let command: String
    private let surroundings: Surroundings

    /// Finds the editor, and fails if none is chosen and there is no terminal for the default one.
    init?(_ surroundings: Surroundings, hasTerminal: Bool) {
        guard
            let command = surroundings.setting("VISUAL") ?? surroundings.setting("EDITOR") ?? (hasTerminal ? "vi" : nil)
        else { return nil }
        self.command = command
        self.surroundings = surroundings
    }

    /// Returns the text as the person left it. If it fails after something was saved in the editor, the error says
    /// where that is.
    func edit(_ text: String) throws -> String {
        let draft = try Draft(in: surroundings.locations.unsaved)
        defer { draft.discard() }
        let path = try draft.fileForEditor()
        let original = Array((text.isEmpty ? "" : text + "\n").utf8)
        try Files.write(original, to: path)
        let status = try Subprocess.run(shellCommand: command, arguments: [path], environment: surroundings.environment)
        do {
            let saved = try Files.read(path, limit: Limits.noteBytes * 2)
            if saved.elementsEqual(original) { unlink(path) }
            guard status == 0 else {
                throw SprigError("the editor, \(command), ended with status \(status), so the note is unchanged")
            }
            if saved.elementsEqual(original) { return text }
            let edited = try String(utf8Text: saved).lines.joined(separator: "\n")
            unlink(path)
            return String(edited.trimmedEnd)
        } catch {
            throw access(path, F_OK) == 0 ? SprigError("\(error)\nwhat you typed is kept in \(path)") : error
        }
    }
}
