import Commands
import Input
import Intents
import Outline
import Rendering
import Storage

/// The full-screen outliner, without the terminal: events go in, and frames come out.
package final class ScreenController {
    /// What only the program around it can do.
    package enum Effect: Equatable {
        /// Typed text has gone into the outline, which should be saved before any more keys are taken.
        case save
        /// Typed text that was given up, to be kept in a file.
        case setAside(String)
        case command(String)
        case toggleMouse
        case stop
        case redraw
        case quit
    }

    enum Mode {
        case moving
        case typing(Typing)
        case asking(Asking)
        case reading(Reading)
    }

    /// Earlier commands, oldest first.
    package var history: [String] = []

    private let board: Board
    private let keys: KeyTable
    private let locations: Locations
    private var mode: Mode = .moving
    private var pointer: Pointer = Pointer()
    private var painter: FramePainter
    /// The first of two characters that make one key.
    private var pendingKey: String = ""
    /// What was being typed when it was last put in the outline, until that is known to be on disk.
    private var beingSaved: Typing?

    package init(_ backend: any Backend, keys: KeyTable, locations: Locations) {
        board = Board(backend)
        self.keys = keys
        self.locations = locations
        painter = FramePainter(keys: keys)
        board.vocabulary = Vocabulary(board.outline)
        board.say(keys.problems)
        board.selectMeetingInHand()
        board.settleSelection()
    }

    /// What would be lost if the program ended now.
    package var unsavedText: String? {
        switch mode {
        case .typing(let typing): typing.unsavedText
        case .asking(let asking): asking.purpose == .command && !asking.field.text.isBlank ? asking.field.text : nil
        case .moving, .reading: nil
        }
    }

    /// Whether `tick()` should be called many times a second.
    package var isScrolling: Bool { pointer.edgeStep != 0 }

    package func tick() { pointer.scrollAtEdge() }

    package func handle(_ event: InputEvent) -> Effect? {
        defer { board.settleSelection() }
        switch event {
        case .key("ctrl-z"): return .stop
        case .key("ctrl-l"): return .redraw
        case .key(let key):
            board.status = nil
            return press(key)
        case .paste(let text):
            board.status = nil
            return paste(text)
        case .mouse(let mouse): return point(mouse)
        }
    }

    /// Call at the end of a burst of events, before the save.
    package func catchUp() {
        guard case .asking(var asking) = mode else { return }
        asking.catchUp(on: board)
        mode = .asking(asking)
    }

    /// Call after each save. If it failed, text that was typed for it is on the line again.
    package func saveEnded(failure: (any Error)?, notices: [String]) {
        if let typing = beingSaved.take(), failure != nil { mode = .typing(typing) }
        if let failure { board.fail(failure) } else if !notices.isEmpty { add(notices: notices) }
    }

    /// Call when something other than a key has changed the outline.
    package func outlineChanged(isVocabularyStale: Bool) {
        pointer.cancel()
        if isVocabularyStale { board.vocabulary = Vocabulary(board.outline) }
        board.settleSelection()
    }

    /// Adds to the line of news.
    package func add(notices: [String]) { board.say((board.status.map { [$0.text] } ?? []) + notices) }

    package func say(_ text: String, isError: Bool = false) {
        board.status = Board.Status(text: text, isError: isError)
    }

    /// Shows what a command had to say. Typing that it interrupted is not resumed.
    package func show(_ reading: Reading) { mode = .reading(reading) }

    /// Puts a command that failed back on the line, to be mended.
    package func retry(command: String) {
        if case .typing(var typing) = mode {
            typing.field = TextField(":" + command)
            mode = .typing(typing)
        } else {
            mode = .asking(Asking(.command, text: command))
        }
    }

    package func frame(on screen: Screen, size: (columns: Int, rows: Int)) -> Frame {
        painter.frame(of: board, mode: &mode, drag: pointer.drag, on: Canvas(screen, size: size))
    }

    private func press(_ key: String) -> Effect? {
        let isTyping: Bool =
            switch mode {
            case .typing, .asking: true
            case .moving, .reading: false
            }
        let meaning = keys.meaning(of: key, after: pendingKey, whileTyping: isTyping)
        let wasPending = !pendingKey.isEmpty
        pendingKey = meaning == .unfinished ? key : ""
        switch meaning {
        case .action(let action, let index): return perform(action, index: index)
        case .unfinished: return nil
        case .nothing where wasPending: return press(key)
        // An Esc and the key straight after it arrive as one.
        case .nothing where key.hasPrefix("alt-"):
            let effect = press("esc")
            return press(String(key.dropFirst(4))) ?? effect
        case .nothing where key == "ctrl-j": return press("enter")
        case .nothing:
            if isTyping && (key == "space" || key.count == 1) { editField { $0.insert(key == "space" ? " " : key) } }
            return nil
        }
    }

    private func perform(_ action: Action, index: Int) -> Effect? {
        switch mode {
        case .typing(let typing): return perform(action, typing: typing)
        case .asking(let asking): return perform(action, asking: asking)
        case .reading(var reading):
            mode = reading.perform(action, page: painter.map.lines.count) ? .reading(reading) : .moving
            return nil
        case .moving where pointer.drag != nil:
            if action == .cancel || action == .quit { pointer.cancel() }
            return nil
        case .moving where board.state.showsDay && !action.worksOnTheDay:
            Moving(on: board).leaveDay()
            guard action == .zoomIn || action == .filter || action == .jump || action == .columns else { return nil }
        case .moving: break
        }
        switch action {
        case .newBelow: startTyping(.new(.below(board.selected, on: board)))
        case .newAbove: startTyping(.new(.above(board.selected, in: board.outline)))
        case .edit: if let item = board.selected { startTyping(.title(item)) }
        case .note: if let item = board.selected { startTyping(.note(item)) }
        case .filter:
            board.showsColumns = false
            board.state.prepareToSearch()
            mode = .asking(Asking(.filter, text: board.state.filter?.query.text ?? ""))
        case .jump: mode = .asking(Asking(.jump))
        case .command: mode = .asking(Asking(.command))
        case .help: mode = .reading(Reading(title: "Keys", draw: keys.helpPage.lines))
        case .mouse: return .toggleMouse
        case .quit: return .quit
        default:
            Moving(on: board).perform(
                action, index: index, page: board.showsColumns ? painter.map.lines.count : painter.map.rowCount)
        }
        return nil
    }

    private func startTyping(_ target: Typing.Target, text: String? = nil) {
        board.runStart = nil
        pointer.cancel()
        mode = .typing(Typing(target, text: text))
    }

    private func perform(_ action: Action, typing: Typing) -> Effect? {
        var typing = typing
        let isNew = if case .new = typing.target { true } else { false }
        switch action {
        case .newLine where typing.isNote: typing.field.insert("\n")
        case .accept, .newLine, .stop:
            if action != .stop, let command = typing.command(in: board.state) {
                editField { $0 = TextField() }
                return .command(command)
            }
            if action == .stop { typing.forgivesMistakes = true }
            return finish(typing, goesOn: isNew && action != .stop && !typing.field.text.isBlank)
        case .caretUp where !typing.isNote, .caretDown where !typing.isNote:
            return moveOn(from: typing, by: action == .caretUp ? -1 : 1)
        case .erase where isNew && typing.field.text.isEmpty: return moveOn(from: typing, by: -1)
        case .abandon:
            mode = .moving
            return typing.unsavedText.map(Effect.setAside)
        case .deeper, .shallower:
            let word = typing.field.word
            if action == .deeper, let suggestion = board.vocabulary.suggestions(for: word).first {
                typing.field.replace(last: word.unicodeScalars.count, with: suggestion + " ")
            } else {
                typing.changeLevel(deeper: action == .deeper, on: board)
            }
        default: typing.field.perform(action)
        }
        mode = .typing(typing)
        return nil
    }

    private func finish(_ original: Typing, goesOn: Bool) -> Effect? {
        var typing = original
        let isSaved = typing.save(on: board)
        mode = isSaved && !goesOn ? .moving : .typing(typing)
        guard isSaved && original.unsavedText != nil else { return nil }
        beingSaved = original
        return .save
    }

    /// Saves the line, and goes on typing in the title above or below it.
    private func moveOn(from typing: Typing, by step: Int) -> Effect? {
        let gap = typing.emptyRow(on: board)
        let effect = finish(typing, goesOn: false)
        guard case .moving = mode, !board.showsColumns else { return effect }
        board.select(row: gap.map { $0 + min(step, 0) } ?? (board.selectedRange?.lowerBound ?? 0) + step)
        if let item = board.selected { startTyping(.title(item)) }
        return effect
    }

    private func perform(_ action: Action, asking: Asking) -> Effect? {
        var asking = asking
        switch action {
        case .accept, .newLine:
            asking.catchUp(on: board)
            mode = .moving
            if asking.purpose == .command { return asking.field.text.isBlank ? nil : .command(asking.field.text) }
            Moving(on: board).reveal(asking.choices.dropFirst(asking.chosen).first.flatMap { board.outline[$0] })
            return nil
        case .erase where asking.field.text.isEmpty, .stop, .abandon:
            mode = .moving
            if asking.purpose == .filter { Moving(on: board).endSearch() }
            return nil
        case .caretUp, .caretDown: asking.move(by: action == .caretUp ? -1 : 1, on: board, history: history)
        case .deeper: asking.complete(with: Completer(board.state, locations: locations))
        default: asking.field.perform(action)
        }
        mode = .asking(asking)
        return nil
    }

    private func editField(_ change: (inout TextField) -> Void) {
        switch mode {
        case .typing(var typing):
            change(&typing.field)
            mode = .typing(typing)
        case .asking(var asking):
            change(&asking.field)
            mode = .asking(asking)
        case .moving, .reading: break
        }
    }

    /// A paste is always text, never keys.
    private func paste(_ text: String) -> Effect? {
        let lines = text.lines.filter { !$0.isBlank }
        let wasMoving = if case .moving = mode { true } else { false }
        if wasMoving && board.state.showsDay { Moving(on: board).leaveDay() }
        if wasMoving && !lines.isEmpty { startTyping(.new(.below(board.selected, on: board))) }
        guard case .typing(var typing) = mode, typing.isNote || lines.count > 1 else {
            editField { $0.insert(lines.joined(separator: " ").replacing("\t", with: " ")) }
            return nil
        }
        guard !typing.isNote else {
            editField { $0.insert(text.lines.joined(separator: "\n")) }
            return nil
        }
        var isOver = wasMoving
        if case .title(let item) = typing.target {
            guard typing.save(on: board) else { return .setAside(text) }
            typing = Typing(.new(.below(item, on: board)))
            isOver = true
        }
        var whole = typing
        whole.field.insert(lines.joined(separator: " "))
        guard typing.add(lines: text, on: board) else {
            if isOver { mode = .moving }
            return .setAside(text)
        }
        beingSaved = whole
        mode = isOver ? .moving : .typing(typing)
        return .save
    }

    private func point(_ mouse: MouseEvent) -> Effect? {
        let scroll = mouse.kind == .wheelUp ? -3 : mouse.kind == .wheelDown ? 3 : 0
        switch mode {
        case .reading(var reading):
            reading.scroll(by: scroll)
            mode = .reading(reading)
        case .typing(let typing) where mouse.kind == .press:
            let effect = finish(typing, goesOn: false)
            if case .moving = mode, let spot = painter.map.spot(atColumn: mouse.column, line: mouse.line),
                board.outline[spot.id] != nil
            {
                board.select(spot.id, via: spot.via)
            }
            return effect
        case .typing, .asking: break
        case .moving where scroll != 0 && pointer.drag == nil: painter.scroll(by: scroll, on: board)
        case .moving:
            if mouse.kind == .press { board.status = nil }
            pointer.handle(mouse, map: painter.map, on: board)
        }
        return nil
    }
}
