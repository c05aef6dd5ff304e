import Intents
import Outline
import Rendering

/// Words from an item and from those above it, with the items that fit listed to pick one.
struct PlacePrompt: Prompt, Overlay {
    /// What the item is picked for.
    enum Purpose {
        case jump, refile
    }

    private static let choiceLimit: Int = 200
    /// It means the top level, as it does after `cd`.
    private static let topLevel: String = "/"

    var view: any RowView
    var field = TextField()
    private let purpose: Purpose
    private var index: PlaceIndex
    /// The items that fit, best first, and the index of the one that is chosen.
    private var choices: [PlaceIndex.Place] = []
    private var chosen: Int = 0
    /// The text that the choices are for.
    private var applied: String = ""

    init(to purpose: Purpose, over view: any RowView, on board: ScreenState) {
        self.view = view
        self.purpose = purpose
        // Nothing can go inside itself.
        index = PlaceIndex(
            of: board.outline, excluding: purpose == .refile ? Set(view.selection(on: board).map(\.id)) : [])
    }

    private var meansTopLevel: Bool { purpose == .refile && field.text.trimmed == Self.topLevel }

    mutating func catchUp(on board: ScreenState) {
        guard field.text != applied else { return }
        applied = field.text
        choices = index.places(matching: applied, limit: Self.choiceLimit)
        chosen = 0
    }

    /// The rows are out of sight, and finding the cursor among them again would slow each letter in a deep outline.
    func settle(on board: ScreenState) {}

    /// The index has ids, which may now be other items'.
    func outlineChanged(on board: ScreenState) -> (any Mode)? {
        var fresh = PlacePrompt(to: purpose, over: view, on: board)
        fresh.field = field
        fresh.catchUp(on: board)
        fresh.chosen = fresh.choices.firstIndex { $0.id == choices.dropFirst(chosen).first?.id } ?? 0
        return fresh
    }

    mutating func accept(on board: ScreenState) -> any Mode {
        let path = choices.dropFirst(chosen).first.flatMap { try? board.outline.path(to: $0.id) }
        if meansTopLevel {
            view.refile(into: nil, on: board)
        } else if path == nil {
            // With nothing to pick, the words can still be mended.
            return field.text.isBlank ? view : self
        } else if purpose == .refile {
            view.refile(into: path, on: board)
        } else {
            view.reveal(path, on: board)
        }
        return view
    }

    mutating func step(down isDown: Bool, on board: ScreenState) {
        chosen = max(0, min(chosen + (isDown ? 1 : -1), choices.count - 1))
    }

    mutating func complete(on board: ScreenState) {
        catchUp(on: board)
        step(down: true, on: board)
    }

    func frame(on canvas: Canvas, of board: ScreenState) -> Frame {
        let hints = [
            Hint(LineAction.caretDown, "choose"), Hint(LineAction.accept, purpose == .jump ? "go" : "move"),
            Hint(LineAction.stop, "back"),
        ]
        let footer = Footer(on: canvas, of: board).prompt(
            purpose == .jump ? "jump to: " : "move into: ", field, hints: hints)
        return canvas.frame(header: view.header(on: canvas, of: board), footer: footer) {
            Picture(lines: lines(in: $0, of: board.state))
        }
    }

    private func lines(in area: Area, of state: EditorState) -> [StyledText] {
        let canvas = area.canvas
        guard !meansTopLevel else { return [canvas.bar(StyledText("› the top level"))] }
        guard !choices.isEmpty else {
            let advice =
                "Type words from a title, or from those above it." + (purpose == .refile ? " / is the top level." : "")
            let text = StyledText(field.text.isBlank ? advice : "Nothing has those words.", .detail)
            return canvas.screen.wrap(text, to: max(canvas.width - 2, 1)).map { .spaces(2) + $0 }
        }
        // In a narrow window, a path has a line of its own.
        let isStacked = canvas.width < 70
        let count = max(area.height / (isStacked ? 2 : 1), 1)
        let text = ItemText(for: state, on: canvas.screen)
        return choices.indices.dropFirst(max(chosen - count + 1, 0)).prefix(count).flatMap { index -> [StyledText] in
            guard let item = state.outline[choices[index].id] else { return [] }
            let name = StyledText(index == chosen ? "› " : "  ", .current) + text.mark(item) + text.title(item)
            let title = isStacked ? name : canvas.screen.clip(name, to: canvas.width * 3 / 5)
            let lead = isStacked ? .spaces(4) : title + .spaces(2)
            let path = path(
                to: choices[index], room: canvas.width - canvas.screen.cells(of: lead), on: canvas, in: state)
            let lines = !isStacked ? [lead + path] : path.isEmpty ? [title] : [title, lead + path]
            return index == chosen ? lines.map(canvas.bar) : lines
        }
    }

    /// The titles above an item, and its meeting's day. The nearest stay if there is no room for all.
    private func path(to place: PlaceIndex.Place, room: Int, on canvas: Canvas, in state: EditorState) -> StyledText {
        let titles = place.path.compactMap { state.outline[$0]?.title.excerpt(30) }
        let day = StyledText(
            place.day.map { (titles.isEmpty ? "" : ", ") + $0.short(near: state.today) } ?? "", .detail)
        return canvas.trail(titles, isCut: place.isPathCut, room: room - canvas.screen.cells(of: day)) + day
    }
}
