import Outline

/// The user's day in one outline, with what its rows need. It is a class so that a view can tell if it is new.
package final class DayList {
    package let plan: DayPlan
    /// The tallies of the tasks that have subtasks, by their ids.
    package let tallies: [Int: Tally]

    init(_ plan: DayPlan, in outline: Outline) {
        self.plan = plan
        tallies = outline.tallies(for: plan.sections.flatMap(\.actions).map(\.entry.id), areInOrder: false)
    }
}

/// One task in a report that may be of several outlines.
package struct ReportEntry {
    /// The index of its outline among those.
    package let source: Int
    package let action: Action
}

/// The sections of one report in several outlines, as one report. Each report must have the same sections.
package func mergedSections(of reports: [[ReportSection]]) -> [(section: ReportSection, entries: [ReportEntry])] {
    guard reports.count > 1 else {
        return reports.joined().filter { !$0.actions.isEmpty }.map {
            ($0, $0.actions.map { ReportEntry(source: 0, action: $0) })
        }
    }
    return reports[0].indices.compactMap { index in
        let entries = reports.enumerated().flatMap { source, sections in
            sections[index].actions.map { ReportEntry(source: source, action: $0) }
        }
        let dated = entries.compactMap { entry in entry.action.item.due.map { (day: $0, entry: entry) } }.sorted {
            $0.day < $1.day
        }
        let undated = entries.filter { $0.action.item.due == nil }.sorted {
            $0.action.item.isEarlierInDay(than: $1.action.item)
        }
        return entries.isEmpty ? nil : (reports[0][index], dated.map(\.entry) + undated)
    }
}
