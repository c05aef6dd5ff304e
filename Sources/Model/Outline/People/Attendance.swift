/// Who was invited to a meeting, who was there and who was not.
package struct Attendance: Equatable, Sendable {
    package private(set) var expected: [String] = []
    package private(set) var present: [String] = []
    package private(set) var absent: [String] = []

    init(of meeting: Item, expecting expected: [String]) {
        self.expected = expected
        present = meeting.present
        absent = meeting.absent
    }

    /// Those who are expected, and are marked neither present nor absent.
    package var unmarked: [String] { expected.without(names: present + absent) }

    /// All who belong to the meeting, and so are expected at the next.
    package var everyone: [String] { (expected + present + absent).eachNameOnce }

    /// A meeting's note, without the lines that only repeat these lists.
    package func preamble(of meeting: Item) -> String {
        let lines = meeting.note.lines.map { (text: $0, names: Self.namesListed(in: $0)) }
        let isRepeated = { (names: [String]) in names.without(names: present + absent).isEmpty }
        // A label on a line of its own stays as long as there are names that it may belong to.
        let keepsLabels = !lines.compactMap(\.names).allSatisfy(isRepeated)
        let kept = lines.filter { _, names in names.map { $0.isEmpty ? keepsLabels : !isRepeated($0) } ?? true }
        return String(kept.map(\.text).joined(separator: "\n").trimmed)
    }

    /// Marks people present or absent.
    mutating func add(_ names: [String], arePresent: Bool) {
        present = arePresent ? (present + names).eachNameOnce : present.without(names: names)
        absent = arePresent ? absent.without(names: names) : (absent + names).eachNameOnce
    }

    /// Lists people under other names, such as their full ones.
    mutating func respell(_ spelling: (String) -> String) {
        expected = expected.map(spelling).eachNameOnce
        present = present.map(spelling).eachNameOnce
        absent = absent.map(spelling).eachNameOnce
    }

    mutating func remove(_ names: [String]) {
        expected = expected.without(names: names)
        present = present.without(names: names)
        absent = absent.without(names: names)
    }

    /// The words that label a list of people. Each says whether those are the absent.
    package static let labels: [String: Bool] = [
        "present": false, "attendees": false, "attendee": false, "attendance": false, "attending": false,
        "attended": false, "attendants": false, "participants": false, "with": false, "absent": true,
        "absentees": true, "absences": true, "apologies": true, "regrets": true, "excused": true, "away": true,
        "missing": true,
    ]

    /// The `@names` in a line that has nothing but names and labels. For any other line, it is nil.
    private static func namesListed(in line: Substring) -> [String]? {
        let names = Mention.names(after: "@", in: String(line))
        let rest = Mention.removing("@", from: String(line)).lowercased().split { !$0.isLetter && !$0.isNumber }
        let isLabel = { (word: Substring) in labels[String(word)] != nil }
        guard rest.allSatisfy({ isLabel($0) || ["and", "from", "not"].contains($0) }) else { return nil }
        return names.isEmpty && !rest.contains(where: isLabel) ? nil : names
    }
}
