import Intents
import Outline

/// The keys that move the selection or edit what is selected, and need no text.
struct Moving {
    /// The order in which one key goes through the kinds. In a meeting, a remark is most often a task after all.
    private static let kinds: [Item.Kind] = [.remark, .task, .decision, .topic]

    private let board: Board

    init(on board: Board) { self.board = board }

    /// `index` is that of the key among the action's own, and `page` the number of rows on the screen.
    func perform(_ action: Action, index: Int, page: Int) {
        switch action {
        case .down: step(by: 1)
        case .up: step(by: -1)
        case .pageDown: step(by: max(page - 1, 1))
        case .pageUp: step(by: -max(page - 1, 1))
        case .first: step(by: -board.outline.tree.count)
        case .last: step(by: board.outline.tree.count)
        case .left: goOut()
        case .right: goIn()
        case .fold: fold(board.selectedItems, .toggle)
        case .levels: board.act("expand") { _ in Fold(.levels(index + 1, below: nil)) }
        case .indent: nudge(board.selectedItems, .indent)
        case .outdent: nudge(board.selectedItems, .outdent)
        case .moveUp: nudge(board.selectedItems, .up)
        case .moveDown: nudge(board.selectedItems, .down)
        case .tick: tick(board.selectedItems)
        case .kind: changeKind()
        case .select:
            board.runStart =
                board.runStart == nil && !board.showsColumns ? board.selected.map { ($0.uid, board.state.via) } : nil
        case .cut, .copy: clip(isCut: action == .cut)
        case .pasteBelow: paste(at: .below(board.selected, on: board))
        case .pasteAbove: paste(at: .above(board.selected, in: board.outline))
        case .mirror: pasteMirrors()
        case .today: toggleDay()
        case .postpone: postpone(by: "day")
        case .postponeWeek: postpone(by: "week")
        case .zoomIn: zoomIn()
        case .zoomOut: if board.state.zoom != nil { board.act("cd") { _ in Zoom.out } }
        case .hideFinished: board.state.omissions.finished.toggle()
        case .columns: toggleColumns()
        case .undo, .redo: replay(undoing: action == .undo)
        case .cancel: cancel()
        default: break
        }
    }

    func fold(_ items: [Item], _ change: Fold.Change) {
        keepingSelection { board.act("toggle", on: items) { Fold(.items($0.ids, change)) } }
    }

    func nudge(_ items: [Item], _ direction: Nudge.Direction) {
        if direction == .outdent, let zoom = board.state.zoom,
            items.contains(where: { board.outline.parent(of: $0.id) == zoom })
        {
            return board.fail(SprigError("that would take it out of the zoom"))
        }
        if direction == .outdent, let mirror = board.state.via,
            items.allSatisfy({ board.shownParent(of: $0.id) == mirror })
        {
            return keepingSelection { board.act("outdent", on: items) { Move($0, to: .after(mirror)) } }
        }
        // Below a mirror they go into its original, and are still seen here.
        let above = items.first.flatMap { board.outline.shownSiblings(of: $0.id, forward: false, limit: 1).first }
        if direction == .indent && board.state.via == nil { board.state.via = above }
        keepingSelection { board.act(direction.rawValue, on: items) { Nudge($0, direction) } }
    }

    func tick(_ selected: [Item]) {
        let items = selected.filter { !$0.kind.isTalk && (selected.count == 1 || !$0.isRecord) }
        guard selected.isEmpty || !items.isEmpty else { return board.say(["there is nothing here to tick off"]) }
        let reopens = items.allSatisfy(\.isClosed)
        // The reply is news only if it is about more than the box.
        let isNews =
            board.state.showsDay
            || !reopens && items.contains { $0.every != nil || board.outline.hasChildrenToShow($0.id) }
        keepingSelection {
            board.act(reopens ? "reopen" : "done", on: items, isAnnounced: isNews) {
                SetStatus(reopens ? .open : .done, of: $0)
            }
        }
        board.runStart = nil
    }

    /// Ends the search, and unfolds the way to what was selected in it.
    func endSearch() {
        let item = board.selected
        board.state.endSearch()
        reveal(item)
    }

    func reveal(_ item: Item?) { board.act("go", on: item.map { [$0] } ?? []) { Reveal($0.ids[0]) } }

    private func keepingSelection(_ work: () -> Void) {
        let uid = board.selected?.uid
        let via = board.state.via
        work()
        if let id = uid.flatMap(board.outline.id) { board.select(id, via: board.state.via ?? via) }
    }

    private func step(by count: Int) {
        guard let id = board.selected?.id else { return }
        guard board.showsColumns else { return board.select(row: (board.selectedIndex ?? 0) + count) }
        board.state.current = board.outline.shownSiblings(of: id, forward: count > 0, limit: abs(count)).last ?? id
    }

