import Outline

/// All that has been worked out from the outline and is kept for next time. `update(after:)` keeps it true.
struct Caches {
    /// The rows of the zoom, where finding them takes a walk through the outline.
    var rows: (settings: ViewSettings, value: Projection)?
    var day: (today: Day, value: DayList)?
    /// The tallies that are known, by the id of an original.
    var tallies: [Int: Tally] = [:]
    var textIndex: (root: Int?, value: TextIndex)?
    var topics: TopicIndex?
    var vocabulary: Vocabulary?
    private(set) var titles = TitleMemo()
    private(set) var invitations = Invitations()
    private(set) var people: PeopleCache = PeopleCache()
    private(set) var coming: ComingMemo = ComingMemo()

    mutating func update(after change: Change) {
        rows = nil
        day = nil
        tallies = [:]
        textIndex = nil
        titles = titles.updated(after: change)
        invitations = invitations.updated(after: change)
        people = people.updated(after: change)
        coming = coming.updated(after: change)
        switch change {
        case .edits(let edits):
            vocabulary?.update(after: edits)
            if let isCurrent = topics?.update(after: edits), !isCurrent { topics = nil }
        case .rows:
            break
        case .everything:
            vocabulary = nil
            topics = nil
        }
    }
}

/// All that the rows of a view depend on, apart from the outline and a search.
struct ViewSettings: Equatable {
    let zoom: Path?
    let today: Day
    let omissions: Omissions
}
