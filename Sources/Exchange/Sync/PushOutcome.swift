import Outline
import Platform

/// What `git push --porcelain` says of one ref.
struct PushOutcome {
    let source: String
    let target: String
    let summary: String
    private let flag: Substring

    var isUpToDate: Bool { flag == "=" }
    var isNew: Bool { flag == "*" }
    var isRejected: Bool { flag == "!" }

    /// Reads the lines of the form `FLAG <tab> SOURCE:TARGET <tab> SUMMARY`.
    static func all(in push: Subprocess) -> [PushOutcome] {
        push.text.lines.compactMap { line in
            let fields = line.split(separator: "\t", maxSplits: 2)
            guard fields.count == 3 else { return nil }
            let refs = fields[1].split(separator: ":").map(String.init)
            guard refs.count == 2 else { return nil }
            return PushOutcome(source: refs[0], target: refs[1], summary: String(fields[2]), flag: fields[0])
        }
    }
}
