import Outline

/// The user's day as rows that can be worked on, in place of the outline.
package struct DayView {
    package struct Caption {
        /// On the first row of a section.
        package let heading: String?
        package let action: Action
    }

    package private(set) var captions: [Int: Caption] = [:]
    package let blocked: [Int]
    let projection: Projection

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
