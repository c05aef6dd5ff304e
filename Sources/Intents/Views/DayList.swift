import Outline

/// The user's day as rows that can be worked on, in place of the outline.
package struct DayList {
    /// What is drawn with a row, besides its item.
    package struct Caption {
        /// The title of the section, on its first row.
        package let heading: String?
        package let action: Action
    }

    package private(set) var captions: [Int: Caption] = [:]
    /// The ids of the tasks that are due, but left out because they are blocked.
    package let blocked: [Int]
    package let projection: Projection

    init(_ plan: DayPlan) {
        var rows: [Row] = []
        for section in plan.sections {
            for (index, action) in section.actions.enumerated() {
                rows.append(Row(action.entry, parent: nil, depth: 0, isCollapsed: false).hidingChildren(true))
                captions[action.entry.id] = Caption(heading: index == 0 ? section.title : nil, action: action)
            }
        }
        blocked = plan.blocked
        projection = Projection(listing: RowSource(rows))
    }
}
