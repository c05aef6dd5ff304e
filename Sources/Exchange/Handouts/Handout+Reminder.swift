import Outline

extension Handout {
    /// A reminder of what one person owes, with what is overdue first, or with nil of what everyone does.
    package init(owedBy name: String?, in source: PublicOutline, people: People, today: Day) {
        let sections = source.outline.debts(of: name)
        let fullName = { (handle: String) in people[handle]?.name ?? handle }
        let detail = { (action: Action) -> String in
            let parts = [action.item.due.map { "due " + $0.short(near: today) }, action.origin.map { "from " + $0 }]
            return parts.compactMap { $0 }.joined(separator: "; ")
        }
        var blocks: [MinutesBlock] = [.paragraph(today.long)]
        for (title, isOverdue) in [("Overdue", true), ("To do", false)] {
            let groups = sections.compactMap { section -> (String?, [Action])? in
                guard case .owner(let owner) = section.heading else { return nil }
                return (owner, section.actions.filter { $0.item.isOverdue(on: today) == isOverdue })
            }
            blocks += MinutesBlock.actions(groups, titled: title, naming: fullName, detail: detail).filter { block in
                // One person's name is in the title.
                guard name != nil, case .heading(_, let level) = block else { return true }
                return level == 2
            }
        }
        var head = Item(title: "Open tasks" + (name.map { " for " + fullName($0) } ?? ""))
        head.recipients = [name.flatMap { people[$0]?.address }].compactMap { $0 }
        self.init(
            meeting: head, label: "Reminder",
            blocks: blocks + (blocks.count > 1 ? [] : [.paragraph("Nothing is open.")]))
    }
}
