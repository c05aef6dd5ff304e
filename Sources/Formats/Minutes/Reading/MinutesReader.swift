import Foundation
import Outline

/// Finds the meetings in a document, with their titles, days and people.
struct MinutesReader {
    /// Words that stand before "to" or "will" without being anybody.
    private static let nobody: Set<String> = Set(
        "i we you he she they it this that who all someone somebody everyone team need needs want have has try how plan agreed going reply respond talk speak write reach move add switch upgrade go link remember"
            .words.map(String.init))

    let isPlainText: Bool
    let context: ImportContext

    /// A quick look, which saves reading most other files twice.
    static func mayBeMinutes(_ lines: [Substring]) -> Bool {
        let stems = ["present", "attend", "participants", "roll call", "regrets", "apologies"].map { Array($0.utf8) }
        return lines.lazy.filter { !$0.isBlank }.prefix(3).contains { OwnMinutes.day(in: $0.trimmed) != nil }
            || lines.contains { line in
                let head = line.withBytes { $0.prefix(100).map { $0 | 0x20 } }
                guard
                    head.withUnsafeBytes({ text in
                        stems.contains { $0.withUnsafeBytes { findBytes($0, in: text) != nil } }
                    })
                else { return false }
                return line.prefix(100).split(whereSeparator: ":|".contains).contains {
                    [.present, .absent].contains(RollCall.label(of: $0))
                }
            }
    }

    /// Reads a document as minutes. The result is nil if it lists no attendees, unless it is to be read as minutes
    /// anyway.
    func read(_ root: Passage) throws -> Imported? {
        let isBoxed = root.descendants.allSatisfy { $0.form != .bullet || $0.isMarked }
        let head = Letterhead(of: root, isPlainText: isPlainText, context: context)
        let startsAsExport = head.first?.form == .heading && head.first?.children.first?.startsParagraph == true
        root.findHeadings(isPlainText: isPlainText)
        let dated = head.datedSections()
        var sections = dated.map(\.heading)
        let meetings = sections.isEmpty ? [root] : sections
        let title = head.takeTitle(isWhole: sections.isEmpty)
        if sections.isEmpty { root.item.title = title ?? "" }
        var doubts: [String] = []
        var calls: [RollCall?] = []
        for (index, meeting) in meetings.enumerated() {
            meeting.item.kind = .meeting
            if var own = OwnMinutes(meeting) {
                own.settle()
                calls.append(nil)
                continue
            }
            doubts += head.date(meeting, year: dated.dropFirst(index).first?.year)
            calls.append(RollCall(takingFrom: meeting))
        }
        // Outside its meetings, a file may say who always comes.
        let inner = sections.map(\.children)
        for section in sections { section.children = [] }
        let regulars = sections.isEmpty ? nil : RollCall(takingFrom: root)
        let listsAttendees = regulars?.listsAttendees == true || calls.contains { $0?.listsAttendees != false }
        // What sprig exports has a box on every line, and a note may say "Present:". It has no day on top, though.
        let mayBeExport = isBoxed && startsAsExport && meetings.allSatisfy { $0.item.date == nil } && doubts.isEmpty
        guard context.reading == .minutes || (listsAttendees && !mayBeExport) else { return nil }
        if !sections.isEmpty { settle(root, roster: Roster(regulars?.entries ?? [])) }
        for (section, children) in zip(sections, inner) { section.children = children }
        for case (let meeting, let call?) in zip(meetings, calls) {
            let roster = Roster(call.entries + (call.listsAttendees ? [] : regulars?.entries ?? []))
            meeting.item.present = roster.present
            meeting.item.absent = roster.absent
            settle(meeting, roster: roster)
            let names = Passage(Item(title: "Names: " + roster.fullNames.joined(separator: "; ")), form: .verbatim)
            names.startsParagraph = true
            if !roster.fullNames.isEmpty { meeting.children.append(names) }
        }
        for meeting in meetings where meeting.text.isEmpty { meeting.item.title = title ?? head.fileTitle }
        if sections.isEmpty {
            sections = [root]
        } else {
            root.item = Item(title: title ?? head.fileTitle, kind: .topic)
        }
        let isBare =
            root.children.allSatisfy { $0.item.kind.isMeeting }
            && sections.allSatisfy { $0.text == root.text || title == nil }
        var branch = try (root.item.kind.isMeeting || !isBare ? [root] : root.children).flatMap {
            try $0.branch(atDepth: 0)
        }
        branch.linkMeetings { _ in "" }
        return Imported(branch: branch, remarks: doubts, reading: .minutes)
    }

    private func settle(_ meeting: Passage, roster listed: Roster) {
        var roster = listed
        // With no list of people, a word that several lines have doing something is a name.
        if roster.present.isEmpty {
            let subjects = meeting.descendants.map { ($0.text.labelled?.rest ?? $0.text[...]).prefix(60).words }
                .filter {
                    $0.count > 2 && ["to", "will"].contains($0[1]) && !Self.nobody.contains($0[0].lowercased())
                        && !$0[0].hasSuffix("ing")
                }
            for (name, uses) in Dictionary(grouping: subjects, by: { $0[0].lowercased() }) where uses.count > 1 {
                if let person = Person(name) { roster.learn(person, as: person.shortName) }
            }
        }
        var proceedings = Proceedings(roster: roster, day: meeting.item.date ?? context.today, isPlainText: isPlainText)
        proceedings.settle(meeting)
    }

}

extension Branch {
    /// Makes a series, by day, of the meetings that have the same key.
    package mutating func linkMeetings(by key: (Item) -> String) {
        let meetings = indices.filter { self[$0].element.kind.isMeeting && self[$0].element.date != nil }
        for series in Dictionary(grouping: meetings, by: { key(self[$0].element) }).values {
            let ordered = series.compactMap { index in self[index].element.date.map { (day: $0, index: index) } }.sorted
            { $0.day < $1.day }
            for (earlier, later) in zip(ordered, ordered.dropFirst()) {
                if self[earlier.index].element.uid.isEmpty { self[earlier.index].element.uid = UID.random() }
                self[later.index].element.follows = self[earlier.index].element.uid
            }
        }
    }
}
