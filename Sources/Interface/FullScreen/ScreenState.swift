import Input
import Intents
import Outline
import Rendering

/// One of the user's outlines, read from its file.
package protocol OpenOutline: AnyObject {
    var state: EditorState { get set }
}

/// The services that the full screen needs from the program around it.
package protocol Backend: AnyObject {
    /// The state of the outline that is being worked on: the one in use, or one that is being visited.
    var state: EditorState { get set }

    /// Applies an intent, as one undo step that `verb` names.
    func perform(_ intent: any Intent, as verb: String) throws -> Outcome

    /// Moves rows to a place in another outline, as one undo step.
    func move(_ selection: Selection, to destination: Destination, in other: any OpenOutline) throws -> Outcome
    /// Returns the outline with a name, up to date, unless it is the one being worked on or cannot be read.
    func otherOutline(named name: String) -> (any OpenOutline)?
    /// Undoes the last step, or redoes the last one that was undone, and visits the outline where that was.
    func replay(undoing: Bool) throws -> Outcome

    /// Returns every outline that can be read, up to date and with the one in use first, and a warning for each other.
    func readAll() -> (outlines: [any OpenOutline], warnings: [String])

    /// Works on another outline for the time being, or with nil on the one in use again.
    func visit(_ outline: (any OpenOutline)?)

    /// Brings the outline that is being visited into use.
    func useVisited()

    /// Reads a query as `find` does.
    func query(_ text: String) throws -> Query

    /// Returns what Tab does at the end of a command.
    func complete(_ command: String) -> Completion
}

/// Something that a key asks for, and that only the program around the full screen can do.
package enum Effect: Equatable {
    /// Typed text has gone into the outline, which should be saved before any more keys are taken.
    case save
    /// Typed text was given up, and is to be kept in a file.
    case setAside(String)
    case command(String)
    case clipboard(String)
    case toggleMouse
    case stop
    case redraw
    case quit
}

/// An edit that can be made again on other rows.
enum RepeatableEdit {
    /// An intent for any rows, and the verb of its undo step.
    case edit(String, (Selection) -> any Intent)
    case key(TreeAction)
    case refile(Path?, in: (any OpenOutline)?)
    case command(String)
}

/// The state that every mode shares: the outline, the keys, the clipping and the line of news.
final class ScreenState {
    /// A message for the line of news.
    struct Status {
        let text: String
        var isError: Bool = false
    }

    let backend: any Backend
    let keys: KeyTable
    /// The line of news, which is shown until the next key.
    var status: Status?
    var clipping: Clipping?
    var lastEdit: RepeatableEdit?
    /// The text that was last erased by the word or the line, in any row or prompt.
    var erased: String = ""
    /// The earlier commands, oldest first.
    var history: [String] = []
    /// The places of the rows in the last frame.
    var map = HitMap()
    /// The effect that the event in hand has asked for.
    var effect: Effect?
    /// The typing as it was when its text went into the outline. It is kept until that is known to be on disk.
    var typingBeingSaved: TypingMode?

    init(_ backend: any Backend, keys: KeyTable) {
        self.backend = backend
        self.keys = keys
    }

    var editor: EditorState {
        _read { yield backend.state }
        _modify { yield &backend.state }
    }

    var outline: Outline { backend.state.outline }

    /// The rows of the outline that are in view. A search that fails is ended. Do not keep them across an edit.
    var projection: Projection {
        do { return try editor.projection() } catch {
            fail(error)
            editor.endSearch()
            return (try? editor.projection()) ?? .empty
        }
    }

    /// Applies an intent, lets the view follow, and says what `view` does not show. If it fails, the status says why.
    @discardableResult
    func perform(_ intent: @autoclosure () throws -> any Intent, as verb: String, in view: any RowView) -> Outcome? {
        show(in: view) { try backend.perform(intent(), as: verb) }
    }

    /// Does any work that has an outcome, and shows that as `perform` does.
    @discardableResult
    func show(in view: any RowView, _ work: () throws -> Outcome) -> Outcome? {
        do {
            let outcome = try work()
            try editor.follow(outcome)
            let wording = OutcomeWording(outcome, in: editor)
            let headline = view.announces(outcome) || wording.isNews ? wording.headline : nil
            say([headline].compactMap { $0 } + view.details(of: wording) + wording.notices)
            return outcome
        } catch {
            fail(error)
            return nil
        }
    }

    /// Starts on another outline that has come into use. What was cut or edited before has no place in it.
    func startAfresh() {
        clipping = clipping?.asCopy
        lastEdit = nil
        editor.startAtMeetingInHand()
    }

    /// The row that the mouse is on, if its item is still in the outline.
    func row(at mouse: MouseEvent) -> Path? { map.region(at: mouse)?.path.refreshed(in: outline) }

    /// Has the program run a command, which joins the history.
    func run(command: String) {
        history.append(command)
        effect = .command(command)
    }

    /// Adds to the line of news, at its end or else `first`.
    func say(_ lines: [String], first: Bool = false) {
        let earlier = status.map { [$0.text] } ?? []
        if !lines.isEmpty { status = Status(text: (first ? lines + earlier : earlier + lines).joined(separator: "\n")) }
    }

    func fail(_ error: any Error) { status = Status(text: "\(error)", isError: true) }
}
