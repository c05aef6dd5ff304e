import Outline

extension Item {
    /// Marks the `@names` in a meeting's note as present, or as absent after a label such as "Apologies:".
    ///
    /// A label holds to the end of its line or, with nothing after it, for the lines below, up to a blank one.
    mutating func takeRollFromNote() {
        var isUnderAbsentLabel = false
        for text in note.lines.map(String.init) {
            let names = Mention.all(in: text).filter { $0.sign == "@" }
            var isAbsent = isUnderAbsentLabel
            var start = text.startIndex
            for mention in names {
                isAbsent = Self.labelsAbsence(text[start..<mention.range.lowerBound]) ?? isAbsent
                if isAbsent {
                    self.absent.append(String(mention.name))
                } else {
                    self.present.append(String(mention.name))
                }
                start = mention.range.upperBound
            }
            isUnderAbsentLabel = names.isEmpty ? Self.labelsAbsence(text[...]) ?? false : isUnderAbsentLabel && isAbsent
        }
        self.absent = self.absent.eachNameOnce
        self.present = self.present.eachNameOnce.without(names: self.absent)
    }

    /// Whether a text ends in a label for the absent, such as "Not present:". It is nil if it ends in no label.
    private static func labelsAbsence(_ text: Substring) -> Bool? {
        var words = text.split { !$0.isLetter && !$0.isNumber }.map { $0.lowercased() }
        if ["from", "received"].contains(words.last) { words.removeLast() }
        guard let label = words.popLast(), words.count <= 1 || text.contains(":") else { return nil }
        return Attendance.labels[label].map { $0 || words.last == "not" }
    }
}
