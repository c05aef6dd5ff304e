import Input
import Intents
import Outline
import Rendering

/// The meaning of a key during a drag, on the full screen and in the `drag` command alike.
package enum DragAction {
    case move(Drag.Movement)
    case drop
    case cancel

    /// Looks a key up, and fails if it does nothing. `page` is how many rows are on the screen.
    package init?(key name: String, in keys: KeyTable, page: Int) {
        let key = keys.key(named: name, whileTyping: false)
        if keys.key(named: name, whileTyping: true).means(LineAction.accept, LineAction.newLine) {
            self = .drop
        } else if let motion = key.action as? Motion {
            self = .move(.gaps(motion.distance(page: page)))
        } else if key.means(ViewAction.left, ViewAction.right) {
            self = .move(.levels(key.means(ViewAction.left) ? -1 : 1))
        } else if key.means(ViewAction.cancel, ScreenAction.quit) {
            self = .cancel
        } else {
            return nil
        }
    }
}

/// A subtree that the mouse has lifted out of the outline.
struct DragMode: Mode {
    private var outline: OutlineMode
    private var drag: Drag
    /// The column and the level at which it was lifted. Moving sideways from there picks the depth.
    private let start: (column: Int, level: Int)
    private var lastLine: Int
    /// The way that the view scrolls while the pointer is at its top or its foot.
    private var edgeStep: Int = 0

    /// Lifts some rows, and fails if they cannot be dragged.
    init?(_ selection: Selection, pressedAt press: MouseEvent, over outline: OutlineMode, on state: ScreenState) {
        guard let drag = try? Drag(selection, in: state.editor) else { return nil }
        self.outline = outline
        self.outline.endRun()
        self.drag = drag
        start = (press.column, drag.level)
        lastLine = press.line
    }

    var view: any RowView { outline }
    var isScrolling: Bool { edgeStep != 0 }

    mutating func tick() { drag.move(.gaps(edgeStep)) }

    mutating func settle(on state: ScreenState) { outline.settle(on: state) }

    func outlineChanged(on state: ScreenState) -> (any Mode)? { outline }

    mutating func press(_ key: Key, on state: ScreenState) -> (any Mode)? {
        switch DragAction(key: key.name, in: state.keys, page: state.map.rowCount) {
        case .move(let movement): drag.move(movement)
        case .drop: return drop(on: state)
        case .cancel: return outline
        case nil: break
        }
        return nil
    }

    mutating func paste(_ text: String, on state: ScreenState) -> (any Mode)? { outline.paste(text, on: state) }

    mutating func point(_ mouse: MouseEvent, on state: ScreenState) -> (any Mode)? {
        switch mouse.kind {
        case .press: return outline.point(mouse, on: state) ?? outline
        case .drag: follow(mouse, on: state.map)
        case .wheelUp, .wheelDown: drag.move(.gaps(mouse.rowsScrolled))
        case .release:
            if mouse.line != lastLine { follow(mouse, on: state.map) }
            return drop(on: state)
        }
        return nil
    }

    mutating func frame(on canvas: Canvas, of state: ScreenState) -> Frame {
        let place = drag.parent.map { "under \($0.entry.item.title.excerpt(30))" } ?? "at the top level"
        let cancel = state.keys.text(of: Hint(ViewAction.cancel, "cancel")) ?? StyledText()
        let footer = Picture(lines: [canvas.spread(StyledText(" drop " + place, .detail), cancel)])
        return canvas.frame(header: outline.header(on: canvas, of: state), footer: footer) {
            outline.list.pane.draw(Listing(drag), in: $0, of: state)
        }
    }

    private func drop(on state: ScreenState) -> any Mode {
        state.perform(try drag.drop(), as: "drag", in: outline)
        return outline
    }

    private mutating func follow(_ mouse: MouseEvent, on map: HitMap) {
        // The rows shift as the line passes them, so it only ever follows the way that the pointer went.
        if let target = map.row(nearLine: mouse.line).flatMap({ drag.index(of: $0.id) }) {
            let isGoingUp = mouse.line < lastLine || mouse.line <= map.lines.lowerBound
            if isGoingUp && target < drag.gap {
                drag.move(.gaps(target - drag.gap))
            } else if mouse.line > lastLine && target >= drag.gap {
                drag.move(.gaps(target + 1 - drag.gap))
            }
        }
        drag.move(.level(start.level + (mouse.column - start.column) / 2))
        lastLine = mouse.line
        edgeStep = mouse.line <= map.lines.lowerBound ? -1 : mouse.line >= map.lines.upperBound - 1 ? 1 : 0
    }
}
