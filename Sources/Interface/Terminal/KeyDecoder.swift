/// Picks sprig's own keys out of the terminal's bytes before libedit sees them, so that no binding can hide one.
struct KeyDecoder {
    enum Input {
        /// Characters for libedit to act on.
        case characters([Unicode.Scalar])
        case cancel
        case clearScreen
        case tab(isShifted: Bool)
        case altArrow(Arrow)
        case paste(String)
    }

    private static let escape: Unicode.Scalar = "\u{1B}"
    private static let arrows: [Unicode.Scalar: Arrow] = ["A": .up, "B": .down, "C": .right, "D": .left]
    private static let altArrowStarts: [String] = ["\u{1B}[1;3", "\u{1B}\u{1B}[", "\u{1B}\u{1B}O"]
    private static let introducers: [Unicode.Scalar] = ["[", "O"]
    private static let backTab: String = "\u{1B}[Z"
    private static let pasteStart: String = "\u{1B}[200~"
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)

    /// Waits for a byte. Nil if the wait is interrupted, which cancels the line.
    let nextByte: () -> UInt8?
    /// Whether Esc is a key of its own, as in vi. It is then told from the start of a sequence by the pause after it.
    let escapeIsAKey: Bool
    /// Whether libedit has a meaning for a key's sequence. It would put the rest of any other on the line.
    let isBound: (String) -> Bool

    func next() -> Input {
        switch nextScalar() {
        case nil, "\u{3}": .cancel
        case "\u{C}": .clearScreen
        case "\t": .tab(isShifted: false)
        case Self.escape: nextSequence()
        case let scalar?: .characters([scalar])
        }
    }

    /// Reads on from an Esc for as long as it could be one of sprig's keys.
    private func nextSequence() -> Input {
        var sequence = [Self.escape]
        while !escapeIsAKey || Console.hasInput(within: 50) {
            guard let scalar = nextScalar(), scalar != "\u{3}" else { return .cancel }
            if let arrow = Self.arrows[scalar], Self.altArrowStarts.contains(String(scalars: sequence)) {
                return .altArrow(arrow)
            }
            sequence.append(scalar)
            let text = String(scalars: sequence)
            // A stray Esc must not hide the start of a paste, whose lines would then be run.
            if text.hasSuffix(Self.pasteStart) { return nextPaste() }
            if text == Self.backTab { return .tab(isShifted: true) }
            let latest = sequence[(sequence.lastIndex(of: Self.escape) ?? 0)...]
            let starts = Self.altArrowStarts + [Self.pasteStart]
            let couldGoOn = starts.contains {
                $0.unicodeScalars.starts(with: sequence) || $0.unicodeScalars.starts(with: latest)
            }
            if !couldGoOn && !Self.isUnfinished(latest) { break }
        }
        let latest = sequence[(sequence.lastIndex(of: Self.escape) ?? 0)...]
        let isKey = latest.count > 2 && Self.introducers.contains(latest[latest.startIndex + 1])
        return .characters(isKey && !isBound(String(scalars: latest)) ? [] : sequence)
    }

    /// Whether a key's sequence lacks its last character, which is a letter or a sign such as `~`.
    private static func isUnfinished(_ sequence: ArraySlice<Unicode.Scalar>) -> Bool {
        guard let introducer = sequence.dropFirst().first, introducers.contains(introducer), sequence.count < 32 else {
            return false
        }
        // The Linux console starts its function keys with two brackets.
        let body = sequence.dropFirst(2)
        return body.elementsEqual(["["]) || body.allSatisfy { ("0"..."?").contains($0) }
    }

    private func nextPaste() -> Input {
        var bytes: [UInt8] = []
        while !bytes.suffix(Self.pasteEnd.count).elementsEqual(Self.pasteEnd) {
            guard let byte = nextByte() else { return .cancel }
            if byte != 0 { bytes.append(byte) }
        }
        return .paste(String(decoding: bytes.dropLast(Self.pasteEnd.count), as: UTF8.self))
    }

    /// Skips bytes that are not UTF-8.
    private func nextScalar() -> Unicode.Scalar? {
        var bytes: [UInt8] = []
        while let byte = nextByte() {
            if UTF8.isASCII(byte) { return Unicode.Scalar(byte) }
            if !UTF8.isContinuation(byte) { bytes = [] }
            bytes.append(byte)
            let text = String(decoding: bytes, as: UTF8.self)
            if text.utf8.elementsEqual(bytes) { return text.unicodeScalars.first }
            if bytes.count == 4 { bytes = [] }
        }
        return nil
    }
}
