import Foundation
import Outline

/// Finds where a document's meetings start, and their titles and days.
struct Letterhead {
    /// A line with one of these speaks of another day.
    private static let elsewhere: [String] = [
        "next", "previous", "last", "upcoming", "approval", "approve", "approved", "due", "deadline", "updated",
        "modified",
    ]
    private static let meetingWords: [String] = ["meeting", "minutes", "notes", "call", "sync"]

    /// What the text starts with, after any front matter or comment.
    let first: Passage?
    private let root: Passage
    private let isPlainText: Bool
    private let context: ImportContext

    init(of root: Passage, isPlainText: Bool, context: ImportContext) {
        self.root = root
        self.isPlainText = isPlainText
        self.context = context
        first = root.children.first { $0.form != .verbatim && $0.form != .frontMatter }
    }

    var fileTitle: String {
        let name = NSString(string: context.fileName).deletingPathExtension
        let words = (WrittenDay(in: name, near: context.today)?.rest ?? name).split(whereSeparator: "-_ ".contains)
        return words.isEmpty ? "Meeting" : words.joined(separator: " ")
    }

    /// The headings of several meetings, each with the year that a heading above it gives; or none.
    func datedSections() -> [(heading: Passage, year: Int?)] {
        let headings = { (parent: Passage, year: Int?) in
            parent.children.filter { $0.form == .heading }.map {
                (heading: $0, year: Self.year(in: parent.text) ?? year)
            }
        }
        var level = headings(root, nil)
        var found: [(heading: Passage, year: Int?)] = []
        for _ in 0..<4 {
            found += level.filter { startsMeeting($0.heading) }
            level = level.filter { !startsMeeting($0.heading) }.flatMap(headings)
        }
        // A dated title with dated topics beside it is still one meeting, which lists its people once.
        let titles = found.map { Label.words(in: WrittenDay(in: $0.heading.text, near: context.today)?.rest ?? "") }
        let areAlike =
            Set(titles).count < titles.count
            || titles.allSatisfy { $0.isEmpty || $0.contains(where: Self.meetingWords.contains) }
        let rollCalls = found.count {
            $0.heading.descendants.contains { RollCall.label(of: $0.text.prefix { $0 != ":" }) == .present }
        }
        let days = Set(found.map { WrittenDay(in: $0.heading.text, near: context.today)?.written.filter(\.isNumber) })
        return rollCalls > 1 || (areAlike && days.count > 1) || (found.count > 1 && days == [nil]) ? found : []
    }

    /// The heading or line on top, whose passages then stand for the whole; or the front matter's, if that says more.
    func takeTitle(isWhole: Bool) -> String? {
        var title: String?
        if let top = titlePassage, isWhole || !startsMeeting(top),
            let index = root.children.firstIndex(where: { $0 === top })
        {
            root.children.replaceSubrange(index...index, with: top.children)
            title = top.text.hasPrefix("**") ? top.text.withoutEmphasis : top.text
        }
        guard Label.words(in: title ?? "").allSatisfy(Self.meetingWords.contains),
            title?.contains(where: \.isNumber) != true,
            let key = root.children.firstIndex(where: {
                $0.isProse && ["title", "#+title"].contains($0.text.labelled?.label.lowercased())
            })
        else { return title }
        return root.children.remove(at: key).text.labelled?.rest.filter { $0 != "\"" }
    }

    /// Gives a meeting its day from the title, else the first lines, the file's name or the front matter. Returns what
    /// it would not guess.
    func date(_ meeting: Passage, year: Int?) -> [String] {
        let keys = meeting.children.filter {
            $0.form == .frontMatter
                && ["date", "created", "title"].contains($0.text.labelled?.label.lowercased().trimmingPrefix("#+"))
        }
        let lines =
            [meeting.text] + openingLines(of: meeting) + (meeting === root ? [context.fileName] : []) + keys.map(\.text)
        let written = lines.map { WrittenDay(in: $0.withoutEmphasis, near: context.today) }
        let certain = written.lazy.compactMap { $0?.hasYear == true ? $0?.day : nil }.first
        let midyear = (year ?? Self.year(in: context.fileName)).flatMap { Day(year: $0, month: 7, day: 2) }
        let source = written.firstIndex { $0?.day != nil }.map { lines[$0].withoutEmphasis }
        meeting.item.date = source.flatMap { WrittenDay(in: $0, near: certain ?? midyear ?? context.today)?.day }
        if let rest = written[0]?.rest, meeting.item.date != nil { meeting.item.title = rest }
        guard meeting.item.date == nil, let doubtful = written.compactMap({ $0 }).first else { return [] }
        return [
            "\(doubtful.written.quoted) could be two days, so that meeting has none; `set ID date:DAY` gives it one"
        ]
    }

    private static func year(in text: String) -> Int? {
        text.prefix(200).split { !$0.isNumber }.lazy.compactMap(\.digitsValue).first(where: (1_990...2_099).contains)
    }

    private func startsMeeting(_ heading: Passage) -> Bool {
        if heading.children.first.flatMap({ OwnMinutes.day(in: $0.text) }) != nil { return true }
        guard let written = WrittenDay(in: heading.text, near: context.today) else { return false }
        return !Label.words(in: written.rest).contains(where: (Self.elsewhere + ["date"]).contains)
            && Label.announced(by: written.rest).isEmpty
    }

    private var titlePassage: Passage? {
        let headings = root.children.filter { $0.form == .heading }
        let sole = headings.count == 1 && headings[0].children.contains { $0.form == .heading } ? headings[0] : nil
        let isTitleLine = { (line: Passage) in
            line.form == .prose
                && (isPlainText
                    || (sole == nil && Label.words(in: line.text).contains(where: Self.meetingWords.contains)
                        && line.text.last != "."))
        }
        guard let top = first.flatMap({ $0.form == .heading || isTitleLine($0) ? $0 : nil }) ?? sole,
            top.text.utf8.count <= 200
        else { return nil }
        let label = top.text.prefix { $0 != ":" }
        return Label.announced(by: label).isEmpty && Label.words(in: label) != ["date"] ? top : nil
    }

    /// The first lines that could give the meeting's own day, with those of a section such as "Date and place".
    private func openingLines(of meeting: Passage) -> [String] {
        let speaksOfTime = { (words: [String]) in
            words.prefix(3).contains(where: ["date", "when", "held", "time", "details", "info"].contains)
        }
        let top = meeting.children.filter { $0.form != .frontMatter && $0.form != .verbatim }.prefix(12)
        return top.flatMap { [$0] + (speaksOfTime(Label.words(in: $0.text.prefix(80))) ? $0.children.prefix(4) : []) }
            .filter { line in
                let words = Label.words(in: line.text.prefix(300))
                let mayName =
                    speaksOfTime(words)
                    || words.count <= (line.form == .heading ? 4 : line.form == .bullet || line.isTableRow ? 2 : 40)
                return mayName && !line.isMarked && !words.contains(where: Self.elsewhere.contains)
                    && !line.text.contains("://")
                    && LabelledLine(line.text, roster: Roster()) == nil
            }.map(\.text)
    }
}
