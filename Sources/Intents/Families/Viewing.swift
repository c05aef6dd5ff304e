import Outline

package struct Show: Looking {
    private let root: Int?
    private let ignoresFolds: Bool
    private let showsNotes: Bool
    private var omissions: Omissions = Omissions()

    /// With no root, the zoom as the search in force leaves it.
    package init(
        _ root: Int? = nil, ignoringFolds: Bool = false, showingNotes: Bool = false, hidingFinished: Bool = false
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
            return Outcome(
                content: .outline(
                    root: root ?? state.zoom, ignoresFolds: ignoresFolds, isWholeView: root == nil, omitting: omissions)
            )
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

package struct Find: Looking {
    private let query: Query?
    private let listsEveryRecord: Bool

    /// With nil, it ends the search in force.
    package init(_ query: Query?, listingEveryRecord: Bool = false) {
        self.query = query
        listsEveryRecord = listingEveryRecord
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        guard let query else {
            let message = state.filter.take() == nil ? "no search is in force" : "the search is off"
            return Outcome(message, content: .searchEnded)
        }
        state.showsDay = false
        var filter = Filter(query, listsTasksOnce: state.listsTasksOnce && !listsEveryRecord)
        let found = try filter.projection(in: state)
        var outcome = Outcome(lead: .search(filter), content: .matches(found, query))
        if found.matchCount == 0 { outcome.notices = query.hints }
        return outcome
    }
}

/// Shows one item in full.
package struct Inspect: Looking {
    private let id: Int

    package init(_ id: Int) { self.id = id }

    package func apply(to state: inout EditorState) -> Outcome {
        state.current = id
        return Outcome(content: .item(id))
    }
}

package struct ShowColumns: Looking {
    private let id: Int?

    /// By default around the current item, else the zoom, else the first item.
    package init(around id: Int?) { self.id = id }

    package func apply(to state: inout EditorState) -> Outcome {
        guard let id = id ?? state.current ?? state.zoom ?? state.outline.firstShownChild(of: nil) else {
            return Outcome(content: .outline(root: nil, ignoresFolds: false, isWholeView: true))
        }
        state.current = id
        return Outcome(content: .columns(around: id))
    }
}

extension Query {
    /// For when nothing is found.
    var hints: [String] {
        oddWords.prefix(1).map { "\($0.quoted) was looked for as plain text; `help query` has the terms" }
    }
}
