import Commands
import Intents
import Outline

/// What the full screen works on: a file in the program, and a state in memory in the tests.
package protocol Backend: AnyObject {
    var state: EditorState { get set }

    /// Runs a plan that asks nothing, as one undo step named by `verb`.
    func run(as verb: String, _ plan: @escaping Plan) throws -> Reply
}

/// What every mode shares: the outline, the selection and the line of news.
final class Board {
    struct Status {
        let text: String
        var isError: Bool = false
    }

    private let backend: any Backend
    /// Shown until the next key.
    var status: Status?
    /// The row at which a run of selected rows began.
    var runStart: (uid: String, via: Int?)?
    var clipping: Clipping?
    /// The uid of what was selected when the day was opened.
    var beforeDay: String?
    var showsColumns: Bool = false
    var vocabulary: Vocabulary = Vocabulary()
    /// Where the selection last was, for when its item goes.
    private var lastIndex: Int = 0

    init(_ backend: any Backend) { self.backend = backend }

    var state: EditorState {
        _read { yield backend.state }
        _modify { yield &backend.state }
    }

    var outline: Outline { backend.state.outline }
    var selected: Item? { state.current.flatMap { $0 == state.zoom && !state.showsDay ? nil : outline[$0] } }

    /// The rows in view. A search that fails is ended. Do not keep it across an edit.
    var projection: Projection {
        do { return try state.projection() } catch {
            fail(error)
            state.endSearch()
            return (try? state.projection()) ?? .empty
        }
    }

    var selectedIndex: Int? {
        let projection = projection
        return selected.flatMap { projection.index(of: $0.id, via: state.via) ?? projection.index(of: $0.id) }
    }

    var selectedRow: Row? { selectedIndex.flatMap { projection[$0..<$0 + 1].first } }

    /// The selected row, or the run of them.
    var selectedRange: Range<Int>? {
        let projection = projection
        guard let own = selectedIndex else { return nil }
        let other =
            runStart.flatMap { start in
                outline.id(ofUID: start.uid).flatMap {
                    projection.index(of: $0, via: start.via) ?? projection.index(of: $0)
                }
            } ?? own
        return max(min(own, other), projection.firstBelow)..<max(own, other) + 1
    }

    var selectedItems: [Item] {
        guard runStart != nil && !showsColumns, let range = selectedRange else { return selected.map { [$0] } ?? [] }
        // What a selected mirror shows goes with it, and is not selected in its own right.
        let rows = projection[range]
        var seen: Set<Int> = []
        return rows.filter { $0.via.map(seen.contains) != true && seen.insert($0.id).inserted }.map(\.entry.item)
    }

    /// Selects the nearest row that exists.
    func select(row index: Int) {
        let projection = projection
        lastIndex = max(min(index, projection.count - 1), projection.firstBelow)
        let row = projection[lastIndex..<lastIndex + 1].first
        select(row?.id ?? state.zoom, via: row?.via)
    }

    func select(_ id: Int?, via mirror: Int?) {
        state.current = id
        state.via = mirror
    }

    /// With nothing touched yet, starts at today's meeting or the nearest, and not years before it.
    func selectMeetingInHand() {
        guard state.current == nil && state.zoom == nil && outline.hasSeries else { return }
        state.current = state.meetingsToOffer(choosing: { [today = state.today] in $0.coming(on: today) }).first?.id
    }

    /// Keeps the selection on a row: its own, else the one that it is folded into, else the one now in its place.
    func settleSelection() {
        guard !showsColumns || selected?.isArchived != false else { return }
        let projection = projection
        guard let item = selected else { return select(row: state.current == nil ? lastIndex : 0) }
        if let index = selectedIndex { return select(row: index) }
        guard !state.showsDay else { return select(row: lastIndex) }
        // A mirror inside its own original would lead round for ever.
        let line = sequence(first: item.id, next: shownParent).prefix(outline.tree.count)
        let above = line.lazy.compactMap(projection.row(of:)).first
        select(row: above.flatMap { $0.hidesChildren ? projection.index(of: $0.id) : nil } ?? lastIndex)
    }

    /// The item that one is drawn below: in a mirror, that and not its original.
    func shownParent(of id: Int) -> Int? {
        guard let parent = outline.parent(of: id) else { return nil }
        return state.lens.flatMap { $0 != id && outline.original(of: $0) == parent ? $0 : nil } ?? parent
    }

    /// Applies an intent, and lets the view follow. Nil if it failed, which the status then says.
    @discardableResult
    func act(_ verb: String, isAnnounced: Bool = false, _ intent: @escaping (Context) throws -> any Intent) -> Outcome?
    {
        run(verb, isAnnounced: isAnnounced) { .apply(try intent($0)) }
    }

    /// The same for some items, which are found again by uid, since the file may be read afresh first.
    @discardableResult
    func act(_ verb: String, on items: [Item], isAnnounced: Bool = false, _ intent: @escaping (Selection) -> any Intent)
        -> Outcome?
    {
        guard !items.isEmpty else { return nil }
        return act(verb, isAnnounced: isAnnounced) { context in
            intent(Selection(try items.map(context.state.outline.idNow)))
        }
    }

    @discardableResult
    func run(_ verb: String, isAnnounced: Bool, _ plan: @escaping Plan) -> Outcome? {
        do {
            let reply = try backend.run(as: verb, plan)
            guard case .outcome(let outcome) = reply.body else { return nil }
            try state.follow(outcome)
            vocabulary.learn(from: outcome.edits)
            // A reply's later lines are about what the rows may not show.
            say(outcome.message.lines.dropFirst(isAnnounced ? 0 : 1).map(String.init) + reply.notices)
            return outcome
        } catch {
            fail(error)
            return nil
        }
    }

    func say(_ lines: [String]) {
        if !lines.isEmpty { status = Status(text: lines.joined(separator: "\n")) }
    }

    func fail(_ error: any Error) { status = Status(text: "\(error)", isError: true) }
}

extension Outline {
    func idNow(of item: Item) throws -> Int {
        guard let id = id(ofUID: item.uid) else { throw SprigError("\(item.label) has been deleted elsewhere") }
        return id
    }
}
