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

/// The sections of one report in several outlines, as one report.
package func mergedSections(of reports: [[ReportSection]]) -> [(section: ReportSection, entries: [ReportEntry])] {
    guard reports.count > 1 else {
        return reports.joined().filter { !$0.actions.isEmpty }.map {
            ($0, $0.actions.map { ReportEntry(source: 0, action: $0) })
        }
    }
    let heading = { (section: ReportSection) -> ReportSection.Heading in
        if case .owner(let name) = section.heading { .owner(name?.lowercased()) } else { section.heading }
    }
    let all = reports.enumerated().flatMap { source, sections in sections.map { (source: source, section: $0) } }
    var groups = Dictionary(grouping: all) { heading($0.section) }
    // What nobody owns comes last.
    let isLast = { (section: ReportSection) in [.owner(nil), .unclaimed].contains(section.heading) }
    return (all.filter { !isLast($0.section) } + all.filter { isLast($0.section) }).compactMap { _, first in
        guard let group = groups.removeValue(forKey: heading(first)) else { return nil }
        var section = first
        for other in group.dropFirst().compactMap(\.section.progress) { section.progress?.add(other) }
        let entries = group.flatMap { source, section in section.actions.map { ReportEntry(source: source, action: $0) }
        }
        let dated = entries.compactMap { entry in entry.action.item.due.map { (day: $0, entry: entry) } }.sorted {
            $0.day < $1.day
        }
        let undated = entries.filter { $0.action.item.due == nil }.sorted {
            $0.action.item.isEarlierInDay(than: $1.action.item)
        }
        return entries.isEmpty ? nil : (section, dated.map(\.entry) + undated)
    }
}
