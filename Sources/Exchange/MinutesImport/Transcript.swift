import Markup
import Outline
import TreeKit

/// What people said, word for word, as subtitles and note-taking programs give it. Nothing in it is an action.
package struct Transcript {
    private let lines: [Substring]

    /// Fails unless many of the lines give a time in a recording, and none heads a list of actions.
    package init?(_ lines: [Substring]) {
        let head = lines.lazy.map(\.trimmed).filter { !$0.isEmpty }.prefix(60).map { $0 }
        let times = head.compactMap(Self.time)
        // An agenda has times too, but they are neither to the second nor counted from nothing.
        guard let first = times.first,
            first.split(separator: ":").count > 2 || first.prefix(2).allSatisfy("0:".contains),
            times.count * 5 >= head.count, times.count > 1 || head.count <= 4,
            !zip([""] + head, head).contains(where: {
                Self.time(in: $0) == nil && Lexicon.english.announced(by: $1) == [.action]
            })
        else { return nil }
        self.lines = lines
    }

    /// A folded topic, with a remark for each time that somebody speaks.
    package var imported: Imported {
        var speeches: [[Substring]] = [[]]
        for line in lines.map(\.trimmed) where !line.isEmpty && line != "WEBVTT" && line.digitsValue == nil {
            if Self.time(in: line) != nil { speeches.append([]) }
            if !line.has("-->") { speeches[speeches.count - 1].append(line) }
        }
        let remarks = speeches.filter { !$0.isEmpty }.flatMap { speech in
            // Subtitles name the speaker in a tag.
            let text = speech.joined(separator: " ").replacing(#/<v ([^>]*)>/#) { $0.1 + ": " }.replacing(
                "</v>", with: "")
            return text.pieces(ofAtMost: Limits.titleCharacters).map { Item(title: String($0), kind: .remark) }
        }
        let topic = TreeEntry(Item(title: "Transcript", kind: .topic), depth: 0, isCollapsed: true)
        var imported = Imported(branch: [topic] + remarks.map { TreeEntry($0, depth: 1) }, reading: .notes)
        imported.grounds = .transcript
        return imported
    }

    /// The time in a line that starts a speech: before a name or an arrow, or after a name.
    private static func time(in line: Substring) -> Substring? {
        guard line.has(":") && line.afterBullet == nil else { return nil }
        let words = line.words
        return (words.prefix(1) + (words.count <= 6 ? words.suffix(1) : [])).lazy.compactMap { word in
            let time = word.drop { "[(*".contains($0) }.droppingLast(anyOf: "])*:")
            let parts = time.prefix { $0 != "." && $0 != "," }.split(separator: ":")
            return parts.count > 1 && parts.allSatisfy { $0.count <= 2 && $0.digitsValue != nil } ? time : nil
        }.first
    }
}
