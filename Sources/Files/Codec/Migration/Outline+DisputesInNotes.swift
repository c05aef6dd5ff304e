import Outline

// In an older file, a merge has tagged the title `#conflict` and written lines such as "Their due day: …" into the note.
extension Outline {
    /// Moves those lines into the field. The tag without such a line is the user's own, and so is a line without the tag.
    mutating func takeDisputesFromNotes() throws {
        let noted = descendants(of: nil) { $0.hasDetails && $0.noteContains("Their ") }
        let parents = noted.contains { $0.noteContains("Their place: ") } ? descendants(of: nil) : []
        var places = Dictionary(parents.map { ("under " + $0.title.quoted, $0.uid) }) { first, _ in first }
        places["at the top level"] = ""
        for item in noted {
            let isTagged = item.tags.contains("conflict")
            var conflict: [String: [String]] = [:]
            var kept: [Substring] = []
            for line in item.note.lines {
                guard let (key, text) = Self.dispute(in: line) else {
                    kept.append(line)
                    continue
                }
                let value = key == Dispute.place ? places[text] ?? text : text
                // Minutes have always left their place out, and must go on doing so where it names something private.
                let parent = key == Dispute.place ? id(ofUID: value) : nil
                let isSecret = parent.map { item.isStandIn || isPrivate($0) } ?? false
                if isTagged || isSecret { conflict[key, default: []].append(value) } else { kept.append(line) }
            }
            // It is not known where their note of several lines ends, so that also stays in the note.
            if isTagged, let start = kept.firstIndex(of: "Their note:") {
                conflict["note", default: []].append(kept[(start + 1)...].joined(separator: "\n"))
            }
            guard !conflict.isEmpty else { continue }
            try update(item.id) { item in
                item.note = kept.joined(separator: "\n")
                guard isTagged else { return }
                item.conflict = conflict
                if case let bare = item.title.replacing("#", "conflict", with: nil), !bare.isEmpty { item.title = bare }
            }
        }
    }

    private static func dispute(in line: Substring) -> (key: String, value: String)? {
        guard line.hasPrefix("Their "), let colon = line.firstRange(of: ": ") else { return nil }
        let name = String(line[..<colon.lowerBound].dropFirst(6))
        let value = String(line[colon.upperBound...])
        if name == Dispute.place {
            let isPlace =
                ["at the top level", "under a private item"].contains(value)
                || (value.hasPrefix("under \"") && value.hasSuffix("\""))
            return isPlace ? (name, value) : nil
        }
        guard let field = Field.all.first(where: { $0.disputeName == name }) else {
            return name.hasPrefix("\"") ? (name, value) : nil
        }
        if value == "none" && field.key != "title" { return (field.key, field.typed(in: .blank) ?? "") }
        // A value that the field cannot have is someone's own words.
        var theirs = Item.blank
        return (try? field.store(.text(value), in: &theirs)) == nil ? nil : (field.key, value)
    }
}
