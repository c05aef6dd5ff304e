import Outline

/// Shows a row and all below it, or the whole view.
package struct Show: Looking {
    private let root: Path?
    private let ignoresFolds: Bool
    private let showsNotes: Bool
    private var omissions = Omissions()

    /// Shows a row, or with nil the zoom as the search in force leaves it.
    package init(
        _ root: Path? = nil, ignoringFolds: Bool = false, showingNotes: Bool = false, hidingFinished: Bool = false
    ) {
        omissions.finished = hidingFinished
        self.root = root
        ignoresFolds = ignoringFolds
        showsNotes = showingNotes
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        var outcome = try view(in: &state)
        outcome.showsNotes = showsNotes
        return outcome
    }

    private func view(in state: inout EditorState) throws -> Outcome {
        guard root == nil, var filter = state.filter else {
            let id = try root.map(state.outline.refreshed)?.id ?? state.root
            return Outcome(
                content: .outline(root: id, ignoresFolds: ignoresFolds, isWholeView: root == nil, omitting: omissions))
        }
        guard ignoresFolds || !omissions.isEmpty else {
            return Outcome(content: .matches(try state.projection(), filter.query))
        }
        var wider = state
        wider.omissions = omissions
        for item in ignoresFolds ? state.outline.descendants(of: nil) : [] { filter.setCollapsed(false, for: item.id) }
        return Outcome(content: .matches(try filter.projection(in: wider), filter.query))
    }
}

/// Searches the zoom.
package struct Find: Looking {
    private let query: Query?
    private let listsEveryRecord: Bool
    private let countsArchived: Bool

    /// Starts a search, or with nil ends the search in force. Counting what the archive has costs a second search.
    package init(_ query: Query?, listingEveryRecord: Bool = false, countingArchived: Bool = true) {
        countsArchived = countingArchived
        self.query = query
        listsEveryRecord = listingEveryRecord
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        guard let query else { return Outcome(.endedSearch(wasInForce: state.filter.take() != nil)) }
        var filter = Filter(query, listsTasksOnce: state.listsTasksOnce && !listsEveryRecord)
        let found = try filter.projection(in: state)
        var outcome = Outcome(lead: .search(filter), content: .matches(found, query))
        if countsArchived && state.outline.hasArchive && !query.includesArchived {
            outcome.archivedMatches = try state.matches(of: query.inArchive).count
        }
        return outcome
    }
}

/// Shows one item in full.
package struct Inspect: Looking {
    private let path: Path

    package init(_ path: Path) { self.path = path }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let path = try state.seenFromCursor(path)
        state.cursor = path
        return Outcome(content: .item(path.id))
    }
}

/// Shows one task's history.
package struct ShowHistory: Looking {
    private let path: Path

    package init(of path: Path) { self.path = path }

    package func apply(to state: inout EditorState) throws -> Outcome {
        Outcome(content: .history(try TaskHistory(of: state.outline.refreshed(path).id, in: state.outline)))
    }
}

/// Shows a row among its siblings, between its parent's level and its children.
package struct ShowColumns: Looking {
    private let path: Path?

    /// Shows the columns around a row, or with nil around the cursor, else the zoom, else the first item.
    package init(around path: Path?) { self.path = path }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let inHand = try state.cursor ?? state.root.map(state.outline.path(to:))
        guard let path = try path.map(state.seenFromCursor) ?? inHand ?? Visibility().child(of: nil, in: state.outline)
        else {
            return Outcome(content: .outline(root: nil, ignoresFolds: false, isWholeView: true))
        }
        state.cursor = path
        return Outcome(content: .columns(around: path.id))
    }
}
