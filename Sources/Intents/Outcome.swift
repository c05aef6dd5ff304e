import Outline

/// What an intent did. Each front end decides how much of it to show.
package struct Outcome {
    /// What was asked for, which every front end shows.
    package enum Content {
        case outline(root: Int?, ignoresFolds: Bool, isWholeView: Bool, omitting: Omissions = Omissions())
        case decisions([LoggedDecision], Query?)
        case matches(Projection, Query)
        case item(Int)
        case columns(around: Int)
        case report(Report)
        case minutes(Minutes)
        /// A meeting's, which the message lists.
        case attendance(Int)
        /// Rows that are not in the outline, with their tallies.
        case preview([Row], listsActions: Bool)
        case searchEnded
    }

    /// What someone who is watching would want to see afterwards.
    package enum Scene {
        /// An item among its neighbours, with at most so many rows of its own subtree.
        case around(Int, rowsBelow: Int)
        case subtrees([Int])
        /// The zoom, with at most so many rows.
        case view(limit: Int)
        case nothing
    }

    /// How a lasting view should follow; see `EditorState.follow(_:)`.
    package enum Lead {
        /// The focus has been put somewhere new, which should be unfolded.
        case reveal
        /// Work goes on inside the focus.
        case enter
        case search(Filter)
    }

    package var message: String
    /// The scene shows all that the message says.
    package var isEvident: Bool = false
    /// Asides that are not failures.
    package var notices: [String] = []
    /// What a person might do next.
    package var hint: String?
    package var content: Content?
    /// The content is to be shown with its notes in full.
    package var showsNotes: Bool = false
    /// It becomes the current item.
    package var focus: Int?
    package var lead: Lead?
    /// The items that it is about, if those are not the ones that it edited.
    package var subjects: [Int]?
    package internal(set) var edits: [Edit] = []
    private var chosenScene: Scene?

    package init(_ message: String = "", focus: Int? = nil, lead: Lead? = nil, content: Content? = nil) {
        self.message = message
        self.focus = focus
        self.lead = lead
        self.content = content
    }

    /// By default, the focus among its neighbours.
    package var scene: Scene {
        get { chosenScene ?? focus.map { .around($0, rowsBelow: 4) } ?? .nothing }
        set { chosenScene = newValue }
    }

    /// Names what was edited, for the list of undo steps.
    package func subject(in outline: Outline) -> String {
        let ids = edits.flatMap(\.itemIDs)
        guard let first = ids.first else { return "the file's own keys" }
        var label = outline[focus ?? first]?.label ?? ""
        if case .remove(let entries, _) = edits[0] { label = entries[0].element.item.label }
        let others = Set(ids).count - 1
        return label + (others > 0 ? " and \(others) more" : "")
    }
}

/// Tasks under headings.
package struct Report {
    package let sections: [ReportSection]
    /// Whether a task's path starts at its meeting, or inside it.
    package let namesMeetings: Bool
    /// What to say when there are no sections.
    package let whenEmpty: String
    /// It is meant to fit one screen, so paths share their tasks' lines, and long sections are cut.
    package internal(set) var isBrief: Bool = false
    package internal(set) var footnote: String?

    init(_ sections: [ReportSection], namesMeetings: Bool = true, whenEmpty: String) {
        self.sections = sections.filter { !$0.actions.isEmpty }
        self.namesMeetings = namesMeetings
        self.whenEmpty = whenEmpty
    }
}
