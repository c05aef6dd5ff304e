import Intents
import Markup
import MinutesImport
import Outline

extension Import.Batch {
    /// How many files, or doubts, a reply names before it only counts them.
    private static let listLimit: Int = 8

    /// Joins files. The meetings of one title among them become a series.
    package init(_ files: [(name: String, contents: Imported)], today: Day, listsEveryDoubt: Bool) {
        self.init()
        let limit = listsEveryDoubt ? .max : Self.listLimit
        var doubts: [String] = []
        for (name, contents) in files {
            let source = files.count > 1 ? String(name.split(separator: "/").last ?? "") : nil
            branch += source == nil ? contents.branch : contents.branch.withFreshUIDs
            remarks += contents.remarks.map { (source.map { $0 + ": " } ?? "") + $0 }
            doubts += contents.doubts.map { doubt in
                let place = [source, doubt.line.map { "line \($0)" }].compactMap { $0 }.joined(separator: ", ")
                return "  " + (place.isEmpty ? "" : place + ": ") + doubt.text
            }
        }
        hasMinutes = files.contains { $0.contents.reading == .minutes }
        if files.count > 1 && hasMinutes { branch.makeSeries(by: Branch.seriesName) }
        readings = readings(of: files, limit: limit, today: today) + oldActions
        guard !doubts.isEmpty else { return }
        let rest =
            doubts.count > limit ? ["  and \(doubts.count - limit) more, which `import --dry-run` lists"] : []
        remarks.append(
            (["unsure of \(counted(doubts.count, "thing")):"] + doubts.prefix(limit) + rest).joined(separator: "\n")
        )
    }

    /// The lines that say how each file was read. Among many files, those that were read as minutes share one line.
    private func readings(of files: [(name: String, contents: Imported)], limit: Int, today: Day) -> [String] {
        let minutes = files.count > limit ? files.filter { $0.contents.reading == .minutes } : []
        let singles = files.filter { minutes.isEmpty || $0.contents.reading != .minutes }.compactMap {
            name, contents in
            let subject = files.count > 1 ? "\(name.split(separator: "/").last ?? "") " : ""
            return contents.summary(today: today).map { "read \(subject)as \($0)\n  \(contents.explanation ?? "")" }
        }
        guard var whole = minutes.first?.contents else { return singles }
        whole.branch = branch
        return [
            "read \(minutes.count) files as \(whole.summary(today: today) ?? ""); `--dry-run` says why, and `--as` reads them otherwise"
        ] + singles
    }

    private var oldActions: [String] {
        guard hasMinutes, let (count, day) = branch.oldActions, let after = day.adding(days: 1) else { return [] }
        let titles = branch.map(\.element).filter(\.kind.isMeeting).map { Lexicon.words(in: $0.title) }
        let word = titles[0].filter { word in titles.allSatisfy { $0.contains(word) } }.max { $0.count < $1.count }
        let query = "is:open on:<\(after)" + (word.map { " in:" + $0 } ?? "")
        return [
            "\(counted(count, "action")) from earlier meetings \(count == 1 ? "is" : "are") still open; `drop --where \"\(query)\"` drops those before that day"
        ]
    }
}
