import Outline
import TreeKit

/// A move of subtrees to another outline. It has an intent for each outline, and the two make one undo step.
package struct Transfer {
    private let subject: Subject
    private let destination: Destination
    /// What arrives, with the heading that each of its top items goes under, if any.
    private var branch: Branch = []
    private var headings: [Item?] = []
    /// The ids of the items that leave, each with the ids of the items below it that stay.
    private var leaving: [(id: Int, staying: [Int])] = []
    /// The items whose words go back to what they are here, by id.
    private var reverted: [Int: Item] = [:]
    /// The stored actions that are taken out of the minutes, with their words.
    private var withdrawn: [Int: Set<String>] = [:]

    /// Prepares to move a selection to a destination in the other outline.
    package init(_ selection: Selection, from outline: Outline, to destination: Destination) throws {
        let ids = try selection.outermostIDs(in: outline)
        subject = selection.subject(ids, in: outline)
        self.destination = destination
        branch = try ids.flatMap { try outline.sealed(outline.branch($0)) }
        leaving = ids.map { ($0, []) }
    }

    /// Prepares to move the private text that a team lacks, under headings that name the meetings where it was written.
    /// An item that the team has stays, and gets back the words that they have.
    package init(_ unsent: UnsentText, from outline: Outline) throws {
        let items = unsent.items.compactMap { outline.item(uid: $0.uid) }
        subject = Subject(items.map(\.id), in: outline)
        destination = .inside(nil)
        var meetings = NearestAncestor { $0.kind.isMeeting }
        var taken: Set<Int> = []
        withdrawn = unsent.actions
        for item in items where !taken.contains(item.id) {
            var part = [TreeEntry(item, isCollapsed: outline.isCollapsed(item.id))]
            reverted[item.id] = unsent.shared.item(uid: item.uid)
            if reverted[item.id] == nil {
                var staying: [Int] = []
                outline.tree.scan(below: item.id) { entry, point in
                    guard unsent.shared.id(ofUID: entry.item.uid) == nil else {
                        staying.append(entry.id)
                        return false
                    }
                    part.append(TreeEntry(entry.item, depth: point.depth + 1, isCollapsed: point.isCollapsed))
                    return true
                }
                leaving.append((item.id, staying))
            }
            taken.formUnion(part.map(\.element.id))
            branch += outline.sealed(part)
            let meeting = outline.item(uid: item.saidIn) ?? meetings.from(outline.parent(of: item.id), in: outline)
            headings.append(meeting.map { Self.heading(for: $0, in: outline) })
        }
    }

    /// The intent for the outline that the items go to.
    package var arrival: any Intent {
        Arrive(branch: branch.selfContained, headings: headings, destination: destination)
    }

    /// The intent for the outline that they leave, once they have arrived in the outline called `name`.
    package func departure(to name: String, after arrival: Outcome, in target: Outline) -> any Intent {
        var event = Event.noneToMove
        var turnsPrivate = false
        if case .received(let ids, let parent) = arrival.event, !ids.isEmpty {
            event = .sentAway(subject, to: name, first: ids.first, parent: parent, reverted: reverted.keys.sorted())
            turnsPrivate = parent.map(\.id).map(target.isPrivate) ?? false
        }
        return Depart(
            leaving: leaving, reverted: reverted, withdrawn: withdrawn, turnsPrivate: turnsPrivate, event: event)
    }

    private static func heading(for meeting: Item, in outline: Outline) -> Item {
        let day = meeting.date.map { ", " + $0.short(near: nil) } ?? ""
        var heading = Item(title: meeting.title.excerpt(200) + day, kind: .topic)
        heading.isPrivate = outline.isPrivate(meeting.id)
        return heading
    }
}

/// The half of a transfer that adds the items.
private struct Arrive: Intent {
    let branch: Branch
    let headings: [Item?]
    let destination: Destination

    func apply(to state: inout EditorState) throws -> Outcome {
        let ids = try state.outline.add(branch, at: destination.position(in: state.outline))
        try state.outline.settle(new: ids, at: destination, today: state.today)
        var topics = TopicTitles(
            headings.isEmpty ? [] : state.outline.children(of: nil).filter { $0.kind.isAgendaPoint && !$0.isArchived })
        for case (let id, var heading?) in zip(ids, headings) {
            heading.created = state.today
            heading.id =
                try topics.id(titled: heading.title) ?? state.outline.add(heading, at: state.outline.position(of: id))
            topics.add(heading)
            try state.outline.move([id], under: heading.id, before: nil)
        }
        let parents = Set(ids.map(state.outline.parent))
        return Outcome(.received(ids, parent: parents.count == 1 ? state.outline.parentItem(of: ids[0]) : nil))
    }
}

/// The half of a transfer that takes the items out. Their mirrors go too, or the text would stay behind in those.
private struct Depart: Intent {
    let leaving: [(id: Int, staying: [Int])]
    let reverted: [Int: Item]
    let withdrawn: [Int: Set<String>]
    /// Whether they have gone to a private place, so that what still holds their words here must be private too.
    let turnsPrivate: Bool
    let event: Event

    func apply(to state: inout EditorState) throws -> Outcome {
        for (id, shared) in reverted.sorted(by: { $0.key < $1.key }) {
            try state.outline.update(id) { $0.takeWords(from: shared) }
        }
        try state.outline.withdraw(unsent: withdrawn)
        for (id, staying) in leaving {
            try state.outline.move(staying, under: state.outline.parent(of: id), before: id)
        }
        let items = try leaving.flatMap { try state.outline.branch($0.id).map(\.element) }
        var outcome = Outcome(event)
        outcome.notices = state.outline.links(crossingOutOf: items)
        if turnsPrivate { try state.outline.hideOtherHolders(ofWordsIn: items) }
        let ids = leaving.map(\.id) + items.flatMap(state.outline.mirrors(of:))
        let deletion = try Delete(Selection(ids.map(state.outline.path(to:)))).delete(in: &state)

        if let neighbour = deletion.neighbour { outcome.scene = .around(neighbour.id, rowsBelow: 0) }
        return outcome
    }
}
