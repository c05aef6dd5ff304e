import Foundation
import Outline
import Storage

extension Session {
    /// Lets the user change `text` in their editor.
    func editExternally(_ text: String) throws -> String {
        let chosen = surroundings.setting("VISUAL") ?? surroundings.setting("EDITOR")
        guard mode != .script, let editor = chosen ?? surroundings.terminal.map({ _ in "vi" }) else {
            throw SprigError("note needs the text here: note ID TEXT")
        }
        let folder = surroundings.locations.unsaved
        let path = "\(folder)/note-\(UID.random()).txt"
        let original = Array((text.isEmpty ? "" : text + "\n").utf8)
        try Files.makeFolder(folder)
        try Files.write(original, to: path)
        let status = try Subprocess.run(shellCommand: editor, arguments: [path], environment: surroundings.environment)
        do {
            let saved = try Files.read(path, limit: Limits.noteBytes * 2)
            if saved.elementsEqual(original) { unlink(path) }
            guard status == 0 else {
                throw SprigError("the editor, \(editor), ended with status \(status), so the note is unchanged")
            }
            if saved.elementsEqual(original) { return text }
            let edited = try String(utf8Text: saved).lines.joined(separator: "\n")
            unlink(path)
            return String(edited.trimmedEnd)
        } catch {
            if access(path, F_OK) == 0 { store.notices.append("what you typed is kept in \(path)") }
            throw error
        }
    }
}
