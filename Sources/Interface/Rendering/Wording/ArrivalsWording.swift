import Outline

/// Puts what a merge brought in into words, in few enough lines for one screen.
package struct ArrivalsWording {
    /// The most lines that it takes. With the other lines of a sync and the prompt, that fits a window of 24.
    private static let lineLimit: Int = 18

    private let arrivals: Arrivals
    private let today: Day
    private let author: (Item) -> String?

    /// Prepares the wording. `author` says who changed an item, where that is known.
    package init(_ arrivals: Arrivals, today: Day, author: @escaping (Item) -> String? = { _ in nil }) {
        self.arrivals = arrivals
        self.today = today
        self.author = author
    }

    /// The lines to show. Each sort of news has at least one, and the user's own have first call on the rest.
    package var blocks: [Page.Block] {
        let sections = Arrivals.Sort.allCases.compactMap { sort in arrivals.news[sort].map { (sort: sort, news: $0) } }
        var shown = sections.map { _ in 1 }
        var room = Self.lineLimit - 1 - 2 * sections.count
        for limit in [4, Int.max] {
            for index in sections.indices {
                let isOwn = sections[index].sort == .newlyMine || sections[index].sort == .changedForMe
                let more = min(min(sections[index].news.count, isOwn ? .max : limit) - shown[index], room)
                shown[index] += more
                room -= more
            }
        }
        let blocks = zip(sections, shown).flatMap { section, count in
            let number = count < section.news.count ? "\(count) of \(section.news.count)" : "\(count)"
            return [
                Page.Block.line(
                    StyledText(title(of: section.sort), .heading), ending: StyledText("  " + number, .detail))
            ]
                + section.news.prefix(count).map { line(for: $0, as: section.sort) }
        }
        let rest =
            (blocks.isEmpty ? "" : "and ")
            + counted(arrivals.otherCount, blocks.isEmpty ? "small change" : "other change")
        return blocks + (arrivals.otherCount > 0 ? [.prose(rest, .detail)] : [])
    }

    private func title(of sort: Arrivals.Sort) -> String {
        switch sort {
        case .newlyMine: "Newly yours"
        case .changedForMe: "Changed for you"
        case .finished: "Finished"
        case .added: "Added"
        case .decided: "Decided"
        case .reassigned: "Given to someone else"
        case .rescheduled: "Moved in time"
        }
    }

    private func line(for arrival: Arrivals.Arrival, as sort: Arrivals.Sort) -> Page.Block {
        let item = arrival.item
        var facts = sort == .changedForMe || sort == .rescheduled ? changes(in: arrival) : state(of: item)
        if sort == .reassigned, let owners = arrival.old?.owners {
            facts.insert(
                owners.isEmpty ? "had no owner" : "was " + owners.map { "@" + $0 }.joined(separator: " "), at: 0)
        }
        let ending = (facts + (author(item).map { ["by " + $0] } ?? [])).joined(separator: ", ")
        return .line(
            StyledText(" \(item.id) ", .id) + ItemText(today: today).styled(item.title.excerpt(200), base: nil),
            ending: StyledText(ending.isEmpty ? "" : "  " + ending, .detail))
    }

    private func state(of item: Item) -> [String] {
        let due = item.status == .open ? item.due.map { "due " + $0.short(near: today) } : nil
        return [item.date?.short(near: today), due, item.status == .dropped ? "dropped" : nil].compactMap { $0 }
    }

    private func changes(in arrival: Arrivals.Arrival) -> [String] {
        guard let old = arrival.old, let new = arrival.new else { return ["deleted"] }
        let days = [("due", \Item.due), ("starts", \.start), ("on", \.date)].filter {
            old[keyPath: $1] != new[keyPath: $1]
        }.map { name, field in
            let now = new[keyPath: field].map { "\(name) \($0.short(near: today))" } ?? "no longer \(name)"
            return now + (old[keyPath: field].map { " (was \($0.short(near: today)))" } ?? "")
        }
        let others: [(isSo: Bool, words: String)] = [
            (old.status != new.status, new.status == .open ? "reopened" : new.status.rawValue),
            (arrival.isHandedOn, "no longer yours"),
            (new.isInDispute && !old.isInDispute, "you both changed it"),
            (old.title != new.title && !arrival.isHandedOn, "reworded"),
            (old.note != new.note, "the note changed"),
            (old.priority != new.priority, new.priority.map { "priority \($0)" } ?? "no priority"),
            (old.needs != new.needs, "its needs changed"),
        ]
        return others.filter(\.isSo).map(\.words) + days
    }
}
