import Outline
import TreeKit

/// An outline as someone is working on it. Applying an intent needs no terminal and no file.
package struct EditorState {
    /// Equal editions have equal outlines, so what was worked out from one holds for the other.
    struct Edition: Equatable, Sendable {
        fileprivate let resets: Int
        fileprivate let revision: Int
    }

    package var outline: Outline
    package var omissions: Omissions = Omissions()
    package var today: Day
    /// The user's name as an owner.
    package var me: String = "me"
    /// The view is the user's day, instead of the zoom.
    package var showsDay: Bool = false
    package internal(set) var filter: Filter?
    /// Asked now and then during a slow search.
    package var isCancelled: () -> Bool = { false }
    /// Whether a search lists a carried task once, instead of beside each of its records.
    package var listsTasksOnce: Bool = false
    /// How often the outline has been read again or rolled back, after which a revision can come round again.
    private var resets: Int = 0
    private var pruned: (circumstances: Circumstances, rows: Projection)?
    private var day: (circumstances: Circumstances, view: DayView)?
    private var tallies: (edition: Edition, known: [Int: Tally])?
    private var indexed: (circumstances: Circumstances, index: TextIndex)?
    // By uid, since a merge can give an id to another item.
    private var zoomUID: String?
    private var currentUID: String?
    private var viaUID: String?
    /// The mirror that was zoomed into, and that zooming out leads back to.
    var doorUID: String?

    package init(outline: Outline = Outline(), today: Day) {
        self.outline = outline
        self.today = today
    }

    var edition: Edition { Edition(resets: resets, revision: outline.revision) }

    var circumstances: Circumstances { Circumstances(edition: edition, zoom: zoom, today: today, omissions: omissions) }

    /// Never a mirror, but its original.
    package var zoom: Int? {
        get { zoomUID.flatMap(outline.id) }
        set {
            if newValue != zoom { viaUID = nil }
            zoomUID = newValue.flatMap { outline[outline.original(of: $0)]?.uid }
        }
    }

    /// The item last touched. From a mirror to one of its subtasks, or between those, it stays inside the mirror.
    package var current: Int? {
        get { currentUID.flatMap(outline.id) }
        set {
            if newValue != current {
                viaUID = lens.flatMap { $0 == newValue ? nil : outline[$0]?.uid } ?? (current == nil ? viaUID : nil)
            }
            currentUID = newValue.flatMap { outline[$0]?.uid }
        }
    }

    /// The mirror that the current item is seen through.
    package var via: Int? {
        get {
            guard let mirror = viaUID.flatMap(outline.id), let parent = current.flatMap(outline.parent) else {
                return nil
            }
            let original = outline.original(of: mirror)
            return original != mirror && outline.tree.subtree(original, contains: parent) ? mirror : nil
        }
        set { viaUID = newValue.flatMap { outline[$0]?.uid } }
    }

    /// The mirror that the current item is, or is seen through.
    package var lens: Int? { via ?? current.flatMap { outline[$0]?.isMirror == true ? $0 : nil } }

    /// Takes the outline as it has been read again, and keeps the zoom, the current item and the search.
    package mutating func reload(_ outline: Outline) {
        self.outline = outline
        resets += 1
    }

    /// Applies an intent, and mends what it left unsound. If that fails, the outline is as it was.
    package mutating func perform(_ intent: any Intent) throws -> Outcome {
        // Keeping the row counts through every edit would make a script that builds a deep outline quadratic.
        outline.defersCounts = true
        let version = outline.formatVersion
        let oldZoom = zoom
        var outcome: Outcome
        do {
            outcome = try intent.apply(to: &self)
            outcome.notices += try outline.mend() + outline.notices(ofVersionSince: version)
        } catch {
            try outline.rollBack()
            resets += 1
            throw error
        }
        outcome.edits = outline.takeEdits()
        let freed = outline.tasksFreed(by: outcome.edits, today: today)
        if !freed.isEmpty { outcome.message += "\nready now: " + outline.names(of: freed) }
        if !showsDay, let oldZoom, oldZoom == zoom,
            let aside = outline.describe(outcome.edits, outside: oldZoom, today: today)
        {
            outcome.message += "\n" + aside
        }
        outcome.focus = outcome.focus.flatMap { outline[$0]?.id }
        if let focus = outcome.focus {
            current = focus
            // Otherwise an item would vanish from under the hand that edits it.
            filter?.pin(focus)
        }
        return outcome
    }

    /// Changes the view as someone who is watching would expect. A front end with no lasting view does not call it.
    package mutating func follow(_ outcome: Outcome) throws {
        switch outcome.lead {
        case .search(let found):
            filter = found
        case .enter:
            enter(outcome.focus)
            try reveal(outcome.focus)
        case .reveal:
            try reveal(outcome.focus)
        case nil:
            break
        }
    }

    package mutating func endSearch() { filter = nil }

    /// Call before a search is typed letter by letter.
    package mutating func prepareToSearch() {
        if textIndex == nil { indexed = (circumstances, TextIndex(below: zoom, in: outline)) }
    }

    var textIndex: TextIndex? { indexed.flatMap { $0.circumstances == circumstances ? $0.index : nil } }

    /// Makes an item the whole view.
    package mutating func enter(_ id: Int?) {
        filter = nil
        showsDay = false
        zoom = id
        current = zoom
    }

    /// The rows of the zoom, as the folds, the archive and the search leave them.
    package mutating func projection() throws -> Projection {
        var rows = try rowsInView()
        rows.lens = lens
        return rows
    }

    /// Nil unless the view is the user's day.
    package mutating func dayView() -> DayView? {
        guard showsDay else { return nil }
        if day?.circumstances != circumstances { day = (circumstances, DayView(dayPlan(for: nil))) }
        return day?.view
    }

    /// An item and the rows below it, whatever the search.
    package mutating func projection(
        of root: Int?, ignoringFolds: Bool = false, omitting omissions: Omissions = Omissions()
    ) throws -> Projection {
        outline.defersCounts = false
        return try Projection(of: root, in: outline, ignoringFolds: ignoringFolds, omitting: omissions.ids(in: outline))
    }

    private mutating func rowsInView() throws -> Projection {
        if let day = dayView() { return day.projection }
        if var filter = filter.take() {
            defer { self.filter = filter }
            return try filter.projection(in: self)
        }
        // These take a walk through the outline, so they are kept.
        guard !omissions.isEmpty || outline.hasMirrors else { return try projection(of: zoom) }
        if let pruned, pruned.circumstances == circumstances { return pruned.rows }
        let rows = try projection(of: zoom, omitting: omissions)
        pruned = (circumstances, rows)
        return rows
    }

    /// A screenful of rows with their tallies. Counting what is below a row can take as long as a search, so it is
    /// done once for each edition, not for each step of the selection.
    package mutating func tallied(_ rows: [Row]) -> [Row] {
        var known = tallies.take().flatMap { $0.edition == edition ? $0.known : nil } ?? [:]
        var missing = rows.map(\.id).filter { known[outline.original(of: $0)] == nil && outline.hasChildrenToShow($0) }
        // The walk passes these anyway, and in a very deep outline each would otherwise need a walk of its own.
        let below = missing.last.flatMap { outline.tree.node($0)?.firstChild }.map {
            sequence(first: $0, next: \.firstChild)
        }
        missing += below?.prefix(1_000).map(\.id) ?? []
        known.merge(outline.tallies(for: missing)) { _, new in new }
        tallies = (edition, known)
        return rows.map { $0.tallied(known[outline.original(of: $0.id)]) }
    }

    /// The items in the zoom that a query finds.
    package func matches(of query: Query) throws -> [Int] {
        try outline.matches(of: query, below: zoom, today: today, isCancelled: isCancelled)
    }

    private mutating func reveal(_ id: Int?) throws {
        guard let id else { return }
        guard filter != nil || via != nil else { return try outline.fold { try $0.reveal(id) } }
        var above = outline.ancestors(of: id).map(\.id)
        if let via, id == current {
            above =
                outline.ancestors(of: via).map(\.id) + [via]
                + above.drop { $0 != outline.original(of: via) }.dropFirst()
        }
        for ancestor in above {
            filter?.setCollapsed(false, for: ancestor)
            if filter == nil { try outline.fold { try $0.setCollapsed(false, for: ancestor) } }
        }
    }
}

/// All that the rows of a view depend on, apart from a search's own state.
struct Circumstances: Equatable {
    let edition: EditorState.Edition
    let zoom: Int?
    let today: Day
    let omissions: Omissions
}
