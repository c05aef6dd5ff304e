import Outline

// What can be seen of the outline. The methods that mutate only fill caches.
extension EditorState {
    var viewSettings: ViewSettings { ViewSettings(zoom: zoom, today: today, omissions: omissions) }

    /// The rows of the zoom, as the folds, the archive and the search leave them.
    package mutating func projection() throws -> Projection {
        if var filter = filter.take() {
            defer { self.filter = filter }
            return try filter.projection(in: self)
        }
        guard !omissions.isEmpty || outline.hasMirrors else { return try projection(of: root) }
        if let rows = caches.rows, rows.settings == viewSettings { return rows.value }
        let rows = try projection(of: root, omitting: omissions).seen(from: zoom)
        caches.rows = (viewSettings, rows)
        return rows
    }

    /// An item and the rows below it, whatever the search. With `shorteningSeries`, an earlier meeting of a series is one row.
    package mutating func projection(
        of root: Int?, ignoringFolds: Bool = false, omitting omissions: Omissions = Omissions(),
        shorteningSeries: Bool = false
    ) throws -> Projection {
        outline.defersCounts = false
        let folded = shorteningSeries ? outline.earlierMeetings(below: root, today: today) : []
        return try Projection(
            of: root, in: outline, ignoringFolds: ignoringFolds, omitting: omissions.ids(in: outline), folding: folded)
    }

    /// The user's day, as rows that can be worked on.
    package mutating func dayList() -> DayList {
        if let day = caches.day, day.today == today { return day.value }
        let list = DayList(dayPlan(for: nil), in: outline)
        caches.day = (today, list)
        return list
    }

    /// A screenful of rows with their tallies. Counting what is below a row can take as long as a search, so it is
    /// done once after each change, and not at each step of the cursor.
    package mutating func tallied(_ rows: [Row]) -> [Row] {
        var missing = rows.map(\.id).filter {
            caches.tallies[outline.original(of: $0)] == nil && outline.hasChildrenToShow($0)
        }
        // The walk passes these anyway, and in a very deep outline each would otherwise need a walk of its own.
        let below = missing.last.flatMap { outline.tree.node($0)?.firstChild }.map {
            sequence(first: $0, next: \.firstChild)
        }
        missing += below?.prefix(1_000).map(\.id) ?? []
        caches.tallies.merge(outline.tallies(for: missing)) { _, new in new }
        return rows.map { $0.tallied(caches.tallies[outline.original(of: $0.id)]) }
    }

    /// The items in the zoom that a query finds.
    package func matches(of query: Query) throws -> [Int] {
        try outline.matches(of: query, below: root, today: today, isCancelled: isCancelled)
    }

    /// Indexes the text in the zoom, for a search that is about to be typed letter by letter.
    package mutating func prepareToSearch() {
        if textIndex == nil { caches.textIndex = (root, TextIndex(below: root, in: outline)) }
    }

    var textIndex: TextIndex? { caches.textIndex.flatMap { $0.root == root ? $0.value : nil } }

    /// The people and tags in use. The first call reads every title.
    package mutating func vocabulary() -> Vocabulary {
        let vocabulary = caches.vocabulary ?? Vocabulary(outline)
        caches.vocabulary = vocabulary
        return vocabulary
    }

    /// Which items the last few pieces of titles meant.
    package var titles: TitleMemo { caches.titles }

    /// Which meetings the last few words after `--next` meant.
    package var coming: ComingMemo { caches.coming }

    /// Who is expected at each meeting.
    package var invitations: Invitations { caches.invitations }

    package func attendance(of meeting: Item) -> Attendance { invitations.attendance(of: meeting, in: outline) }

    mutating func topics(below scope: Int?) -> TopicIndex {
        if let topics = caches.topics, topics.scope == scope { return topics }
        let topics = TopicIndex(scope: scope, titles: TopicTitles(outline.topics(below: scope)))
        caches.topics = topics
        return topics
    }
}