    /// Whether the rows that follow the selected one are its children.
    private var isOpen: Bool {
        let rows = board.selectedIndex.map { board.projection[$0..<$0 + 2] } ?? []
        return rows.count == 2 && rows[1].depth > rows[0].depth
    }

    private func goOut() {
        guard let item = board.selected else { return }
        if !board.showsColumns && isOpen { return fold([item], .collapse) }
        guard let parent = board.showsColumns ? board.outline.parent(of: item.id) : board.selectedRow?.parent,
            parent != board.state.zoom
        else { return }
        board.select(parent, via: parent == board.state.via ? nil : board.state.via)
    }

    private func goIn() {
        guard let item = board.selected else { return }
        if board.showsColumns {
            board.state.current = board.outline.firstShownChild(of: item.id) ?? item.id
            return
        }
        if isOpen { return step(by: 1) }
        if board.outline.hasChildrenToShow(item.id) { fold([item], .expand) }
    }

    private func postpone(by step: String) {
        guard let period = Period(step) else { return }
        keepingSelection {
            board.act("postpone", on: board.selectedItems, isAnnounced: true) { Postpone($0, by: period) }
        }
    }

    private func pasteMirrors() {
        guard let tasks = board.clipping?.roots else {
            return board.say(["copy a task first, and then paste its mirror here"])
        }
        let slot = Slot.below(board.selected, on: board)
        board.runStart = nil
        board.act("mirror") {
            AddMirrors(of: try tasks.map($0.state.outline.idNow), at: slot.destination(in: $0.state))
        }
    }

    /// Leaving it goes back to where the selection was.
    private func toggleDay() {
        board.runStart = nil
        board.showsColumns = false
        board.state.showsDay.toggle()
        guard board.state.showsDay else {
            board.state.current = board.beforeDay.flatMap(board.outline.id)
            return
        }
        board.beforeDay = board.selected?.uid
        board.select(row: 0)
    }

    /// Leaves the day for the outline, with the selected row in view there.
    func leaveDay() {
        let item = board.selected
        board.state.showsDay = false
        reveal(item)
    }

    private func changeKind() {
        let items = board.selectedItems.filter { !$0.kind.isMeeting && !$0.isRecord }
        guard let first = items.first, let index = Self.kinds.firstIndex(of: first.kind) else {
            return board.say(board.selected == nil ? [] : ["a meeting or a record keeps its kind"])
        }
        let kind = Self.kinds[(index + 1) % Self.kinds.count]
        guard let change = try? FieldChange("kind:\(kind.rawValue)", today: board.state.today) else { return }
        keepingSelection { board.act("set", on: items) { SetFields([change], of: $0) } }
        if board.status == nil {
            board.say([items.count == 1 ? "now a \(kind)" : "now \(counted(items.count, kind.rawValue))"])
        }
    }

    private func clip(isCut: Bool) {
        let items = board.selectedItems
        let firstRow = board.selectedRange?.lowerBound ?? 0
        var clipping: Clipping?
        guard !items.isEmpty else { return }
        let outcome = board.act("cut") { context in
            let ids = try items.map(context.state.outline.idNow)
            clipping = try Clipping(ids, in: context.state.outline, isCut: isCut)
            return isCut ? Delete(Selection(ids)) : Refrain("")
        }
        guard let outcome, var clipping else { return }
        clipping.deletion = outcome.edits
        board.clipping = clipping
        board.runStart = nil
        let moved = outcome.message.lines.filter { $0.hasSuffix("mirror") }.map(String.init)
        board.say(["\(isCut ? "cut" : "copied") \(counted(clipping.itemCount, "item"))"] + moved)
        guard isCut else { return }
        if board.showsColumns, case .around(let neighbour, _) = outcome.scene {
            board.state.current = neighbour
            return
        }
        board.select(row: firstRow)
    }

    private func paste(at slot: Slot) {
        guard let clipping = board.clipping else { return board.say(["nothing has been cut or copied yet"]) }
        board.runStart = nil
        board.act("paste") { Paste(clipping, at: slot.destination(in: $0.state)) }
    }

    private func zoomIn() {
        board.runStart = nil
        guard board.act("cd", on: board.selected.map { [$0] } ?? [], { Zoom.into($0.ids[0]) }) != nil else { return }
        board.select(row: 0)
    }

    private func toggleColumns() {
        board.showsColumns.toggle()
        board.runStart = nil
        if board.showsColumns { board.state.endSearch() } else { reveal(board.selected) }
    }

    private func replay(undoing: Bool) {
        board.runStart = nil
        board.run(undoing ? "undo" : "redo", isAnnounced: true) { _ in .replay(undoing: undoing) }
    }

    private func cancel() {
        if board.runStart != nil {
            board.runStart = nil
            return
        }
        if board.state.showsDay { return toggleDay() }
        if board.state.filter != nil { return endSearch() }
        if board.showsColumns { toggleColumns() }
    }
}
